"""The ranges that conditions give to integer unknowns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from got_tasks.maths.kernel.evaluator import Scope, test_of, value_of
from got_tasks.maths.kernel.syntax import is_total, number_set
from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.boxes import Box, Known, Ranges
from got_tasks.maths.theories.intervals import EVERYTHING, Interval
from got_tasks.maths.theories.polynomials import Atom, Form, lone_atom, unknowns
from got_tasks.maths.theories.values import space
from got_tools.errors import LimitError, Undecided
from got_tools.notation import MIRRORED, ORDERINGS, Node, call, is_call, number
from got_tools.notation.binders import free_names

Needs = Callable[[Node], frozenset[str]]
_symbols = (f"#b{index}" for index in count())


def stated_bounds(unknown: Node, conditions: Iterable[Node]) -> Interval:
    """What comparisons with plain constants say of an unknown."""
    bounds = EVERYTHING
    for condition in conditions:
        if condition.op in ORDERINGS and unknown in condition.args:
            on_left = condition.args[0] == unknown
            other = condition.args[on_left]
            if not free_names(other) and is_total(other) and number_set(other, ()) in (0, 1, 2):
                with logic.collecting():
                    is_upper = (condition.op[0] == "<") == on_left
                    end, is_open = constants.bounds(value_of(other)(Scope()))[is_upper], len(condition.op) == 1
                    bounds = bounds.meet(
                        Interval(high=end, high_open=is_open) if is_upper else Interval(end, low_open=is_open)
                    )
    return bounds


class Bounds(NamedTuple):
    """For the names that were open when it was made. `left` are those of them that still are."""

    box: Box
    symbols: dict[str, Atom]  # Of the integers.
    ranges: Ranges | None  # None if there is no solution.

    def _known(self, scope: Scope, left: frozenset[str]) -> Known:
        return {part: scope[t] for t, part in self.symbols.items() if t not in left and type(scope[t]) is int}

    def _name(self, part: Atom, left: frozenset[str]) -> str | None:
        return next((text for text in left if self.symbols.get(text) == part), None)

    def narrowed(self, scope: Scope, left: frozenset[str]) -> "Bounds":
        if self.ranges is None:
            return self
        return self._replace(ranges=self.box.narrowed(self.ranges, self._known(scope, left)))

    def span(self, text: str) -> Interval:
        if text not in self.symbols:
            return EVERYTHING
        return Interval(1, 0) if self.ranges is None else self.ranges[self.symbols[text]]

    def finite(self, left: frozenset[str]) -> Iterator[tuple[str, Sequence[int]]]:
        for text in sorted(left):
            low, high, _, _ = self.span(text)
            if isinstance(low, int) and isinstance(high, int):
                yield text, range(low, high + 1)

    def forced(self, scope: Scope, left: frozenset[str]) -> Iterator[tuple[str, Sequence[int]]]:
        if (found := self.box.forced(self._known(scope, left))) and (text := self._name(found[0], left)):
            yield text, found[1]

    def dividing(self, left: frozenset[str]) -> Iterator[tuple[str, Sequence[int]]]:
        for part, candidates in self.box.divisors(self.ranges) if self.ranges else ():
            if text := self._name(part, left):
                yield text, candidates


def bounds_of(
    names: Sequence[str], conditions: Sequence[Node], scope: Scope, needs: Needs, *, only_for_integers: bool = False
) -> Bounds:
    """The conditions are worked out with symbols for the names. One that cannot be is left out."""
    inner, unnamed, symbols = scope.kept(), set(names), {}
    if scope is scope.top:
        inner = inner.top
    for pattern, domain in (condition.args for condition in conditions if condition.op == "in"):
        if pattern.op == "name" and pattern.text in unnamed and unnamed.isdisjoint(needs(domain)):
            with suppress(Undecided, LimitError), logic.collecting():
                member = space(value_of(domain)(inner)).generic(next(_symbols), stated_bounds(pattern, conditions))
                if isinstance(member, Form) and (part := lone_atom(member)):
                    inner[pattern.text], symbols[pattern.text] = member, part
                    unnamed.remove(pattern.text)
    whole = {text: part for text, part in symbols.items() if part.kind == "integer"}
    if only_for_integers and not whole:
        return Bounds(Box(True), {}, {})
    found = []
    for condition in (part for whole in conditions for part in (whole, *_from_digits(whole))):
        if unnamed.isdisjoint(needs(condition)):
            with suppress(Undecided, LimitError):
                found.append(logic.truth(test_of(condition)(inner)).yes)
    own = {*symbols.values()}
    box = Box(logic.conjunction(part for part in found if not any(a.head == "name" for a in unknowns(part) - own)))
    ranges = {**box.ranges, **{part: part.bounds for part in own}}
    return Bounds(box, whole, None if any(part.bounds.is_empty() for part in own) else box.narrowed(ranges, {}))


def _from_digits(condition: Node) -> Iterator[Node]:
    """What the number of its digits, or the digits themselves, say of a number's size."""
    for left, right in (condition.args, condition.args[::-1]) if condition.op in ("=", *ORDERINGS) else ():
        op = condition.op if left is condition.args[0] else MIRRORED[condition.op]
        digits = left.args[0] if is_call(left, "count") else left
        if not is_call(digits, "digits"):
            continue
        value, base = (*digits.args, number(10))[:2]
        yield Node(">=", (base, number(2)))
        if digits is left and op == "=" and right.op == "tuple":
            yield Node("=", (value, call("fromdigits", right, base)))
        elif digits is not left and right.op == "number" and (length := int(right.text[:6])) < 1000:
            if op in ("=", "<", "<="):
                yield from (Node(">=", (value, number(0))), Node("<", (value, Node("pow", (base, right)))))
            if op in ("=", ">", ">=") and length > 1:
                yield Node(">=", (call("abs", value), Node("pow", (base, number(length - 1)))))
