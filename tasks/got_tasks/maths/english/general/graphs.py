"""Lines and conics, as equations in x and y. A conic is what its standard form says it is."""

from got_tasks.maths.english.general.meanings import REALS, SUBJECT, SUPPLIED, ask, bound, equal, power, provided
from got_tasks.maths.english.general.polynomials import leading, side
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import ONE, TWO, ZERO, Nodes, make, minus
from got_tools.notation import Node, call, is_term, name, number, show
from got_tools.notation.binders import free_names, substitute

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_X, _Y = name("x"), name("y")
_H, _K, _U, _V = map(name, "hkuv")


def _is_curve(node: Node) -> bool:
    """In y = 2t + 7, t is more likely a coordinate than a constant."""
    letters = free_names(node)
    has_axes = letters >= {"x", "y"} or letters in ({"x"}, {"y"})
    return node.op == "=" and has_axes and not is_term(node.args[0])


define("SHAPE", {shape: shape for shape in ("line", "parabola", "circle", "ellipse", "hyperbola")})
add(
    "GRAPH",
    "(the|a)? (graph of the?)? (SHAPE | curve|equation|region)?"
    " ((given|defined|described|represented by | with | whose equation is) the? equation?)? RELATION",
    lambda shape, node: node._replace(text=shape or "") if _is_curve(node) else None,
)


def _identity(graph: Node, form: Node, names: Nodes, wanted: Node, *conditions: Node) -> Node:
    """The equation is a multiple of the form."""
    scale, plane = name("s"), make("in", make("tuple", _X, _Y), call("tuples", REALS, TWO))
    same = make("for", equal(SUBJECT, make("mul", scale, form)), plane)
    said = (*(make("in", each, REALS) for each in (*names, scale)), make("!=", scale, ZERO), same, *conditions)
    own = {each: name(f"#{each.text} {show(graph)}") for each in (*names, scale)}
    return provided(wanted, said).replace({**own, SUBJECT: minus(*graph.args)})


def _line(graph: Node, wanted: str) -> Node:
    m, b = name("m"), name("b")
    return _identity(graph, minus(_Y, make("add", make("mul", m, _X), b)), (m, b), name(wanted))


def _circle(graph: Node, wanted: Node) -> Node:
    h, k, r = name("h"), name("k"), name("r")
    form = make("add", power(minus(_X, h), 2), power(minus(_Y, k), 2), make("neg", power(r, 2)))
    return _identity(graph, form, (h, k, r), wanted, make(">", r, ZERO))


def _parabola(graph: Node, *, is_focus: bool = False) -> Node:
    """Its vertex or its focus."""
    p, is_upright = name("p"), (leading(side(graph), _Y) or (0,))[0] == 1
    along, across = (minus(_Y, _K), minus(_X, _H))[:: 1 if is_upright else -1]
    moved = _K if is_upright else _H
    point = make("tuple", _H, _K).replace({moved: make("add", moved, p)} if is_focus else {})
    form = minus(make("mul", number(4), p, along), power(across, 2))
    return _identity(graph, form, (_H, _K, p), point, make("!=", p, ZERO))


def _conic(graph: Node, wanted: Node, *conditions: Node) -> Node:
    """An ellipse or a hyperbola. u and v are the squares of its half axes, one of them negative in a hyperbola."""
    squares = make("mul", _V, power(minus(_X, _H), 2)), make("mul", _U, power(minus(_Y, _K), 2))
    form = make("add", *squares, make("neg", make("mul", _U, _V)))
    is_real = make("or", make(">", _U, ZERO), make(">", _V, ZERO))
    return _identity(
        graph, form, (_H, _K, _U, _V), wanted, *(conditions or (make("!=", make("mul", _U, _V), ZERO), is_real))
    )


def _twice_root(square: Node) -> Node:
    return make("mul", TWO, call("sqrt", square))


