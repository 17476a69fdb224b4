"""Normal forms. A number is an int, a Fraction, or a quotient of polynomials in atoms such as x, √2, π and sin x.

Equal forms are equal numbers wherever both are defined. Different forms may be equal too: ask `constants.is_zero`.
Nothing here tests a divisor for zero; `elementary.divide` does.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Literal

import flint

from got_tasks.maths.limits import MAX_TERMS
from got_tasks.maths.theories.intervals import EVERYTHING, Interval
from got_tools.errors import LimitError, Undecided
from got_tools.limits import MAX_DEGREE, MAX_DIGITS

Rational = int | Fraction
Kind = Literal["integer", "real", "complex"]
Monomial = tuple[tuple["Atom", int], ...]
Polynomial = dict[Monomial, Rational]
ONE: Polynomial = {(): 1}
_FLINT_FROM = 400  # Products of terms, from which converting pays.


class Atom(str):
    """A number that arithmetic cannot take apart. Its text identifies it, so that it hashes and sorts quickly."""

    head: str
    args: tuple[Any, ...]
    kind: Kind
    bounds: Interval
    unknowns: frozenset["Atom"]  # Empty for a constant.
    degree: int  # If not 0, the atom to this power is `power`.
    power: Polynomial


class Form:
    __slots__ = ("_hash", "_unknowns", "bottom", "top")

    def __init__(self, top: Polynomial, bottom: Polynomial = ONE) -> None:
        self.top = top
        self.bottom = bottom
        self._hash: int | None = None
        self._unknowns: frozenset[Atom] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.top == other.top and self.bottom == other.bottom

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self.top.items()))
        return self._hash

    def __repr__(self) -> str:
        return "/".join(
            "+".join("*".join([*(f"{a}^{e}" for a, e in monomial), _key(c)]) for monomial, c in sorted(part.items()))
            for part in (self.top, self.bottom)
        )

    def __add__(self, other: "Number") -> "Number":
        top, bottom = parts(other)
        if bottom == self.bottom:
            return quotient(plus(self.top, top), bottom)
        return quotient(plus(times(self.top, bottom), times(top, self.bottom)), times(self.bottom, bottom))

    def __mul__(self, other: "Number") -> "Number":
        if not isinstance(other, Form):
            return Form(scaled(self.top, other), self.bottom) if other else 0
        return quotient(times(self.top, other.top), times(self.bottom, other.bottom))

    def __neg__(self) -> "Form":
        return Form(scaled(self.top, -1), self.bottom)

    def __sub__(self, other: "Number") -> "Number":
        return self + -other

    def __rsub__(self, other: "Number") -> "Number":
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__


Number = int | Fraction | Form


def atom(
    head: str,
    *args: Any,
    kind: Kind = "real",
    bounds: Interval = EVERYTHING,
    degree: int = 0,
    power: Polynomial = ONE,
    unknown: bool = False,
) -> Form:
    """The text must determine all the rest, since caches outlive a goal. `unknown` is for what no calculation finds."""
    text = ",".join(map(_key, args))
    if unknown and head != "name" and (kind, bounds) != ("real", EVERYTHING):
        text += f";{kind}{_key(bounds)}"
    made = Atom(f"{head}({text if len(text) < 200 else blake2b(text.encode(), digest_size=24).hexdigest()})")
    made.head, made.args, made.kind, made.bounds, made.degree, made.power = head, args, kind, bounds, degree, power
    made.unknowns = unknowns(args) | ({made} if unknown else set())
    return Form({((made, 1),): 1})


def symbol(name: str, kind: Kind, bounds: Interval = EVERYTHING) -> Form:
    bounds = bounds.whole() if kind == "integer" else bounds if kind == "real" else EVERYTHING
    return atom("name", name, kind, bounds, kind=kind, bounds=bounds, unknown=True)


def _key(value: Any) -> str:
    if isinstance(value, int | Fraction):
        return f"{value.numerator:x}" + (f":{value.denominator:x}" if value.denominator != 1 else "")
    if isinstance(value, Form):
        return f"<{value!r}>"
    return f"({','.join(map(_key, value))})" if isinstance(value, tuple) else str(value)


def unknowns(value: Any) -> frozenset[Atom]:
    """Those of a number, or of anything built from tuples of numbers."""
    if isinstance(value, Form):
        if value._unknowns is None:
            value._unknowns = frozenset().union(*(part.unknowns for part in atoms(value)))
        return value._unknowns
    return frozenset().union(*map(unknowns, value)) if isinstance(value, tuple) else frozenset()


def atoms(value: Number) -> set[Atom]:
    return {part for polynomial in parts(value) for monomial in polynomial for part, _ in monomial}


def lone_atom(value: Number) -> Atom | None:
    """The atom that this number is, if it is just one."""
    found = atoms(value)
    return next(iter(found)) if len(found) == 1 and value == of(next(iter(found))) else None


def of(part: Atom) -> Form:
    return Form({((part, 1),): 1})


def excess(part: Atom) -> Polynomial:
    """The polynomial that is zero by the atom's power, such as r² - 2 for √2."""
    return plus({((part, part.degree),): 1}, scaled(part.power, -1))


