"""Arithmetic on the four operations, in exact fractions."""

import ast
import operator
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from got.errors import Malformed
from got_tasks.game24.notation import Goal, Number, plain_signs

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_ARITHMETIC = re.compile(r"[-+*/() 0-9]{1,400}")


class Evaluated(NamedTuple):
    value: Number | None  # None after a division by zero.
    numbers: tuple[int, ...]


def apply(left: Number | None, sign: str, right: Number | None) -> Number | None:
    if left is None or right is None:
        return None
    if sign != "/":
        value: Number = _OPERATIONS[sign](left, right)
        return value
    if right == 0:
        return None
    return left // right if left % right == 0 else Fraction(left, right)


@lru_cache(maxsize=1024)
def evaluate(expression: str) -> Evaluated:
    """The text is only parsed, never run. Powers, floor division and anything else are `Malformed`."""
    text = plain_signs(expression).strip()
    try:
        if _ARITHMETIC.fullmatch(text):
            return _walk(ast.parse(text, mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError):
        pass
    raise Malformed(f"`{expression[:80]}` is not an expression in + - * / and brackets")


def _walk(node: ast.expr) -> Evaluated:
    match node:
        case ast.Constant(int(number)):
            return Evaluated(number, (number,))
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return Evaluated(-number, (-number,))  # Only a hand that holds this negative number can use it.
        case ast.BinOp(left, operation, right) if type(operation) in _SIGNS:
            first, second = _walk(left), _walk(right)
            return Evaluated(apply(first.value, _SIGNS[type(operation)], second.value), first.numbers + second.numbers)
    raise SyntaxError


def makes(goal: Goal, expression: str) -> bool:
    value, numbers = evaluate(expression)
    return value == goal.target and tuple(sorted(numbers)) == goal.numbers


def join(left: str, sign: str, right: str) -> str:
    """Each side that is not a plain number is bracketed, so that the expression shows the order of the steps."""
    left, right = (side if side.isdigit() else f"({side})" for side in (left, right))
    return f"{left} {sign} {right}" if sign in "+-" else f"{left}{sign}{right}"
