"""Finite spaces, and sets made from others. None is written out until it is run through."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from got_tasks.maths.theories.intervals import EVERYTHING, Interval
from got_tasks.maths.theories.logic import Condition, conjunction, decided, disjunction, negation, truth
from got_tasks.maths.theories.polynomials import raised
from got_tasks.maths.theories.values import (
    Fuel,
    Infinite,
    Space,
    Value,
    ascending,
    contains,
    equal,
    has_repeats,
    is_plain,
    members,
    ordered,
    sequence,
    set_of,
    settled,
    size,
    space,
    subset,
)
from got_tools.errors import Undecided

#: What may stand in the next place of a tuple that starts so.
Pool = Callable[[tuple[Value, ...]], Iterable[Value]]


def listed(collection: Value) -> list[Value]:
    """A set's members, each once, even where a tuple stands for the set."""
    found = members(set_of(collection) if type(collection) is tuple else collection)
    found = [settled(member) for member in counted(found)]
    if has_repeats(collection) and size(set_of(found)) < len(found):
        raise Undecided("a repeated root may count once or each time: use members(...)")
    return found


def counted(values: Iterable[Value]) -> Iterator[Value]:
    for value in values:
        Fuel.spend()
        yield value


def _finite_size(collection: Value) -> int:
    count = len(listed(collection)) if type(collection) is tuple or has_repeats(collection) else size(collection)
    if type(count) is not int:
        raise Infinite("a set is infinite")
    return count


def _always(pool: list[Value]) -> Pool:
    return lambda start: pool


@dataclass(frozen=True)
class Cartesian(Space):
    factors: tuple[Value, ...]

    def contains(self, value: Value) -> Condition:
        return len(sequence(value)) == len(self.factors) and conjunction(map(contains, self.factors, value))

    def members(self) -> Iterable[Value]:
        return itertools.product(*map(listed, self.factors))

    def pools(self) -> list[Pool]:
        return [_always(listed(factor)) for factor in self.factors]

    def size(self) -> Value:
        return math.prod(map(_finite_size, self.factors))

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        return tuple(space(factor).generic(f"{name}[{i}]") for i, factor in enumerate(self.factors, 1))


@dataclass(frozen=True)
class Subsets(Space):
    whole: Value
    chosen: int | None = None

    def contains(self, value: Value) -> Condition:
        sized = self.chosen is None or equal(space(value).size(), self.chosen)
        return type(value) is not tuple and conjunction([subset(value, self.whole), sized])

    def members(self) -> Iterable[Value]:
        pool = listed(self.whole)
        sizes = range(len(pool) + 1) if self.chosen is None else [self.chosen]
        make = frozenset if all(map(is_plain, pool)) else set_of
        return map(make, itertools.chain.from_iterable(itertools.combinations(pool, k) for k in sizes))

    def size(self) -> Value:
        count = _finite_size(self.whole)
        return raised(2, count) if self.chosen is None else math.comb(count, self.chosen)


@dataclass(frozen=True)
class Multisets(Space):
    whole: Value
    chosen: int

    def contains(self, value: Value) -> Condition:
        rising = (truth(ordered(a, b, strict=False)).yes for a, b in itertools.pairwise(sequence(value)))
        return conjunction([Cartesian((self.whole,) * self.chosen).contains(value), *rising])

    def members(self) -> Iterable[Value]:
        return itertools.combinations_with_replacement(ascending(listed(self.whole)), self.chosen)

    def size(self) -> Value:
        return math.comb(_finite_size(self.whole) + self.chosen - 1, self.chosen) if self.chosen else 1


@dataclass(frozen=True)
class Arrangements(Space):
    """Of a set, or the distinct ones of a tuple with repeats."""

    whole: Value
    chosen: int | None = None

    def _stock(self) -> Counter[Value]:
        if type(self.whole) is not tuple:
            return Counter(listed(self.whole))
        kinds = listed(self.whole)
        return Counter(next(kind for kind in kinds if decided(equal(kind, item))) for item in self.whole)

    def contains(self, value: Value) -> Condition:
        stock = self._stock()
        if not is_plain(sequence(value)) or not all(map(is_plain, stock)):
            return disjunction(equal(value, member) for member in counted(self.members()))
        return len(value) == (stock.total() if self.chosen is None else self.chosen) and Counter(value) <= stock

    def members(self) -> Iterable[Value]:
        stock = self._stock()
        length = stock.total() if self.chosen is None else self.chosen
        return itertools.permutations(stock, length) if len(stock) == stock.total() else _arranged(stock, length)

    def pools(self) -> list[Pool]:
        stock = self._stock()

        def unused(start: tuple[Value, ...]) -> list[Value]:
            return [item for item, supply in stock.items() if start.count(item) < supply]

        return [unused] * (stock.total() if self.chosen is None else self.chosen)

    def size(self) -> Value:
        if type(self.whole) is not tuple:
            return math.perm(_finite_size(self.whole), self.chosen)
        if self.chosen not in (None, len(self.whole)):
            return sum(1 for _ in counted(self.members()))
        return math.factorial(len(self.whole)) // math.prod(map(math.factorial, self._stock().values()))


def _arranged(stock: Counter[Value], length: int) -> Iterator[tuple[Value, ...]]:
    if not length:
        yield ()
        return
    for item in [item for item in stock if stock[item]]:
        stock[item] -= 1
        for rest in _arranged(stock, length - 1):
            yield (item, *rest)
        stock[item] += 1


@dataclass(frozen=True)
class Union(Space):
    parts: tuple[Value, ...]

    def contains(self, value: Value) -> Condition:
        return disjunction(contains(part, value) for part in self.parts)

    def members(self) -> Iterable[Value]:
        return members(set_of([member for part in self.parts for member in counted(members(part))]))

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        first, *rest = (space(part).generic(name, bounds) for part in self.parts)
        if any(other != first for other in rest):
            raise Undecided("the members of a union have no common form")
        return first


@dataclass(frozen=True)
class Within(Space):
    """The members of all of some sets that are in none of the others."""

    inside: tuple[Value, ...]
    outside: tuple[Value, ...] = ()

    def contains(self, value: Value) -> Condition:
        excluded = (negation(contains(part, value)) for part in self.outside)
        return conjunction([*(contains(part, value) for part in self.inside), *excluded])

    def members(self) -> Iterable[Value]:
        for part in self.inside:
            try:
                return [member for member in listed(part) if decided(self.contains(member))]
            except Infinite:
                continue
        return super().members()

    def generic(self, name: str, bounds: Interval = EVERYTHING) -> Value:
        return space(self.inside[0]).generic(name, bounds)
