"""Compares answers that are constants, or tuples or sets of them. Only workers import this."""

from got_tools.exact import is_zero
from got_tools.notation import Node, parse
from got_tools.symbolic import to_sympy


def are_equal(first: str, second: str) -> bool | None:
    one, other = parse(first, frozenset()), parse(second, frozenset())
    if one.op == "tuple" and not (first.startswith("(") and second.startswith("(")):
        return _equal(one, other) or None  # The order of a bare list may mean nothing.
    return _equal(one, other)


def _equal(one: Node, other: Node) -> bool | None:
    if one.op == other.op == "tuple":
        return len(one.args) == len(other.args) and _all(list(map(_equal, one.args, other.args)))
    if one.op == other.op == "set":
        return _all([_is_member(member, b) for a, b in ((one, other), (other, one)) for member in a.args])
    if not {one.op, other.op} <= {"number", "name", "add", "mul", "neg", "div", "pow", "call"}:
        return None
    values = to_sympy(one), to_sympy(other)
    # Letters may be words or units as well as variables, so nothing is concluded from them.
    return is_zero(values[0] - values[1]) if all(value.is_number and value.is_finite for value in values) else None


def _is_member(member: Node, members: Node) -> bool | None:
    found = [_equal(member, other) for other in members.args]
    return True if True in found else None if None in found else False


def _all(verdicts: list[bool | None]) -> bool | None:
    return False if False in verdicts else None if None in verdicts else True
