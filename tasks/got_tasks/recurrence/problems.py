"""Recurrences built from their general terms, without the solver."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

from got.extending.grading import Example

_SMALL = (-4, -3, -2, -1, 1, 2, 3, 4, 5)


def generate(rng: Random) -> Example:
    givens, formula = rng.choice(FAMILIES)(rng)
    return Example(f"{givens}. Find a(n).".replace("+ -", "- "), formula.replace("^", "**").replace("+ -", "- "))


def _affine(rng: Random) -> tuple[str, str]:
    r, c, p, q = rng.choice((2, 3, 4, -2)), rng.choice(_SMALL), rng.choice(_SMALL), rng.choice(_SMALL)
    rule = f"a(n+1) = {r}*a(n) + {p * (1 - r)}*n + {p + q * (1 - r)}"
    return f"a(1) = {c * r + p + q}, {rule}", f"{c}*({r})^n + {p}*n + {q}"


def _second_order(rng: Random) -> tuple[str, str]:
    (r, s), c, d = rng.sample((-3, -2, 1, 2, 3, 4), 2), rng.choice(_SMALL), rng.choice(_SMALL)
    firsts = f"a(1) = {c * r + d * s}, a(2) = {c * r * r + d * s * s}"
    return f"{firsts}, a(n+2) = {r + s}*a(n+1) + {-r * s}*a(n)", f"{c}*({r})^n + {d}*({s})^n"


def _summing_factor(rng: Random) -> tuple[str, str]:
    j, r, c = rng.randint(1, 3), rng.choice((2, 3)), rng.choice(_SMALL)
    rule = f"a(n+1) = (n+{j + 1})/(n+{j})*a(n) + {r - 1}*(n+{j + 1})*{r}^n"
    return f"a(1) = {(1 + j) * (r + c)}, {rule}", f"(n + {j})*({r}^n + {c})"


def _reciprocal(rng: Random) -> tuple[str, str]:
    r, c, q = rng.choice((2, 3)), rng.randint(2, 5), rng.randint(1, 3)
    return f"a(1) = {Fraction(1, c * r - q)}, a(n+1) = a(n)/({r} + {q * (r - 1)}*a(n))", f"1/({c}*{r}^n - {q})"


def _squaring(rng: Random) -> tuple[str, str]:
    base, p = rng.randint(2, 5), rng.choice(_SMALL)
    return f"a(1) = {base + p}, a(n+1) = a(n)^2 + {-2 * p}*a(n) + {p * p + p}", f"{base}^(2^(n - 1)) + {p}"


def _partial_sums(rng: Random) -> tuple[str, str]:
    k, c = rng.randint(2, 4), rng.choice(_SMALL)
    givens = f"S(n) = a(1) + ... + a(n), S(n) = {k}*a(n) + {c * (1 - k)}"
    return givens, f"{c}*({Fraction(k, k - 1)})^(n - 1)"


def _radical(rng: Random) -> tuple[str, str]:
    first, d = rng.randint(1, 4), rng.randint(1, 6)
    return f"a(1) = {first}, a(n+1) = sqrt(a(n)^2 + {d})", f"sqrt({d}*n + {first * first - d})"


FAMILIES: tuple[Callable[[Random], tuple[str, str]], ...] = (
    _affine,
    _second_order,
    _summing_factor,
    _reciprocal,
    _squaring,
    _partial_sums,
    _radical,
)
