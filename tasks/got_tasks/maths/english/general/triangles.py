"""A triangle that is named by its corners, placed in the plane so that its sides and angles have formulas."""

import re

from got.errors import Unread
from got_tasks.maths.english.general.angles import WAVES, outside_waves
from got_tasks.maths.english.general.meanings import REALS, SUPPLIED, ask, equal, provided, require
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import TWO, ZERO, Nodes, make
from got_tools.notation import Node, call, is_call, name, show

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_NAMED = re.compile(r"(?:[Tt]riangle \$(?:\\triangle )?|\$\\triangle )([A-Z])([A-Z])([A-Z])(?![A-Za-z])([.,?]?)\$")
_FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$|\\\[.*?\\\]", re.DOTALL)
_WAVE = r"(\\(?:sin|cos|tan|cot|sec|csc)(?:\^2)?)\s*"


def with_triangle(text: str) -> str:
    """Spells AB as a distance, and the angle at a corner by its three points."""
    text = re.sub(r"(?:m\s*)?\\angle\s*([A-Z])([A-Z])([A-Z])", r" angle(\1, \2, \3) ", text)
    named = {frozenset(found.groups()[:3]) for found in _NAMED.finditer(text)}
    corners = min(named, key=sorted, default=frozenset())
    if len(named) != 1 or len(corners) != 3:
        return text
    formulas = re.sub(r"\\[A-Za-z]+|angle", " ", " ".join(_FORMULA.findall(text)))
    if any(corner.lower() in formulas for corner in corners):
        raise Unread("A small letter may name the side opposite a corner: write the side by its ends.", 0.5)

    def at(corner: str) -> str:
        first, last = sorted(corners - {corner})
        return f"angle({first}, {corner}, {last})"

    def spelled(formula: re.Match[str]) -> str:
        corner = f"([{''.join(corners)}])(?![A-Za-z(,])"
        text = re.sub(rf"(?:m\s*)?\\angle\s*{corner}", lambda found: f" {at(found[1])} ", formula[0])
        text = re.sub(_WAVE + r"(angle\(.{7}\))", r"\1(\2)", text)
        text = re.sub(r"\\overline\{([A-Z]{2})\}", r"\1", text)
        return re.sub(r"(?<![A-Za-z])([A-Z])([A-Z])(?![A-Za-z])", r" distance(\1, \2) ", text)

    text = _NAMED.sub(r"triangle $(\1, \2, \3)$\4", text)
    return _FORMULA.sub(spelled, text)


@phrase("PLACED", "(a|an|the)? triangle TUPLE")
def _placed(corners: Node) -> Nodes | None:
    if len(corners.args) != 3 or not all(corner.text.isupper() for corner in corners.args):
        return None
    base, left, height = map(name, ("#c", "#p", "#q"))
    places = (make("tuple", *place) for place in ((ZERO, ZERO), (base, ZERO), (left, height)))
    sizes = [make("in", size, REALS) for size in (base, left, height)] + [
        make(">", size, ZERO) for size in (base, height)
    ]
    return Node("triangle", corners.args), *map(equal, corners.args, places), *sizes


@phrase("PLACED", "(a|the)? right PLACED")
def _right(placed: Nodes) -> Nodes:
    """The text must say which angle is right."""
    return (*placed, Node("right"))


add("GIVEN", "in PLACED ,? (with|where | we have that?)? CLAUSES", lambda placed, said: (*placed, *said))
add(
    "GIVEN",
    "(we have | consider | given)? PLACED (has | with | such that) CLAUSES",
    lambda placed, said: (*placed, *said),
)
add("ASKING", "in PLACED , QUESTION TAIL*", lambda placed, question, tails: (*placed, *question, *tails))
add("VALUE", "the area of triangle TUPLE", lambda corners: call("area", *corners.args))
add("SEGMENT", "(the? side|segment)? EXPR", lambda side: side if is_call(side, "distance") else None)
add("VALUE", "the length of SEGMENT")
add("VALUE", "the measure of EXPR", lambda angle: angle if is_call(angle, "angle") else None)
add("SIDE_LENGTHS", "(sides|side (of? length|lengths)?) (of|measuring|measure|are)? LIST units?")


