"""Whether an angle that is asked for is in degrees."""

import re
from collections.abc import Iterator, Sequence

from got_tasks.maths.english.general.meanings import INTEGERS, require
from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.prose.trees import make
from got_tools.notation import ORDERINGS, Node, is_call, name, number
from got_tools.notation.binders import free_names

WAVES = ("sin", "cos", "tan", "cot")
_ANGLES = ("asin", "acos", "atan", "angle", "arg")


def in_its_unit(question: Node, nodes: Sequence[Node], in_degrees: bool, text: str) -> Node:
    """Where the text has degrees, an angle that is asked for is in degrees too."""
    has_degrees = bool(re.search(r"\^\s*\{?\s*\\circ|°|degrees", text))
    if not has_degrees and not in_degrees:
        return question
    angles = {t for node in nodes for part in node.walk() if is_call(part, *WAVES) for t in _in_radians(part.args[0])}
    for bound in (part for node in nodes for part in node.walk() if part.op in ORDERINGS):
        is_bare = any(map(rational_value, bound.args)) and any(x.text in angles for x in bound.args if not x.args)
        require(not is_bare, "It is not clear whether the bounds are in degrees: write a degree sign after each.")
    for part in (part for node in nodes for part in node.walk()):
        is_counted = is_call(part, "divides", "mod", "prime") or (part.op == "in" and part.args[1] == INTEGERS)
        require(not (is_counted and angles & free_names(part)), "Write a degree sign after an angle that is whole.")
    outside = list(outside_waves(question))
    is_angle = any(part.text in (*angles, *_ANGLES) for part in outside)
    if not is_angle:
        require(not in_degrees, "It is not clear what is in degrees: write a degree sign after each angle.")
        require(name("pi") not in outside, "Degrees are understood only inside sin, cos and tan.")
        bare = (node for node in nodes if not any(is_call(part, "angle") for part in node.walk()))
        has_stray = any(name("pi") in outside_waves(node) and angles.isdisjoint(free_names(node)) for node in bare)
        require(not has_stray, "Degrees are understood only for the angle of a sine, cosine or tangent.")
        return question
    inner = question
    while is_call(inner, "least", "greatest", "sum", "values", "the") and len(inner.args) == 1:
        inner = inner.args[0]
    if is_call(question, "count"):
        return question
    require(inner.op == "name" or is_call(inner, *_ANGLES), "It is not clear whether the answer is in degrees.")
    require(
        "degrees" not in text or in_degrees or "circ" in text,
        "Say which angles are in degrees.",
    )
    return question.replace({inner: make("div", make("mul", inner, number(180)), name("pi"))})


def _in_radians(angle: Node) -> frozenset[str]:
    """The letters that no degree sign follows."""
    terms = angle.args if angle.op == "add" else [angle]
    return frozenset().union(*(free_names(term) for term in terms if name("pi") not in term.walk()))


def outside_waves(node: Node) -> Iterator[Node]:
    yield node
    for arg in () if is_call(node, *WAVES) else node.args:
        yield from outside_waves(arg)
