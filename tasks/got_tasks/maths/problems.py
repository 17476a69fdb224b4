"""Equations built from their roots, in the manner of the Mathematics Dataset."""

from fractions import Fraction
from random import Random

from got.extending.grading import Example


def generate(rng: Random) -> Example:
    roots = [Fraction(rng.randint(-40, 40), rng.choice([1, 1, 1, 1, 2, 3])) for _ in range(rng.randint(3, 5))]
    coefficients = [rng.choice([1, 2, 3, -1, -2])]  # From the highest power down.
    for root in roots:
        pairs = zip([*coefficients, 0], [0, *coefficients], strict=True)
        coefficients = [root.denominator * high - root.numerator * low for high, low in pairs]
    terms = [f"{c}*x^{len(roots) - place}" for place, c in enumerate(coefficients) if c]
    polynomial = " + ".join(terms).replace("+ -", "- ").replace("*x^0", "").replace("x^1", "x").replace(" 1*", " ")
    return Example(f"Solve {polynomial.removeprefix('1*')} = 0", f"{{{', '.join(map(str, sorted(set(roots))))}}}")
