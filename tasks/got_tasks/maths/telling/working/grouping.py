"""Many cases, counted in groups."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import add, div, minus, mul, power, times
from got_tasks.maths.telling.words import chain, columns, f, formulas, table
from got_tasks.maths.telling.working.sheet import Working
from got_tasks.maths.theories.integers import digits
from got_tasks.maths.theories.values import Value, ascending
from got_tools.notation import Node, call, name, number

MOST_LISTED = 60
_MOST_GROUPS = 24


def counted(w: Working, found: Sequence[Value], pattern: Node) -> Node:
    """Notes how they fall into groups, and gives the sum of the groups' sizes."""
    found = ascending(found) if not isinstance(found[0], frozenset) else sorted(found, key=ascending)
    if all(type(value) is int for value in found):
        is_of_digits = found[0] > 9 and len(str(found[0])) == len(str(found[-1]))
        spelled = list(map(digits, found)) if is_of_digits else []
        total = _by_pattern(w, found) or (spelled and (by_places(w, spelled, "digit") or _by_arrangements(w, spelled)))
        width = next(10**k for k in range(1, 99) if found[-1] // 10**k - found[0] // 10**k < 12)
        return total or _in_groups(w, found, "range", lambda n: f"{(low := n // width * width)} to {low + width - 1}")
    if isinstance(found[0], frozenset):
        if len(set(map(len, found))) > 1:
            return _by_kinds(w, found) or _in_groups(w, found, "size", lambda each: f(len(each)))
        return _by_kinds(w, found) or _in_groups(w, found, "least member", lambda each: f(tidy(ascending(each)[0])))
    if isinstance(found[0], tuple) and len(set(map(len, found))) == 1:
        place = next(k for k in range(len(found[0])) if len({value[k] for value in found}) > 1)
        head = f(pattern.args[place]) if pattern.args else f"entry {place + 1}"
        total = _by_kinds(w, found) or by_places(w, found, labels=list(map(f, pattern.args)))
        return total or _by_arrangements(w, found) or _in_groups(w, found, head, lambda each: f(tidy(each[place])))
    return _one_by_one(w, found)


def _one_by_one(w: Working, found: Sequence[Value]) -> Node:
    w.note(f"They are {formulas(map(tidy, found), 24)}, which makes {len(found)}")
    return number(len(found))


def _in_groups(w: Working, found: Sequence[Value], head: str, key: Callable[[Value], str]) -> Node:
    groups: dict[str, list[Value]] = {}
    for value in found:
        groups.setdefault(key(value), []).append(value)
    if len(groups) > _MOST_GROUPS * 2:
        return _one_by_one(w, found)
    most = 12 if head == "range" else 4
    rows = [[k, chain([*_formula(group), len(group)]), formulas(map(tidy, group), most)] for k, group in groups.items()]
    is_explained = all(map(_formula, groups.values())) or sum(len(row[2]) for row in rows) > 70 * len(rows)
    w.note(table(row[: 3 - is_explained] for row in [[head, "how many", "which"], *rows]))
    return add(*map(len, groups.values()))


def _by_pattern(w: Working, found: Sequence[int]) -> Node | None:
    """Evenly spaced numbers, multiples of consecutive squares or cubes, or a block that is shifted again and again."""
    unit = math.gcd(*found)
    for e in (2, 3) if found[0] >= 0 and found[-1] < 10**15 else ():
        first = round((found[0] // unit) ** (1 / e))
        if all(value == unit * k**e for k, value in enumerate(found, first)):
            last = first + len(found) - 1
            w.note(f"They are {f(times(unit, power(name('k'), e)))} for `k` from {first} to {last}")
            return add(minus(last, first), 1)
    for size in range(1, min(len(found) // 3, 40) + 1):
        period, (blocks, left) = found[size] - found[0], divmod(len(found), size)
        if any(b - a != period for a, b in zip(found, found[size:], strict=False)):
            continue
        if size == 1:
            w.note(f"They run from {f(found[0])} to {f(found[-1])} in steps of {period}")
            return add(div(minus(found[-1], found[0]), period), 1)
        w.note(f"The first are {formulas(found[:size])}, and the pattern repeats after every {period}")
        rest = f", and then {formulas(found[-left:])}" if left else ""
        w.note(f"That makes {blocks} full blocks of {size}, up to {f(found[blocks * size - 1])}{rest}")
        return add(mul(blocks, size), *[left] * bool(left))
    return None


def _by_kinds(w: Working, found: Sequence[Value]) -> Node | None:
    """Of sets or tuples, where it matters only how many are of each kind. Those of a kind occur equally often."""
    by_frequency: dict[int, list[Value]] = {}
    for value, often in Counter(value for each in found for value in each).items():
        by_frequency.setdefault(often, []).append(value)
    kinds, are_sets = [set(kind) for kind in by_frequency.values()], isinstance(found[0], frozenset)
    if are_sets and len(kinds) == 1 == len(set(map(len, found))):  # Two kinds may be alike.
        kinds = [lower := set(ascending(kinds[0])[: len(kinds[0]) // 2]), kinds[0] - lower]
    if len(kinds) > 4 or not (are_sets or (kinds[1:] and max(map(len, kinds)) > 1)):
        return None
    mixes = sorted(Counter(tuple(sum(v in kind for v in each) for kind in kinds) for each in found).items())
    rows = []
    for mix, count in mixes:
        pools = list(map(len, kinds)) if are_sets else [sum(mix[j:]) for j in range(len(mix))]
        choices = [_choose(n, k) for n, k in zip(pools, mix, strict=True) if are_sets or 0 < k < n]
        ways = mul(*choices, *(power(len(kind), k) for kind, k in zip(kinds, mix, strict=True) if k and not are_sets))
        if w.value(ways) != count or len(mixes) > MOST_LISTED:
            return None
        rows.append([*map(f, mix), chain([ways, count])])
    named = {f"kind {j}": formulas(map(tidy, ascending(kind)), 20) for j, kind in enumerate(kinds, 1)}
    w.note("; ".join(f"{kind} is {values}" for kind, values in named.items()))
    w.note(f"Say how many are of each kind. Choose {'them' if are_sets else 'their places, and then fill each place'}:")
    w.note(table([[*named, "ways"], *rows]))
    return add(*(count for _, count in mixes))


def _choose(n: int, k: int) -> Node:
    return call("binomial", number(n), number(k))


def arrangements(counts: Collection[int]) -> Node:
    """The orders of things of which so many are alike."""
    alike = (call("factorial", number(count)) for count in counts if count > 1)
    return div(call("factorial", number(sum(counts))), mul(*alike))


def _formula(group: Sequence[Value]) -> list[Node]:
    """Their number, where they are all the subsets, orders or combinations of what occurs in them."""
    if len(group) > 2 and isinstance(group[0], frozenset):
        shared = frozenset.intersection(*group)
        n, k = len(frozenset().union(*group) - shared), len(group[0] - shared)
        return [_choose(n, k)] * (math.comb(n, k) == len(group) and len(set(map(len, group))) == 1)
    if len(group) <= 2 or not isinstance(group[0], tuple):
        return []
    varying = [column for column in zip(*group, strict=True) if len(set(column)) > 1]
    choices = [len(set(column)) for column in varying]
    if math.prod(choices) == len(group):
        return [mul(*choices)]
    stocks = {frozenset(Counter(entries).items()) for entries in zip(*varying, strict=True)}
    repeats = sorted(often for _, often in stocks.pop())
    return [arrangements(repeats)] * (not stocks and _orders(repeats) == len(group))


def _orders(counts: Collection[int]) -> int:
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))


def by_places(w: Working, found: Sequence[Value], what: str = "entry", labels: Sequence[str] = ()) -> Node | None:
    """Where each place has as many choices, whatever was chosen before it. The most restricted go first."""
    order = sorted(range(len(found[0])), key=lambda place: len({each[place] for each in found}))
    found, choices, rows = [tuple(each[place] for place in order) for each in found], [], []
    for turn, place in enumerate(order):
        count, *others = set(Counter(start[:-1] for start in {each[: turn + 1] for each in found}).values())
        if others:
            return None
        allowed = ascending({each[turn] for each in found})
        which = formulas(map(tidy, allowed), 12) if len(allowed) == count else "given those before"
        rows.append([labels[place] if labels else f"{what} {place + 1}", f(count), which])
        choices.append(count)
    w.note(f"Choose one {what} after another:", f"Count the choices for each {what} in turn.")
    w.note(table([["", "choices", "which"], *rows]))
    return mul(*choices)


def _by_arrangements(w: Working, found: Sequence[tuple[Value, ...]]) -> Node | None:
    """Where the order of the entries does not matter."""
    kinds = Counter(tuple(ascending(value)) for value in found)
    if not 1 < len(kinds) <= MOST_LISTED or any(_orders(Counter(kind).values()) != n for kind, n in kinds.items()):
        return None
    w.note(columns(["entries", "arrangements"], [(tidy(kind), count) for kind, count in kinds.items()]))
    return add(*kinds.values())
