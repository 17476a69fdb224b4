"""Points, lines and vectors that are given by their coordinates."""

from got_tasks.maths.english.general.meanings import SUPPLIED, ask, equal, provided
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import TWO, ZERO, Nodes, make, minus
from got_tools.notation import Node, call, is_call, is_term
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase


def _angle(ends: Nodes) -> Node:
    return call("angle", ends[0], make("mul", ZERO, ends[0]), ends[1])


def _area(corners: Nodes) -> Node | None:
    """Contests give the area 0 for three points in line, but never choose a letter so that they are."""
    area = call("area", *corners)
    proper = [make(">", area, ZERO)] if free_names(area) else []
    return provided(area, (SUPPLIED, *proper)) if len(corners) == 3 else None


def _is_pair(node: Node) -> bool:
    return node.op == "tuple" and len(node.args) == 2


add("POINT", "(the? point|vector)? EXPR", lambda node: node if node.op == "tuple" else None)


@phrase("POINT", "(the? point)? EXPR")
def _labelled(node: Node) -> Node | None:
    """The letter of A(1, 2) says nothing."""
    return Node("tuple", node.args) if is_term(node) and node.text.isupper() and len(node.args) == 2 else None


add("POINT", "the origin", lambda: make("tuple", ZERO, ZERO))
add(
    "POINT",
    "the midpoint of (the|a)? (line? segment)? (with endpoints at? | joining|connecting|between | whose endpoints are |"
    " that has endpoints at?)? ENDS",
    lambda ends: make("div", make("add", *ends), TWO),
)
add("POINT", "the point (halfway|midway) between ENDS", lambda ends: make("div", make("add", *ends), TWO))
add("ENDS", "(the? two? points|vectors)? (with coordinates)? POINT and POINT", lambda first, second: (first, second))
add("VALUE", "(the coordinates of)? POINT", lambda point: point if point.op == "div" else None)
add("PLANE", r"(,? in square? units ,? | \( in square? units \))? (in the coordinate|cartesian plane ,?)?")
add("VALUE", "the distance ~PLANE between ENDS", lambda ends: call("distance", *ends))
add("VALUE", "the distance ~PLANE from POINT to POINT", lambda a, b: call("distance", a, b))
add(
    "VALUE",
    "the length ~PLANE of the|a line? segment (with endpoints at? | joining|connecting|between"
    " | whose endpoints are) ENDS",
    lambda ends: call("distance", *ends),
)
add("VALUE", "the dot product of ENDS", lambda ends: call("dot", *ends))
add("VALUE", "the cross product of ENDS", lambda ends: call("cross", *ends))
add("VALUE", "the angle between ENDS", _angle)
add(
    "VALUE",
    "the projection of POINT onto POINT",
    lambda u, v: make("mul", make("div", call("dot", u, v), call("dot", v, v)), v),
)
add("CORNERS", "POINT , POINT (, POINT)* (, | ,? and) POINT", lambda a, b, more, last: (a, b, *more, last))
add("CLAUSE", "ENDS are orthogonal|perpendicular", lambda ends: (equal(call("dot", *ends), ZERO),))
add("CLAUSE", "POINT is TERM units away? from POINT", lambda a, gap, b: (equal(call("distance", a, b), gap),))
add(
    "CLAUSE",
    "VALUE is TERM square? units",
    lambda value, size: (
        (equal(value, size),) if any(is_call(n, "area", "distance") for n in (value, *value.args[:1])) else None
    ),
)
add("QUESTION", "~ASK the angle ,? in degrees ,? between ENDS", lambda ends: (*ask(_angle(ends)), Node("degrees")))
add(
    "VALUE",
    "the area ~PLANE of (the|a) triangle (with|having vertices at? | whose vertices are at?) CORNERS",
    _area,
)
add(
    "CLAUSE",
    "(the three? points)? CORNERS (are collinear | lie on (a | the same) straight? line)",
    lambda corners: (call("collinear", *corners),),
)
add("CLAUSE", "a line (contains | passes through) the points CORNERS", lambda corners: (call("collinear", *corners),))


def _slope(ends: Nodes) -> Node | None:
    if not all(map(_is_pair, ends)):
        return None
    (x, y), (u, v) = (end.args for end in ends)
    return make("div", minus(v, y), minus(u, x))


add(
    "VALUE",
    "the slope of (the|a) line (that|which)? (containing|contains|through|joining | passing|passes through) ENDS",
    _slope,
)


define("SYSTEM", {"polar": ("r", "theta"), "cylindrical": ("r", "theta", "z"), "spherical": ("rho", "theta", "phi")})


def _rectangular(system: tuple[str, ...], point: Node) -> Node | None:
    if point.op != "tuple" or len(point.args) != len(system):
        return None
    r, angle, *height = point.args
    if "phi" in system:
        r, height = make("mul", r, call("sin", *height)), [make("mul", r, call("cos", *height))]
    return make("tuple", make("mul", r, call("cos", angle)), make("mul", r, call("sin", angle)), *height)


@phrase(
    "QUESTION",
    "convert POINT in rectangular coordinates to SYSTEM coordinates . enter your answer in the form TUPLE ,"
    " where RELATIONS",
)
def _from_rectangular(point: Node, system: tuple[str, ...], names: Node, said: Nodes) -> Nodes | None:
    place = _rectangular(system, names) if tuple(x.text for x in names.args) == system else None
    return place and ask(provided(names, (*said, equal(place, point))))


@phrase("QUESTION", "convert (POINT | the point RELATION) in SYSTEM coordinates to rectangular coordinates")
def _to_rectangular(point: Node, system: tuple[str, ...]) -> Nodes | None:
    is_named = point.op == "=" and tuple(x.text for x in point.args[0].args) == system
    place = _rectangular(system, point.args[1] if is_named else point)
    return place and ask(place)
