"""Look for values of unknowns that certainly meet some conditions.

Each generator here yields only certain solutions, and ends by raising Unsure if there may be others.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from got_tasks.maths.spot import newton
from got_tasks.maths.spot.arithmetic import Undefined, Unsure, Value, floor, require, subtract, tidy
from got_tasks.maths.spot.evaluator import Scope, unpack
from got_tasks.maths.spot.problem import DOMAINS, is_real_part, names, variables
from got_tasks.maths.spot.sets import every, members
from got_tools.notation import ORDERINGS, Node, is_call

SMALL = (0, 1, -1, 2, Fraction(1, 2), -2, 3, Fraction(-1, 3), 5, Fraction(7, 5), -7, 10, Fraction(1, 100), 100, -100)
# How many values an integer takes, when it is one of one, two, three or more unknowns.
_WIDTHS = (200, 14, 6, 3)
# Values for some unknowns, and the conditions that those certainly meet.
Choice = tuple[dict[str, Value], list[Node]]


def solve(conditions: list[Node], unknowns: set[str], scope: Scope, width: int = 0) -> Iterator[Scope]:
    scope.run.spend(3 + 2 * len(conditions))
    ready: list[Node] = []
    waiting: list[Node] = []
    for condition in conditions:
        is_waiting = unknowns and not unknowns.isdisjoint(scope.run.problem.needs(condition))
        (waiting if is_waiting else ready).append(condition)
    if not every(scope.meets, ready):
        return
    if not unknowns:
        yield scope
        return
    declared = sum(c.op == "in" and c.args[0].text in unknowns for c in waiting)
    width = width or _WIDTHS[min(max(declared, 1), len(_WIDTHS)) - 1]
    complete = True
    for values, met in _choices(waiting, unknowns, scope, width):
        rest = [c for c in waiting if not any(c is other for other in met)]
        try:
            yield from solve(rest, unknowns - values.keys(), scope.bind(values), width)
        except Unsure:
            complete = False
    require(complete)


def _choices(conditions: list[Node], unknowns: set[str], scope: Scope, width: int) -> Iterator[Choice]:
    given = [c for c in conditions if _gives(c, unknowns, scope)]
    require(given)
    first = min(given, key=lambda c: (c.op != "=", _domain(c) != "", _domain(c) != "integers"))
    pattern, source = first.args
    if not _domain(first):
        with suppress(Undefined):
            found = scope.readings(pattern, source) if first.op == "=" else members(scope.value(source))
            yield from ((unpack(pattern, x), [first]) for x in found)
        return
    equations = [c for c in conditions if c.op == "=" or (c.op == "for" and c.args[0].op == "=")]
    for equation in equations:
        needed = scope.run.problem.needs(equation) & unknowns
        if len(needed) == 1 and equation.op == "=" and (solved := _roots(equation, min(needed), scope)) is not None:
            yield from (({min(needed): x}, [equation]) for x in solved)
            return
    low, high = _bounds(pattern, conditions, unknowns, scope)
    is_integer = _domain(first) == "integers"
    if is_integer and low is not None and high is not None and high - low <= 2_000:
        yield from (({pattern.text: n}, []) for n in range(low, high + 1))
        return
    free = [c.args[0].text for c in given if _domain(c)]
    if equations and not scope.symbolic and (not is_integer or len(free) <= len(equations)):
        system = _System(equations, free, unknowns, scope)
        if system.is_determined:
            yield from system.choices()
            require(len(unknowns) == 1 or is_integer)
    yield from (({pattern.text: x}, []) for x in _samples(is_integer, low, high, width))
    raise Unsure


def _gives(condition: Node, unknowns: set[str], scope: Scope) -> bool:
    """Whether this defines or declares unknowns by what is already known."""
    if condition.op not in ("=", "in"):
        return False
    pattern, source = condition.args
    is_pattern = all(part.op == "tuple" or (part.op == "name" and part.text in unknowns) for part in pattern.walk())
    return is_pattern and not is_real_part(condition) and unknowns.isdisjoint(scope.run.problem.needs(source))


def _domain(condition: Node) -> str:
    member, space = condition.args
    return space.text if condition.op == "in" and member.op == space.op == "name" and space.text in DOMAINS else ""


def _roots(equation: Node, unknown: str, scope: Scope) -> list[Value] | None:
    left, right = equation.args
    with suppress(Unsure, Undefined):
        return scope.roots(Node("add", (left, Node("neg", (right,)))), unknown)
    return None


def _bounds(unknown: Node, conditions: list[Node], unknowns: set[str], scope: Scope) -> tuple[int | None, int | None]:
    """The floors of the best bounds that the conditions state."""
    lows: list[int] = []
    highs: list[int] = []
    for condition in conditions:
        if condition.op in ORDERINGS and unknown in condition.args:
            on_left = condition.args[0] == unknown
            other = condition.args[on_left]
            if unknowns.isdisjoint(scope.run.problem.needs(other)):
                with suppress(Unsure, Undefined):
                    (highs if on_left == ("<" in condition.op) else lows).append(floor(scope.value(other)))
    return max(lows, default=None), min(highs, default=None)


def _samples(is_integer: bool, low: int | None, high: int | None, width: int) -> Iterable[Value]:
    if is_integer:
        if low is None and high is not None:
            return range(high, high - width, -1)
        return range(low, low + width + 1) if low is not None else sorted(range(-width // 2, width // 2 + 1), key=abs)
    sizes = [x for x in SMALL if x >= 0]
    found: Iterable[Value] = SMALL
    if low is not None and high is not None:
        found = [low + (high - low or 1) * Fraction(k, 60) for k in (0, 30, 60, 20, 45, 1, 59, 12, 70)]
    elif low is not None:
        found = [low + x for x in sizes]
    elif high is not None:
        found = [high - x for x in sizes]
    return [tidy(x) for x in found][: max(width, 4)]


class _System:
    """The smooth equations among the conditions, as functions of the declared unknowns."""

    def __init__(self, equations: list[Node], free: list[str], unknowns: set[str], scope: Scope) -> None:
        self.scope = scope
        self.definitions: list[Node] = []
        left = unknowns - set(free)
        while found := next((c for c in equations if c.args[0].op == "name" and _gives(c, left, scope)), None):
            self.definitions.append(found)
            left = left - names(found.args[0])
        others = [c for c in equations if c not in self.definitions and left.isdisjoint(scope.run.problem.needs(c))]
        used = {word for c in others for word in scope.run.problem.needs(c)}
        for definition in reversed(self.definitions):
            if definition.args[0].text in used:
                used |= scope.run.problem.needs(definition)
        self.definitions = [c for c in self.definitions if c.args[0].text in used]
        self.free = [word for word in dict.fromkeys(free) if word in used]
        self.equations, rows = [], 0
        with suppress(Unsure, Undefined, ValueError):
            trial = self._at(newton.variables(newton.start(len(self.free))))
            for equation in others:
                with suppress(Unsure, Undefined, ValueError):
                    rows += len(self._gaps(equation, trial))
                    self.equations.append(equation)
        self.is_determined = 0 < len(self.free) <= rows

    def choices(self) -> Iterator[Choice]:
        # An identity was only sampled, so it is still to be checked.
        met = [c for c in self.equations if c.op == "="]
        for point in newton.zeros(self._all_gaps, len(self.free)):
            yield dict(zip(self.free, point, strict=True)), met

    def _all_gaps(self, point: list[Value]) -> list[Value]:
        self.scope.run.spend(20 + 5 * len(point))
        scope = self._at(point)
        return [gap for equation in self.equations for gap in self._gaps(equation, scope)]

    def _at(self, point: list[Value]) -> Scope:
        scope = self.scope.bind(dict(zip(self.free, point, strict=True)), symbolic=True)
        for pattern, source in (definition.args for definition in self.definitions):
            require(not is_call(source, "roots"))
            scope = scope.bind({pattern.text: scope.value(source)})
        return scope

    def _gaps(self, equation: Node, scope: Scope) -> list[Value]:
        if equation.op == "for":
            points = (dict.fromkeys(variables(equation), k + 2) for k in range(len(self.free)))
            return [gap for point in points for gap in self._gaps(equation.args[0], scope.inner().bind(point))]
        gap = subtract(*map(scope.value, equation.args))
        return list(gap) if type(gap) is tuple else [gap]
