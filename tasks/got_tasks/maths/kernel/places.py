"""Filling a tuple place by place, so that a start which already fails a condition is dropped with all its endings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from got_tasks.maths.kernel.columns import sifted
from got_tasks.maths.kernel.evaluator import Scope, bind, plain_value
from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.theories.spaces import Arrangements, Cartesian, Pool
from got_tasks.maths.theories.values import Value
from got_tools.notation import Node, call, is_call, number
from got_tools.notation.binders import binder_of, bound_names, free_names


def pruned(unknown: Node, space: Cartesian | Arrangements, conditions: Sequence[Node], scope: Scope) -> Iterable[Value]:
    """Members of the space, among which are all that meet the conditions."""
    pools = space.pools()
    early: dict[int, list[tuple[Node, Scope]]] = {}
    for condition, inner in (part for c in conditions if not functions_in(c) for part in _parts(c, unknown, scope)):
        if 0 < (place := _last_place(condition, unknown, inner)) <= len(pools):
            early.setdefault(place, []).append((condition, inner))
    if min(early, default=len(pools)) >= len(pools) - 1:
        return space.members()
    starts: Iterable[tuple[Value, ...]] = [()]
    for place, pool in enumerate(pools, 1):
        starts = _longer(starts, pool)
        for condition, inner in early.get(place, []) if place < len(pools) else ():
            starts = chain.from_iterable(sifted(unknown, starts, [condition], inner))
    return starts


def _longer(starts: Iterable[tuple[Value, ...]], pool: Pool) -> Iterator[tuple[Value, ...]]:
    return ((*start, member) for start in starts for member in pool(start))


def _parts(condition: Node, unknown: Node, scope: Scope) -> Iterator[tuple[Node, Scope]]:
    """Conditions that are true wherever this one is, each in a scope of its own."""
    is_denied = condition.op == "not"
    inner = condition.args[0] if is_denied else condition
    bodies = [Node("not", (arg,)) if is_denied else arg for arg in inner.args]
    binder = binder_of(inner) if is_call(inner, "any" if is_denied else "all") else None
    if inner.op == ("or" if is_denied else "and"):
        yield from (part for body in bodies for part in _parts(body, unknown, scope))
    elif binder and unknown.text not in (*bound_names(inner), *free_names(binder.args[1])):
        for member in plain_value(call("sorted", binder.args[1]), scope) or ():
            bind(binder.args[0], member, own := scope.inner())
            yield from _parts(bodies[0], unknown, own)
    else:
        yield condition, scope.inner()


def _last_place(condition: Node, unknown: Node, scope: Scope) -> int:
    """The last that the condition looks at. It is 0 if that is not plain."""
    reads = {part for part in condition.walk() if is_call(part, "at") and part.args[0] == unknown}
    hidden = {unknown.text, *(text for part in condition.walk() for text in bound_names(part))}
    if unknown.text in free_names(condition.replace(dict.fromkeys(reads, number(0)))):
        return 0
    places = [hidden.isdisjoint(free_names(read.args[1])) and plain_value(read.args[1], scope) for read in reads]
    return max(places, default=0) if all(type(place) is int for place in places) else 0
