"""Conditions on unknowns, and the guards under which a value with unknowns is defined."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from typing import Any, NamedTuple

from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Atom, Form, Number, atoms, grouped, of, parts, quotient, unknowns
from got_tools.errors import Undecided


class Formula(NamedTuple):
    """`zero` or `negative` of a number; `not`, `and`, `or`; `all` of (symbols, body); `test` of (name, *values)."""

    op: str
    args: tuple[Any, ...]


Condition = bool | Formula


class Truth(NamedTuple):
    """Kleene's three values for a condition with unknowns: where it is true, and where false."""

    yes: Condition
    no: Condition


Kleene = bool | Truth
NEITHER = Truth(False, False)


class Undefined(Exception):
    """A value does not exist."""


#: What the value being worked out needs, in order to be defined.
guards: list[Condition] = []


def require(condition: Condition, otherwise: str = "it is undefined") -> None:
    if condition is False:
        raise Undefined(otherwise)
    if condition is not True:
        guards.append(condition)


@contextmanager
def collecting() -> Iterator[list[Condition]]:
    """Take the guards of what is worked out inside. Where that is undefined they are [False], and it is cut short."""
    mark = len(guards)
    found: list[Condition] = []
    try:
        yield found
    except Undefined:
        found.append(False)
    else:
        found.extend(guards[mark:])
    finally:
        del guards[mark:]


def attempt(work: Callable[..., Any], *args: Any) -> tuple[Any, Condition]:
    """The value, and where it is defined. It is None if that is nowhere."""
    found = None
    with collecting() as needed:
        found = work(*args)
    return found, conjunction(needed)


def truth(value: Kleene) -> Truth:
    return value if isinstance(value, Truth) else Truth(value, not value)


def kleene(yes: Condition, no: Condition) -> Kleene:
    return True if yes is True else False if no is True else Truth(yes, no)


def decided(condition: Condition) -> bool:
    if isinstance(condition, bool):
        return condition
    raise Undecided("a condition cannot be worked out, or depends on an unknown")


def negation(condition: Condition) -> Condition:
    if isinstance(condition, bool):
        return not condition
    inner: Condition = condition.args[0] if condition.op == "not" else Formula("not", (condition,))
    return inner


def conjunction(conditions: Iterable[Condition]) -> Condition:
    return _joined("and", conditions)


def disjunction(conditions: Iterable[Condition]) -> Condition:
    return _joined("or", conditions)


def implication(first: Condition, second: Condition) -> Condition:
    return disjunction([negation(first), second])


def _joined(op: str, conditions: Iterable[Condition]) -> Condition:
    neutral = op == "and"
    kept: dict[Formula, None] = {}
    for condition in conditions:
        if isinstance(condition, Formula):
            kept.update(dict.fromkeys(condition.args if condition.op == op else [condition]))
        elif condition is not neutral:
            return condition
    return Formula(op, tuple(kept)) if len(kept) > 1 else next(iter(kept), neutral)


def zero(value: Number) -> Condition:
    if (known := constants.is_zero(value)) is not None:
        return known
    top = quotient(parts(value)[0])
    if not unknowns(top):
        raise Undecided("a constant cannot be told from zero")
    if 0 not in constants.bounds(top).signs():
        return False
    return Formula("zero", (top if parts(top)[0][max(parts(top)[0])] > 0 else -top,))


def negative(value: Number) -> Condition:
    """For a real number."""
    possible = constants.signs(value)
    return -1 in possible if len(possible) == 1 or -1 not in possible else Formula("negative", (value,))


def positive(value: Number) -> Condition:
    return negative(-value)


def real(value: Number) -> Condition:
    return constants.is_real(value) or zero(value - constants.conjugate(value))


def integer(value: Number) -> Condition:
    if not isinstance(value, Form):
        return value.denominator == 1
    if not unknowns(value):
        return real(value) and zero(value - constants.floor(value))
    return constants.is_integer(value) or conjunction([real(value), test("integer", value)])


def test(name: str, *values: Any) -> Formula:
    """A condition that nothing is known of, except that it is the same for the same values."""
    return Formula("test", (name, *values))


def for_all(symbols: tuple[Atom, ...], body: Condition) -> Condition:
    """Each symbol runs through all numbers of its kind within its bounds, which are never empty."""
    symbols = tuple(symbol for symbol in symbols if symbol in unknowns(body))
    if not symbols or not isinstance(body, Formula):
        return body
    if body.op == "and":
        return conjunction(for_all(symbols, part) for part in body.args)
    if body.op == "zero" and all(map(_has_infinitely_many_values, symbols)):
        # x, cos x and sin x obey no equation on an interval but sin² = 1 - cos², which the normal form has used.
        angles = [(of(symbol),) for symbol in symbols if symbol.kind == "real"]
        free = {*symbols, *(a for a in atoms(body.args[0]) if a.head in ("cos", "sin") and a.args in angles)}
        if all(part.unknowns.isdisjoint(symbols) for part in atoms(body.args[0]) - free):
            # A polynomial with infinitely many zeros in each variable has no coefficient but zero.
            return conjunction(map(zero, grouped(body.args[0].top, free.__contains__).values()))
    return Formula("all", (symbols, body))


def exists(symbols: tuple[Atom, ...], body: Condition) -> Condition:
    return negation(for_all(symbols, negation(body)))


def _has_infinitely_many_values(symbol: Atom) -> bool:
    low, high, _, _ = symbol.bounds
    return low == -inf or high == inf or (symbol.kind != "integer" and low < high)
