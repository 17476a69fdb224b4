"""Problems whose answer rests on what a book leaves unsaid: the domain, an identity, a complex letter."""

import pytest

from got import GraphOfThought
from got_tasks.polynomial import Polynomial

TASK = Polynomial()

REAL_OR_COMPLEX = [
    "If $x^3 = 8$, what is $x$?",
    "What is the sum of all values of $x$ for which $x^3 = 64$?",
    "If $w^3 = 8$, find $w$.",
    "If $x^3 = a^3$, find $x$ in terms of $a$.",
    "If $a$ is a root of $x^3 + ax^2 - 16 = 0$, find $a$.",
    "Let $g(x) = x^3 + x$. How many zeros does $g$ have?",
    "How many values of $x$ satisfy $x^2 = -4$?",
    "How many solutions does $x^2 + x + 1 = 0$ have?",
    "If $x^4 + x^2 = 20$, what are the possible values of $x^2$?",
    "How many ordered pairs $(x, y)$ satisfy $y = x^2$ and $x^2 + y^2 = 2$?",
    "How many zeros does the function $f(x) = x^3 + x$ have?",
    "For how many values of $k$ does $x^2 + k^2x + 4 = 0$ have a double root?",
    "If $(a + i)^2 = 2i$, find the sum of all possible values of $a$.",
    "Find the product of the two solutions of $x^4 = 16$.",
]
ANSWERS = [
    # The domain is stated, usual, or makes no difference
    ("If $x$ is real and $x^3 = 8$, what is $x$?", "2"),
    ("Find the product of all complex numbers $x$ such that $x^4 = 81$.", "-81"),
    ("Find the product of all values of $z$ such that $z^4 = 81$.", "-81"),
    ("Solve $x^4 = 16$.", "{2, -2, 2*I, -2*I}"),
    ("Find all $x$ such that $x^4 = 16$.", "{2, -2, 2*I, -2*I}"),
    ("Find the sum of all values of $x$ such that $x^2 - 3x + 9 = 0$.", "3"),
    ("How many values of $x$ satisfy $x^3 = x$?", "3"),
    # Identities
    ("If $x^2 + 6x + 1 = (x + a)^2 + b$ for all $x$, find $a + b$.", "-5"),
    ("$6x^2 + x - 2$ can be written as $(Ax - 1)(Bx + 2)$, where $A$ and $B$ are integers. Find $A + B$.", "5"),
    ("The quadratic $2x^2 + 8x + 3$ can be written in the form $a(x + b)^2 + c$. Find $a + b + c$.", "-1"),
    (r"If $\frac{3x + 1}{x^2 - 1} = \frac{A}{x - 1} + \frac{B}{x + 1}$, find $AB$.", "2"),
    ("If $(2x - 1)^3 = a_0 + a_1x + a_2x^2 + a_3x^3$, find $a_1 + a_2 + a_3$.", "2"),
    # Moduli and conjugates
    ("If $z + |z| = 2 + 8i$, find $|z|$.", "17"),
    (r"If $2z - 3\overline{z} = -2 - 30i$, find $z$.", "2 - 6*I"),
    (r"How many complex numbers $z$ satisfy $z^3 = \overline{z}$?", "5"),
    ("Find the complex number $z$ such that $|z - 1| = |z + 3| = |z - i|$.", "-1 - I"),
    ("Find the positive real number $t$ such that $|t + 3i| = 5$.", "4"),
    ("Solve for x: 3x + a = 7", "{(7 - a)/3}"),
    ("Solve for x, where a > 0: ax + 2 = 5.", "{3/a}"),
    ("Let a be a real number. Solve 2x + a = 0 for x.", "{-a/2}"),
    ("If 3x + a = 7, find x in terms of a.", "{(7 - a)/3}"),
    ("Solve x^2 + 2bx + c = 0 for x.", "{-b - sqrt(b**2 - c), -b + sqrt(b**2 - c)}"),
    ("Find the largest root of x^2 - 5x + 6 = 0.", "3"),
    ("Given that x - 1 is a factor of x^3 - 7x + 6, solve x^3 - 7x + 6 = 0.", "{-3, 1, 2}"),
    ("Let f(x) = x^2 + 3x + 5. Find the remainder when it is divided by x + 1.", "3"),
    ("2x + 3 = 7; solve for x", "{2}"),
]
NOT_FIXED = [
    "If $x^2 + a = 2x^2 + b$, find $a - b$.",
    "If $x^2 + a = bx$, find $a$.",
    "If $|w| = 1$, find $w^2$.",
    "Solve $|z - 1| = |z + 1|$.",
]


def solve(text):
    return GraphOfThought(task="polynomial").invoke(text)


@pytest.mark.parametrize("text", REAL_OR_COMPLEX)
def test_an_answer_that_depends_on_an_unstated_domain_is_withheld(text):
    result = solve(text)
    assert (result.status, result.answer) == ("unsolved", None)
    assert "must be real" in result.reason


@pytest.mark.parametrize(("text", "expected"), ANSWERS)
def test_the_intended_answer_is_proved(text, expected):
    result, problem = solve(text), TASK.read(text)
    assert result.status == "proved"
    assert TASK.is_right(problem, result.answer, expected)
    assert TASK.read(result.reading).goal == problem.goal


@pytest.mark.parametrize("text", NOT_FIXED)
def test_givens_that_fix_nothing_give_no_answer(text):
    assert solve(text).status == "unsolved"