add("VALUE", "the slope of GRAPH", lambda graph: _line(graph, "m"))
add("VALUE", "the slope of (a|any|the) line (that is)? parallel to GRAPH", lambda graph: _line(graph, "m"))
add(
    "VALUE",
    "the slope of (a|any|the) line (that is)? perpendicular to GRAPH",
    lambda graph: make("neg", make("div", ONE, _line(graph, "m"))),
)
add("VALUE", "the (length of the)? radius of GRAPH", lambda graph: _circle(graph, name("r")))
add(
    "VALUE",
    "the (coordinates of the)? center|centre of !CONIC GRAPH",
    lambda graph: _circle(graph, make("tuple", name("h"), name("k"))),
)
add(
    "VALUE",
    "the area (of | enclosed by (the region)? | of the region enclosed|bounded by) !CONIC GRAPH",
    lambda graph: _circle(graph, make("mul", name("pi"), power(name("r"), 2))),
)
add("VALUE", "the (coordinates of the)? vertex of GRAPH", _parabola)
add("VALUE", "the (coordinates of the)? focus of GRAPH", lambda graph: _parabola(graph, is_focus=True))
words("CONIC", "(the|a)? (graph of the?)? ellipse|hyperbola")
_IS_ELLIPSE = (make(">", _U, ZERO), make(">", _V, ZERO))
define(
    "OF_CONIC",
    {
        "(coordinates of the)? center|centre": (make("tuple", _H, _K),),
        "distance between the foci": (_twice_root(call("abs", minus(_U, _V))),),
        "distance between the vertices": (_twice_root(call("max", _U, _V)),),
        "length of the major axis": (_twice_root(call("max", _U, _V)), *_IS_ELLIPSE),
        "length of the minor axis": (_twice_root(call("min", _U, _V)), *_IS_ELLIPSE),
        "area": (make("mul", name("pi"), call("sqrt", make("mul", _U, _V))), *_IS_ELLIPSE),
    },
)
add("VALUE", "the OF_CONIC of !(!CONIC) GRAPH", lambda wanted, graph: _conic(graph, *wanted))


@phrase("LINE_THROUGH", "the|a line (that|which)? (containing|contains|through|joining | passing|passes through) ENDS")
def _through(ends: Nodes) -> Node | None:
    if not all(len(end.args) == 2 and end.op == "tuple" for end in ends) or free_names(make("", *ends)):
        return None
    (a, b), (c, d) = (end.args for end in ends)
    return equal(make("mul", minus(_Y, b), minus(c, a)), make("mul", minus(_X, a), minus(d, b)))


add("CURVE", "GRAPH | LINE_THROUGH")
add("AXIS", "LETTER", lambda x: x if x in (_X, _Y) else None)


@phrase("VALUE", "the AXIS intercept of CURVE")
def _intercept(axis: Node, graph: Node) -> Node:
    t = bound(graph)
    at_axis = substitute(graph, {"x": ZERO, "y": ZERO, axis.text: t})
    return call("the", make("where", make("in", t, REALS), at_axis))


add(
    "QUESTION",
    "how many distinct? AXIS intercepts does CURVE have",
    lambda axis, graph: ask(call("count", *_intercept(axis, graph).args)),
)
add(
    "HOLDS",
    "does|will GRAPH have a radius of length? TERM",
    lambda graph, radius: (equal(_circle(graph, name("r")), radius),),
)


@phrase("CLAUSE", "the equation of CURVE ~WRITTEN_AS RELATION")
def _in_the_form(graph: Node, form: Node) -> Nodes | None:
    return (
        _identity(graph, minus(*form.args), (), ZERO).args[1:]
        if _is_curve(form) and not {"s"} & free_names(form)
        else None
    )


@phrase("VALUE", "the AXIS coordinate of VALUE")
def _coordinate(axis: Node, point: Node) -> Node | None:
    pair = point.args[0] if point.op == "where_" else point
    return provided(pair.args[axis == _Y], point.args[1:]) if pair.op == "tuple" and point.op == "where_" else None


def _factors(graph: Node, degrees: set[int]) -> Nodes | None:
    """Those of the highest powers of x and y, if they have these degrees."""
    tops = [leading(side(graph), axis) or (-1, _X) for axis in (_X, _Y)]
    factors = tuple(factor if degree else ZERO for degree, factor in tops)
    return factors if {n for n, _ in tops if n} == degrees and not free_names(make("", *factors)) & {*"xy"} else None