@phrase("VALUE", "the area ~PLANE of a|the triangle with|whose|having SIDE_LENGTHS")
def _area_by_sides(sides: Nodes) -> Node | None:
    a, b, c, left, height = map(name, ("#A", "#B", "#C", "#p", "#q"))
    if len(sides) != 3:
        return None
    places = (make("tuple", *place) for place in ((ZERO, ZERO), (sides[0], ZERO), (left, height)))
    lengths = (equal(call("distance", end, c), side) for end, side in zip((a, b), sides[1:], strict=True))
    sizes = [make("in", x, REALS) for x in (left, height)] + [make(">", x, ZERO) for x in (sides[0], height)]
    return provided(call("area", a, b, c), (SUPPLIED, *map(equal, (a, b, c), places), *sizes, *lengths))


add(
    "QUESTION",
    "a triangle has SIDE_LENGTHS . ~ASK (its area | the area ~PLANE of the|this triangle)",
    lambda sides: (area := _area_by_sides(sides)) and ask(area),
)
add("NEW_POINT", "(the? point)? LETTER", lambda point: point if point.text.isupper() else None)
add(
    "CLAUSE",
    "NEW_POINT is|be the midpoint of SEGMENT",
    lambda point, side: (Node("=", (point, make("div", make("add", *side.args), TWO)), "midpoint"),),
)
add(
    "CLAUSE",
    "NEW_POINT (is|be (a|the point)? | lies) on SEGMENT",
    lambda point, side: (make("in", point, call("tuples", REALS, TWO)), call("onsegment", point, *side.args)),
)
add("VALUE", "the length of the? median SEGMENT", lambda median: Node("median", (median,)))


def in_triangle(items: Nodes, text: str) -> Nodes:
    """Without the marks that the phrases left. A median runs from a corner to the middle of the other two."""
    is_angle = any(is_call(part, "angle") for item in items if item.op == "ask" for part in outside_waves(item))
    has_unit = not is_angle or "\\angle" not in text or re.search("circ|degrees|radians", text)
    require(has_unit, "Say whether the angle is in degrees or radians.")
    corners = next((item.args for item in items if item.op == "triangle"), ())
    if not corners:
        return items
    parts = [part for item in items for part in item.walk()]
    is_said = any(item.op == "=" and is_call(item.args[0], "angle") and "90" in show(item.args[1]) for item in items)
    require(is_said or Node("right") not in items, "Say which angle is the right one.")
    medians = {part: part.args[0] for part in parts if part.op == "median"}
    ends = [(set(side.args) - set(corners), [c for c in corners if c not in side.args]) for side in medians.values()]
    require(all(len(foot) == 1 for foot, _ in ends), "A median runs from a corner.")
    feet = (equal(min(foot), make("div", make("add", *others), TWO)) for foot, others in ends)
    said = [_with_angles(item.replace(medians), corners) for item in items if item.op not in ("triangle", "right")]
    own = (*(_placed(make("tuple", *corners)) or ()), *(item for item in items if item.op == "=" and item.text))
    bare = (part for item in said if item not in own for part in item.walk() if {*part.args} & {*corners})
    is_point = all(is_call(part, "distance", "angle", "area", "onsegment") for part in bare)
    require(is_point, "A corner's letter may mean the point or its angle: write \\angle A.")
    return SUPPLIED, *feet, *said


def _with_angles(node: Node, corners: Nodes, *, is_angle: bool = False) -> Node:
    """In sin A, the corner stands for its angle."""
    if is_angle and node in corners:
        first, last = (corner for corner in corners if corner != node)
        return call("angle", first, node, last)
    is_angle = is_call(node, *WAVES) or (is_angle and node.op != "call")
    return node._replace(args=tuple(_with_angles(arg, corners, is_angle=is_angle) for arg in node.args))
