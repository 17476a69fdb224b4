"""Running through a finite space. Each unknown takes its candidates from a condition, and conditions prune early."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from got_tasks.maths.kernel.evaluator import Scope, Test, bind, is_met, test_of, value_of
from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.polynomials import unknowns
from got_tasks.maths.theories.roots import Roots
from got_tasks.maths.theories.spaces import listed
from got_tasks.maths.theories.values import Between, Fuel, Infinite, Numbers, Value, members, scalar, set_of
from got_tools.errors import Undecided
from got_tools.notation import ORDERINGS, Node, conjuncts, name
from got_tools.notation.binders import free_names, pattern_names

Needs = Callable[[Node], frozenset[str]]
_UNBOUNDED = "nothing bounds {}, so the cases cannot be run through"


class Source(NamedTuple):
    """Gives values for a pattern, among which is that of every solution."""

    pattern: Node
    candidates: Callable[[Scope], Iterable[Value]]
    settles: Node | None = None  # The condition that they all meet.


class Level(NamedTuple):
    sources: list[Source]
    branches: Node | None  # An `or` to take apart if no source is finite.


class Search:
    """The solutions of some conditions in some names."""

    def __init__(self, names: Sequence[str], conditions: Sequence[Node], needs: Needs = free_names) -> None:
        self.names = tuple(names)
        self._conditions = tuple(dict.fromkeys(part for condition in conditions for part in conjuncts(condition)))
        self._needs = needs
        self._open = {condition: needs(condition).intersection(names) for condition in self._conditions}
        self._levels: dict[frozenset[str], Level] = {}
        self._tests: dict[tuple[frozenset[str], frozenset[str], int], list[Test]] = {}

    def solutions(self, scope: Scope) -> Iterator[None]:
        """Yields with each solution in the scope. Raises `Infinite` on meeting a name that nothing bounds."""
        if all(is_met(test_of(condition)(scope)) for condition in self._conditions if not self._open[condition]):
            yield from self._extend(scope, frozenset(self.names))

    def _extend(self, scope: Scope, left: frozenset[str]) -> Iterator[None]:
        if not left:
            yield
            return
        level = self._levels.get(left) or self._levels.setdefault(left, self._level(left))
        chosen = _smallest(level.sources, scope)
        if chosen is None:
            yield from self._branch(scope, left, level.branches)
            return
        source, candidates = chosen
        rest = left.difference(pattern_names(source.pattern))
        key = (left, rest, id(source))
        if key not in self._tests:
            ready = [c for c, names in self._open.items() if names & left and not names & rest and c != source.settles]
            self._tests[key] = [test_of(condition) for condition in ready]
        tests, pattern = self._tests[key], source.pattern
        for candidate in candidates:
            Fuel.spend()
            bind(pattern, candidate, scope)
            for test in tests:
                if (outcome := test(scope)) is not True and (outcome is False or not is_met(outcome)):
                    break
            else:
                if rest:
                    yield from self._extend(scope, rest)
                else:
                    yield

    def _branch(self, scope: Scope, left: frozenset[str], branches: Node | None) -> Iterator[None]:
        if branches is None:
            raise Infinite(_UNBOUNDED.format(" and ".join(text for text in self.names if text in left)))
        others = [c for c in self._conditions if self._open[c] & left and c != branches]
        names = [text for text in self.names if text in left]
        for place, branch in enumerate(branches.args):
            earlier = [test_of(condition) for condition in branches.args[:place]]
            for _ in Search(names, [*others, branch], self._needs).solutions(scope):
                if not any(is_met(test(scope)) for test in earlier):
                    yield

    def _level(self, left: frozenset[str]) -> Level:
        def is_known(node: Node) -> bool:
            return self._needs(node).isdisjoint(left)

        def is_open(pattern: Node) -> bool:
            return bool(pattern_names(pattern)) and left.issuperset(pattern_names(pattern))

        sources = []
        for condition in self._conditions:
            sides = [condition.args, condition.args[::-1]] if condition.op == "=" else []
            sources += [Source(a, _equal_to(a, b)) for a, b in sides if is_open(a) and is_known(b)]
            if condition.op == "in" and is_open(condition.args[0]) and is_known(condition.args[1]):
                sources.append(Source(condition.args[0], _members_of(condition.args[1]), condition))
        for text in (text for text in self.names if text in left):
            if source := _range_of(name(text), self._conditions, is_known):
                sources.append(source)
        branches = (c for c in self._conditions if c.op == "or" and self._open[c] & left)
        return Level(sources, next(branches, None))


def _smallest(sources: list[Source], scope: Scope) -> tuple[Source, Iterable[Value]] | None:
    best, fewest = None, 0
    for source in sources:
        try:
            with logic.collecting() as needed:
                candidates = source.candidates(scope)
            if not logic.decided(logic.conjunction(needed)):
                return source, ()
        except Infinite:
            continue
        count = _how_many(candidates)
        if best is None or count < fewest:
            best, fewest = (source, candidates), count
        if count <= 1:
            break
    return best


def _how_many(candidates: Iterable[Value]) -> int:
    if isinstance(candidates, range):
        return candidates.stop - candidates.start
    return len(candidates) if isinstance(candidates, list | tuple | frozenset) else 10**5


def _equal_to(pattern: Node, other: Node) -> Callable[[Scope], Iterable[Value]]:
    value = value_of(other)

    def candidates(scope: Scope) -> Iterable[Value]:
        found = value(scope)
        if isinstance(found, Roots) and pattern.op == "tuple":
            roots = list(found.members())
            return dict.fromkeys(itertools.permutations(roots)) if len(roots) == len(pattern.args) else ()
        if unknowns(found):
            raise Infinite("a value depends on a term that the givens leave open")
        return (found,)

    return candidates


def _members_of(domain: Node) -> Callable[[Scope], Iterable[Value]]:
    value = value_of(domain)

    def candidates(scope: Scope) -> Iterable[Value]:
        found = value(scope)
        return listed(set_of(members(found))) if isinstance(found, Roots | tuple) else members(found)

    return candidates


def _range_of(unknown: Node, conditions: Sequence[Node], is_known: Callable[[Node], bool]) -> Source | None:
    """An integer between the bounds that comparisons give it."""
    domains = [value_of(c.args[1]) for c in conditions if c.op == "in" and c.args[0] == unknown and is_known(c.args[1])]
    limits = [
        (side, value_of(other))
        for condition in conditions
        if condition.op in ORDERINGS
        for side, (own, other) in zip((1, -1), (condition.args, condition.args[::-1]), strict=True)
        if own == unknown and is_known(other)
        for side in [side if condition.op[0] == "<" else -side]
    ]

    def candidates(scope: Scope) -> Iterable[Value]:
        sets = [domain(scope) for domain in domains]
        if not any(isinstance(found, Between) or found == Numbers("integers") for found in sets):
            raise Infinite("it is not known to be an integer")
        ends = [(side, limit(scope)) for side, limit in limits]
        ends += [end for found in sets if isinstance(found, Between) for end in ((-1, found.low), (1, found.high))]
        usable = [(s, end) for s, end in ends if not isinstance(end, str) and not unknowns(end)]
        if not all(constants.is_real(scalar(end)) for _, end in usable):
            raise Undecided("a bound is not real")
        lows = [-constants.floor(-end) for side, end in usable if side < 0]
        highs = [constants.floor(end) for side, end in usable if side > 0]
        if not lows or not highs:
            raise Infinite("it is not bounded on both sides")
        return range(max(lows), min(highs) + 1)

    return Source(unknown, candidates) if domains and limits else None


@lru_cache(maxsize=1024)
def search_for(names: tuple[str, ...], conditions: tuple[Node, ...]) -> Search:
    return Search(names, conditions)
