"""Running through a finite space. Each unknown takes its candidates from a condition, and conditions prune early."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from got_tasks.maths.kernel.bounding import Bounds, Needs, bounds_of
from got_tasks.maths.kernel.columns import sifted
from got_tasks.maths.kernel.evaluator import Scope, bind, is_met, test_of, value_of
from got_tasks.maths.kernel.places import pruned
from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.polynomials import unknowns
from got_tasks.maths.theories.roots import Roots
from got_tasks.maths.theories.spaces import Arrangements, Cartesian, listed
from got_tasks.maths.theories.values import Between, Infinite, Numbers, Value, has_repeats, members, scalar, set_of
from got_tools.errors import Undecided
from got_tools.notation import ORDERINGS, Node, conjuncts, name
from got_tools.notation.binders import bound_names, free_names, pattern_names

#: Solutions that differ only in the names of one pattern: the pattern, and its values.
Batch = tuple[Node, Sequence[Value]]
_UNBOUNDED = "nothing bounds {}, so the cases cannot be run through"
_NO_NAMES: Batch = (Node("tuple"), [()])
# Up to these numbers of cases, running through them is quicker than narrowing them.
_FEW, _FEW_WITH_AN_EQUATION = 12_000, 300
_UNCOUNTED = 10**5
_ARITHMETIC = frozenset({"=", "add", "mul", "neg", "div", "pow", "name", "number", "tuple", "fromdigits"})


class Source(NamedTuple):
    """Gives values for a pattern, among which is that of every solution."""

    pattern: Node
    candidates: Callable[[Scope], Iterable[Value]]
    settles: Node | None = None  # The condition that they all meet.


class Option(NamedTuple):
    """What a source gave."""

    size: int
    pattern: Node
    candidates: Iterable[Value] | Cartesian | Arrangements
    settles: tuple[Node | None, ...] = ()


class Level(NamedTuple):
    sources: list[Source]
    branches: Node | None  # An `or` to take apart if no source is finite.
    few: int
    is_plain: bool  # No condition is costly, so the names may be run through together.


class Search:
    """The solutions of some conditions in some names."""

    def __init__(self, names: Sequence[str], conditions: Sequence[Node], needs: Needs = free_names) -> None:
        self.names = tuple(names)
        self.conditions = tuple(dict.fromkeys(part for condition in conditions for part in conjuncts(condition)))
        self._needs = needs
        self._open = {condition: needs(condition).intersection(names) for condition in self.conditions}
        self._closed = [test_of(condition) for condition, names in self._open.items() if not names]
        self._levels: dict[frozenset[str], Level] = {}
        self._ready: dict[object, tuple[frozenset[str], list[Node]]] = {}

    def solutions(self, scope: Scope) -> Iterator[None]:
        """Yields with each solution in the scope. Raises `Infinite` on meeting a name that nothing bounds."""
        for pattern, rows in self.batches(scope):
            for row in rows:
                bind(pattern, row, scope)
                yield

    def batches(self, scope: Scope) -> Iterator[Batch]:
        if all(is_met(test(scope)) for test in self._closed):
            yield from self._extend(scope, frozenset(self.names), None) if self.names else [_NO_NAMES]

    def bounds(self, scope: Scope, left: frozenset[str]) -> Bounds:
        conditions = [condition for condition, names in self._open.items() if names & left]
        return bounds_of(sorted(left), conditions, scope, self._needs, only_for_integers=True)

    def _extend(self, scope: Scope, left: frozenset[str], bounds: Bounds | None) -> Iterator[Batch]:
        level = self._levels.get(left) or self._levels.setdefault(left, self._level(left))
        chosen, bounds = self._choose(scope, left, level, bounds)
        if chosen is None:
            yield from self._branch(scope, left, level.branches)
            return
        _, pattern, candidates, settled = chosen
        if (key := (left, pattern, *map(id, settled))) not in self._ready:
            rest = left.difference(pattern_names(pattern))
            tested = [c for c, names in self._open.items() if names & left and not names & rest and c not in settled]
            self._ready[key] = rest, tested
        rest, ready = self._ready[key]
        if isinstance(candidates, Cartesian | Arrangements):
            candidates = pruned(pattern, candidates, ready, scope)
        for rows in sifted(pattern, candidates, ready, scope):
            if not rest:
                yield pattern, rows
            for row in rows if rest else ():
                bind(pattern, row, scope)
                yield from self._extend(scope, rest, bounds)

    def _choose(
        self, scope: Scope, left: frozenset[str], level: Level, bounds: Bounds | None
    ) -> tuple[Option | None, Bounds | None]:
        """The fewest candidates for some of the names, and the bounds that were found on the way."""
        if bounds and (forced := _offered(bounds.forced(scope, left))):
            return forced[0], bounds
        options = _options(level.sources, scope) + _offered(bounds.finite(left) if bounds else ())
        if options and min(option.size for option in options) <= 1:
            return min(options, key=_size), bounds
        if bounds and _cases(options, left) > level.few:
            bounds = bounds.narrowed(scope, left)
            options += _offered(bounds.finite(left))
        if not options or (not bounds and _cases(options, left) > _FEW):
            bounds = self.bounds(scope, left)
            options += _offered([*bounds.forced(scope, left), *bounds.finite(left)])
        if bounds and min((option.size for option in options), default=math.inf) > _FEW_WITH_AN_EQUATION:
            options += _offered(bounds.dividing(left))
        if level.is_plain and len(left) > 1 and _cases(options, left) <= (level.few if bounds else _FEW):
            return _together(_for_each_name(options), self.names), bounds
        return min(options, key=_size, default=None), bounds

    def _branch(self, scope: Scope, left: frozenset[str], branches: Node | None) -> Iterator[Batch]:
        if branches is None:
            raise Infinite(_UNBOUNDED.format(" and ".join(text for text in self.names if text in left)))
        others = [c for c in self.conditions if self._open[c] & left and c != branches]
        names = [text for text in self.names if text in left]
        for place, branch in enumerate(branches.args):
            earlier = [test_of(condition) for condition in branches.args[:place]]
            for _ in Search(names, [*others, branch], self._needs).solutions(scope):
                if not any(is_met(test(scope)) for test in earlier):
                    yield _NO_NAMES

    def _level(self, left: frozenset[str]) -> Level:
        def is_known(node: Node) -> bool:
            return self._needs(node).isdisjoint(left)

        def is_open(pattern: Node) -> bool:
            return bool(pattern_names(pattern)) and left.issuperset(pattern_names(pattern))

        sources = []
        for condition in self.conditions:
            sides = [condition.args, condition.args[::-1]] if condition.op == "=" else []
            sources += [Source(a, _equal_to(a, b)) for a, b in sides if is_open(a) and is_known(b)]
            if condition.op == "in" and is_open(condition.args[0]) and is_known(condition.args[1]):
                sources.append(Source(condition.args[0], _members_of(*condition.args), condition))
        for text in (text for text in self.names if text in left):
            if source := _range_of(name(text), self.conditions, is_known):
                sources.append(source)
        branches = (c for c in self.conditions if c.op == "or" and self._open[c] & left)
        parts = [list(c.walk()) for c in self.conditions if self._open[c] & left and c.op != "in"]
        has_equation = any(
            nodes[0].op == "=" and all(node.op in _ARITHMETIC or node.text in _ARITHMETIC for node in nodes)
            for nodes in parts
        )
        is_plain = not any(functions_in(nodes[0]) or any(map(bound_names, nodes)) for nodes in parts)
        return Level(sources, next(branches, None), _FEW_WITH_AN_EQUATION if has_equation else _FEW, is_plain)


def _options(sources: list[Source], scope: Scope) -> list[Option]:
    options = []
    for source in sources:
        try:
            with logic.collecting() as needed:
                candidates = source.candidates(scope)
            if needed and not logic.decided(logic.conjunction(needed)):
                return [Option(0, source.pattern, ())]
        except Infinite:
            continue
        options.append(Option(_how_many(candidates), source.pattern, candidates, (source.settles,)))
        if options[-1].size <= 1:
            break
    return options


def _offered(candidates: Iterable[tuple[str, Sequence[int]]]) -> list[Option]:
    return [Option(_how_many(values), name(text), values) for text, values in candidates]


def _size(option: Option) -> int:
    return option.size


def _how_many(candidates: Iterable[Value]) -> int:
    if isinstance(candidates, range):
        return max(candidates.stop - candidates.start, 0)
    return len(candidates) if isinstance(candidates, list | tuple | frozenset) else _UNCOUNTED


def _for_each_name(options: list[Option]) -> dict[str, Option]:
    best: dict[str, Option] = {}
    for option in sorted(options, key=_size):
        if option.pattern.op == "name":
            best.setdefault(option.pattern.text, option)
    return best


def _cases(options: list[Option], left: frozenset[str]) -> float:
    best = _for_each_name(options)
    return math.prod(max(option.size, 1) for option in best.values()) if len(best) == len(left) else math.inf


def _together(best: dict[str, Option], names: Sequence[str]) -> Option:
    _, patterns, pools, settled = zip(*(best[text] for text in names if text in best), strict=True)
    return Option(_UNCOUNTED, Node("tuple", patterns), itertools.product(*pools), sum(settled, ()))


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


def _members_of(pattern: Node, domain: Node) -> Callable[[Scope], Iterable[Value]]:
    value = value_of(domain)

    def candidates(scope: Scope) -> Iterable[Value]:
        found = value(scope)
        if isinstance(found, Cartesian | Arrangements) and pattern.op == "name" and len(found.pools()) > 4:
            return found  # type: ignore[return-value]  # It is filled place by place.
        return listed(set_of(members(found))) if type(found) is tuple or has_repeats(found) else members(found)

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
