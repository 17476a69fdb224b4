"""Texts that parse as an equation and may say something else, beyond the slips that any problem may have."""

import re
from collections.abc import Iterator

from got_tasks.maths.english.equations.goals import Goal
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.respelling import respelled
from got_tasks.prose.slips import found_in, slips
from got_tasks.prose.trees import ZERO, Nodes, free_variables, is_variable
from got_tools.notation import Node, is_call, name, show

_TWO_SENSES = {
    r"(?:[Ss]olve|equation|:)(?:[-–]| [-–] )": "may end in a dash or a minus: drop it, or put it against its term",
    r"[0-9)] x \([-+*/0-9. ]+\)": "may have x for times: write *",
    r"\$\s*[a-z]\s*(?:\*|∗|\\ast)\s*[a-z]\s*=": "may define an operation, and those are not understood",
}
_LOOKALIKES = {"X": "x", "Y": "y", "Z": "z", "chi": "x"}
_TRIGONOMETRIC = ("sin", "cos", "tan", "cot")


def require_plain_algebra(parts: Nodes, goal: Goal, text: str) -> None:
    """`parts` are the trees as the text wrote them."""
    nodes = [node for part in parts for node in part.walk()]
    unknowns = {solutions.unknown.text for solutions in goal.sets()}
    if goal.verb == "factor" and not re.search(r"[0-9)] +[A-Za-z]{2}", text):
        # With no word set apart after a term, a letter that recurs is the polynomial's own.
        unknowns = {node.text for node in nodes if is_variable(node) and nodes.count(node) > 1}
    if doubts := (*slips(text, nodes, unknowns), *_of_signs(parts, nodes, respelled(text)), *_of_letters(nodes)):
        raise Doubt(doubts[0], 1.0)


def _of_signs(parts: Nodes, nodes: list[Node], text: str) -> Iterator[str]:
    yield from found_in(text, _TWO_SENSES)
    if re.search(r"°|\^\s*\{?\s*\\circ", text) and any(map(_has_bare_angle, parts)):
        yield "Degrees are understood only inside sin, cos and tan. Leave the sign out."
    later = (factor for node in nodes if node.op == "mul" for factor in node.args[1:] if is_call(factor, "abs"))
    if text.count("|") + text.count("vert") > 2 and any(_opens_with_minus(factor.args[0]) for factor in later):
        yield "It is not clear which bars belong together: write abs(...)."
    for node in nodes:
        if node.op == "pow" and node.args[1] == ZERO and node.args[0].args and free_variables(node):
            yield f"Books differ on whether {show(node)} is defined where its base is zero. Write 1."


def _has_bare_angle(node: Node) -> bool:
    return node == name("pi") or (not is_call(node, *_TRIGONOMETRIC) and any(map(_has_bare_angle, node.args)))


def _opens_with_minus(node: Node) -> bool:
    """Then the bar before it could as well close an inner pair, as in |x|x - 2| - 1|."""
    return node.op == "neg" or (node.op in ("add", "mul", "div") and _opens_with_minus(node.args[0]))


def _of_letters(nodes: list[Node]) -> Iterator[str]:
    letters = {node.text for node in nodes if is_variable(node)}
    for twin, letter in _LOOKALIKES.items():
        if {twin, letter} <= letters:
            yield f"{twin} and {letter} may be meant as one letter. Write them alike, or use another."
    if "O" in letters:
        yield "The letter O may be meant as zero. Write 0, or use another letter."
