"""Values, and when two are equal: numbers, tuples, matrices, sets, and the words True, False, oo and -oo."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key
from typing import Any

import flint

from got_tasks.maths.limits import MAX_CASES
from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.elementary import kind_of, real_part
from got_tasks.maths.theories.intervals import EVERYTHING, Interval
from got_tasks.maths.theories.logic import Condition, Kleene, conjunction, decided, disjunction, negation
from got_tasks.maths.theories.polynomials import Atom, Form, Number, atoms, lone_atom, symbol, unknowns
from got_tools.errors import LimitError, Undecided

Value = Any
NUMBERS = (int, Fraction, Form)
INFINITIES = {"oo": 1, "-oo": -1}
_generic_names = (f"#{index}" for index in itertools.count())


class Infinite(Undecided):
    """No finite list of a set's members is known."""


class Several(Undecided):
    """What is asked for could be one of several things."""


class Fuel:
    """Counts the cases of one evaluation."""

    left = MAX_CASES

    @classmethod
    def spend(cls, cases: int = 1) -> None:
        cls.left -= cases
        if cls.left < 0:
            raise LimitError(f"the calculation passed the limit of {MAX_CASES:,} cases")


@dataclass(frozen=True)
class Matrix:
    rows: tuple[tuple[Number, ...], ...]


class Space:
    """A set that is not written out. A small set of plain values is a frozenset instead."""

    has_repeats = False  # A polynomial's roots are run through with their repeats, and so is a part of them.

    def contains(self, value: Value) -> Condition:
        raise NotImplementedError

    def members(self) -> Iterable[Value]:
        """Raises `Infinite` at the call, not while it is being run through."""
        raise Infinite("a set has no known bound, so it cannot be run through")

    def size(self) -> Value:
        return sum(1 for _ in self.members())

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        """A value made of symbols, whose instances include every member that is within the bounds."""
        raise Undecided("the members of a set have no common form")


@dataclass(frozen=True)
class Numbers(Space):
    """`integers`, `rationals`, `reals` or `complexes`."""

    name: str

    def contains(self, value: Value) -> Condition:
        if isinstance(value, str):
            return False
        number = scalar(value)
        if self.name == "integers":
            return logic.integer(number)
        if self.name != "rationals" or not isinstance(number, Form):
            return self.name == "complexes" or logic.real(number)
        return _is_rational(number)

    def size(self) -> Value:
        return "oo"

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        if self.name == "complexes":
            return symbol(name, "complex")
        return symbol(name, "integer" if self.name == "integers" else "real", bounds)


def _is_rational(number: Form) -> Condition:
    if unknowns(number):
        is_fraction = all(part.kind == "integer" for part in atoms(number))
        return (
            is_fraction
            or constants.is_integer(number)
            or conjunction([logic.real(number), logic.test("rational", number)])
        )
    if logic.real(number) is False or ((alone := lone_atom(number)) and alone.head == "CRootOf"):
        return False  # A numbered root's polynomial is irreducible, and not linear.
    # Products of square roots of different primes are independent over the rationals.
    roots = {part for monomial in number.top for part, _ in monomial}
    if not any(number.bottom) and all(_is_root_of_a_prime(part) for part in roots):
        return False
    raise Undecided("it cannot be decided whether a constant is rational")


def is_prime(value: int) -> bool:
    return value > 1 and bool(flint.fmpz(value).is_prime())


def _is_root_of_a_prime(part: Atom) -> bool:
    return part.head == "root" and part.degree == 2 and type(part.args[0]) is int and is_prime(part.args[0])


@dataclass(frozen=True)
class Between(Space):
    low: Number
    high: Number

    def contains(self, value: Value) -> Condition:
        if type(value) is int and type(self.low) is int and type(self.high) is int:
            return self.low <= value <= self.high
        within = [logic.truth(ordered(a, b, strict=False)).yes for a, b in ((self.low, value), (value, self.high))]
        return conjunction([logic.integer(scalar(value)), *within])

    def members(self) -> range:
        if unknowns((self.low, self.high)):
            raise Infinite("a range depends on an unknown")
        return range(-constants.floor(-self.low), constants.floor(self.high) + 1)

    def size(self) -> Value:
        return max(self.members().stop - self.members().start, 0)

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        own = Interval(constants.bounds(self.low).low, constants.bounds(self.high).high)
        return symbol(name, "integer", bounds.meet(own))


@dataclass(frozen=True)
class Listed(Space):
    """Members that are not plain. Some may be equal, if that depends on an unknown."""

    listed: tuple[Value, ...]

    def contains(self, value: Value) -> Condition:
        return disjunction(equal(value, member) for member in self.listed)

    def members(self) -> list[Value]:
        kept: list[Value] = []
        for member in self.listed:
            Fuel.spend(len(kept))
            if not any(decided(equal(member, other)) for other in kept):
                kept.append(member)
        return kept

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        if self.listed and all(isinstance(member, NUMBERS) for member in self.listed):
            return symbol(name, kind_of(*self.listed), bounds)
        if len({len(member) if type(member) is tuple else -1 for member in self.listed} | {-1}) != 2:
            return super().generic(name)
        columns = zip(*map(sequence, self.listed), strict=True)
        return tuple(Listed(column).generic(f"{name}[{i}]") for i, column in enumerate(columns, 1))


def is_plain(value: Value) -> bool:
    """Whether Python's own equality is exact for it."""
    kind = type(value)
    return (
        kind is int
        or kind is Fraction
        or kind is frozenset
        or kind is str
        or (kind is tuple and all(map(is_plain, value)))
    )


