"""The formal language as a model learns it. The functions come from the table, so the guide cannot fall behind."""

import re
from collections.abc import Iterable

from got_tools.notation.functions import SUBJECTS, TABLE, Function

_FORM = """\
Any mathematics, with no TASK line, is `given; given; ...; question`. An exact calculator solves it by algebra, or
by running through up to a million cases.
Questions: `find V`, the one value that V has in every solution of the givens; `find V in terms of x, y`; `simplify V`;
`expand V`; `factor V`; `show P`. For several values: `find values(V)`, `least(values(V))`, `sum(values(V))` and so on.
Givens: declarations `x in reals`, `(a, b) in tuples(integers, 2)` (also rationals, complexes, any set); conditions with
= != < <= > >= in and or not; definitions `T = 3*x`, `A = (0, 2)`; functions `f(x) = x^2 + c for x in reals`; sequences
`a(1) = 1; a(n + 1) = 2*a(n) for n >= 1`; identities `(x + a)^2 = x^2 + 6*x + b for x in reals`; `(p, q) = roots(P, x)`.
Values: exact numbers, + - * / ^, pi, E, I, oo; sets `{1, 2}`, `{x in S : P}`; tuples, which are also points and
vectors. A binder `x in S` or `(x, y) in S` comes after the formula that it binds in. Angles are in radians."""

_ADVICE = """\
Names are single letters, or like x_1. Declare every unknown, give it finite bounds where the problem implies them, and
write every *. Put a figure in coordinates and fix its position. Ask for the number in the problem's unit: an angle in
degrees is `angle(A, B, C)*180/pi`, 35% is 35, and a numeral in base b is `digits(n, b)`."""

#: Each problem's argument and reading. They are shown as whole replies, which is what a small model copies.
EXAMPLES = {
    "Where is (x - 2)/(x + 5) at least 4?": ("It asks for a set.", "find {x in reals : (x - 2)/(x + 5) >= 4}"),
    "What is the least 3x + y for positive x, y with xy = 12?": (
        "Both are real.",
        "(x, y) in tuples(reals, 2); x > 0; y > 0; x*y = 12; find least(values(3*x + y))",
    ),
    "What is the chance that 2 of 4 red and 5 blue socks match?": (
        "Socks 1 to 4 are red, and a pair `s` matches unless just one is red.",
        "find probability(count({k in s : k <= 4}) != 1, s in subsets(between(1, 9), 2))",
    ),
    "What is the area of a triangle with sides 4, 13 and 15?": (
        "Put the side 4 on the x-axis.",
        "A = (0, 0); B = (4, 0); C in tuples(reals, 2); distance(A, C) = 13; distance(B, C) = 15; find area(A, B, C)",
    ),
    "How many three-digit multiples of 7 have no 0?": (
        "They lie from 100 to 999.",
        "find count({n in between(100, 999) : divides(7, n) and occurrences(0, digits(n)) = 0})",
    ),
    "Three pens and a $4 pad cost $19. What do five pens cost?": (
        "A pen costs `p` dollars.",
        "p in reals; 3*p + 4 = 19; find 5*p",
    ),
}


def _listed(rows: Iterable[Function]) -> str:
    return "; ".join(row.guide for row in rows if row.guide)


SIGNATURES = ", ".join(row.guide.partition(":")[0] for row in TABLE.values() if row.guide)
_FUNCTIONS = "\n".join(f"{subject}: {_listed(rows)}" for subject, rows in SUBJECTS.items())
_REPLIES = [f"\n| {text}\nARGUMENT: {argument}\nREADING: {reading}" for text, (argument, reading) in EXAMPLES.items()]
GUIDE = "\n".join([_FORM, _FUNCTIONS, _ADVICE, *_REPLIES])


def definitions(text: str) -> str:
    """Of the functions that a text calls."""
    return _listed(TABLE[word] for word in dict.fromkeys(re.findall(r"(\w+)\(", text)) if word in TABLE)


def guide_to(reading: str) -> str:
    """All that it takes to understand one reading."""
    form = (
        "`givens; find V` asks for the one value that V has in every solution of the givens, and `show P` for a proof."
    )
    return f"{form} {definitions(reading)}".strip()
