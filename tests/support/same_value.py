"""Whether two printed answers are one value, decided with none of the product's code."""

import ast
import operator
from decimal import Decimal
from functools import reduce

import sympy

DIGITS = 80
TOLERANCE = sympy.Rational(1, 10**65)
POINTS = (1, 2, 3, 4, 5, 6, 7, 12)

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.BitAnd: sympy.And,
    ast.BitOr: sympy.Or,
    ast.USub: operator.neg,
    ast.Invert: sympy.Not,
    ast.Lt: sympy.Lt,
    ast.LtE: sympy.Le,
    ast.Gt: sympy.Gt,
    ast.GtE: sympy.Ge,
}
CONSTANTS = "I E pi oo EmptySet Reals Complexes Integers Rationals"
FUNCTIONS = (
    "sqrt cbrt root real_root exp log sin cos tan cot sec csc asin acos atan acot Abs re im conjugate sign floor "
    "ceiling factorial binomial fibonacci lucas harmonic Mod Min Max Rational CRootOf Sum Product Piecewise Eq Ne "
    "Interval Interval.open Interval.Lopen Interval.Ropen Union Complement"
)


def same_value(found, expected):
    """Sets may be in any order. Formulas must agree at sample points, wherever the expected one is defined."""
    return _same(value_read(found), value_read(expected))


def value_read(text):
    return _value(_tree(text))


def factor_count(text):
    """How many factors with a letter a product is written with, since equal values may be factored differently."""
    return _factors(_tree(text))


def _tree(text):
    return ast.parse(text, mode="eval").body


def _factors(node):
    match node:
        case ast.BinOp(left, ast.Mult() | ast.Div(), right):
            return _factors(left) + _factors(right)
        case ast.BinOp(base, ast.Pow(), ast.Constant(exponent)):
            return _factors(base) * exponent
        case ast.UnaryOp(_, operand):
            return _factors(operand)
    return int(bool(_value(node).free_symbols))


def _value(node):
    match node:
        case ast.Constant(bool(truth)):
            return sympy.true if truth else sympy.false
        case ast.Constant(int(number)):
            return sympy.Integer(number)
        case ast.Constant(float(number)):
            return sympy.Rational(*Decimal(repr(number)).as_integer_ratio())
        case ast.Name(name):
            return getattr(sympy, name) if name in CONSTANTS.split() else sympy.Symbol(name)
        case ast.UnaryOp(op, operand):
            return OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return OPERATORS[type(op)](_value(left), _value(right))
        case ast.Tuple(items):
            return sympy.Tuple(*map(_value, items))
        case ast.Set(items):
            return sympy.FiniteSet(*map(_value, items))
        case ast.Dict([], []):
            return sympy.EmptySet
        case ast.Call(function, arguments, []) if ast.unparse(function) in FUNCTIONS.split():
            return reduce(getattr, ast.unparse(function).split("."), sympy)(*map(_value, arguments))
    raise ValueError(f"{ast.unparse(node)} is not a value that can be compared")


def _same(found, expected):
    if found == expected:
        return True
    if isinstance(found, sympy.Tuple) and isinstance(expected, sympy.Tuple):
        return len(found) == len(expected) and all(map(_same, found, expected))
    if isinstance(found, sympy.FiniteSet) and isinstance(expected, sympy.FiniteSet):
        return len(found) == len(expected) and all(any(_same(a, b) for a in found.args) for b in expected.args)
    if isinstance(found, sympy.Set) and isinstance(expected, sympy.Set):
        return found.symmetric_difference(expected) == sympy.EmptySet
    if isinstance(found, sympy.Expr) and isinstance(expected, sympy.Expr):
        return _same_formula(found, expected)
    return False


def _same_formula(found, expected):
    letters = sorted(found.free_symbols | expected.free_symbols, key=lambda letter: (letter.name != "n", letter.name))
    verdicts = []
    for point in POINTS if letters else POINTS[:1]:
        at = {letter: point + place * (point % 3 + place) for place, letter in enumerate(letters)}
        wanted = expected.subs(at).doit()
        if not wanted.has(sympy.nan, sympy.zoo):
            verdicts.append(_same_number(found.subs(at).doit(), wanted))
    return bool(verdicts) and all(verdicts)


def _same_number(found, expected):
    if found.is_Rational and expected.is_Rational:
        return found == expected
    gap = abs(found.evalf(DIGITS) - expected.evalf(DIGITS))
    return found == expected or bool(gap.is_finite and gap <= TOLERANCE * max(1, abs(expected.evalf())))
