"""Suggestions for sums and products in closed form. Nothing here is trusted: whoever uses one checks it."""

from collections import defaultdict
from functools import lru_cache
from itertools import permutations

import sympy
from sympy.concrete.gosper import gosper_normal

from got_tasks.recurrence.proving.normal import Form, cancels, expanded
from got_tools.errors import CalculatorError
from got_tools.symbolic import Expr

_WIDEST_GAP = 6


@lru_cache(maxsize=256)
def antidifference(value: Expr, k: Expr) -> Expr | None:
    """T with T(k + 1) - T(k) = value."""
    for method in (_by_ansatz, _by_half_steps, _by_blocks, _by_pairing, _by_gosper):
        try:
            if (found := method(value, k)) is not None:
                return found
        except (CalculatorError, sympy.PolynomialError, NotImplementedError):
            continue
    return None


def exponential_parts(value: Expr, k: Expr) -> dict[Expr, Expr] | None:
    """The value as a sum of p(k)*r^k: each r with its polynomial."""
    parts: dict[Expr, Expr] = defaultdict(lambda: sympy.S.Zero)
    for term in sympy.Add.make_args(expanded(value)):
        ratio, polynomial = sympy.S.One, sympy.S.One
        for factor in sympy.Mul.make_args(term):
            base, exponent = factor.as_base_exp()
            if factor.is_polynomial(k):
                polynomial *= factor
            elif not base.has(k) and _is_steady(base, sympy.expand(exponent).diff(k), k):
                ratio, polynomial = ratio * base ** exponent.diff(k), polynomial * base ** exponent.subs(k, 0)
            else:
                return None
        parts[sympy.expand(ratio)] += polynomial
    return {ratio: polynomial for ratio, polynomial in parts.items() if polynomial != 0}


def _is_steady(base: Expr, slope: Expr, k: Expr) -> bool:
    """A fractional slope would nest one root in another."""
    return not slope.has(k) and (slope.is_Integer or not base.is_Add)


def particular(coefficients: list[Expr], ratio: Expr, polynomial: Expr, k: Expr) -> Expr:
    """q with sum of c_j*q(k + j)*r^j equal to the polynomial, by matching coefficients from the top down."""

    def image(q: Expr) -> Expr:
        return sympy.Poly(sum(c * ratio**j * q.subs(k, k + j) for j, c in enumerate(coefficients)), k)

    resonance = next(s for s in range(len(coefficients)) if not cancels(image(k**s).as_expr()))
    found, left = sympy.S.Zero, sympy.Poly(polynomial, k)
    for degree in range(max(left.degree(), 0), -1, -1):
        reached = image(k ** (degree + resonance))
        scale = left.nth(degree) / reached.nth(degree)
        scale = scale if scale.is_Rational else expanded(scale)
        found, left = found + scale * k ** (degree + resonance), left - reached * scale
    return found


def _by_ansatz(value: Expr, k: Expr) -> Expr | None:
    parts = exponential_parts(value, k)
    if parts is None:
        return None
    step = [sympy.S.NegativeOne, sympy.S.One]
    return sympy.Add(*(particular(step, ratio, polynomial, k) * ratio**k for ratio, polynomial in parts.items()))


def _by_half_steps(value: Expr, k: Expr) -> Expr | None:
    """2*sin(d/2)*cos(x) = sin(x + d/2) - sin(x - d/2), where x grows by d at each k."""
    scale, wave = value.as_independent(k, as_Add=False)
    if not isinstance(wave, sympy.sin | sympy.cos) or (half := wave.args[0].diff(k) / 2).has(k) or wave.has(sympy.pi):
        return None
    middle = wave.args[0] - half
    return scale * (sympy.sin(middle) if isinstance(wave, sympy.cos) else -sympy.cos(middle)) / (2 * sympy.sin(half))


def _by_blocks(value: Expr, k: Expr) -> Expr | None:
    """floor(j/p) for j from 0 to x - 1 adds up to q*x - p*q*(q + 1)/2, where q = floor(x/p)."""
    for q in value.atoms(sympy.floor):
        scale, period = value.coeff(q), 1 / q.args[0].diff(k)
        if period.is_Integer and scale != 0 and not scale.has(k):
            rest = antidifference(value - scale * q, k)
            return None if rest is None else rest + scale * q * (2 * period * q.args[0] - period * (q + 1)) / 2
    return None


def _by_pairing(value: Expr, k: Expr) -> Expr | None:
    """Break the value into simple pieces, and move each onto another by f(k + 1) = f(k) + (f(k + 1) - f(k))."""
    found, kept = sympy.S.Zero, list[Expr]()
    for piece in _pieces(value, k):
        gap = next((gap for other in kept if (gap := _gap(piece, other, k)) is not None), 0)
        found += sum(piece.subs(k, k - j) for j in range(1, gap + 1)) - sum(piece.subs(k, k + j) for j in range(-gap))
        kept.append(piece.subs(k, k - gap))
    rest = _by_ansatz(sympy.Add(*kept), k) if not cancels(sympy.Add(*kept)) else sympy.S.Zero
    return None if rest is None else found + rest


