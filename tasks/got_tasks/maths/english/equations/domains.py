"""The letters that one book would take as real and another as complex."""

import re

from got_tasks.maths.english.equations.goals import Goal
from got_tasks.maths.english.equations.mentions import mention_of, mentions_in
from got_tasks.maths.english.equations.sets import USUALLY_COMPLEX
from got_tasks.prose.trees import Nodes
from got_tools.notation import is_call

SAYS_COMPLEX = re.compile(r"complex|imaginary|non-?\s?real|(?:not|necessarily) real|\\mathbb\s*\{?C|ℂ", re.IGNORECASE)
_ALL = re.compile(r"\b(?:all|every)\b", re.IGNORECASE)
_ZEROS_OF_FUNCTION = re.compile(r"(?=.*\bzeroe?s?\b)(?=.*(?:function|\b[fgh]\s*\())(?!.*polynomial)", re.DOTALL)


def letters_left_open(parts: Nodes, goal: Goal, text: str, *, is_false: bool) -> frozenset[str]:
    """An equation's roots and solutions are complex. A letter's values and a function's zeros need not be."""
    if not parts or SAYS_COMPLEX.search(text):
        return frozenset()
    if goal.solutions and _ALL.search(text):  # The list shows which members are real, so it hides nothing.
        return frozenset()
    nodes = [node for part in parts for node in part.walk()]
    unknowns = {solutions.unknown.text for solutions in goal.sets()}
    mentions = mentions_in(*parts)
    letters = {node.text for node in nodes if node.op == "name"}
    for mention, *roots in (node.args for node in nodes if node.op == "said"):
        # A root that is also a coefficient is a constant like any other.
        letters -= {root.text for root in roots if root.op == "name" and root not in mention.walk()}

    is_counted = any(n.op == "over" and n.text == "count" and "solution" in mention_of(n.args[0]).marks for n in nodes)
    # "The two solutions" of a quartic may be its real ones.
    is_miscounted = is_false and any(mention.how_many and not mention.conditions for mention in mentions)
    if is_counted or is_miscounted or _ZEROS_OF_FUNCTION.match(text):
        found = set(unknowns)
    else:
        asked = [n.args[0] for n in nodes if n.op == "command"] + [m.variable for m in mentions if "value" in m.marks]
        found = unknowns & letters & {node.text for node in asked if node.op == "name"}
    if any(is_call(node, "values") for node in goal.nodes()):
        found |= goal.unknowns & letters
    is_coordinate = {"x", "y"} & letters
    return frozenset(word for word in found if is_coordinate or word.partition("_")[0] not in USUALLY_COMPLEX)
