"""The rules applied at an arbitrary index n, to earlier terms that are only symbols."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import sympy

from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import brief, is_among, raised, tidy
from got_tasks.recurrence.terms.equations import linear_parts
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.sequences import Key
from got_tasks.recurrence.terms.signs import NONZERO, POSITIVE, Signs, signs
from got_tasks.recurrence.terms.system import System
from got_tasks.recurrence.terms.trees import free_names
from got_tools.errors import Undecided
from got_tools.notation import Node
from got_tools.symbolic import Expr

_FURTHEST = 64
_LONGEST_STRIDE = 12


class Cell(NamedTuple):
    """One value that the rules carry along: the term, or running total, at index n + offset."""

    source: str | Node
    rest: tuple[Expr, ...]  # A term's other arguments, or a total's lower limit.
    offset: int

    def moved(self, distance: int) -> "Cell":
        return self._replace(offset=self.offset + distance)

    def read(self, terms: Terms, n: Expr) -> Expr:
        if isinstance(self.source, str):
            return terms.term(self.source, n + self.offset, *self.rest)
        return terms.total(self.source, {}, self.rest[0], n + self.offset)


class Generic(Terms):
    """n is any of first, first + stride, ... Every side condition must be proved, for all that the cells may hold."""

    is_strict = True

    def __init__(self, concrete: Terms, first: int, stride: int, fill: Callable[[Cell], Expr]) -> None:
        super().__init__(concrete.system, concrete.assignment)
        self.concrete, self.first, self.stride, self._fill = concrete, first, stride, fill
        self.t = sympy.Dummy("t", integer=True, nonnegative=True)
        self.n = first + stride * self.t
        self.cells: dict[Cell, Expr] = {}
        self.powers: dict[tuple[Expr, Expr], Expr] = {}  # For base > 1, base^symbol is 1 plus this.
        self._factorials: dict[Expr, Expr] = {}

    def cell(self, cell: Cell) -> Expr:
        if cell not in self.cells:
            self.cells[cell] = self._fill(cell)
        return self.cells[cell]

    def transitions(self) -> Iterator[tuple[Cell, Expr]]:
        """What each cell holds one stride later. Working that out may bring in more cells, which follow."""
        done: set[Cell] = set()
        while waiting := [cell for cell in self.cells if cell not in done]:
            done.add(waiting[0])
            yield waiting[0], waiting[0].read(self, self.n + self.stride)

    def _offset(self, index: Expr) -> int:
        offset = sympy.expand(index - self.n)
        if not offset.is_Integer or abs(offset) > _FURTHEST:
            raise Undecided("a term is not a fixed distance from the one in hand")
        return int(offset)

    def derive(self, key: Key) -> Expr:
        sequence, (index, *rest) = str(key.name), key.args
        if all(arg.is_number for arg in key.args):
            return self.concrete.term(sequence, *key.args)
        if not index.is_number and self.system.is_recursive(sequence) and (offset := self._offset(index)) < 0:
            if not all(arg.is_number for arg in rest):
                raise Undecided("a function is iterated on an argument that changes")
            return self.cell(Cell(sequence, tuple(rest), offset))
        return super().derive(key)

    def unknown(self, key: Key) -> Expr:
        raise Undecided(f"no rule gives every later term of {key.name}")

    def solutions(self, equation: Expr, unknown: Expr) -> list[Expr]:
        line = linear_parts(equation, unknown)
        if line is None:
            raise Undecided("a rule cannot be solved for its next term once and for all")
        self.require(line[0], NONZERO, "a rule leaves its next term out")
        return [tidy(-line[1] / line[0])]

    def require(self, value: Expr, allowed: Signs, failure: str) -> None:
        if not signs(tidy(value)) <= allowed:
            raise Undecided(f"it may be that {failure}, as far as is known of `{brief(value)}`")

    def total(self, node: Node, scope: Scope, low: Expr, high: Expr) -> Expr:
        if high.is_number:
            return super().total(node, scope, low, high)
        body, variable = node.args[:2]
        offset = self._offset(high)
        if (free_names(body) - {variable.text}) & set(scope) or not low.is_Integer or low > self.first + min(offset, 0):
            raise Undecided(f"a {node.text} is not a running total")
        result = self.cell(Cell(Node("call", (body, variable), node.text), (low,), -1))
        for position in (*range(offset + 1), *range(offset + 1, 0)):
            value = self.finite(body, {variable.text: self.n + position})
            if position < 0:
                value = -value if node.text == "sum" else self.operate("div", [sympy.S.One, value])
            result = result + value if node.text == "sum" else result * value
        return tidy(result)

    def power(self, base: Expr, exponent: Expr) -> Expr:
        """Powers of a constant become polynomials in a few symbols, so that identities between them are seen."""
        if not base.is_number or exponent.is_number:
            return super().power(base, exponent)
        constant, moving = sympy.expand(exponent).as_coeff_Add()
        result = super().power(base, constant)
        for slope, symbol in (term.as_coeff_Mul() for term in sympy.Add.make_args(moving)):
            if not (symbol.is_Symbol and symbol.is_integer and symbol.is_nonnegative):
                return super().power(base, exponent)
            ratio = tidy(super().power(base, slope))
            if signs(ratio) != POSITIVE:
                return super().power(base, exponent)
            result *= self._geometric(ratio, symbol)
        return result

    def _geometric(self, ratio: Expr, symbol: Expr) -> Expr:
        if ratio.is_Rational and max(ratio.p, ratio.q) < 10**12:
            parts = {sympy.Integer(prime): count for prime, count in sympy.factorrat(ratio).items()}
        else:
            parts = {ratio: 1} if is_among(ratio - 1, frozenset({0, 1})) else {tidy(1 / ratio): -1}
        for base in parts:
            self.powers.setdefault((base, symbol), sympy.Dummy("g", nonnegative=True, integer=base.is_Integer or None))
        return sympy.Mul(
            *(raised(1 + self.powers[base, symbol], sympy.Integer(count)) for base, count in parts.items())
        )

    def apply(self, word: str, args: list[Expr]) -> Expr:
        if word != "factorial" or not args[0].has(self.t):
            return super().apply(word, args)
        constant, moving = args[0].as_coeff_Add()
        if not (constant.is_Integer and 0 <= constant <= _FURTHEST and moving.is_integer and moving.is_nonnegative):
            raise Undecided("a factorial may be taken outside its domain")
        self._factorials.setdefault(moving, sympy.Dummy("f", integer=True, nonnegative=True))
        return (1 + self._factorials[moving]) * sympy.Mul(*(moving + i for i in range(1, int(constant) + 1)))


def footing(system: System, law: Law) -> tuple[int, int]:
    """For the sequences in a law: the index from which their rules no longer change, and a stride that repeats them."""
    definitions = [each for text in system.reachable(law.statement) for each in system.definitions.get(text, [])]
    indexed = [each for each in definitions if each.slots[0].variable and each.law.is_whole(each.slots[0].variable)]
    edges = (high + 1 if high < math.inf else low for low, high in (each.span() for each in indexed))
    first = max((int(edge) for edge in edges if edge > -math.inf), default=1)
    strides = [_stride(law, law.variables[0])]
    for each in indexed:
        variable, slope, _ = each.slots[0]
        strides.append(int(sympy.ceiling(slope)) * _stride(each.law, str(variable)))
    if (stride := math.lcm(*strides)) > _LONGEST_STRIDE:
        raise Undecided("the rules have too many cases")
    return first, stride


def _stride(law: Law, variable: str) -> int:
    nodes = [node for part in (law.statement, *law.conditions) for node in part.walk() if variable in free_names(node)]
    bases = (law.static(node.args[0]) for node in nodes if node.op == "pow")
    signed = (base is not None and base.is_negative for base in bases)
    return math.lcm(2 if any(signed) else 1, *(law.cycle(node, variable) or 1 for node in nodes))


def linear_order(concrete: Terms, cell: Cell, first: int, stride: int) -> int:
    """A bound on the order of a recurrence for the sequence from `first` on, if its rules are linear.

    Each stride multiplies the cells by one matrix and adds polynomials times powers. So the matrix's
    characteristic polynomial, times the one that annuls what is added, annuls every subsequence.
    """
    generic = Generic(concrete, first, stride, lambda _: sympy.Dummy("u", real=concrete.real or None))
    values = [cell.moved(position).read(generic, generic.n) for position in range(stride)]
    values += [value for _, value in generic.transitions()]
    degrees: dict[Expr, int] = {}
    for power, degree in _forcing(generic, values, cell):
        degrees[power] = max(degrees.get(power, 0), degree + 1)
    return stride * (len(generic.cells) + sum(degrees.values()))


def _forcing(generic: Generic, values: list[Expr], cell: Cell) -> Iterator[tuple[Expr, int]]:
    """The power and the degree in t of each summand that is not a constant times a cell. There must be no others."""
    cells, t = set(generic.cells.values()), generic.t
    powers = {excess: sympy.Dummy("p") for (_, exponent), excess in generic.powers.items() if exponent == t}
    for value in values:
        expanded = sympy.expand(sympy.cancel(value.xreplace({excess: p - 1 for excess, p in powers.items()})))
        for term in sympy.Add.make_args(expanded):
            scale, moving = term.as_independent(t, *cells, *powers.values(), as_Add=False)
            exponents = {} if moving == 1 else moving.as_powers_dict()
            degree = exponents.pop(t, sympy.S.Zero)
            is_power = exponents.keys() <= set(powers.values()) and all(e == int(e) for e in exponents.values())
            is_forcing = is_power and degree == abs(int(degree))
            if not (scale.free_symbols <= generic.concrete.free | generic.free and (moving in cells or is_forcing)):
                raise Undecided(f"the rule for {cell.source} is not linear with constant coefficients")
            if is_forcing and scale != 0:
                yield moving / t**degree, int(degree)
