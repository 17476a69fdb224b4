"""Formulas recognised and built by how they are written. A letter of a pattern stands for any formula."""

from collections.abc import Iterator, Mapping
from functools import cache

from got_tasks.maths.telling.trees import Term, div, power, tree
from got_tools.notation import Node, parse
from got_tools.notation.binders import FIXED

parsed = cache(parse)


def match(pattern: str, node: Node) -> dict[str, Node]:
    """What its letters stand for, in the order in which they are written. Empty if the formula has another form."""
    found: dict[str, Node] = {}

    def fits(wanted: Node, part: Node) -> bool:
        if wanted.op == "name" and wanted.text not in FIXED:
            return found.setdefault(wanted.text, part) == part
        is_alike = (wanted.op, wanted.text, len(wanted.args)) == (part.op, part.text, len(part.args))
        return is_alike and all(map(fits, wanted.args, part.args))

    # A pattern that does not name the function need never be parsed.
    return found if node.text in pattern and fits(parsed(pattern), node) else {}


def matches(pattern: str, *nodes: Node) -> Iterator[tuple[Node, ...]]:
    """The values of the letters, for each formula that has the form."""
    return (tuple(found.values()) for node in nodes if (found := match(pattern, node)))


def formula(text: str, **letters: Term) -> Node:
    def filled(node: Node) -> Node:
        if node.op == "name":
            return tree(letters.get(node.text, node))
        args = tuple(map(filled, node.args))
        return div(*args) if node.op == "div" else power(*args) if node.op == "pow" else node._replace(args=args)

    return filled(parsed(text))


def rewritten(table: Mapping[str, str], node: Node) -> Node | None:
    """By the first pattern that it matches."""
    return next((formula(new, **found) for old, new in table.items() if (found := match(old, node))), None)
