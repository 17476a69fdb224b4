"""Numbers to trees and back. `Decimal` converts digits without the interpreter's 4,300-digit limit."""

from decimal import Decimal
from fractions import Fraction

from got_tools.errors import LimitError
from got_tools.limits import MAX_DIGITS
from got_tools.notation.tree import Node

_SHORT = 18  # Digits, for which the plain conversions are quicker.
_TOO_LONG = f"A number has more than {MAX_DIGITS:,} digits, which is the limit."


def number(value: int | Fraction) -> Node:
    if type(value) is int and 0 <= value < 10**_SHORT:
        return Node("number", (), str(value))
    if value < 0:
        return Node("neg", (number(-value),))
    if value.denominator != 1:
        return Node("div", (number(value.numerator), number(value.denominator)))
    if value.numerator.bit_length() > 4 * MAX_DIGITS:
        raise LimitError(_TOO_LONG)
    return literal(str(Decimal(value.numerator)))


def integer_value(node: Node) -> int | None:
    """The value of a whole number as written, such as `12` or `-12`. Nothing is calculated."""
    if node.op == "neg":
        value = integer_value(node.args[0])
        return None if value is None else -value
    if node.op != "number":
        return None
    return int(node.text) if len(node.text) < _SHORT and node.text.isdigit() else int(Decimal(node.text))


def literal(digits: str) -> Node:
    """The exact value of a run of digits, which may have a decimal point."""
    whole, _, places = digits.partition(".")
    if places:
        return Node("div", (literal(whole + places), literal("1" + "0" * len(places))))
    if len(whole) > MAX_DIGITS:
        raise LimitError(_TOO_LONG)
    return Node("number", text=whole.lstrip("0") or "0")