@phrase("CLAUSE", "LINES are LYING")
def _lying(graphs: Nodes, how: str) -> Nodes | None:
    """No line is parallel to itself."""
    first, second = (_factors(graph, {1}) for graph in graphs)
    if first is None or second is None:
        return None
    (a, b), (c, d) = first, second
    e, f = (substitute(side(graph), {"x": ZERO, "y": ZERO}) for graph in graphs)
    differ = make("or", *(make("!=", make("mul", u, f), make("mul", v, e)) for u, v in ((a, c), (b, d))))
    tests = {
        "parallel": (equal(make("mul", a, d), make("mul", b, c)), differ),
        "perpendicular": (equal(make("add", make("mul", a, c), make("mul", b, d)), ZERO),),
    }
    return SUPPLIED, *tests[how], *(part for graph in graphs for part in _understood(graph._replace(text="line")) or ())


define("LYING", {"parallel": "parallel", "perpendicular": "perpendicular"})
add("CLAUSE", "CURVE is LYING to CURVE", lambda first, how, second: _lying((first, second), how))
define("SHAPES", {"lines": "line", "graphs|curves": ""})


@phrase("LINES", "the? two? SHAPES (of | (given|defined by | with) (the? equations)?)? RELATION and RELATION")
def _two(shape: str, *graphs: Node) -> Nodes | None:
    are_graphs = all(graph.op == "=" and free_names(graph) & {"x", "y"} for graph in graphs)
    return tuple(graph._replace(text=shape) for graph in graphs) if are_graphs else None


add(
    "CLAUSE",
    "LINES intersect|meet at POINT",
    lambda graphs, point: _all_on([(point, graph) for graph in graphs]),
)


def _all_on(pairs: list[tuple[Node, Node]]) -> Nodes | None:
    found = [_on(*pair) for pair in pairs]
    return None if None in found else tuple(part for each in found for part in each or ())


@phrase("VALUE", "the (shortest|minimum)? distance (from POINT to CURVE | between POINT and CURVE)")
def _distance(point: Node, graph: Node) -> Node | None:
    place = make("tuple", _X, _Y)
    curve = make("where", make("in", place, call("tuples", REALS, TWO)), graph)
    return (
        call("least", call("image", call("distance", place, point), make("in", place, curve)))
        if len(point.args) == 2
        else None
    )


def _on(point: Node, graph: Node) -> Nodes | None:
    if point.op != "tuple" or len(point.args) != 2 or (shape := _understood(graph)) is None:
        return None
    real = (make("in", name(text), REALS) for text in sorted(free_names(point)))
    return substitute(equal(*graph.args), dict(zip("xy", point.args, strict=True))), *real, *shape


def _understood(graph: Node) -> Nodes | None:
    """Its other letters are real, and such that it is the line or the conic that it is called."""
    real = [make("in", name(text), REALS) for text in sorted(free_names(graph) - {"x", "y"})]
    if not real or not graph.text:
        return (SUPPLIED, *real) if real else ()
    if graph.text in ("line", "parabola"):
        factors = _factors(graph, {1} if graph.text == "line" else {1, 2}) or ()
        tests = [make("!=", factor, ZERO) for factor in factors if free_names(factor) or not probe(factor, {})]
        tests = tests if graph.text == "parabola" else [make("or", *tests)] * (len(tests) == 2)
        return (SUPPLIED, *real, *tests) if factors else None
    for k in (graph.args[1], *graph.args[1].args[:1]) if graph.text == "hyperbola" else ():
        if graph.args in ((make("mul", _X, _Y), k), (_Y, make("div", k, _X))) and not free_names(k) & {*"xy"}:
            return SUPPLIED, *real, make("!=", k, ZERO)
    signs = _IS_ELLIPSE if graph.text == "ellipse" else (make("<", make("mul", _U, _V), ZERO),)
    shape = _circle(graph, ZERO) if graph.text == "circle" else _conic(graph, ZERO, *signs)
    return SUPPLIED, *real, *shape.args[1:]


add("CLAUSE", "POINT (lies|is on) CURVE", _on)
add("CLAUSE", "CURVE (passes|pass through | contains|contain) POINT", lambda graph, point: _on(point, graph))
add(
    "CLAUSE",
    "CURVE (passes through | contains) (ENDS | the points CORNERS)",
    lambda graph, ends: _all_on([(end, graph) for end in ends]),
)
add("MEETING", "LINES", lambda graphs: graphs if free_names(make("", *graphs)) <= {"x", "y"} else None)
add(
    "VALUE",
    "the (point of intersection | intersection point?) of MEETING | the point (at which | where)"
    " MEETING intersect|meet",
    lambda graphs: provided(make("tuple", _X, _Y), (make("in", _X, REALS), make("in", _Y, REALS), *graphs)),
)
