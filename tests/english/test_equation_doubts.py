"""Texts that parse as algebra and may say something else, beside their neighbours that are clear."""

import pytest

from got.errors import Unread
from got_tasks.polynomial import Polynomial

TASK = Polynomial()

DOUBTFUL = [
    ("3x = 12 kg", "unit"),
    ("Solve x + 50cm = 2m", "unit"),
    ("Solve x^2 = 49 m^2", "unit"),
    (r"Solve $2x = 10\text{ m}$.", "unit"),
    (r"Solve $3x = 12\,kg$.", "unit"),
    ("Solve 3x = 12 Ω", "unit"),
    ("x^2 = 16 ok", "word"),
    ("Solve x^2 = 2 (3 sf)", "word"),
    ("factor me", "word"),
    ("(3) x^2 - 4 = 5", "label"),
    ("Solve: (i) x^2 = 4", "label"),
    ("Solve x^2 - 4 = 5 (3)", "label"),
    ("Solve x + y = 3 ...(1), x - y = 1 ...(2)", None),
    ("Solve x^2 = 4 --- (1)", "label"),
    ("Solve:\n(2) x^2 = 4", "label"),
    ("(i)x^2 - 4 = 0", "label"),
    ("Solve $x^2 = 49cm^2$.", "unit"),
    ("Solve for x:- 2x + 3 = 7", "dash"),
    ("Solve x = 3 x (4 + 5)", "times"),
    ("Solve 2 ³√(x) = 4", "index"),
    ("Solve χ^2 - 5x + 6 = 0", "one letter"),
    ("Solve (x − 1)2 + (x + 2)2 = 9.", "exponent"),
    ("Solve x 2 − 5x + 6 = 0", "exponent"),
    ("Ex 2x + 1 = 5", "exponent"),
    ("Solve x^1/2 = 3", "exponent ends"),
    ("Solve x^2x = 8", "exponent ends"),
    ("Solve √x+6 = x", "root ends"),
    ("Solve sqrt2x = 4", "root ends"),
    ("Solve x^2 = +-4", "plus or minus"),
    ("Solve $|x|x - 2| - 1| = 3$.", "bars"),
    ("X^2 - 5x + 6 = 0", "one letter"),
    ("Solve x^2 - 2x - 3 = O", "zero"),
    ("Solve $(x - 1)^0 = x$.", "base is zero"),
    (r"If $3x + 30 = 90^\circ$, find $x$.", "Degrees"),
    (r"Solve $x^2 + 1 = 0$ in $\mathbb{Z}_5$.", None),
    ("If AB = 4, CD = 9 and AC = 6, find BD.", "segment"),
    (r"If $\mathbf{a} \times \mathbf{b} = 3$, find $\mathbf{b} \times \mathbf{a}$.", "vector"),
    ("If |a| = 3, |b| = 4 and |a + b| = 5, find |a - b|.", "vectors"),
    (r"Solve $|\omega - 1| = 2$.", "reals only"),
    ("Solve $w^2 + |w| = 0$.", "reals only"),
    ("Solve $f(x) = x^2 - 4$.", "defines a function"),
    ("Find the sum of the solutions of $f(x) = x^2 - 4x$.", "defines a function"),
    ("If $x^2 + ax = x^2 + 3x$ for all $x$, find $x$.", "another sense"),
    ("Factor x^2 + 5x + 6 ok", "word"),
    ("Find the zeros of $h = 64 - 16t^2$.", "function"),
    ("If x*y = x + y + 1, find 2*3.", "to do with"),
    ("If $a*b = a + 2b$ and $a*3 = 9$, find $a$.", "operation"),
    (r"Let $\pi$ and $\rho$ be the roots of $x^2 - 5x + 6$. Find $\pi + \rho$.", "constant"),
]
CLEAR = [
    "Solve 3*x = 12*k*g",
    "Solve x^2 - (a + b)x + ab = 0",
    "Solve $v^2 = 2gh$ for $v$.",
    "Solve for x: -2x + 3 = 7",
    "Solve 2 m + 3 = 7",
    "Solve $x^{2}-3 m x+2 m^{2}=0$ for $x$.",
    "If $x^2+3 x+2 m=0$ has a double root, find $m$.",
    "If $A + B = 3$ and $A - B = 1$, find $AB$.",
    "Factor 6rs + 3r",
    "Factor ax + ay + bx + by",
    "Solve (x + 1) (x + 2) = 2(3)",
    "Solve √x + √(x + 5) = 5",
    "Solve x^2/3 = 2cos(60°)",
    "Solve $|2|x| - 1| = 3$.",
    "If |a| = 3, |b| = 4 and ab < 0, find |a + b|.",
    r"Find the roots of $x^3 - x$ in $\mathbb{Z}$.",
]


@pytest.mark.parametrize(("text", "cause"), DOUBTFUL)
def test_a_text_with_a_second_sense_is_declined(text, cause):
    with pytest.raises(Unread, match=cause):
        TASK.read(text)


@pytest.mark.parametrize("text", CLEAR)
def test_a_text_with_one_sense_is_read(text):
    problem = TASK.read(text)
    assert TASK.read(problem.reading).goal == problem.goal
