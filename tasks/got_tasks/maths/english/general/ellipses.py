"""The dots in a long polynomial, whose powers may fall and whose constant term may stand outside the pattern."""

from collections.abc import Callable

from got_tasks.prose import expand_dots
from got_tasks.prose.trees import DOTS, ONE, ZERO, Nodes, fresh_variable, joined, make
from got_tools.notation import Node, call, integer_value, name, number
from got_tools.notation.binders import free_names

_GAPS = (DOTS, make("neg", DOTS))
_Monomial = tuple[int, int]  # The coefficient and the degree.


def without_dots(node: Node) -> Node:
    if node.op == "said" or not any(arg in _GAPS for arg in node.args):
        return node._replace(args=tuple(map(without_dots, node.args))) if node.args else node
    if node.op == "add" and len(letters := free_names(node)) == 1:
        x, terms = name(min(letters)), node.args
        if series := _series(terms, x):
            return series
        if integer_value(terms[-1]) is not None and (series := _series(terms[:-1], x)):
            return make("add", series, terms[-1])
    return expand_dots(node)


def _series(terms: Nodes, x: Node) -> Node | None:
    """Degrees that fall in equal steps, with coefficients that do so too, or that take turns."""
    gap = next(place for place, term in enumerate(terms) if term in _GAPS)
    shown = [monomial for term in terms[:gap] + terms[gap + 1 :] if (monomial := _monomial(term, x))]
    if len(shown) != len(terms) - 1 or not 2 <= gap < len(shown):
        return None
    (first, top), (second, below) = shown[:2]
    step = top - below
    if step <= 0 or (top - shown[-1][1]) % step or (last := (top - shown[-1][1]) // step) < len(shown):
        return None
    places = [*range(gap), *range(last - (len(shown) - gap) + 1, last + 1)]

    def fits(coefficient: Callable[[int], int]) -> bool:
        return shown == [(coefficient(place), top - step * place) for place in places]

    k = fresh_variable(x)
    if fits(lambda place: first + (second - first) * place):
        return _summed(_linear(first, second - first, k), _linear(top, -step, k), x, k, last)
    if fits(lambda place: (first, second)[place % 2]) and len(shown) > 3:
        halves = enumerate(shown[:2])
        return joined(
            "add", (_summed(number(c), _linear(d, -2 * step, k), x, k, (last - j) // 2) for j, (c, d) in halves)
        )
    return None


def _linear(start: int, step: int, k: Node) -> Node:
    change = k if abs(step) == 1 else make("mul", number(abs(step)), k)
    return make("add", number(start), change if step > 0 else make("neg", change)) if step else number(start)


def _summed(coefficient: Node, degree: Node, x: Node, k: Node, last: int) -> Node:
    power = make("pow", x, degree)
    return call("sum", power if coefficient == ONE else make("mul", coefficient, power), k, ZERO, number(last))


def _monomial(term: Node, x: Node) -> _Monomial | None:
    if (constant := integer_value(term)) is not None:
        return constant, 0
    if term == x:
        return 1, 1
    if term.op == "pow" and term.args[0] == x and (degree := integer_value(term.args[1])) is not None:
        return 1, degree
    factor = (
        -1 if term.op == "neg" else integer_value(term.args[0]) if term.op == "mul" and len(term.args) == 2 else None
    )
    rest = _monomial(term.args[-1], x) if factor else None
    return (factor * rest[0], rest[1]) if factor and rest else None