def _gap(piece: Expr, other: Expr, k: Expr) -> int | None:
    """s such that piece(k - s) is a multiple of other(k), give or take a constant."""
    if exponential_parts(piece, k) is not None:
        return None
    for gap in sorted(range(-_WIDEST_GAP, _WIDEST_GAP + 1), key=abs):
        moved = piece.subs(k, k - gap)
        if not expanded(moved / other).has(k) or not expanded(moved + other).has(k):
            return gap
    return None


def _pieces(value: Expr, k: Expr) -> list[Expr]:
    if any(part.base.has(k) and not part.exp.is_Integer for part in value.atoms(sympy.Pow)):
        value = sympy.Add(*map(_rationalised, sympy.Add.make_args(value)))
        return list(sympy.Add.make_args(value))
    if value.has(sympy.log):
        return list(sympy.Add.make_args(expanded(value)))
    form = Form(value)
    top, bottom = form.expression(form.top), form.expression(form.bottom)
    powers = sorted((p for p in bottom.atoms(sympy.Pow) if p.exp == k and p.base > 1), key=lambda p: p.base)
    if not powers:
        return _partial_fractions(top, bottom, k, k)
    x, smallest = sympy.Dummy("x"), powers[0].base
    in_x = {p: x ** sympy.log(p.base, smallest) for p in (top + bottom).atoms(sympy.Pow) | set(powers) if p.exp == k}
    return [piece.subs(x, smallest**k) for piece in _partial_fractions(top.xreplace(in_x), bottom.xreplace(in_x), x, k)]


def _rationalised(value: Expr) -> Expr:
    top, bottom = sympy.fraction(value)
    for factor in sympy.Mul.make_args(bottom):
        if len(factor.args) == 2 and factor.is_Add and not factor.is_rational_function():
            conjugate = factor.args[0] - factor.args[1]
            top, bottom = top * conjugate, bottom / factor * sympy.factor(factor.args[0] ** 2 - factor.args[1] ** 2)
            return sympy.Add(*(sympy.factor(top / conjugate / bottom) * part for part in conjugate.args))
    return value


def _partial_fractions(top: Expr, bottom: Expr, x: Expr, k: Expr) -> list[Expr]:
    """A factor such as 2^k or (-1)^k is carried along."""
    parts = [
        part.as_independent(*(p for p in part.atoms(sympy.Pow) if p.exp.has(k)), as_Add=False)
        for part in sympy.Add.make_args(top)
    ]
    gathered: dict[Expr, Expr] = defaultdict(lambda: sympy.S.Zero)
    for plain, carried in parts:
        gathered[carried] += plain
    split = ((carried, sympy.apart(plain / bottom, x)) for carried, plain in gathered.items())
    return [carried * piece for carried, pieces in split for piece in sympy.Add.make_args(pieces)]


def _by_gosper(value: Expr, k: Expr) -> Expr | None:
    classes = hypergeometric_terms(value, k) or []
    factors = [_gosper(ratio, k) for _, ratio in classes]
    if not classes or None in factors:
        return None
    return sympy.Add(
        *(absorbed(sympy.factor(factor * term), k) for factor, (term, _) in zip(factors, classes, strict=True))
    )


def hypergeometric_terms(value: Expr, k: Expr) -> list[tuple[Expr, Expr]] | None:
    """The value as a sum of unrelated terms t, each with its rational ratio t(k + 1)/t(k)."""
    classes: list[Expr] = []
    form = Form(value)
    for coefficient, monomial in form.terms(form.top):
        place = next((i for i, other in enumerate(classes) if expanded(monomial / other).is_rational_function(k)), None)
        if place is None:
            classes.append(coefficient * monomial)
        else:
            classes[place] += coefficient * monomial
    terms = [sympy.factor(top) / sympy.factor(form.expression(form.bottom)) for top in classes]
    ratios = [expanded(term.subs(k, k + 1) / term) for term in terms]
    return list(zip(terms, ratios, strict=True)) if all(ratio.is_rational_function(k) for ratio in ratios) else None


def _gosper(ratio: Expr, k: Expr) -> Expr | None:
    """R such that R*t is an antidifference of the term t with this ratio. None shows that there is no such R."""
    a, b, c = gosper_normal(*sympy.fraction(sympy.together(ratio)), k, polys=False)
    b = b.subs(k, k - 1)
    top, bottom = sympy.Poly(a, k), sympy.Poly(b, k)
    degree = sympy.degree(c, k) + 1
    if top.degree() == bottom.degree() > 0 and top.LC() == bottom.LC():
        resonant = (bottom.nth(top.degree() - 1) - top.nth(top.degree() - 1)) / top.LC()
        degree = max(degree, resonant) if resonant.is_Integer else degree
    unknowns = [sympy.Dummy() for _ in range(degree + 1)]
    x = sympy.Add(*(unknown * k**j for j, unknown in enumerate(unknowns)))
    for solution in sympy.linsolve(sympy.Poly(a * x.subs(k, k + 1) - b * x - c, k).coeffs(), unknowns):
        return (
            b
            * x.subs(dict(zip(unknowns, solution, strict=True)), simultaneous=True).subs(dict.fromkeys(unknowns, 0))
            / c
        )
    return None


