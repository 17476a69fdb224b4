"""Signs and ranges that a first glance reads one way, and that people mean in another."""

import pytest

from got import GraphOfThought
from got.errors import Unread
from got_tasks.maths import english

DOUBLING = "u_1 = 3, u_{n+1} = 2u_n. "


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("What is 3/4 ÷ 1/2?", "3/2"),
        (r"Evaluate $6 \div 2/3 + 1$.", "10"),
        ("What is 8/4 ÷ 2?", "1"),
        ("Find the sum of the integers from sqrt(10) to 0.", "6"),
        ("Let a = 10 and b = 3. How many integers are between a and b, inclusive?", "8"),
        ("Find the least positive integer divisible by all of the integers from 6 to 1.", "60"),
        ("How many numbers are there in the list 1/2, 1, 3/2, ..., 20?", "40"),
        (r"Evaluate $2^ 3 \frac{2}{5}$.", "16/5"),
        ("What is 10% plus 15%?", "1/4"),
        (r"Evaluate $\lim_{x \to \infty} (2x+1)/(x-3)$.", "2"),
    ],
)
def test_it_is_read_as_it_is_meant(text, answer):
    result = GraphOfThought().invoke(text)
    assert (result.status, result.answer) == ("proved", answer)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Find the least positive integer k such that k!=24.", "factorial"),
        ("Find the least positive integer x such that x!=120.", "factorial"),
        (r"Evaluate $\frac 1 2 \frac 1 3$.", "before a fraction"),
        (r"Evaluate $\sqrt 4 \frac{2}{5}$.", "before a fraction"),
        ("What is 200 minus 15%?", "percentage is of"),
        ("What is 200 - 15%?", "percentage is of"),
        ("What is 60/20%?", "percentage is of"),
        (r"Evaluate $\lim_{x\to\infty} \cos(2\pi x)$.", "along the integers"),
        (r"Evaluate $\lim_{t \to \infty} (t - \lfloor t \rfloor)$.", "along the integers"),
        (r"Evaluate $\lim_{x \to \infty} (-1)^{2x}$.", "along the integers"),
        ("How many integers are there in the list 1/2, 1, 3/2, ..., 20?", "not understood"),
        (DOUBLING + "Find the sum of the terms from u_6 to u_3.", "not understood"),
        (DOUBLING + "Find the sum of u_k for k = 6, ..., 1.", "not understood"),
        (DOUBLING + "How many of u_5, ..., u_1 are even?", "not understood"),
    ],
)
def test_it_is_declined(text, cause):
    with pytest.raises(Unread, match=cause):
        english.read(text)


def test_an_equation_among_conditions_belongs_to_its_case():
    text = "A(m, n) = m if m > 0 and n = 0, and A(m, n) = A(m, n - 1) + 1 if m > 0 and n > 0. Find A(2, 3)."
    assert GraphOfThought().invoke(text).answer == "5"
