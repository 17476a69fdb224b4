"""Searches over long or endless ranges, where the condition repeats or stops holding."""

import math
from bisect import bisect_left
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import sympy

from got_tasks.recurrence.moves.values.induction import holds_from
from got_tasks.recurrence.moves.values.shapes import Shape, Tail
from got_tasks.recurrence.terms import Undefined
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.searches import Search
from got_tasks.recurrence.terms.system import System
from got_tasks.recurrence.terms.trees import bound_name, difference, has_terms, substitute
from got_tools.errors import LimitError, Undecided
from got_tools.notation import ORDERINGS, Node, name, number
from got_tools.symbolic import Expr

if TYPE_CHECKING:
    from got_tasks.recurrence.moves.values.reasoner import Reasoner

_LOOKED_AT = 5000
_SEARCHED_FIRST = 300
_DOUBLINGS = 62  # A `range` must have a length that fits a machine word.


def _tests(tail: Tail, search: Search) -> list[Node]:
    """The conditions other than the bounds, which the search knows already."""
    return [part for part in search.conditions if not tail.law(part).is_bound(part, tail.variable)]


def _repetition(tail: Tail, tests: list[Node]) -> Shape | None:
    condition = Node("and", tuple(tests))
    return tail.reasoner.once(("search", condition, tail.low, *tail.scope.items()), partial(tail.shape, condition))


def shortcut(reasoner: "Reasoner", word: str, search: Search, scope: Scope) -> Expr | None:
    """The answer, if the move shows that the condition repeats. None if the range is to be searched."""
    if not search.whole or search.low == -math.inf or reasoner.method.word not in ("period", "linear"):
        return None
    tail = Tail(reasoner, search.variable, scope, int(search.low))
    tests = _tests(tail, search)
    shape = _repetition(tail, tests)
    if shape is None or search.high < shape.start + shape.order:
        return None
    start, period = shape.start, shape.order
    reasoner.afford(start + period - tail.low)
    met = [k for k in range(tail.low, start + period) if search.accepts(reasoner, scope, sympy.Integer(k))]
    early, repeated = [k for k in met if k < start], [k for k in met if k >= start]
    reasoner.note("pattern", search.variable, tests, start, period, early, repeated)
    if word == "count":
        if repeated and search.high == math.inf:
            return sympy.oo
        return sympy.Integer(len(early) + sum((int(search.high) - k) // period + 1 for k in repeated))
    if not met or (word == "greatest" and repeated and search.high == math.inf):
        raise Undefined(f"there is no {word} {search.variable} that meets the condition")
    if word == "least":
        return sympy.Integer(met[0])
    return sympy.Integer(max(early + [int(search.high) - (int(search.high) - k) % period for k in repeated]))


def bisected(reasoner: "Reasoner", search: Search, scope: Scope) -> Expr | None:
    """The least index, where a comparison of formulas can turn true only once. None if it is to be searched for."""
    if not search.whole or search.low == -math.inf or search.high < math.inf:
        return None
    tail = Tail(reasoner, search.variable, scope, int(search.low))
    tests = _tests(tail, search)
    if len(tests) != 1 or tests[0].op not in ORDERINGS or not _is_closed_form(reasoner.system, tests[0]):
        return None

    def holds(index: int) -> bool:
        return search.accepts(reasoner, scope, sympy.Integer(index))

    start, gap = tail.low + _SEARCHED_FIRST, difference(tests[0])
    if (near := next(filter(holds, range(tail.low, start + 1)), None)) is not None:
        return sympy.Integer(near)
    following = substitute(gap, {tail.variable: Node("add", (name(tail.variable), number(1)))})
    with suppress(Undecided, Undefined, LimitError):
        is_steady = reasoner.true_from(tail._replace(low=start), Node(tests[0].op[0] + "=", (following, gap))) <= start
        if is_steady and (reach := next((2**i for i in range(_DOUBLINGS) if holds(start + 2**i)), None)):
            found = start + bisect_left(range(start, start + reach), True, key=holds)
            reasoner.note("turn", tail.variable, tests[0], start, found)
            return sympy.Integer(found)
    return None


def _is_closed_form(system: System, node: Node) -> bool:
    """Whether a far index costs no more than a near one."""
    sequences = system.reachable(node)
    formulas = [node, *(part for text in sequences for each in system.definitions.get(text, []) for part in each.needs)]
    has_loop = any(bound_name(part) for formula in formulas for part in formula.walk())
    return not has_loop and not any(map(system.is_recursive, sequences))


def narrowed(reasoner: "Reasoner", search: Search, scope: Scope, word: str) -> Search:
    """With an upper bound where one is needed, if one of the conditions can be shown to fail from some index on."""
    if word == "least" or not search.whole or search.low == -math.inf or search.high < math.inf:
        return search
    if search.multiple is not None:
        return search
    tail = Tail(reasoner, search.variable, scope, int(search.low))
    for test in sorted(_tests(tail, search), key=has_terms, reverse=True):
        with suppress(Undecided, LimitError), reasoner.proving():
            end = _fails_from(tail, test)
            break
    else:
        return search
    reasoner.note("never", search.variable, test, end)
    return search._replace(high=end - 1)


def _beyond(tail: Tail, test: Node) -> tuple[int, ...]:
    """Where an induction might start: soon after the test first stops holding."""
    held = False
    for distance in range(_LOOKED_AT):
        holds = Search(tail.variable, (test,), True, tail.low, math.inf).accepts(
            tail.reasoner, tail.scope, sympy.Integer(tail.low + distance)
        )
        if held and not holds:
            return distance + 1, distance + 8
        held = holds
    return ()


def _fails_from(tail: Tail, test: Node) -> int:
    shape = _repetition(tail, [test])
    if shape is None:
        if not has_terms(test) and test.op not in ORDERINGS:
            raise Undecided("the condition is not about the terms")
        failing = partial(holds_from, tail.reasoner, Node("not", (test,)), tail.variable, tail.scope)
        with suppress(Undecided):
            return failing((0, 4))
        return failing(_beyond(tail, test))
    alone = Search(tail.variable, (test,), True, tail.low, math.inf)
    if any(alone.accepts(tail.reasoner, tail.scope, sympy.Integer(shape.start + i)) for i in range(shape.order)):
        raise Undecided("the condition holds infinitely often")
    return shape.start
