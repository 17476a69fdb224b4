"""Algebra on formulas in one integer index: shifting it, and finding unknown coefficients."""

from collections.abc import Callable, Iterable, Sequence

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import plus, relation, with_index
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.sums.neatness import neat
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    atoms,
    coefficients,
    factored,
    grouped,
    lowest,
    parts,
    quotient,
    reciprocal,
    unknowns,
)
from got_tasks.maths.theories.roots import Roots
from got_tasks.maths.theories.values import scalar
from got_tools.errors import Undecided
from got_tools.notation import Node, name, number, parse, show
from got_tools.notation.binders import free_names, substitute

INTEGERS, ENDLESS = name("integers"), name("oo")


def filled(text: str, **values: Node | Number) -> Node:
    """One of the rules' own formulas, with these for its letters."""
    return substitute(parse(text), {k: v if isinstance(v, Node) else spelled(v) for k, v in values.items()})


def from_start(index: str, start: int) -> tuple[Node, Node]:
    return relation(name(index), "in", INTEGERS), relation(name(index), ">=", number(start))


def for_every(statement: Node, index: str, start: int) -> Node:
    return Node("for", (statement, Node("and", from_start(index, start))))


def value_in(goal: Goal, node: Node) -> Number:
    value, is_defined = world_of(goal).value(node)
    if is_defined is False:
        raise Undecided("a formula is undefined")
    return scalar(value)


class Frame:
    """The givens, with an index that runs from a start."""

    def __init__(self, givens: Iterable[Node], index: str, start: int, *more: Node) -> None:
        others = [given for given in givens if index not in free_names(given)]
        self.goal = setting([*others, *from_start(index, start), *more])
        self.index, self.start = index, start
        self.n = self.value(name(index))
        self.atom = min(atoms(self.n))

    def value(self, node: Node) -> Number:
        return value_in(self.goal, node)

    def moves(self, value: Number) -> bool:
        return self.atom in unknowns(value)

    def at(self, value: Number | Node, index: int) -> Number:
        return self.value(substitute(value if isinstance(value, Node) else spelled(value), {self.index: number(index)}))

    def shift(self, value: Number, offset: int = 1) -> Number:
        if not offset or not self.moves(value):
            return value
        return self.value(with_index(spelled(value), self.index, plus(name(self.index), offset)))

    def tree(self, value: Number) -> Node:
        return neat(value, self.atom)

    def tidied(self, node: Node) -> Node:
        """The formula, or its normal form if that is shorter."""
        if any(part.text in ("sum", "product", "cases") for part in node.walk()):
            return node
        tree = self.tree(self.value(node))
        has_tower = any(p.op == "pow" and any(q.op == "pow" for q in p.args[1].walk()) for p in tree.walk())
        return node if has_tower else min(tree, node, key=lambda form: len(show(form)) + 10 * show(form).count("/"))

    def combination(self, basis: Sequence[Number], target: Number) -> list[Number] | None:
        return combination(basis, target, lambda part: self.atom in part.unknowns)


def over(top: Number, bottom: Number) -> Number:
    if bottom == 0:
        raise Undecided("a denominator vanishes")
    result: Number = lowest(top * reciprocal(bottom))
    return result


def total(values: Iterable[Number]) -> Number:
    result: Number = lowest(sum(values))
    return result


def dot(weights: Sequence[Number], values: Sequence[Number]) -> Number:
    return total(weight * value for weight, value in zip(weights, values, strict=True))


def factors_of(value: Number) -> list[tuple[Form, int]]:
    """Those of the denominator have negative exponents."""
    return [(f, side * e) for side, part in zip((1, -1), parts(value), strict=True) for f, e in factored(part)[1]]


def roots_in(value: Number, unknown: Atom) -> list[Number]:
    """Of the numerator, with repeats."""
    return list(Roots(dict(coefficients(quotient(parts(value)[0]), unknown))).members())


def combination(basis: Sequence[Number], target: Number, moves: Callable[[Atom], bool]) -> list[Number] | None:
    """Constants by which the basis adds up to the target, for all values of the atoms that move."""
    scale: Number = 1
    for value in (*basis, target):
        scale = scale * quotient(parts(value * scale)[1])
    columns = [grouped(parts(value * scale)[0], moves) for value in (*basis, target)]
    monomials = sorted({monomial for column in columns for monomial in column})
    return solution([[column.get(monomial, 0) for column in columns] for monomial in monomials], len(basis))


def solution(rows: Sequence[Sequence[Number]], width: int) -> list[Number] | None:
    """Of linear equations, each with its right side last. The later unknowns are 0 where there is a choice."""
    waiting, pivots = [list(row) for row in rows], {}
    for column in range(width):
        pivot = next((row for row in waiting if not constants.is_zero(row[column])), None)
        if pivot is not None:
            waiting.remove(pivot)
            pivots[column] = unit = [over(entry, pivot[column]) if entry != 0 else 0 for entry in pivot]
            for row in (*waiting, *pivots.values()):
                if row is not unit and (factor := row[column]) != 0:
                    row[:] = [lowest(a - factor * b) if b != 0 else a for a, b in zip(row, unit, strict=True)]
    if not all(constants.is_zero(row[width]) for row in waiting):
        return None
    return [pivots[column][width] if column in pivots else 0 for column in range(width)]
