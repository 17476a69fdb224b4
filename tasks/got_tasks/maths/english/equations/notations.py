"""Ways of writing that must be undone before a problem has a goal: long lists, subscripts, powers and `i`."""

import re
from contextlib import suppress

from got.errors import Unread
from got_tasks.maths.english.equations.ellipses import without_dots
from got_tasks.maths.english.equations.functions import without_functions
from got_tasks.maths.english.equations.goals import WORDS, equal, free_names, substituted, with_plain_names
from got_tasks.maths.english.equations.identities import without_identities
from got_tasks.maths.english.equations.mentions import MEMBER, mention_of, mentions_in, over, said
from got_tasks.prose import imaginary_unit
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import (
    DOTS,
    INFINITY,
    ONE,
    TWO,
    Nodes,
    is_statement,
    is_variable,
    joined,
    make,
    member,
    terms_in,
)
from got_tools.notation import Node, call, integer_value, is_call, is_total, name, number, show
from got_tools.notation.scanner import to_ascii_forms

_MOST_UNROLLED = 6


def plain(parts: Nodes, text: str) -> Nodes:
    """The trees do not show whether `a(1)` was written with a subscript, so the text is consulted."""
    subscripted = frozenset(re.findall(r"(\w)\}?\s*_", to_ascii_forms(text)))
    if called := re.search(r"\b([IE])\s*\(\s*\w+\s*\)\s*=", text):
        raise Unread(f"{called[1]} names a constant here. Please use another letter.", 0.9)
    if len(re.findall(r"\bwhen(?! [^.?]* is divided)\b", text)) > 1:
        raise Unread('Each "when" may open a case of its own, and several cases are not understood.', 0.9)
    parts = tuple(map(without_dots, _with_long_lists(parts)))
    parts = tuple(map(_unrolled, without_functions(parts, subscripted)))
    if subscripted:
        parts = tuple(map(with_plain_names, parts))
    parts = without_identities(parts)
    if terms := [term for term in terms_in(*parts) if term.text not in WORDS]:
        raise Unread(f"{show(terms[0])} is not defined.", 0.3)
    if derivative := next(filter(_is_derivative, (node for part in parts for node in part.walk())), None):
        raise Doubt(f"{show(derivative)} may be a derivative, and those are not understood.", 0.5)
    parts = tuple(_with_real_roots(_with_finite_bounds(part)) for part in parts)
    names = frozenset().union(*map(free_names, parts))
    if names == {"i"}:
        return parts
    if any(is_call(node, "log") and name("e") in node.walk() for part in parts for node in part.walk()):
        parts = tuple(part.replace({name("e"): name("E")}) for part in parts)
    if "i" in names and (names & {"h", "j"} or any(map(_treats_i_as_letter, parts))):
        raise Unread("It is not clear whether i is the imaginary unit. Please write I, or use another letter.", 0.9)
    return imaginary_unit(parts)


def _is_derivative(node: Node) -> bool:
    if node.op != "div" or node.args[1].op != "mul" or node.args[1].args[0] != name("d"):
        return False
    return node.args[0].op != "add" and next(part for part in node.args[0].walk() if not part.args) == name("d")


def _treats_i_as_letter(part: Node) -> bool:
    """It is asked for, or something is stated of it alone that does not define the imaginary unit."""
    i = name("i")
    if part.op == "command":
        return part.args[0] == i or any(mention.variable == i for mention in mentions_in(part))
    is_alone = is_statement(part) and free_names(part) == {"i"} and not mentions_in(part)
    return is_alone and part not in (equal(make("pow", i, TWO), number(-1)), equal(i, call("sqrt", number(-1))))


def require_constants(parts: Nodes) -> None:
    """In prose such as V = IR or E = 3, a capital is a letter like any other, and the notation has no such I or E."""
    nodes = [node for part in parts for node in part.walk()]
    has_capitals = any(is_variable(node) and node.text.isupper() for node in nodes)
    for constant in (name("I"), name("E")):
        if (has_capitals and constant in nodes) or any(node.op == "=" and node.args[0] == constant for node in nodes):
            raise Unread(f"{constant.text} names a constant here. Please use another letter.", 0.9)


def _with_long_lists(parts: Nodes) -> Nodes:
    """Writes `r_1, r_2, ..., r_n` out or, if n is large, turns each sum over them into one over the roots."""
    for part in parts:
        if part.op != "said" or DOTS not in (members := part.args[1:]):
            continue
        mention, family, count = mention_of(part.args[0]), members[0].text, _length(members)
        if count <= _MOST_UNROLLED:
            listed = said(part.text, mention, *(call(family, number(k)) for k in range(1, count + 1)))
            return _with_long_lists(tuple(listed if other == part else other for other in parts))
        if mention.how_many not in (None, count) or "definite" not in mention.marks:
            raise Unread(f"It is not clear that the {count} letters name all the solutions.", 1.0)
        mention = mention._replace(how_many=count, marks=mention.marks - {"solution"} | {"root"})
        rest = (_summed(without_dots(other), family, mention.node(), count) for other in parts if other != part)
        return (said("exist", mention), *rest)
    return parts


def _length(members: Nodes) -> int:
    gap = members.index(DOTS)
    indices = [integer_value(m.args[0]) if is_call(m, members[0].text) else None for m in members if m != DOTS]
    last = indices[-1] if indices else None
    if last is None or indices != [*range(1, gap + 1), *range(last - len(indices) + gap + 1, last + 1)]:
        raise Unread("The list does not show what its dots stand for.", 1.0)
    return last


def _summed(node: Node, family: str, mention: Node, count: int) -> Node:
    if is_total(node) and node.args[2:] == (ONE, number(count)):
        term = node.args[0].replace({call(family, node.args[1]): MEMBER})
        if node.args[1].text not in free_names(term):
            return over(node.text, mention_of(mention), term)
    return node._replace(args=tuple(_summed(arg, family, mention, count) for arg in node.args))


def _unrolled(node: Node) -> Node:
    """Writes out a short sum over subscripted letters."""
    node = node._replace(args=tuple(map(_unrolled, node.args))) if node.args else node
    if is_total(node) and terms_in(node):
        low, high = map(integer_value, node.args[2:])
        if low is not None and high is not None and 0 <= high - low < _MOST_UNROLLED:
            terms = (substituted(node.args[0], {node.args[1].text: number(k)}) for k in range(low, high + 1))
            return joined("add" if node.text == "sum" else "mul", terms)
    return node


def _with_finite_bounds(node: Node) -> Node:
    """An interval's end at infinity says only that the number is real."""
    if node.op in ("<", ">"):
        low, high = node.args if node.op == "<" else node.args[::-1]
        if (high == INFINITY) != (low == make("neg", INFINITY)):
            return member(low if high == INFINITY else high, "reals")
    return node._replace(args=tuple(map(_with_finite_bounds, node.args))) if node.args else node


def _with_real_roots(node: Node) -> Node:
    """In a problem, k^(1/3) is the real root even once k is known to be -8."""
    node = node._replace(args=tuple(map(_with_real_roots, node.args))) if node.args else node
    if node.op != "pow" or node.args[0].op == "number":
        return node
    if any(part.op not in ("number", "neg", "div", "add", "mul") for part in node.args[1].walk()):
        return node
    with suppress(ZeroDivisionError):
        exponent = probe(node.args[1], {})
        if exponent.denominator > 1 and exponent.denominator % 2:
            root = call("root", node.args[0], number(exponent.denominator))
            return root if exponent.numerator == 1 else make("pow", root, number(exponent.numerator))
    return node