def always_obeys_its_power(part: Atom) -> bool:
    """An even root does so only where it is defined."""
    may_be_undefined = part.head == "root" and part.degree % 2 == 0 and part.unknowns and part.bounds.holds(0)
    return bool(part.degree) and not may_be_undefined


def parts(value: Number) -> tuple[Polynomial, Polynomial]:
    return (value.top, value.bottom) if isinstance(value, Form) else ({(): value} if value else {}, ONE)


def terms(polynomial: Polynomial) -> Iterator[tuple[Rational, Number]]:
    """Each coefficient with its monomial."""
    return ((c, Form({monomial: 1}) if monomial else 1) for monomial, c in sorted(polynomial.items()))


def lowest(value: Any) -> Any:
    """Whole numbers are always ints."""
    return value.numerator if type(value) is Fraction and value.denominator == 1 else value


def scaled(polynomial: Polynomial, factor: Rational) -> Polynomial:
    factor = lowest(factor)  # Whole numbers multiply many times faster than fractions do.
    return {monomial: lowest(c * factor) for monomial, c in polynomial.items()}


def cleared(polynomial: Polynomial) -> Polynomial:
    """Its least multiple with whole coefficients."""
    return scaled(polynomial, math.lcm(*(c.denominator for c in polynomial.values())))


def plus(first: Polynomial, second: Polynomial) -> Polynomial:
    total = dict(first)
    for monomial, c in second.items():
        _add_term(total, monomial, c)
    return total


def _add_term(total: Polynomial, monomial: Monomial, coefficient: Rational) -> None:
    if result := total.get(monomial, 0) + coefficient:
        total[monomial] = lowest(result)
    else:
        total.pop(monomial, None)


def times(first: Polynomial, second: Polynomial) -> Polynomial:
    if first == ONE or second == ONE:
        return second if first == ONE else first
    product: Polynomial = {}
    if len(first) * len(second) > 50 and min(len(first), len(second)) > 1 and _are_long_constants(first, second):
        return times(_sealed(first), _sealed(second))
    if len(first) * len(second) < _FLINT_FROM:
        for a, c in first.items():
            for b, d in second.items():
                _add_term(product, _merged(a, b), c * d)
    else:
        (left, right), back = in_flint([first, second])
        product = back(left * right)
    if len(product) > MAX_TERMS:
        raise LimitError(f"a polynomial passed the limit of {MAX_TERMS:,} terms")
    return _reduced(product)


def _are_long_constants(*polynomials: Polynomial) -> bool:
    found = {part for polynomial in polynomials for monomial in polynomial for part, _ in monomial}
    return sum(part.head != "root" for part in found) > 6 and not any(part.unknowns for part in found)


