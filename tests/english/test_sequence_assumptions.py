"""What the reader supplies is never the ground for `impossible`."""

import pytest

from got import GraphOfThought
from got.errors import Unread
from got_tasks.maths.english import read_sequence as read

SOLVER = GraphOfThought()


@pytest.mark.parametrize(
    "text",
    [
        "In the geometric sequence {u_n}, u_1 = 2, u_2 = 6, r = 5. Find u_3 + r.",
        "In the arithmetic sequence {u_n}, u_1 = 2, u_2 = 6, d = 5. Find u_3 + d.",
        "u(1) = 1, u(2) = 3, S(n+1) = 2*S(n) for n >= 1. Find u(4).",
        "u(0) = 0, u(1) = 1, u(n+1) = 3*u(n) + 2 for all n. Find u(3).",
        "f(0) = 0, f(1) = 1, f(x) = 2*f(x - 1). Find f(5).",
        "u_1 = 3, u_2 = 4, u_{n+1} = 2u_n. Find u_5.",
        "The first two terms are 1 and 2. Each term is the sum of the previous terms. Find the fifth term.",
        "f(0) = 1, f(n) = f(floor(n/2)) + 1. Find f(10).",
        "u(n) = 2*n + 1. Find n such that u(n) = 1.",
        "u(1) = 3, u(n+1) = u(n) + 2. Find n such that u(n) = 1.",
        "A geometric sequence has first term 5 and common ratio 0. Find the third term.",
        "A geometric sequence of integers has first term 64 and second term 32. Find the fourth term.",
        "An infinite decreasing geometric progression has first term 8 and sum 6. Find the common ratio.",
        "The increasing sequence {u_n} satisfies u_1 = 1, u_2 = 1, u_{n+2} = u_{n+1} + u_n for n >= 1. Find u_7.",
    ],
)
def test_a_contradiction_that_the_reader_may_have_caused_is_declined(text):
    result = SOLVER.invoke(text)
    assert (result.status, result.reason.startswith("as it was read")) == ("unsolved", True)
    assert SOLVER.invoke(result.reading).status == "impossible"


@pytest.mark.parametrize(
    "text",
    [
        "u(1) = 1, u(2) = 7, u(n+1) = 3*u(n) for every positive integer n. Find u(4).",
        "f(0) = 0, f(1) = 1, f(x) = 2*f(x - 1) for all real x. Find f(5).",
        "u(1) = 2, u(n+1) = 1/(u(n) - 2). Find u(4).",
        "u(1) = 1, u(1) = 2, u(n+1) = u(n) + 1. Find u(5).",
        "u(1) = 1, u(n+1) = -u(n). Find the limit of u(n).",
    ],
)
def test_a_fault_of_the_text_itself_is_impossible(text):
    assert SOLVER.invoke(text).status == "impossible"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("A geometric sequence {u_n} has u_1 = 1 and common ratio q = 2. If r = 3, find u_4 + r.", "11"),
        ("In a geometric sequence with positive terms, u_1 = 1, S_3 = 7. Find u_6.", "32"),
        ("In the arithmetic sequence {u_n}, u_1 = -7, S_3 = -15. Find the minimum value of S_n.", "-16"),
    ],
)
def test_a_customary_letter_is_read_only_where_it_fits(text, answer):
    result = SOLVER.invoke(text)
    assert (result.status, result.answer) == ("proved", answer)


def test_two_letters_are_not_both_the_ratio():
    with pytest.raises(Unread, match="q or r"):
        read("In the geometric sequence {u_n}, u_1 = 1, q = 2, r = 3. Find r*u_3.")
