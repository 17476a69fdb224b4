"""Whether an angle that is asked for is in degrees."""

import re
from collections.abc import Iterable, Iterator, Sequence

from got_tasks.maths.english.general.meanings import require
from got_tasks.prose.trees import ZERO, make
from got_tools.notation import RELATIONS, Node, is_call, name, number
from got_tools.notation.binders import free_names

WAVES = ("sin", "cos", "tan", "cot")
_ANGLES = ("asin", "acos", "atan", "angle", "arg")


def in_its_unit(question: Node, nodes: Sequence[Node], in_degrees: bool, text: str) -> Node:
    """Where the text has degrees, an angle that is asked for is in degrees too."""
    has_degrees = bool(re.search(r"\^\s*\{?\s*\\circ|°|degrees", text))
    if not has_degrees and not in_degrees:
        return question
    angles = {t for node in nodes for part in node.walk() if is_call(part, *WAVES) for t in _in_radians(part.args[0])}
    for node in nodes:
        require(node == question or _keeps_units(node, angles), "Write a degree sign after each angle or its letter.")
    outside = list(outside_waves(question))
    is_angle = any(part.text in (*angles, *_ANGLES) for part in outside)
    sets = (part for part in outside if part.op == "where")
    require(all(_keeps_units(arg, angles) for part in sets for arg in part.args), "Say what is in degrees.")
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
    is_plain = (inner.op == "name" or is_call(inner, *_ANGLES)) and (in_degrees or not re.search(r"\bpi\b|π", text))
    require(is_plain, "It is not clear whether the answer is in degrees.")
    require(
        "degrees" not in text or in_degrees or "circ" in text,
        "Say which angles are in degrees.",
    )
    return question.replace({inner: make("div", make("mul", inner, number(180)), name("pi"))})


def _keeps_units(given: Node, angles: set[str]) -> bool:
    """Such an angle is in radians, so outside a wave it may meet only other angles, and cannot be whole."""
    if given.op in ("and", "or", "not"):
        return all(_keeps_units(arg, angles) for arg in given.args)
    if not any(part.text in (*angles, *_ANGLES) for part in outside_waves(given)):
        return True
    if given.op in ("in", "known"):
        return given.args[-1].text not in ("integers", "rationals", "between")
    terms = [term for side in given.args for term in (side.args if side.op == "add" else [side]) if term != ZERO]
    return given.op in RELATIONS and all(_is_measured(term, angles) for term in terms)


def _is_measured(term: Node, angles: Iterable[str]) -> bool:
    return any(part.text in (*angles, *_ANGLES, "pi") for part in term.walk())


def _in_radians(angle: Node) -> frozenset[str]:
    """The letters that no degree sign follows."""
    terms = angle.args if angle.op == "add" else [angle]
    return frozenset().union(*(free_names(term) for term in terms if not _is_measured(term, ())))


def outside_waves(node: Node) -> Iterator[Node]:
    yield node
    for arg in () if is_call(node, *WAVES) else node.args:
        yield from outside_waves(arg)