def _sealed(constant: Polynomial) -> Polynomial:
    """As one atom, since a product of many sums of different cosines is too long to multiply out."""
    is_real = all(part.kind != "complex" for part in atoms(Form(constant)))
    return atom("sealed", Form(constant), kind="real" if is_real else "complex").top


def _merged(first: Monomial, second: Monomial) -> Monomial:
    if not first or not second:
        return first or second
    exponents = dict(first)
    for part, exponent in second:
        exponents[part] = exponents.get(part, 0) + exponent
    return tuple(sorted(exponents.items()))


def _reduced(polynomial: Polynomial) -> Polynomial:
    """Use √2² = 2, sin²x = 1 - cos²x and their like."""
    result: Polynomial = {}
    for monomial, c in polynomial.items():
        for part, exponent in monomial:
            if 0 < part.degree <= exponent:
                rest = tuple((a, e - part.degree if a is part else e) for a, e in monomial)
                for lower, d in times({tuple((a, e) for a, e in rest if e): c}, part.power or {}).items():
                    _add_term(result, lower, d)
                break
        else:
            _add_term(result, monomial, c)
    still_high = any(0 < part.degree <= exponent for monomial in result for part, exponent in monomial)
    return _reduced(result) if still_high else result


def quotient(top: Polynomial, bottom: Polynomial = ONE) -> Number:
    """In lowest terms, for a bottom that is not zero."""
    if not bottom:
        raise Undecided("a denominator vanishes")
    if bottom != ONE and top:
        top, bottom = _rationalised(top, bottom)
        if any(bottom):
            (over, under), back = in_flint([top, bottom])
            common = over.gcd(under)
            top, bottom = back(over / common), back(under / common)
        factor = Fraction(1, 1) / bottom[max(bottom)]
        top, bottom = scaled(top, factor), scaled(bottom, factor)
    if not top or (bottom == ONE and not any(top)):
        return top.get((), 0)
    return Form(top, bottom)


def _rationalised(top: Polynomial, bottom: Polynomial) -> tuple[Polynomial, Polynomial]:
    """Clear a constant denominator of roots. That it ends as a nonzero rational shows that no multiplier was zero."""
    found = atoms(Form(bottom))
    if len(found) > 4 or not all(part.degree and not part.unknowns for part in found):
        return top, bottom
    over, under = top, bottom
    for _ in range(4):
        if len(under) == 1 and not any(under):
            return over, under
        roots = [part for part in atoms(Form(under)) if part.degree and not any(part.power)]
        if not roots:
            break
        root = min(roots)
        if len(under) == 1:
            multiplier: Polynomial = {((root, root.degree - dict(next(iter(under)))[root]),): 1}
        elif root.degree == 2:
            multiplier = {monomial: -c if (root, 1) in monomial else c for monomial, c in under.items()}
        else:
            break
        over, under = times(over, multiplier), times(under, multiplier)
    return (over, under) if len(under) == 1 and not any(under) else (top, bottom)


def reciprocal(value: Number) -> Number:
    if isinstance(value, Form):
        return quotient(value.bottom, value.top)
    result: Number = lowest(Fraction(1, 1) / value)
    return result


