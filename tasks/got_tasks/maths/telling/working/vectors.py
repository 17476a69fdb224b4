"""Points, vectors and matrices."""

from collections.abc import Iterator
from itertools import pairwise

from got_tasks.maths.telling.trees import add, div, minus, mul, neg, power, root, sign_and_size, tuple_of
from got_tasks.maths.telling.words import chain, f
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, way
from got_tools.notation import Node, call, is_call
from got_tools.notation.binders import free_names


def _are_points(*nodes: Node) -> bool:
    return all(node.op == "tuple" for node in nodes)


def _rows(node: Node) -> list[tuple[Node, ...]]:
    return [row.args for row in node.args] if is_call(node, "matrix") else []


def _dot(first: tuple[Node, ...], second: tuple[Node, ...]) -> Node:
    return add(*(mul(a, b) for a, b in zip(first, second, strict=True)))


@way(INNER, "distance", "norm")
def length(w: Working, node: Node) -> Iterator[Node]:
    if _are_points(*node.args):
        sides = [minus(*pair[::-1]) if pair[1:] else pair[0] for pair in zip(*(a.args for a in node.args), strict=True)]
        sides = [w.result(side) for side in sides] if free_names(node) else sides
        w.note("", "Use the distance formula.")
        yield from w.forms(root(add(*(power(side, 2) for side in sides))))


@way(INNER, "dot")
def dot(w: Working, node: Node) -> Iterator[Node]:
    if _are_points(*node.args):
        w.note("", "Multiply the matching coordinates, and add.")
        yield from w.forms(_dot(node.args[0].args, node.args[1].args))


@way(INNER, "cross")
def cross(w: Working, node: Node) -> Iterator[Node]:
    if _are_points(*node.args):
        u, v = (point.args for point in node.args)
        places = [(1, 2), (2, 0), (0, 1)] if len(u) == 3 else [(0, 1)]
        entries = [minus(mul(u[i], v[j]), mul(u[j], v[i])) for i, j in places]
        yield from w.forms(tuple_of(entries) if entries[1:] else entries[0])


@way(INNER, "area")
def shoelace(w: Working, node: Node) -> Iterator[Node]:
    if not _are_points(*node.args):
        return
    if len(node.args[0].args) == 3 and len(node.args) == 3:
        a, b, c = node.args
        yield from w.forms(div(call("norm", call("cross", minus(b, a), minus(c, a))), 2))
        return
    corners = pairwise(point.args for point in (*node.args, node.args[0]))
    w.note("The shoelace formula gives the area from the corners", "Use the shoelace formula.")
    yield from w.forms(div(call("abs", add(*(minus(mul(p[0], q[1]), mul(q[0], p[1])) for p, q in corners))), 2))


@way(INNER, "angle")
def angle(w: Working, node: Node) -> Iterator[Node]:
    if _are_points(*node.args):
        u, v = (w.result(minus(end, node.args[1])) for end in node.args[::2])
        forms = w.forms(div(call("dot", u, v), mul(call("norm", u), call("norm", v))))
        w.note(f"The arms of the angle are {f(u)} and {f(v)}, so its cosine is {chain(forms)}", "Use the dot product.")
        yield call("acos", forms[-1])


@way(INNER, "det")
def determinant(w: Working, node: Node) -> Iterator[Node]:
    rows = _rows(node.args[0])
    if len(rows) == 2:
        yield from w.forms(minus(mul(rows[0][0], rows[1][1]), mul(rows[0][1], rows[1][0])))
    elif len(rows) in (3, 4):
        minors = [call("matrix", *(tuple_of(row[:k] + row[k + 1 :]) for row in rows[1:])) for k in range(len(rows))]
        terms = [mul(entry, call("det", minor)) for entry, minor in zip(rows[0], minors, strict=True)]
        w.note("Expand along the first row", "Expand along the first row.")
        yield from w.forms(add(*(neg(term) if k % 2 else term for k, term in enumerate(terms))))


@way(INNER, "pow")
def inverse(w: Working, node: Node) -> Iterator[Node]:
    rows = _rows(node.args[0])
    if len(rows) == 2 and w.value(node.args[1]) == -1:
        (a, b), (c, d) = rows
        swapped = call("matrix", tuple_of([d, w.result(neg(b))]), tuple_of([w.result(neg(c)), a]))
        w.note("", "Swap the diagonal, negate the other entries, and divide by the determinant.")
        yield mul(div(1, w.apart(call("det", node.args[0]))), swapped)


@way(INNER, "mul")
def matrix_product(w: Working, node: Node) -> Iterator[Node]:
    left, right, *rest = node.args
    if _rows(left) and (_rows(right) or right.op == "tuple"):
        if right.op == "tuple":
            product = tuple_of(_dot(row, right.args) for row in _rows(left))
        else:
            columns = list(zip(*_rows(right), strict=True))
            product = call("matrix", *(tuple_of(_dot(row, column) for column in columns) for row in _rows(left)))
        w.note("", "Multiply each row by each column.")
        yield mul(product, *rest)
        yield from w.forms(mul(w.result(product), *rest))


@way(OUTER, "add")
def by_coordinates(w: Working, node: Node) -> Iterator[Node]:
    if not isinstance(w.value(node), tuple):
        return
    signed = [
        (sign, w.apart(size) if size.op == "call" else w.result(size)) for sign, size in map(sign_and_size, node.args)
    ]
    yield add(*(size if sign > 0 else neg(size) for sign, size in signed))
    if not free_names(node):
        entries = zip(*([part if sign > 0 else neg(part) for part in size.args] for sign, size in signed), strict=True)
        yield tuple_of(add(*column) for column in entries)
    yield w.result(node)
