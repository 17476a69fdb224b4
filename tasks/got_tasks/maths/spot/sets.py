"""Sets that may be known only in part, equality, and logic with the outcomes Undefined and Unsure."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cmp_to_key
from typing import NamedTuple

from flint import acb, arb, arb_series, fmpq_poly

from got_tasks.maths.spot.arithmetic import (
    EXACT,
    Undefined,
    Unsure,
    Value,
    compare,
    floor,
    is_zero,
    require,
    subtract,
)


class Space(NamedTuple):
    """`members` yields only certain members, perhaps with repeats, and raises Unsure if there may be others."""

    has: Callable[[Value], bool]
    members: Callable[[], Iterable[Value]]
    size: int | None = None
    # An image can test a value only by a search.
    is_quick: bool = True


def some(test: Callable[[Value], bool], items: Iterable[Value]) -> bool:
    """Kleene's `or`: one true item settles it, whatever the others are."""
    doubt: type[Exception] | None = None
    for item in items:
        try:
            if test(item):
                return True
        except Unsure:
            doubt = Unsure
        except Undefined:
            doubt = doubt or Undefined
    if doubt:
        raise doubt
    return False


def every(test: Callable[[Value], bool], items: Iterable[Value]) -> bool:
    return not some(lambda item: not test(item), items)


def is_set(x: Value) -> bool:
    return type(x) in (Space, frozenset)


def is_exact(x: Value) -> bool:
    return type(x) in (int, Fraction, frozenset) or (type(x) is tuple and all(map(is_exact, x)))


def same(a: Value, b: Value) -> bool:
    if type(a) in EXACT and type(b) in EXACT:
        return bool(a == b)
    if type(a) is tuple and type(b) is tuple:
        return len(a) == len(b) and every(lambda pair: same(*pair), zip(a, b, strict=True))
    if is_set(a) and is_set(b):
        return every(lambda x: has(b, x), members(a)) and every(lambda x: has(a, x), members(b))
    return compare(a, b) == 0 if float in (type(a), type(b)) else is_zero(subtract(a, b))


def members(space: Value) -> Iterator[Value]:
    require(is_set(space) or type(space) is tuple)
    return iter(space.members() if type(space) is Space else space)


def has(space: Value, x: Value) -> bool:
    if type(space) is frozenset and is_exact(x):
        return x in space
    return bool(space.has(x)) if type(space) is Space else some(lambda member: same(member, x), members(space))


def set_of(items: Iterable[Value]) -> Value:
    found = tuple(items)
    return frozenset(found) if is_exact(found) else Space(lambda x: has(found, x), lambda: found)


def listed(space: Value) -> list[Value]:
    """A tuple's entries, or each member of a set once."""
    found = list(members(space))
    if type(space) is not Space:
        return found
    if all(map(is_exact, found)):
        return list(dict.fromkeys(found))
    require(len(found) <= 30)
    return [x for i, x in enumerate(found) if not has(tuple(found[:i]), x)]


def ascending(space: Value) -> list[Value]:
    found = listed(space)
    return sorted(found) if all(type(x) in EXACT for x in found) else sorted(found, key=cmp_to_key(compare))


def is_number(domain: str, x: Value) -> bool:
    """Whether x is in `integers`, `rationals`, `reals` or `complexes`."""
    if type(x) in EXACT:
        return domain != "integers" or x.denominator == 1
    require(type(x) in (arb, acb, arb_series, fmpq_poly))
    if domain == "complexes":
        return True
    if type(x) is acb:
        require(not x.imag.contains(0))
        return False
    if domain == "integers":
        return same(floor(x), x)
    require(domain == "reals")
    return True
