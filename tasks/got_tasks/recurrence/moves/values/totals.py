"""Sums and products that are too long to work out term by term, or have no end."""

from contextlib import suppress
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

import sympy

from got_tasks.recurrence.moves.values import limits
from got_tasks.recurrence.moves.values.shapes import Shape, Tail
from got_tasks.recurrence.terms import Terms, Undefined
from got_tasks.recurrence.terms.arithmetic import integer, is_among, raised, tidy
from got_tasks.recurrence.terms.expressions import INFINITIES, Scope
from got_tasks.recurrence.terms.signs import POSITIVE, ZERO, signs
from got_tasks.recurrence.terms.trees import difference, free_names, substitute
from got_tools.errors import CalculatorError, Refuted, Undecided
from got_tools.notation import Node, is_call, name, number, show
from got_tools.symbolic import Expr, from_sympy

if TYPE_CHECKING:
    from got_tasks.recurrence.moves.values.reasoner import Reasoner

_MOST_SKIPPED = 2  # The identity may fail for the first terms.
_SHORT = 30
_SHORT_ON_THE_WAY = 3000


def shortcut(reasoner: "Reasoner", node: Node, scope: Scope, low: Expr, high: Expr) -> Expr | None:
    """None if it is to be worked out term by term."""
    if not (low.is_Integer and (high.is_Integer or high == sympy.oo)) or high < low:
        return None
    body, variable = node.args[:2]
    context = {text: value for text, value in scope.items() if text in free_names(body) - {variable.text}}
    tail = Tail(reasoner, variable.text, context, integer(low))
    series = Node("call", (body, variable, number(tail.low), variable), node.text)
    identity = (series, *context.values())
    ends = reasoner.method.telescope and reasoner.once(("telescope", identity), partial(_telescope, tail, series))
    if ends:
        reasoner.note("telescope", series, ends[1], ends[0].low)
        return _telescoped(tail, series, *ends, high)
    is_asked = not (reasoner.depth or reasoner.is_looping)
    if reasoner.method.telescope and is_asked and "telescope" not in reasoner.used and high - low > _SHORT:
        raise Undecided(f"`{show(node)}` does not telescope so")
    if high == sympy.oo:
        return _infinite(tail, series)
    is_aim = reasoner.method.word in ("period", "linear") and reasoner.depth <= 1 and not reasoner.is_looping
    if high - low < (_SHORT if is_aim else _SHORT_ON_THE_WAY):
        return None
    shape = reasoner.once(("shape", identity), partial(tail.shape, body))
    if shape and shape.period and high >= shape.start + shape.period:
        return _by_blocks(tail, series, shape, integer(high))
    found = (
        reasoner.once(("total", identity), partial(tail.recurrence, series)) if shape and node.text == "sum" else None
    )
    if found and high > found.start + 2 * len(found.coefficients):
        reasoner.note("running", series, found, high)
        return found.at(integer(high))
    return None


def _directly(tail: Tail, series: Node, first: int, last: int) -> Expr:
    with tail.reasoner.looping():
        return Terms.total(tail.reasoner, series, tail.scope, sympy.Integer(first), sympy.Integer(last))


def _by_blocks(tail: Tail, series: Node, shape: Shape, last: int) -> Expr:
    blocks, extra = divmod(last + 1 - shape.start, shape.order)
    block = _directly(tail, series, shape.start, shape.start + shape.order - 1)
    rest = _directly(tail, series, tail.low, shape.start + extra - 1)
    tail.reasoner.note("blocks", series, shape.order, block, blocks, rest)
    return tidy(rest + blocks * block if series.text == "sum" else rest * raised(block, sympy.Integer(blocks)))


def _infinite(tail: Tail, series: Node) -> Expr:
    _directly(tail, series, tail.low, tail.low + 3)  # An undefined first term is reported as that.
    if series.text == "product":
        raise Undecided("an infinite product needs to telescope")
    if tail.reasoner.in_equation and not tail.reasoner.depth and (given := _geometric(tail, series)) is not None:
        return given
    if (exponential := _exponential(tail._replace(low=tail.low + 1), series)) is not None:
        return tidy(tail.at(series.args[0], tail.low) + exponential)
    found = tail.recurrence(series)
    tail.reasoner.note("series", series, found)
    return found.limit()