def absorbed(value: Expr, k: Expr) -> Expr:
    """(k + 1)*k! becomes (k + 1)!, and k!/k becomes (k - 1)!."""
    for small, large in permutations(value.atoms(sympy.factorial), 2):
        if (gap := sympy.expand(large.args[0] - small.args[0])).is_Integer and gap > 0:
            extra = sympy.Mul(*(sympy.factor(small.args[0] + j + 1) for j in range(gap)))
            return absorbed(value.xreplace({large: small * extra}), k)
    for old in sorted(value.atoms(sympy.factorial), key=sympy.default_sort_key):
        for new, extra in ((old.args[0] + 1, 1 / (old.args[0] + 1)), (old.args[0] - 1, old.args[0])):
            changed = value.xreplace({old: sympy.factorial(new) * sympy.factor(extra)})
            if old.has(k) and _size(changed, k) < _size(value, k):
                return absorbed(changed, k)
    return value


def _size(value: Expr, k: Expr) -> int:
    polynomials = (factor.as_base_exp() for factor in sympy.Mul.make_args(value))
    return sum(
        abs(count) * sympy.degree(base, k) for base, count in polynomials if count.is_Integer and base.is_polynomial(k)
    )


@lru_cache(maxsize=256)
def antiquotient(value: Expr, k: Expr) -> Expr | None:
    """P with P(k + 1)/P(k) = value."""
    for candidate in _doubling(value, k):
        if cancels(candidate.subs(k, k + 1) - candidate * value):
            return candidate
    found, left = sympy.S.One, defaultdict[Expr, Expr](lambda: sympy.S.Zero)
    for whole, count in Form(value).factors():
        for factor in sympy.Mul.make_args(whole):
            base, exponent = factor.as_base_exp()
            if not base.has(k):
                summed = antidifference(exponent * count, k)
                if summed is None:
                    return None
                found *= base**summed
            elif exponent.has(k):
                return None
            else:
                for inner, times in Form(base).factors() if base.is_Add else [(base, 1)]:
                    left[inner] += exponent * count * times
    rest = _cancelled(left, k)
    return None if rest is None else found * rest


def _doubling(value: Expr, k: Expr) -> list[Expr]:
    """(1 - x)*(1 + x) = 1 - x^2 and 2*sin(x)*cos(x) = sin(2*x), where x is squared, doubled or halved at each k."""
    towers = (
        [2 - value] if any(part.exp.has(k) and part.exp.atoms(sympy.Pow) for part in value.atoms(sympy.Pow)) else []
    )
    angles = [value.args[0]] if isinstance(value, sympy.cos) else []
    return towers + [form / 2**k for x in angles for form in (sympy.sin(x), 1 / sympy.sin(2 * x))]


def _cancelled(factors: dict[Expr, Expr], k: Expr) -> Expr | None:
    """Factors that are shifts of each other cancel, and linear ones that remain give factorials."""
    found = sympy.S.One
    kept: dict[Expr, Expr] = {}
    for factor, count in sorted(factors.items(), key=lambda item: sympy.default_sort_key(item[0].subs(k, 0) ** 2)):
        shifts = (
            (other, gap)
            for other in kept
            for gap in range(-12, 13)
            if not expanded(other.subs(k, k + gap) / factor).has(k)
        )
        other, gap = next(shifts, (factor, 0))
        passed = sympy.Mul(*(other.subs(k, k + j) for j in range(gap))) / sympy.Mul(
            *(other.subs(k, k + j) for j in range(gap, 0))
        )
        found *= (passed * expanded(factor / other.subs(k, k + gap)) ** k) ** count
        kept[other] = kept.get(other, 0) + count
    for factor, count in kept.items():
        rising = _rising(factor, k) if count else sympy.S.One
        if rising is None:
            return None
        found *= rising**count
    return found


def _rising(factor: Expr, k: Expr) -> Expr | None:
    if not factor.has(k):
        return factor**k
    if not factor.is_polynomial(k) or sympy.degree(factor, k) != 1:
        return None
    slope, intercept = sympy.Poly(factor, k).all_coeffs()
    top = k + intercept / slope
    if (intercept / slope).is_Integer:
        return slope**k * sympy.factorial(top - 1)
    if (2 * intercept / slope).is_Integer:
        return (slope / 4) ** k * sympy.factorial(2 * top - 1) / sympy.factorial(top - sympy.S.Half)
    return None
