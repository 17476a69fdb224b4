"""Points, lines and vectors that are given by their coordinates."""

from got_tasks.maths.english.general.meanings import ask, equal, provided
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import TWO, ZERO, Nodes, make, minus
from got_tools.notation import Node, call, name

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_R, _THETA = name("r"), name("theta")


def _is_pair(node: Node) -> bool:
    return node.op == "tuple" and len(node.args) == 2


add("POINT", "(the? point|vector)? EXPR", lambda node: node if node.op == "tuple" else None)
add("POINT", "the origin", lambda: make("tuple", ZERO, ZERO))
add(
    "POINT",
    "the midpoint of (the|a)? (line? segment)? (with endpoints at? | joining|connecting | whose endpoints are |"
    " that has endpoints at?)? ENDS",
    lambda ends: make("div", make("add", *ends), TWO),
)
add("ENDS", "(the? two? points|vectors)? (with coordinates)? POINT and POINT", lambda first, second: (first, second))
add("VALUE", "(the coordinates of)? POINT", lambda point: point if point.op == "div" else None)
add("PLANE", r"(,? in units ,? | \( in units \))? (in the coordinate|cartesian plane ,?)?")
add("VALUE", "the distance ~PLANE between ENDS", lambda ends: call("distance", *ends))
add("VALUE", "the distance ~PLANE from POINT to POINT", lambda a, b: call("distance", a, b))
add(
    "VALUE",
    "the length ~PLANE of the|a line? segment (with endpoints at? | joining|connecting | whose endpoints are) ENDS",
    lambda ends: call("distance", *ends),
)
add("VALUE", "the dot product of ENDS", lambda ends: call("dot", *ends))
add("VALUE", "the cross product of ENDS", lambda ends: call("cross", *ends))
add("VALUE", "the angle between ENDS", lambda ends: call("angle", ends[0], make("mul", ZERO, ends[0]), ends[1]))
add(
    "VALUE",
    "the projection of POINT onto POINT",
    lambda u, v: make("mul", make("div", call("dot", u, v), call("dot", v, v)), v),
)
add("CORNERS", "POINT (, POINT)+ ,? and POINT", lambda first, more, last: (first, *more, last))
add(
    "VALUE",
    "the area ~PLANE of (the|a) triangle (with|having vertices at? | whose vertices are) CORNERS",
    lambda corners: call("area", *corners) if len(corners) == 3 else None,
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


@phrase(
    "QUESTION",
    r"convert POINT in rectangular coordinates to polar coordinates . enter your answer in the form TUPLE ,"
    r" where RELATIONS",
)
def _to_polar(point: Node, names: Node, said: Nodes) -> Nodes | None:
    if not _is_pair(point) or not _is_pair(names):
        return None
    r, angle = names.args
    return ask(provided(names, (*said, equal(_from_polar(r, angle), point))))


def _from_polar(r: Node, angle: Node) -> Node:
    return make("tuple", make("mul", r, call("cos", angle)), make("mul", r, call("sin", angle)))


add(
    "QUESTION",
    "convert POINT in polar coordinates to rectangular coordinates",
    lambda point: ask(_from_polar(*point.args)) if _is_pair(point) else None,
)
add(
    "QUESTION",
    "convert POINT in cylindrical coordinates to rectangular coordinates",
    lambda point: (
        ask(make("tuple", *_from_polar(*point.args[:2]).args, point.args[2])) if len(point.args) == 3 else None
    ),
)
