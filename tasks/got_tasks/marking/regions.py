"""Sets of real numbers, as intervals or inequalities.

A region is a condition that only compares X with constants, so one point of each piece of the line decides it.
"""

import re
from collections.abc import Callable, Iterator
from functools import cmp_to_key
from itertools import pairwise

from got_tasks.marking import calculating
from got_tasks.marking.latex import enclosed, split
from got_tools.notation import ORDERINGS, Node, name, number
from got_tools.notation.binders import free_names

Parse = Callable[[str], Node | None]

X = name("x")
_EVERYTHING = Node("=", (X, X))
_INFINITIES = (name("oo"), Node("neg", (name("oo"),)))
_REALS = re.compile(r"(?:S\.)?reals|\\mathbb ?\{?R\}?|ℝ|all real(?:s| numbers)", re.IGNORECASE)
_WITHOUT = r"\\setminus|\\backslash|∖|\\ (?=\\?\{)|(?<=[\]})sRℝ]) ?- ?(?=\\?\{)"
_SYMPY_BRACKETS = {"": "[]", ".open": "()", ".Lopen": "(]", ".Ropen": "[)"}


def condition_of(text: str, parse: Parse) -> Node | None:
    """None unless the text is a region. A finite set alone is none."""
    found = _region(text, parse)
    is_finite = (
        found and found != _EVERYTHING and all(part.op not in (*ORDERINGS, "!=", "not") for part in found.walk())
    )
    return None if is_finite else found


def points(values: list[Node]) -> Node:
    return Node("or", tuple(Node("=", (X, value)) for value in values))


def _joined(op: str, parts: list[Node | None]) -> Node | None:
    return None if None in parts else Node(op, tuple(filter(None, parts)))


def _region(text: str, parse: Parse) -> Node | None:
    if _REALS.fullmatch(text):
        return _EVERYTHING
    if called := re.fullmatch(r"([Uu]nion|Intersection)\((.*)\)", text):
        op = "and" if called[1] == "Intersection" else "or"
        return _joined(op, [_region(part, parse) for part in split(called[2], ",")[::2]])
    text = re.sub(r"^FiniteSet\((.*)\)$", r"{\1}", text)
    if len(parts := split(text, r"\\cup|∪|(?<=[)\]]) ?(?:U|or) ?(?=[(\[])")[::2]) > 1:
        return _joined("or", [_region(part, parse) for part in parts])
    called = re.fullmatch(r"Complement\((.*)\)", text)
    if len(parts := (split(called[1], ",") if called else split(text, _WITHOUT))[::2]) == 2:
        kept, removed = (_region(part, parse) for part in parts)
        return _joined("and", [kept, removed and Node("not", (removed,))])
    if called := re.fullmatch(r"Interval(\.[LR]?open|)\((.*)\)", text):
        text = called[2].join(_SYMPY_BRACKETS[called[1]])
    opener, inside, closer = enclosed(text) or ("", "", "")
    if opener == "{" and len(halves := split(inside, r":|\\mid|\|")) == 3:
        is_real = re.fullmatch(r"[a-z](?: ?(?:in|\\in|∈) ?(.*))?", halves[0])
        return _inequalities(halves[2], parse) if is_real and _REALS.fullmatch(is_real[1] or "reals") else None
    members = [parse(member) for member in split(inside, ",")[::2]] if opener else []
    ends = [member for member in members if member and _is_constant(member)]
    if opener == "{" and ends == members:
        return points(ends)
    if len(ends) == len(members) == 2:
        return _interval(ends[0], ends[1], opener + closer)
    return _inequalities(text, parse)


def _interval(low: Node, high: Node, brackets: str) -> Node | None:
    if not calculating.holds(Node("<=" if brackets == "[]" else "<", (low, high))):
        return None
    below, above = ("<" if bracket in "()" else "<=" for bracket in brackets)
    return Node("and", (Node(below, (low, X)), Node(above, (X, high))))


def _inequalities(text: str, parse: Parse) -> Node | None:
    node = parse(text) if re.search(r"[<>≤≥≠]|!=|\\[lgn]e", text) else None
    letters = free_names(node) if node else frozenset()
    if not node or len(letters) != 1:
        return None
    node = node.replace({name(min(letters)): X})
    return node if _is_region(node) else None


def _is_region(node: Node) -> bool:
    if node.op in ("and", "or"):
        return all(map(_is_region, node.args))
    return node.op in (*ORDERINGS, "=", "!=") and X in node.args and any(map(_is_constant, node.args))


def _is_constant(node: Node) -> bool:
    return not free_names(node) and node.op not in ("tuple", "set")


def _ends(condition: Node) -> Iterator[Node]:
    for part in condition.args:
        if condition.op in ("and", "or", "not"):
            yield from _ends(part)
        elif part != X and part not in _INFINITIES:
            yield part


def _order(first: Node, second: Node) -> int:
    return -1 if calculating.holds(Node("<", (first, second))) else 1


def probes(first: Node, second: Node) -> list[Node] | None:
    """The ends of both regions, a point between each two, and one beyond each side. None if they have no order."""
    ends = list(dict.fromkeys([*_ends(first), *_ends(second)])) or [number(0)]
    ends.sort(key=cmp_to_key(_order))
    if not all(calculating.holds(Node("<=", (a, b))) for a, b in pairwise([*ends, ends[-1]])):
        return None
    middles = [Node("div", (Node("add", pair), number(2))) for pair in pairwise(ends)]
    return [*middles, calculating.minus(ends[0], number(1)), Node("add", (ends[-1], number(1))), *ends]