def _exponential(tail: Tail, series: Node) -> Expr | None:
    """If each term is c/(k + s) times the one before, the sum is a multiple of a tail of the series for e^c."""
    body, variable = series.args[:2]
    first, second, third = (tail.at(body, tail.low + position) for position in range(3))
    if not all(term.is_Rational and term != 0 for term in (first, second, third)) or second**2 == first * third:
        return None
    c = 1 / (second / third - first / second)
    place = c * first / second - 1  # The first term is a multiple of c^place/place!.
    if not (place.is_Integer and 0 <= place <= _SHORT):
        return None
    following = substitute(body, {variable.text: Node("add", (variable, number(1)))})
    divisor = Node("add", (variable, from_sympy(place + 1 - tail.low)))
    ratio = Node("=", (following, Node("div", (Node("mul", (from_sympy(c), body)), divisor))))
    with suppress(Undecided, Undefined):
        if tail.reasoner.counterexample(tail, ratio) is None:
            tail.reasoner.note("exponential", ratio, variable.text, tail.low, c)
            skipped = sum(c**i / sympy.factorial(i) for i in range(place))
            return first * sympy.factorial(place) / c**place * (sympy.exp(c) - skipped)
    return None


def _geometric(tail: Tail, series: Node) -> Expr | None:
    """The sum of a geometric series with an unknown ratio, for the case that it converges."""
    with tail.reasoner.proving():
        found = tail.recurrence(series.args[0])
    if len(found.coefficients) != 1 or found.coefficients[0].is_number or 0 in signs(found.values[0]):
        return None
    return _directly(tail, series, tail.low, found.start - 1) + found.values[0] / (1 - found.coefficients[0])


def _telescope(tail: Tail, series: Node) -> tuple[Tail, Node]:
    """T such that each term is T(k + 1) - T(k), or T(k + 1)/T(k), and where that begins."""
    reasoner, (body, variable) = tail.reasoner, series.args[:2]
    proposed = _in_variable(reasoner, variable)
    opposite = Node("neg", (proposed,)) if series.text == "sum" else Node("div", (number(1), proposed))
    if proposed.op == "neg" and series.text == "sum":
        opposite = proposed.args[0]
    wanted = "T(k) - T(k + 1)" if series.text == "sum" else "T(k + 1)/T(k)"
    obstacle: CalculatorError = Refuted(f"`{show(body)}` is not `{wanted}` with T = `{show(proposed)}`")
    for skipped, ends in product(range(_MOST_SKIPPED + 1), (proposed, opposite)):
        later = tail._replace(low=tail.low + skipped)
        try:
            if reasoner.counterexample(later, _identity(series, ends)) is None:
                return later, ends
        except Undefined:
            continue
        except Undecided as error:
            if skipped == _MOST_SKIPPED:
                obstacle = Undecided(f"`{show(body)}` is not proved to be `{wanted}` and defined for every k: {error}")
    raise obstacle


def _identity(series: Node, ends: Node) -> Node:
    body, variable = series.args[:2]
    following = substitute(ends, {variable.text: Node("add", (variable, number(1)))})
    if series.text == "product":
        return Node("=", (body, Node("div", (following, ends))))
    old, new = (_tangent(ends), _tangent(following))
    if not (old and new and (tangent := _tangent(body))):
        return Node("=", (body, difference(Node("=", (following, ends)))))
    bottom = Node(
        "add", (number(1), Node("mul", (new, old)))
    )  # atan(x) - atan(y) = atan((x - y)/(1 + x*y)), if 1 + x*y > 0.
    return Node(
        "and",
        (
            Node(">", (bottom, number(0))),
            Node("=", (Node("mul", (tangent, bottom)), difference(Node("=", (new, old))))),
        ),
    )


def _tangent(angle: Node) -> Node | None:
    """x, if the angle is atan(x)."""
    if angle.op == "neg":
        return (inner := _tangent(angle.args[0])) and Node("neg", (inner,))
    if is_call(angle, "acot"):
        return Node("div", (number(1), angle.args[0]))
    return angle.args[0] if is_call(angle, "atan") else None


def _in_variable(reasoner: "Reasoner", variable: Node) -> Node:
    """The move may use another letter for the index than the sum does."""
    proposed = reasoner.method.telescope or variable
    strangers = free_names(proposed) - reasoner.system.names
    if variable.text in free_names(proposed) or len(strangers) != 1:
        return proposed
    return substitute(proposed, {min(strangers): name(variable.text)})


def _telescoped(tail: Tail, series: Node, later: Tail, ends: Node, high: Expr) -> Expr | None:
    if high < later.low:
        return None
    early, first = _directly(tail, series, tail.low, later.low - 1), later.at(ends, later.low)
    if series.text == "product" and high == sympy.oo and is_among(early, ZERO):
        return sympy.S.Zero  # Whether or not the other factors converge.
    last = limits.limit(later, ends) if high == sympy.oo else later.at(ends, integer(high) + 1)
    tail.reasoner.note("ends", series, later.low, early, first, last, high)
    if series.text == "sum":
        return last if last in INFINITIES else tidy(early + last - first)
    if last not in INFINITIES:
        return tidy(early * last / first)
    if not tail.reasoner.is_real(early / first):
        raise Undecided("the product is not known to tend to an infinity")
    return last if is_among(early / first, POSITIVE) else -last
