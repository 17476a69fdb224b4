"""What every move is: data that names its own premises, and a check that only confirms."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from got_tasks.maths.kernel.claims import AMBIGUOUS, FINDINGS, claim_text
from got_tasks.maths.kernel.goals import Goal, goal_of, read_statements
from got_tasks.maths.kernel.syntax import TRUE, has_values, is_evident
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.limits import MAX_SIGN_CASES
from got_tasks.maths.theories import logic, signs
from got_tasks.maths.theories.logic import Condition
from got_tasks.maths.theories.values import equal
from got_tools.errors import LimitError, Refuted, Undecided
from got_tools.notation import Node, conjuncts


@dataclass(frozen=True)
class Premises:
    """`sides` are statements that must be shown. The claims of `parts` lead to the step's own."""

    sides: Sequence[Goal] = ()
    parts: Sequence[Goal] = ()

    @property
    def goals(self) -> list[Goal]:
        return [*self.sides, *self.parts]


class Move(ABC):
    verb: ClassVar[str]

    @classmethod
    @abstractmethod
    def parse(cls, text: str) -> "Move":
        """From what follows the verb."""

    def premises(self, goal: Goal) -> Premises:
        """From how the goal and the move are written. Raises `Refuted` if the move does not fit the goal."""
        return Premises()

    @abstractmethod
    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        """Returns only if the claim settles the goal, given the sides and these claims for the parts."""


def statements(text: str) -> tuple[Node, ...]:
    return read_statements(text) if text.strip() else ()


def with_word(text: str, word: str) -> tuple[tuple[Node, ...], tuple[Node, ...]]:
    """The statements before the word, and after it."""
    before, _, after = f" {text} ".partition(f" {word} ")
    return statements(before), statements(after)


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refuted(otherwise)


def to_show(goal: Goal, *wanted: Node) -> list[Goal]:
    """The goal of showing these under the goal's givens, less what is given or evident. None if nothing is left."""
    parts = [part for statement in wanted for part in conjuncts(statement)]
    left = [part for part in parts if part not in goal.conditions and not is_evident(part, goal.givens)]
    return [goal.showing(*left)] if left else []


def rest_of(goal: Goal) -> list[Goal]:
    """The goal that a move leaves, unless it is a statement that is given or evident."""
    return to_show(goal, goal.question) if goal.verb == "show" else [goal]


def keeps_its_meaning(goal: Goal) -> None:
    """`values` ranges over the solutions, so they may only be narrowed where the move accounts for that."""
    expect(not has_values(goal.question) or goal.ranging, "values(...) must be found first, as a goal of its own")


def passed_on(goal: Goal, claims: Sequence[Node], claim: Node) -> None:
    """For a move that leaves one goal with the same answer. A counterexample is never passed on."""
    if goal.verb == "show":
        expect(all(found == TRUE for found in (*claims, claim)), "a statement is shown only from true premises")
    else:
        expect(claim != AMBIGUOUS or not goal.letters, "an answer that may hold a letter is not thereby ambiguous")
        same(goal, claims[0], claim)


def same(goal: Goal, found: Node, claim: Node) -> None:
    if found == claim:
        return
    wrong = f"the premises give {claim_text(found)[:120]}"
    expect(found not in FINDINGS and claim not in FINDINGS, wrong)
    world = world_of(goal)
    (first, first_defined), (second, second_defined) = world.value(found), world.value(claim)
    expect(second_defined is not False, "the claim is undefined")
    agrees = logic.implication(first_defined, logic.conjunction([second_defined, equal(first, second)]))
    expect(agrees is not False, wrong)
    must_follow(goal, agrees, f"{wrong}, which is not plainly the claim")


def follows(goal: Goal, condition: Condition) -> bool | None:
    """Whether normal forms alone show it to be true in every solution. None if there are too many signs to compare."""
    if condition is True or signs.is_contradictory(logic.negation(condition)):
        return True
    return signs.refutation(logic.conjunction([*world_of(goal).hypotheses, logic.negation(condition)]))


def must_follow(goal: Goal, condition: Condition, otherwise: str = "the normal forms do not show it") -> None:
    if (found := follows(goal, condition)) is None:
        raise LimitError(f"comparing signs passed the limit of {MAX_SIGN_CASES:,} cases")
    if not found:
        raise Undecided(otherwise)


def setting(givens: Iterable[Node]) -> Goal:
    """Just these givens, as a setting in which to work things out."""
    return goal_of(givens, "show", TRUE)