def raised(base: Number, exponent: int) -> Number:
    """For a negative exponent the base must not be zero."""
    if exponent < 0:
        return raised(reciprocal(base), -exponent)
    if not isinstance(base, Form):
        if (max(abs(base.numerator), base.denominator).bit_length() - 1) * exponent > 3.33 * MAX_DIGITS:
            raise LimitError(f"a number passed the limit of {MAX_DIGITS:,} digits")
        result: Number = lowest(base**exponent)
        return result
    if exponent > MAX_DEGREE and len(base.top) > 1 and unknowns(base):
        raise LimitError(f"a polynomial passed the limit of degree {MAX_DEGREE:,}")
    if exponent <= 1:
        return base if exponent else 1
    if max(abs(c.numerator) + c.denominator for c in base.top.values()).bit_length() * exponent > 8 * MAX_DIGITS:
        raise LimitError(f"a number passed the limit of {MAX_DIGITS:,} digits")
    half = raised(lowest(base * base), exponent // 2)
    return half * base if exponent % 2 else half


def mapped(value: Number, image: Callable[[Atom], Number]) -> Number:
    """With each atom replaced. The new denominator must not be zero."""
    if not isinstance(value, Form):
        return value
    images = {part: image(part) for part in atoms(value)}

    def total(polynomial: Polynomial) -> Number:
        result: Number = 0
        for monomial, c in polynomial.items():
            term: Number = c
            for part, exponent in monomial:
                term = term * raised(images[part], exponent)
            result = result + term
        return result

    bottom = total(value.bottom)
    if bottom == 0:
        raise Undecided("a denominator vanishes")
    result: Number = lowest(total(value.top) * reciprocal(bottom))
    return result


def with_atom(value: Number, part: Atom, image: Number) -> Number:
    return mapped(value, lambda other: image if other == part else of(other))


def grouped(polynomial: Polynomial, chosen: Callable[[Atom], bool]) -> dict[Monomial, Number]:
    """As a polynomial in the chosen atoms alone."""
    groups: dict[Monomial, Polynomial] = {}
    for monomial, c in polynomial.items():
        key = tuple(pair for pair in monomial if chosen(pair[0]))
        groups.setdefault(key, {})[tuple(pair for pair in monomial if not chosen(pair[0]))] = c
    return {key: quotient(group) for key, group in groups.items()}


def coefficients(value: Number, variable: Atom) -> Mapping[int, Number]:
    """By degree, leaving out those that are plainly zero. Raises `Undecided` unless it is a polynomial."""
    top, bottom = parts(value)
    inside = any(variable in part.unknowns and part != variable for part in atoms(value))
    if inside or variable in atoms(Form(bottom)):
        raise Undecided("the expression is not a polynomial in its variable")
    groups = grouped(top, variable.__eq__)
    return {key[0][1] if key else 0: quotient(parts(c)[0], bottom) for key, c in groups.items()}


def factored(polynomial: Polynomial) -> tuple[Rational, list[tuple[Form, int]]]:
    """The content and the primitive irreducible factors over the rationals, taking atoms as independent."""
    if not any(polynomial):
        return polynomial.get((), 0), []
    content, factors = _factored(Form(polynomial))
    return content, list(factors)


@lru_cache(maxsize=256)
def _factored(value: Form) -> tuple[Rational, list[tuple[Form, int]]]:
    (converted,), back = in_flint([value.top])
    content, factors = converted.factor()
    return _rational(content), [(Form(back(factor)), int(exponent)) for factor, exponent in factors]


def in_flint(polynomials: Sequence[Polynomial], order: str = "lex") -> tuple[list[Any], Callable[[Any], Polynomial]]:
    """The polynomials in one FLINT ring, and the way back from it."""
    variables = sorted({part for polynomial in polynomials for monomial in polynomial for part, _ in monomial})
    ring = flint.fmpq_mpoly_ctx.get(("x", max(len(variables), 1)), order)

    def exponents(monomial: Monomial) -> tuple[int, ...]:
        powers = dict(monomial)
        return tuple(powers.get(part, 0) for part in variables) or (0,)

    def back(converted: Any) -> Polynomial:
        return {
            tuple((part, int(e)) for part, e in zip(variables, powers, strict=False) if e): _rational(c)
            for powers, c in converted.terms()
        }

    return [
        ring.from_dict({exponents(m): flint.fmpq(c.numerator, c.denominator) for m, c in polynomial.items()})
        for polynomial in polynomials
    ], back


def _rational(value: Any) -> Rational:
    top, bottom = int(value.numerator), int(value.denominator)
    return top if bottom == 1 else Fraction(top, bottom)
