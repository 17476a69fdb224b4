"""The one door to z3. Atoms become variables that obey true facts about them, so only "no solution" is believed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, count
from math import inf, prod
from typing import Any

from got_tasks.maths.limits import Z3_DEGREE, Z3_RESOURCES
from got_tasks.maths.theories import constants, trigonometry
from got_tasks.maths.theories.elementary import finest, fraction_of
from got_tasks.maths.theories.logic import Condition, Formula
from got_tasks.maths.theories.polynomials import Atom, Form, Number, Polynomial, of, parts, unknowns
from got_tasks.maths.theories.signs import with_monotonicity
from got_tools.errors import LimitError

Term = Any
Pair = tuple[Term, Term | None]  # A real and an imaginary part.
_EXACT = ("name", "conjugate", "root", "abs", "if", "floor")  # The facts leave these one value.
_BACKSTOP_MS = 4000  # Some of z3's algebra does not count its resources.
_MOST_COMPARED = 12
_HIGHEST_POWER = 24


class _Inexact(Exception):
    pass


@dataclass
class _Frame:
    """The variables and facts that belong under one quantifier."""

    symbols: frozenset[Atom] = frozenset()
    terms: dict[Any, Pair] = field(default_factory=dict)
    variables: list[Term] = field(default_factory=list)
    facts: list[Term] = field(default_factory=list)


class Encoding:
    """A condition for z3. Without `integers`, whole numbers are taken as any reals."""

    def __init__(self, condition: Condition, *, integers: bool = False) -> None:
        import z3

        self.z3, self._integers = z3, integers
        self._frames = [_Frame()]
        self._flags: dict[Formula, Term] = {}
        self._names = map("v{}".format, count())
        self.has_integers = self._is_quantified = False
        body = self.formula(condition)
        self.assertions = [body, *self._relations(), *self._frames[0].facts]

    @property
    def terms(self) -> dict[Any, Pair]:
        return self._frames[0].terms

    def solver(self, resources: int = Z3_RESOURCES) -> Any:
        """It has a context of its own, since z3's search depends on what a context has held before."""
        z3, own = self.z3, self.z3.Context()
        tactic = z3.Then("simplify", "nlqsat", ctx=own) if self._is_quantified else z3.Tactic("qfnra-nlsat", own)
        if self._integers:  # Left in terms of reals, a floor can send the search off without end.
            whole = z3.With("simplify", ctx=own, elim_to_real=True, som=True, arith_lhs=True)
            tactic = z3.Then(whole, "default", ctx=own)
        solver = tactic.solver()
        solver.set("rlimit", resources)
        solver.set("timeout", _BACKSTOP_MS)
        solver.add(z3.And(*self.assertions).translate(own))
        return solver

    def formula(self, condition: Condition) -> Term:
        z3 = self.z3
        if isinstance(condition, bool):
            return z3.BoolVal(condition)
        op, args = condition
        if op in ("and", "or", "not"):
            return {"and": z3.And, "or": z3.Or, "not": z3.Not}[op](*map(self.formula, args))
        if op == "zero":
            return z3.And(*(part == 0 for part in self._polynomial(parts(args[0])[0]) if part is not None))
        if op == "negative":
            top, bottom = parts(args[0])
            is_positive = constants.is_real(Form(bottom)) and constants.bounds(Form(bottom)).signs() <= {0, 1}
            conjugate = parts(constants.conjugate(Form(bottom)))[0]
            return (self._polynomial(top) if is_positive else _times(*map(self._polynomial, (top, conjugate))))[0] < 0
        self.has_integers |= args[0] == "integer"
        if op == "test" and args[0] == "integer" and self._integers:
            return z3.IsInt(self.number(args[1]))
        if op == "all":
            try:
                return self._quantified(*args)
            except _Inexact:
                pass
        if self._frame_of(unknowns(condition)) is not self._frames[0]:
            raise _Inexact
        return self._flags.setdefault(condition, z3.Bool(next(self._names)))

    def _quantified(self, symbols: tuple[Atom, ...], body: Condition) -> Term:
        self._frames.append(frame := _Frame(frozenset(symbols)))
        try:
            inner = self.formula(body)
        finally:
            self._frames.pop()
        self._is_quantified = True
        return self.z3.ForAll(frame.variables, self.z3.Implies(self.z3.And(*frame.facts), inner))

    def _frame_of(self, needed: frozenset[Atom]) -> _Frame:
        return next((frame for frame in reversed(self._frames) if frame.symbols & needed), self._frames[0])

    def _variable(self, frame: _Frame, *, whole: bool = False) -> Term:
        self.has_integers |= whole
        if whole and not self._integers and frame is not self._frames[0]:
            raise _Inexact
        make = self.z3.Int if whole and self._integers else self.z3.Real
        frame.variables.append(variable := make(next(self._names)))
        return self.z3.ToReal(variable) if whole and self._integers else variable

    def number(self, value: Number) -> Term:
        return self._pair(value)[0]

    def _pair(self, value: Number) -> Pair:
        """A quotient is 0 where it is undefined."""
        top, bottom = parts(value)
        if not any(bottom):
            return self._polynomial(top)
        frame = self._frame_of(unknowns(value))
        if value not in frame.terms:
            over, under = self._polynomial(top), self._polynomial(bottom)
            is_real = over[1] is None and under[1] is None
            made = frame.terms[value] = (self._variable(frame), None if is_real else self._variable(frame))
            vanishes = self._same(under, (0, None))
            frame.facts.append(self.z3.If(vanishes, self._same(made, (0, None)), self._same(_times(made, under), over)))
        return frame.terms[value]

    def _same(self, first: Pair, second: Pair) -> Term:
        zero = self.z3.RealVal(0)
        return self.z3.And(
            *((zero if a is None else a) == (zero if b is None else b) for a, b in zip(first, second, strict=True))
        )

    def _polynomial(self, polynomial: Polynomial) -> Pair:
        summands = []
        for monomial, c in polynomial.items():
            term: Pair = (self.z3.Q(c.numerator, c.denominator), None)
            for part, exponent in monomial:
                if exponent > Z3_DEGREE:
                    raise LimitError(f"deciding real arithmetic passed the limit of degree {Z3_DEGREE}")
                for _ in range(exponent):
                    term = _times(term, self._atom(part))
            summands.append(term)
        imaginary = [b for _, b in summands if b is not None]
        real = self.z3.Sum([a for a, _ in summands]) if summands else self.z3.RealVal(0)
        return real, self.z3.Sum(imaginary) if imaginary else None

    def _atom(self, part: Atom) -> Pair:
        frame = self._frame_of(part.unknowns)
        if part not in frame.terms:
            if frame is not self._frames[0] and (part.head not in _EXACT or part.degree > _HIGHEST_POWER):
                raise _Inexact
            if part.head == "Imaginary":
                frame.terms[part] = (self.z3.RealVal(0), self.z3.RealVal(1))
            elif part.head == "conjugate":
                real, imaginary = self._pair(part.args[0])
                frame.terms[part] = (real, None if imaginary is None else -imaginary)
            else:
                real = self._variable(frame, whole=part.kind == "integer")
                frame.terms[part] = made = (real, self._variable(frame) if part.kind == "complex" else None)
                frame.facts.extend(list(self._facts(part, made, is_bound=frame is not self._frames[0])))
        return frame.terms[part]

    def _facts(self, part: Atom, made: Pair, *, is_bound: bool) -> Iterator[Term]:
        z3, v, head = self.z3, made[0], part.head
        if part.kind != "complex" and (head == "name" or not is_bound):
            low, high, low_open, high_open = constants.bounds(of(part))
            yield from [] if low == -inf else [v > z3.RealVal(low) if low_open else v >= z3.RealVal(low)]
            yield from [] if high == inf else [v < z3.RealVal(high) if high_open else v <= z3.RealVal(high)]
        if head == "if":
            yield z3.If(self.formula(part.args[0]), *(self._same(made, self._pair(arg)) for arg in part.args[1:]))
        elif head == "root" and part.degree % 2 == 0:
            u = self.number(part.args[0])
            yield z3.If(u >= 0, z3.And(v >= 0, prod([v] * part.degree) == u), v == 0)
        elif head == "abs":
            yield z3.And(v >= 0, z3.Or(v == (u := self.number(part.args[0])), v == -u))
        elif head == "floor":
            yield z3.And(v <= (u := self.number(part.args[0])), u < v + 1)
        elif head == "sealed":
            yield self._same(made, self._pair(part.args[0]))
        elif 0 < part.degree <= _HIGHEST_POWER:
            yield self._same(self._polynomial({((part, part.degree),): 1}), self._polynomial(part.power))
        if head == "pow" and part.args[0] == -1 and part.kind == "integer" and self._integers:
            yield (v == 1) == z3.IsInt(self.number(part.args[1]) / 2)
        if head == "pow" and part.kind != "complex" and constants.is_real(part.args[0]):
            u = self.number(part.args[0])
            yield z3.And(z3.Implies(u != 0, v != 0), z3.Implies(u > 0, v > 0))
        if part.unknowns and head in ("exp", "log"):
            u = self.number(part.args[0])
            facts = [v >= 1 + u, (u > 0) == (v > 1), (u == 0) == (v == 1)] if head == "exp" else []
            facts += [v <= u - 1, (u > 1) == (v > 0), (u == 1) == (v == 0)] if head == "log" else []
            yield z3.Implies(self._in_domain(part), z3.And(*facts))

    def _in_domain(self, part: Atom) -> Term:
        vanishes = self._same(self._polynomial(parts(part.args[0])[1]), (0, None))
        return self.number(part.args[0]) > 0 if part.head == "log" else self.z3.Not(vanishes)

    def _relations(self) -> Iterator[Term]:
        """Between atoms: an angle and its fractions, the order of exponentials, and equal arguments."""
        found = {part for part in self.terms if isinstance(part, Atom)}
        for part, image in trigonometry.common_angles(found).items():
            yield self.number(of(part)) == self.number(image)
        for part, (_, k, _) in finest(found).items():
            for other in found if part.head == "exp" else ():
                if (
                    (member := fraction_of(other))
                    and other.head == "exp"
                    and other.args[0] * member[1] == part.args[0] * k
                ):
                    yield prod([self.number(of(part))] * k) == prod([self.number(of(other))] * member[1])
        for head in sorted({part.head for part in found if part.unknowns} - {*_EXACT, "pow"}):
            relatives = sorted(part for part in found if part.head == head)[:_MOST_COMPARED]
            yield from (self._compared(*pair) for pair in combinations(relatives, 2))

    def _compared(self, first: Atom, second: Atom) -> Term:
        z3, (a, b) = self.z3, map(self._atom, (first, second))
        if first.head in ("exp", "log"):
            u, w = self.number(first.args[0]), self.number(second.args[0])
            both = z3.And(self._in_domain(first), self._in_domain(second))
            return z3.Implies(both, z3.And((u < w) == (a[0] < b[0]), (u == w) == (a[0] == b[0])))
        if len(first.args) != len(second.args) or any(any(parts(arg)[1]) for arg in (*first.args, *second.args)):
            return z3.BoolVal(True)
        alike = [self._same(self._pair(u), self._pair(w)) for u, w in zip(first.args, second.args, strict=True)]
        return z3.Implies(z3.And(*alike), self._same(a, b))


def _times(first: Pair, second: Pair) -> Pair:
    (a, b), (c, d) = first, second
    if b is None or d is None:
        return a * c, None if b is None and d is None else a * d if b is None else b * c
    return a * c - b * d, a * d + b * c


@lru_cache(maxsize=256)
def is_contradictory(condition: Condition) -> bool:
    """True only if it is never met. Raises `LimitError` if z3 gives up."""
    if isinstance(condition, bool):
        return not condition
    condition = with_monotonicity(condition)
    encoding = Encoding(condition)
    outcome = str(encoding.solver().check())
    if outcome != "unsat" and encoding.has_integers:
        outcome = str(Encoding(condition, integers=True).solver(Z3_RESOURCES // 4).check())
    if outcome == "unknown":
        raise LimitError(f"deciding real arithmetic passed the limit of {Z3_RESOURCES:,} of z3's units")
    return outcome == "unsat"
