"""`evaluate` and `candidates`: working out a closed term, or running through a finite space."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from got_tasks.maths.kernel.claims import AMBIGUOUS, FINDINGS, IMPOSSIBLE, UNDEFINED, claim_text
from got_tasks.maths.kernel.evaluator import test_of
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import Move, Premises, expect, keeps_its_meaning, statements, to_show
from got_tasks.maths.kernel.moves.terms import keeps_its_terms
from got_tasks.maths.kernel.syntax import TRUE, has_values
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.spelling import quoted
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.values import Several, Value, equal, members
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node, is_call, number


@dataclass(frozen=True)
class Evaluate(Move):
    verb = "evaluate"

    @classmethod
    def parse(cls, text: str) -> "Evaluate":
        expect(not text.strip(), "evaluate takes no arguments")
        return cls()

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        found = outcome(goal)
        if isinstance(found, Node) or claim in FINDINGS:
            agrees = found == claim
        else:
            value, defined = world_of(goal).value(claim)
            agrees = logic.decided(defined) and logic.decided(equal(found, value))
        if not agrees:
            raise Refuted(f"it comes to {claim_text(found) if isinstance(found, Node) else quoted(found)}")


@dataclass(frozen=True)
class Candidates(Move):
    """Conditions that every solution meets, and that leave finitely many cases to test. `False` leaves none."""

    verb = "candidates"
    conditions: tuple[Node, ...]

    @classmethod
    def parse(cls, text: str) -> "Candidates":
        return cls(statements(text))

    def premises(self, goal: Goal) -> Premises:
        keeps_its_meaning(goal)
        keeps_its_terms(goal, goal.assuming(*self.conditions))
        return Premises(to_show(goal, *self.conditions))

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        Evaluate().confirm(goal.assuming(*self.conditions), claims, claim)


@lru_cache(maxsize=256)
def outcome(goal: Goal) -> Value:
    """The value of the question; or, as a tree, `True` or one of the findings."""
    try:
        return _outcome(goal)
    except Several:
        if goal.verb == "show":
            raise
        return AMBIGUOUS


def _outcome(goal: Goal) -> Value:
    world = world_of(goal)
    if goal.verb == "show" and not has_values(goal.question):
        return _verdict(goal)
    if is_about_all_solutions(goal):
        value = world.of_all_solutions(goal.question)
        if goal.verb == "show":
            return TRUE if value == "True" else IMPOSSIBLE if value == "False" else UNDEFINED
        return UNDEFINED if value is None else value
    expect(goal.verb != "show", "a statement about values(...) may have no other unknown")
    found, is_partial = world.outcomes(goal.question)
    values = list(members(found))
    if goal.letters and len(values) > 1:
        raise Undecided("the value depends on a letter")
    if len(values) + is_partial > 1:
        return AMBIGUOUS
    return values[0] if values else UNDEFINED if is_partial else IMPOSSIBLE


def is_about_all_solutions(goal: Goal) -> bool:
    asked = {part: number(0) for part in goal.question.walk() if is_call(part, "values")}
    return bool(asked) and not goal.needs(goal.question.replace(asked))


def _verdict(goal: Goal) -> Node:
    world, test = world_of(goal), test_of(goal.question)
    if all(test(scope) is True for scope in world.solutions(sure=False)):
        return TRUE
    if any(test(scope) is False for scope in world.solutions()):
        return IMPOSSIBLE
    raise Undecided("the statement is undefined, or depends on an unknown")
