"""Points, vectors and matrices."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from got_tasks.maths.telling.patterns import formula
from got_tasks.maths.telling.trees import add, div, minus, mul, neg, power, root, sign_and_size, tuple_of
from got_tasks.maths.telling.words import chain, f
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, law, way
from got_tasks.maths.telling.working.values import require
from got_tools.notation import Node, call, is_call
from got_tools.notation.binders import free_names

law(INNER, "cross((a, b), (c, d))", "a*d - b*c")
law(INNER, "cross((a, b, c), (x, y, z))", "(b*z - c*y, c*x - a*z, a*y - b*x)")
law(INNER, "area((x, y, z), B, C)", "norm(cross(B - (x, y, z), C - (x, y, z)))/2")
law(INNER, "matrix((a, b), (c, d))^(-1)", "(1/(a*d - b*c))*matrix((d, -b), (-c, a))", "Divide by the determinant.")
law(INNER, "det(matrix((a, b), (c, d)))", "a*d - b*c")


def _coordinates(*points: Node) -> list[tuple[Node, ...]]:
    require(all(point.op == "tuple" for point in points))
    return [point.args for point in points]


def _rows(node: Node) -> list[tuple[Node, ...]]:
    require(is_call(node, "matrix"))
    return _coordinates(*node.args)


def _dot(first: Iterable[Node], second: Iterable[Node]) -> Node:
    return add(*map(mul, first, second))


@way(INNER, "distance", "norm")
def length(w: Working, node: Node) -> Iterator[Node]:
    sides = [minus(*pair[::-1]) if pair[1:] else pair[0] for pair in zip(*_coordinates(*node.args), strict=True)]
    w.hint("Use the distance formula.")
    yield from w.forms(root(add(*(power(w.result(side) if free_names(node) else side, 2) for side in sides))))


@way(INNER, "dot")
def dot(w: Working, node: Node) -> Iterator[Node]:
    w.hint("Multiply the matching coordinates, and add.")
    yield from w.forms(_dot(*_coordinates(*node.args)))


@way(INNER, "area")
def shoelace(w: Working, node: Node) -> Iterator[Node]:
    corners = pairwise(_coordinates(*node.args, node.args[0]))
    w.note("The shoelace formula gives the area from the corners", "Use the shoelace formula.")
    yield from w.forms(div(call("abs", add(*(minus(mul(p[0], q[1]), mul(q[0], p[1])) for p, q in corners))), 2))


@way(INNER, "angle")
def angle(w: Working, node: Node) -> Iterator[Node]:
    u, v = (w.result(minus(end, node.args[1])) for end in node.args[::2])
    forms = w.forms(formula("dot(u, v)/(norm(u)*norm(v))", u=u, v=v))
    w.note(f"The arms of the angle are {f(u)} and {f(v)}, so its cosine is {chain(forms)}", "Use the dot product.")
    yield call("acos", forms[-1])


@way(INNER, "det")
def determinant(w: Working, node: Node) -> Iterator[Node]:
    require(len(rows := _rows(node.args[0])) in (3, 4))
    minors = [call("matrix", *(tuple_of(row[:k] + row[k + 1 :]) for row in rows[1:])) for k in range(len(rows))]
    terms = [mul(entry, call("det", minor)) for entry, minor in zip(rows[0], minors, strict=True)]
    w.note("Expand along the first row", "Expand along the first row.")
    yield from w.forms(add(*(neg(term) if k % 2 else term for k, term in enumerate(terms))))


@way(INNER, "mul")
def matrix_product(w: Working, node: Node) -> Iterator[Node]:
    left, right, *rest = node.args
    if right.op == "tuple":
        product = tuple_of(_dot(row, right.args) for row in _rows(left))
    else:
        columns = list(zip(*_rows(right), strict=True))
        product = call("matrix", *(tuple_of(_dot(row, column) for column in columns) for row in _rows(left)))
    w.hint("Multiply each row by each column.")
    yield mul(product, *rest)
    yield from w.forms(mul(w.result(product), *rest))


@way(OUTER, "add")
def by_coordinates(w: Working, node: Node) -> Iterator[Node]:
    require(isinstance(w.value(node), tuple))
    signed = [(sign, w.apart(v) if v.op == "call" else w.result(v)) for sign, v in map(sign_and_size, node.args)]
    yield add(*(size if sign > 0 else neg(size) for sign, size in signed))
    if not free_names(node):
        entries = zip(*([part if sign > 0 else neg(part) for part in size.args] for sign, size in signed), strict=True)
        yield tuple_of(add(*column) for column in entries)
    yield w.result(node)