def settled(value: Value) -> Value:
    """With finite sets written out, so that it can be stored and compared."""
    if type(value) is tuple:
        return value if is_plain(value) else tuple(map(settled, value))
    return set_of(value.members()) if isinstance(value, Space) and not isinstance(value, Listed) else value


def set_of(values: Iterable[Value]) -> Value:
    listed = list(itertools.islice(values, max(Fuel.left, 0) + 1))
    Fuel.spend(len(listed))
    found = dict.fromkeys(value if type(value) is int else settled(value) for value in listed)
    return frozenset(found) if all(map(is_plain, found)) else Listed(tuple(found))


def space(value: Value) -> Space:
    if isinstance(value, Space):
        return value
    if isinstance(value, frozenset | tuple):
        return Listed(tuple(value))
    raise Undecided("a set is needed where there is none")


def has_repeats(value: Value) -> bool:
    return isinstance(value, Space) and value.has_repeats


def members(value: Value) -> Iterable[Value]:
    """Of a set, or of a tuple with its repeats."""
    return value if type(value) is frozenset or type(value) is tuple else space(value).members()


def size(value: Value) -> Value:
    return len(value) if type(value) is frozenset or type(value) is tuple else space(value).size()


def contains(collection: Value, value: Value) -> Condition:
    if type(collection) is frozenset and is_plain(value):
        return value in collection
    return space(collection).contains(value)


def any_member(collection: Value) -> tuple[Value, tuple[Atom, ...], Condition]:
    """New symbols for a member, and the condition that they make one."""
    member = space(collection).generic(next(_generic_names))
    symbols = tuple(sorted(unknowns(member)))
    if any(part.bounds.is_empty() for part in symbols):
        raise Undecided("a statement ranges over an empty set")
    return member, symbols, contains(collection, member)


def scalar(value: Value) -> Number:
    if isinstance(value, NUMBERS):
        return value
    raise Undecided(
        f"a number is needed where there is {value if isinstance(value, str) else 'a set, tuple or matrix'}"
    )


def sequence(value: Value) -> tuple[Value, ...]:
    if type(value) is tuple:
        return value
    raise Undecided("a tuple is needed where there is none")


def whole(value: Value) -> int:
    """A constant integer. Any other constant makes the value that needs it undefined."""
    if type(value) is int:
        return value
    if unknowns(scalar(value)):
        raise Undecided("a whole number is needed, and it depends on an unknown")
    logic.require(logic.integer(value), "a whole number is needed")
    return constants.floor(value)


def equal(first: Value, second: Value) -> Condition:
    if isinstance(first, NUMBERS) and isinstance(second, NUMBERS):
        for one, other in ((first, second), (second, first)):
            if isinstance(one, Form) and type(other) is int and (part := lone_atom(one)) and part.head == "if":
                test, *branches = part.args
                sides = zip((test, negation(test)), branches, strict=True)
                return disjunction(conjunction([where, equal(branch, other)]) for where, branch in sides)
        return logic.zero(first - second)
    if type(first) is tuple and type(second) is tuple:
        return len(first) == len(second) and conjunction(map(equal, first, second))
    if isinstance(first, Matrix) and isinstance(second, Matrix):
        return equal(first.rows, second.rows)
    if isinstance(first, str) or isinstance(second, str):
        return bool(first == second)
    if has_repeats(first) or has_repeats(second):
        raise Undecided("roots(...) counts repeated roots and has no order, so it equals no set or tuple")
    if type(first) is frozenset and type(second) is frozenset:
        return first == second
    if isinstance(first, frozenset | Space) and isinstance(second, frozenset | Space):
        return conjunction([subset(first, second), subset(second, first)])
    raise Undecided("values of different kinds are compared")


def subset(first: Value, second: Value) -> Condition:
    try:
        listed = first.listed if isinstance(first, Listed) else members(first)
    except Infinite:
        member, symbols, belongs = any_member(first)
        return logic.for_all(symbols, logic.implication(belongs, contains(second, member)))
    return conjunction(contains(second, member) for member in listed)


def ordered(first: Value, second: Value, *, strict: bool) -> Kleene:
    """first < second, or <=. Numbers that are not real have no order."""
    if isinstance(first, str) or isinstance(second, str):
        low, high = (INFINITIES.get(v, 0) if isinstance(v, str) else 0 for v in (first, second))
        are_real = conjunction(logic.real(scalar(v)) for v, side in ((first, low), (second, high)) if not side)
        holds: Condition = low < high or (low == high and not strict)
    else:
        are_real = conjunction([logic.real(scalar(first)), logic.real(scalar(second))])
        gap = real_part(second - first)
        holds = logic.positive(gap) if strict else negation(logic.negative(gap))
    return logic.kleene(conjunction([are_real, holds]), conjunction([are_real, negation(holds)]))


def ascending(values: Iterable[Value]) -> list[Value]:
    listed = list(values)
    if all(type(value) is int or type(value) is Fraction for value in listed):
        return sorted(listed)
    return sorted(listed, key=cmp_to_key(_compare))


def _compare(first: Value, second: Value) -> int:
    if type(first) is tuple and type(second) is tuple:
        return next(filter(None, map(_compare, first, second)), len(first) - len(second))
    if not all(constants.is_real(scalar(value)) for value in (first, second)):
        raise Undecided("only real numbers have an order")
    possible = constants.signs(first - second) if unknowns((first, second)) else set()
    return min(possible) if len(possible) == 1 else constants.sign(first - second)
