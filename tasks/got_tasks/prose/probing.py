"""Try a formula at a point, in exact fractions. The reader uses this to fit patterns, never to prove."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, factorial, floor, prod
from zlib import crc32

from got_tools.notation import Node, integer_value

_MOST_BITS = 40_000
_MOST_FACTORS = 60
_PRIME = 2**61 - 1


def probe(node: Node, values: Mapping[Node, int]) -> Fraction:
    """Whatever has no known value gets an arbitrary one, the same each time. Raises ZeroDivisionError."""
    if node in values:
        return Fraction(values[node])
    if (whole := integer_value(node)) is not None:
        return Fraction(whole)
    if node.text == "product" and len(node.args) == 4:
        (factor, index), (low, high) = node.args[:2], (floor(probe(end, values)) for end in node.args[2:])
        if 0 <= high - low < _MOST_FACTORS and all(part.text != "product" for part in factor.walk()):
            return prod((probe(factor, {**values, index: at}) for at in range(low, high + 1)), start=Fraction(1))
    args = [probe(arg, values) for arg in node.args]
    size = sum(arg.numerator.bit_length() + arg.denominator.bit_length() for arg in args)
    known = _calculated(node.text or node.op, args, size) if size < _MOST_BITS else None
    if known is not None:
        return known
    return Fraction(pow(hash((crc32((node.op + node.text).encode()), *args)), 3, _PRIME))


def _calculated(operation: str, args: list[Fraction], size: int) -> Fraction | None:
    match operation, args:
        case "add", _:
            return sum(args, Fraction(0))
        case "mul", _:
            return prod(args, start=Fraction(1))
        case "neg", [value]:
            return -value
        case "div", [top, bottom]:
            return top / bottom
        case "pow", [base, exponent] if exponent.denominator == 1 and abs(base) == 1:
            return base ** (exponent.numerator % 2)
        case "pow", [base, exponent] if exponent.denominator == 1 and abs(exponent) * size < 2 * _MOST_BITS:
            return base**exponent.numerator
        case "floor" | "ceil", [value]:
            return Fraction(floor(value) if operation == "floor" else ceil(value))
        case "mod", [dividend, divisor]:
            return dividend % divisor
        case "factorial", [value] if value.denominator == 1 and 0 <= value <= 100:
            return Fraction(factorial(value.numerator))
    return None
