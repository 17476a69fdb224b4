"""`combine`: the statement is a sum of multiples of known equations and inequalities."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import Move, Premises, expect, must_follow, statements, to_show
from got_tasks.maths.kernel.syntax import FALSE, TRUE, defined, gap_of, rational_value, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.spelling import quoted
from got_tasks.maths.theories import logic, vectors
from got_tasks.maths.theories.values import Value, equal, ordered
from got_tools.errors import Refuted
from got_tools.notation import ORDERINGS, Node, integer_value, name, number


@dataclass(frozen=True)
class Combine(Move):
    """`combine (m, L = R); (w, A >= B)`, where a square `(w, S^2 >= 0)` needs no proof.

    With each taken as its larger side less its smaller, the statement's gap is their sum, plus perhaps a constant
    that is not negative. To show `False`, their sum is a constant that it cannot be.
    """

    verb = "combine"
    terms: tuple[tuple[Node, Node], ...]

    @classmethod
    def parse(cls, text: str) -> "Combine":
        pairs = statements(text)
        fits = all(
            pair.op == "tuple" and len(pair.args) == 2 and pair.args[1].op in ("=", *ORDERINGS) for pair in pairs
        )
        expect(pairs and fits, "combine takes pairs (multiplier, equation or inequality)")
        return cls(tuple((pair.args[0], pair.args[1]) for pair in pairs))

    def premises(self, goal: Goal) -> Premises:
        statement = goal.question
        expect(
            goal.verb == "show" and (statement == FALSE or statement.op in ("=", *ORDERINGS)),
            "combine shows a comparison",
        )
        expect(statement.op != "=" or all(known.op == "=" for _, known in self.terms), "an equation needs equations")
        wanted = [_is_real(known.args[0].args[0]) if _is_square(known) else known for _, known in self.terms]
        for multiplier, known in self.terms:
            sign = (
                ">"
                if known.op in ("<", ">") and rational_value(multiplier) is None and _needs_strictness(goal)
                else ">="
            )
            wanted.append(defined(multiplier) if known.op == "=" else relation(multiplier, sign, number(0)))
        sides = map(defined, statement.args) if statement.op == "=" else map(_is_real, statement.args)
        return Premises([side for each in dict.fromkeys([*wanted, *sides]) for side in to_show(goal, each)])

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        expect(claim == TRUE, "combine shows a statement to be true")
        world = world_of(goal)
        products = [world.value(Node("mul", (multiplier, gap_of(known)))) for multiplier, known in self.terms]
        target = (0, True) if goal.question == FALSE else world.value(gap_of(goal.question))
        expect(all(guard is not False for _, guard in (*products, target)), "a term is undefined")
        total: Value = reduce(vectors.add, (value for value, _ in products))
        is_strict = any(known.op in ("<", ">") and rational_value(m) != 0 for m, known in self.terms)
        if goal.question.op == "=":
            holds = equal(target[0], total)
        elif goal.question == FALSE and all(known.op == "=" for _, known in self.terms):
            holds = logic.negation(equal(total, 0))
        else:
            holds = logic.truth(ordered(total, target[0], strict=_needs_strictness(goal) and not is_strict)).yes
        if holds is False:
            raise Refuted(f"the multiples add up to {quoted(total)}")
        needed = logic.implication(logic.conjunction(guard for _, guard in (*products, target)), holds)
        must_follow(goal, needed, "the sum of the multiples is not plainly what is needed")


def _needs_strictness(goal: Goal) -> bool:
    return goal.question == FALSE or goal.question.op in ("<", ">")


def _is_square(known: Node) -> bool:
    left, right = known.args
    return known.op == ">=" and right == number(0) and left.op == "pow" and integer_value(left.args[1]) == 2


def _is_real(value: Node) -> Node:
    return relation(value, "in", name("reals"))
