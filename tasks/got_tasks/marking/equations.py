"""Equations with letters: where they hold, and what some of them say of another."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from got_tasks.marking import calculating
from got_tasks.marking.calculating import Point, minus
from got_tools.notation import Node, call, is_total, name, number
from got_tools.notation.binders import free_names, substitute

_MOST_LETTERS = 8
_LARGEST = 150  # Nodes, or the sum of the exponents, past which multiplying out is not worth its time.
_ROUGHLY = number(Fraction(1, 100))


class Equation(NamedTuple):
    left: Node
    right: Node
    text: str = ""
    is_rough: bool = False  # It has decimals, which may be rounded.

    @property
    def letters(self) -> frozenset[str]:
        return free_names(self.left) | free_names(self.right)

    @property
    def difference(self) -> Node:
        return minus(self.left, self.right)

    @property
    def is_value(self) -> bool:
        """As in x = 3 or x = -1/2, with nothing left to work out."""
        is_plain = all(part.op in ("number", "neg", "div") for part in self.right.walk())
        return self.left.op == "name" and is_plain

    def holds(self, point: Point, *, roughly: bool = False) -> bool | None:
        if not (roughly or self.is_rough):
            return calculating.holds(Node("=", (self.left, self.right)), point)
        size = Node("add", (number(1), call("abs", self.left)))
        return calculating.holds(Node("<", (call("abs", self.difference), Node("mul", (_ROUGHLY, size)))), point)

    def is_identity(self) -> bool:
        return normal_form(self.difference) == number(0)

    def counterexample(self) -> Point | None:
        """Only if it fails at most points, so that nothing is blamed that holds on a range."""
        points = list(calculating.samples(self.letters, 8))[1:]
        outcomes = [self.holds(point) for point in points]
        return points[outcomes.index(False)] if outcomes.count(False) > 4 and outcomes.count(True) < 2 else None

    def given(self, values: Mapping[str, Node]) -> "Equation":
        return self._replace(left=substitute(self.left, values), right=substitute(self.right, values))


@lru_cache(maxsize=4096)
def normal_form(node: Node) -> Node | None:
    return calculating.exactly(node, calculating.symbols(free_names(node))) if _is_small(node) else None


def _is_small(node: Node) -> bool:
    parts = list(node.walk())
    exponents = [part.args[1] for part in parts if part.op == "pow" and part.args[0].op not in ("name", "number")]
    is_short = len(parts) < _LARGEST and not any(is_total(part) and free_names(part) for part in parts)
    return is_short and all(e.op != "number" or (len(e.text), e.text) <= (1, "6") for e in exponents)


def solutions(equation: Equation, letters: frozenset[str]) -> list[Point]:
    return [point for points in _solved_for_each(equation, letters) for point in points]


@lru_cache(maxsize=1024)
def _solved_for_each(equation: Equation, letters: frozenset[str]) -> list[list[Point]]:
    """Points at which it holds: solved for each letter in turn, with the other letters at sample values."""
    if len(letters) > _MOST_LETTERS or not _is_small(equation.difference):
        return []
    *_, sample = calculating.samples(letters, 13)
    found: list[list[Point]] = []
    for letter in sorted(equation.letters):
        points = [{**sample, letter: root} for root in calculating.zeros(equation.difference, letter, sample)]
        found.append([point for point in points if equation.holds(point)])
    return [points for points in found if points]


def agree(first: Equation, second: Equation) -> bool:
    """Whether, solved for some letter, one has no solution that the other lacks: a step may drop a root or add one."""
    letters, roughly = first.letters | second.letters, first.is_rough or second.is_rough
    return first[:2] == second[:2] or any(
        (not solutions(other, letters) or all(other.holds(point, roughly=roughly) is not False for point in points))
        and any(other.holds(point, roughly=roughly) for point in points)
        for one, other in ((first, second), (second, first))
        for points in _solved_for_each(one, letters)
    )


def implies(first: Equation, second: Equation) -> bool:
    """Whether the second holds at each solution of the first that is found."""
    points, roughly = solutions(first, first.letters | second.letters), first.is_rough
    return first[:2] == second[:2] or (bool(points) and all(second.holds(point, roughly=roughly) for point in points))


def parting(premise: Equation, conclusion: Equation) -> str | None:
    """In words, a point at which one holds and the other fails. None if they agree."""
    letters = premise.letters | conclusion.letters
    for one, other in () if agree(premise, conclusion) else ((premise, conclusion), (conclusion, premise)):
        points = [point for point in solutions(one, letters) if other.holds(point) is False]
        if points:
            told = min(map(calculating.told_point, points), key=len)
            return f"`{told}` satisfies only the {'first' if one is premise else 'second'}"
    return None


def are_multiples(first: Equation, second: Equation) -> bool:
    """Whether they are one equation, but for a constant factor and the side that each term stands on."""
    ratio = normal_form(Node("div", (first.difference, second.difference)))
    return ratio is not None and ratio != number(0) and not free_names(ratio)


class System(NamedTuple):
    """Equations after elimination: letters in terms of the others, and the equations that are linear in none."""

    values: dict[str, Node]
    rest: list[Equation]
    is_rough: bool


def eliminate(equations: Iterable[Equation]) -> System:
    """An equation that contradicts those before it belongs to another case, and is left out."""
    values: dict[str, Node] = {}
    rest, is_rough = [], False
    for equation in equations:
        is_rough |= equation.is_rough
        if not (solved := _solved(equation.given(values))):
            rest.append(equation)
            continue
        values = {letter: substitute(value, solved) for letter, value in values.items()} | solved
        values = {letter: normal_form(value) or value for letter, value in values.items()}
    return System(values, [left for one in rest if (left := one.given(values)).letters], is_rough)


@lru_cache(maxsize=4096)
def _solved(equation: Equation) -> dict[str, Node]:
    """A letter in which the equation is linear, and its value. A plain coefficient is best, since it is not zero."""
    form = normal_form(equation.difference) or number(0)
    top = form.args[0] if form.op == "div" else form
    letters = sorted(free_names(top), key=lambda letter: (name(letter) != equation.left, letter))
    symbols = calculating.symbols(free_names(top))
    fallback: dict[str, Node] = {}
    for letter in letters:
        if calculating.value(call("degree", top, name(letter)), symbols) != 1:
            continue
        rest, slope = (call("coefficient", top, name(letter), number(power)) for power in (0, 1))
        value = calculating.exactly(Node("neg", (Node("div", (rest, slope)),)), symbols)
        if value and not free_names(calculating.exactly(slope, symbols) or slope):
            return {letter: value}
        fallback = fallback or ({letter: value} if value else {})
    return fallback
