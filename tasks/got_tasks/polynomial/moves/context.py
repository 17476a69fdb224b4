"""A step as the kernel sees it, and what its premises allow it to use."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from got_tasks.polynomial.goals import Goal, Solutions, free_names, goal_of, solutions_of, substituted
from got_tasks.polynomial.moves.ring import Ring
from got_tasks.polynomial.moves.scope import Scope
from got_tasks.polynomial.syntax import claim_of, move_of
from got_tools.errors import NotationError, Refuted, Undecided
from got_tools.notation import Node
from got_tools.symbolic import Expr


class Everything(NamedTuple):
    """All of a domain but finitely many values."""

    domain: str
    excluded: list[Expr]


# What a goal comes to: a value, the members of a set, or one of the words in `syntax`.
Outcome = Expr | list[Expr] | Everything | str


class NoAnswer(Exception):
    """Carries `impossible` or `ambiguous` out of a calculation."""


class Settled(NamedTuple):
    goal: Goal
    claim: Node | str


class Context:
    def __init__(self, goal: str, move: str, premises: Sequence[Sequence[str]], claim: str | None = None) -> None:
        self.goal = goal_of(goal)
        self.verb, self.argument = move_of(move)
        self.scope = Scope(self.goal.assumptions)
        self.premises = [Settled(goal_of(text), claim_of(goal_of(text), said)) for text, said in premises]
        self.claim = None if claim is None else claim_of(self.goal, claim)

    def usable(self) -> Iterator[Settled]:
        """The premises that assume no more than the goal does."""
        return (premise for premise in self.premises if set(premise.goal.givens) <= set(self.goal.assumptions))

    def solved(self) -> list[tuple[Solutions, list[Expr]]]:
        """The premises that solve an equation, each with its solutions."""
        for premise in self.premises:
            if premise.goal.solutions and premise not in self.usable():
                raise Refuted(f"`{premise.goal.text()}` assumes more than the goal does")
        return [(asked, self.listed(claim)) for goal, claim in self.usable() if (asked := goal.solutions)]

    def listed(self, claim: Node | str) -> list[Expr]:
        if isinstance(claim, str) or claim.op != "set":
            raise Undecided("a finite list of solutions is needed")
        return [self.scope.value(member) for member in claim.args]

    def claim_for(self, wanted: str) -> Node | str:
        for goal, claim in self.premises:
            if goal.text() == wanted:
                return claim
        raise Refuted(f"this step needs `{wanted}`")

    def members_of(self, wanted: Solutions) -> list[Expr]:
        for asked, members in self.solved():
            if same(self.scope, asked.node(), wanted.node()):
                return members
        raise Refuted(f"this step needs `{self.goal.asking(wanted.node())}`")


def same(scope: Scope, first: Node, second: Node, unknowns: frozenset[str] = frozenset()) -> bool:
    """Whether two trees differ only in a bound variable's name and in how polynomials are written."""
    if first == second:
        return True
    if unknowns.isdisjoint(free_names(first)) != unknowns.isdisjoint(free_names(second)):
        return False  # The root of a constant may be imaginary, but not that of an expression in the unknown.
    one, other = solutions_of(first), solutions_of(second)
    if one and other:
        if one.unknown.text in free_names(second) or (one.domain, one.repeated) != (other.domain, other.repeated):
            return False
        renamed = [substituted(condition, {other.unknown.text: one.unknown}) for condition in other.conditions]
        return _pairwise_same(scope, one.conditions, renamed, unknowns | {one.unknown.text})
    if first.op == second.op == "=" and _same_polynomial(scope, first, second, unknowns):
        return True
    if first.args and (first.op, first.text) == (second.op, second.text):
        inner = unknowns.union(*map(free_names, first.args)) - (free_names(first) - unknowns)
        if first.text != "CRootOf" and _pairwise_same(scope, first.args, second.args, inner):
            return True
    return "=" not in (first.op, second.op) and _same_polynomial(scope, first, second, unknowns)


def _pairwise_same(scope: Scope, first: Sequence[Node], second: Sequence[Node], unknowns: frozenset[str]) -> bool:
    return len(first) == len(second) and all(same(scope, a, b, unknowns) for a, b in zip(first, second, strict=True))


def _same_polynomial(scope: Scope, first: Node, second: Node, unknowns: frozenset[str]) -> bool:
    """Equations may also differ by a rational factor."""
    ring = Ring(scope, unknowns)
    try:
        a, b = (ring.difference(node) if node.op == "=" else ring.lift(node) for node in (first, second))
        if not ring.is_polynomial():
            return False
        if (
            first.op == "="
            and a.top
            and b.top
            and a.top.primitive()[1] in (b.top.primitive()[1], -b.top.primitive()[1])
        ):
            return True
        return ring.is_zero(a.plus(b.negated()).top)
    except (Undecided, NotationError):
        return False
