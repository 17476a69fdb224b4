"""Relations between numbers. One is false only if it is so however it is read, and whatever was rounded."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import product

from got_tasks.marking import calculating
from got_tasks.marking.calculating import minus
from got_tasks.marking.lines import Line, Link, Side
from got_tasks.marking.sides import meanings, units_of
from got_tools.notation import Node, call, number
from got_tools.notation.binders import free_names

# What a change of unit multiplies by.
_CONVERSIONS = (3, 7, 12, 16, 24, 60, 100, 1000, 3600)
_ROUGHLY = Fraction(1, 100)
_HALF = Fraction(1, 2)
_PLAIN = re.compile(r"[-\\$]*[\d.,]+%?(?: ?\\text ?\{[^{}]*\}(?:\^\{?[23]\}?)?)?")


def _constants(side: Side) -> list[Node]:
    """Its meanings that hold no letter. A lone i or e is a letter."""
    return [] if side.text in ("i", "e") else [node for node in side.meanings if not free_names(node)]


def constant_sides(link: Link) -> tuple[Node, Node] | None:
    return next(zip(_constants(link.left), _constants(link.right), strict=False), None)


def false_values(line: Line) -> Iterator[str]:
    faults = (_fault(link, line) for link in line.links if line.words.is_asserted())
    return filter(None, faults)


def _fault(link: Link, line: Line) -> str | None:
    lefts, rights = _constants(link.left), _constants(link.right)
    if not lefts or not rights or link.relation == "?":
        return None
    if line.formula.modulus:
        return _congruence_fault(link, lefts[0], rights[0], line.formula.modulus)
    relation = "=" if link.relation == "≈" else link.relation
    if relation == "≡" or _truth(lefts, relation, rights) is not False:
        return None
    if relation == "=" and any(_is_loosely_meant(link, line, *pair) for pair in product(lefts, rights)):
        return None
    tell = calculating.told_roughly if link.relation == "≈" or link.equation.is_rough else calculating.told
    worked = [(side.text, tell(node)) for side, node in ((link.left, lefts[0]), (link.right, rights[0]))]
    values = [f"`{text}` is `{value}`" for text, value in worked if not _PLAIN.fullmatch(text) and text != value]
    return f"{link} is false{': ' * bool(values)}{', and '.join(values)}"


def _congruence_fault(link: Link, left: Node, right: Node, written: str) -> str | None:
    modulus = next(iter(meanings(written, frozenset())), None)
    if not modulus or link.relation not in "=≡" or _is_congruent(left, right, modulus) is not False:
        return None
    remainders = " and ".join(f"`{calculating.told(call('mod', side, modulus))}`" for side in (left, right))
    return f"{link} is false modulo `{written}`: its sides leave {remainders}"


def _is_loosely_meant(link: Link, line: Line, left: Node, right: Node) -> bool:
    """People also write = for a measure in two units, a rounding, a running total, a quotient and a remainder."""
    words, written = line.words, (link.left.text, link.right.text)
    roughly = link.relation == "≈" or words.is_rounded()
    is_followed = link.place + 2 < len(line.formula.sides)
    return (
        all(map(_PLAIN.fullmatch, written))
        or (_are_different_measures(*written) and not re.search(r"[-+*×]|\\times|\\cdot", written[0]))
        or (roughly and "." not in link.right.text)
        or _is_rounding(left, right, written, roughly=roughly)
        or (is_followed and _is_running_total(left, right))
        or (words.drops_remainder() and _is_whole_quotient(left, right))
        or (units_of(written[0]) not in (frozenset(), units_of(written[1])) and _is_conversion(left, right))
        or (words.is_modular() and "mod" not in written[0] and _may_be_residue(left, right))
    )


def _are_different_measures(left: str, right: str) -> bool:
    """As in a map's scale, 1/2 inch = 20 miles."""
    return bool(units_of(left) and units_of(right)) and units_of(left).isdisjoint(units_of(right))


def _truth(lefts: Sequence[Node], relation: str, rights: Sequence[Node]) -> bool | None:
    """Of the likeliest meanings. False only if no other meanings make it true."""
    outcomes = [calculating.holds(Node(relation, pair)) for pair in product(lefts, rights)]
    decided = [outcome for outcome in outcomes if outcome is not None]
    return None if not decided or (True in decided and not decided[0]) else decided[0]


def _is_rounding(left: Node, right: Node, written: Sequence[str], *, roughly: bool) -> bool:
    """Whether they differ by no more than the decimals that are written can account for."""
    decimals = [[Decimal(found) for found in re.findall(r"\d*\.\d+", side)] for side in written]
    if not any(decimals):
        return False
    results = [d for side, some in zip(written, decimals, strict=True) if _PLAIN.fullmatch(side) for d in some]
    operands = [d for side, some in zip(written, decimals, strict=True) if not _PLAIN.fullmatch(side) for d in some]
    is_whole = not results and any(map(_PLAIN.fullmatch, written))
    step = Fraction(1) if is_whole else max(map(_last_place, results or operands)) * (5 if roughly else 1)
    # An operand may itself be rounded, as pi or a root may have been on the way, and that error grows with the result.
    inexact = [d for d in operands if d and (roughly or _last_place(d) < Fraction(1, 10))]
    share = sum((_last_place(d) / Fraction(d) for d in inexact), Fraction(0)) * (2 if "^" in written[0] else _HALF)
    if not all(isinstance(calculating.value(side), int | Fraction) for side in (left, right)):
        share += _ROUGHLY
    elif roughly:
        share += _ROUGHLY / 3
    allowed = Node(
        "add", (number(step + sum(map(_last_place, inexact))), Node("mul", (number(share), call("abs", left))))
    )
    return calculating.holds(Node("<", (call("abs", minus(left, right)), allowed))) is not False


def _last_place(decimal: Decimal) -> Fraction:
    return Fraction(10) ** int(decimal.as_tuple().exponent)


def _is_conversion(left: Node, right: Node) -> bool:
    pairs = ((left, right), (right, left))
    return any(_equal(Node("mul", (a, number(factor))), b) for factor in _CONVERSIONS for a, b in pairs)


def _is_running_total(left: Node, right: Node) -> bool:
    """As in 3 + 4 = 7 + 2 = 9, where each sign announces a result that the next side goes on from."""
    return any(_equal(left, start) for start in _beginnings(right))


def _beginnings(node: Node) -> Iterator[Node]:
    while node.op in ("add", "mul", "div"):
        node = node.args[0]
        yield node


def _may_be_residue(left: Node, right: Node) -> bool:
    return right.op == "number" and not calculating.holds(
        Node("and", (Node("<=", (number(0), left)), Node("<", (left, right))))
    )


def _is_whole_quotient(left: Node, right: Node) -> bool:
    return right.op == "number" and any(_equal(call(way, left), right) for way in ("floor", "ceil"))


def _is_congruent(left: Node, right: Node, modulus: Node) -> bool | None:
    if not all(isinstance(calculating.value(side), int) for side in (left, right, modulus)):
        return None
    return calculating.holds(call("divides", modulus, minus(left, right)))


def _equal(first: Node, second: Node) -> bool:
    return bool(calculating.holds(Node("=", (first, second))))
