import pytest

from got_tasks import marking
from got_tasks.marking.comparing import grade
from got_tasks.marking.finding import boxed_answer

SAME = [
    (r"120^\circ", "120"),
    ("120 degrees", "2*pi/3"),
    ("1200", "1,200"),
    (r"\$1,\!234.50", "2469/2"),
    (r"35\%", "0.35"),
    ("35 per cent", "35"),
    (r"17 \text{ cm}^2", "17 square centimetres"),
    (r"9\text{ m}", "9"),
    ("2.5 million", "2500000"),
    (r"-3\frac{1}{4}", "-13/4"),
    ("3 1/4", "3.25"),
    (r"0.1\overline{6}", "1/6"),
    ("3:4", "3/4"),
    (r"\dfrac{\sqrt2}{2}", "1/sqrt(2)"),
    ("1 + 2i", "2*I + 1"),
    (r"1 \pm \sqrt{7}", "{1 - sqrt(7), 1 + sqrt(7)}"),
    ("x = 2 and x = 3", "{3, 2}"),
    ("x_1 = 3, x_2 = 2", "2, 3"),
    ("y = 5, x = 4", "(4, 5)"),
    ("(1, 2), (2, 1)", "{(2, 1), (1, 2)}"),
    ("(x, y) = (1, 2)", "{(1, 2)}"),
    (r"x \in \left(3, 4\right]", "Interval.Lopen(3, 4)"),
    ("x < -4 or x = 3", "Union(Interval.open(-oo, -4), {3})"),
    (r"x \ne 2", r"(-\infty, 2) \cup (2, \infty)"),
    (r"\mathbb{R} \setminus \{2\}", "{x in reals : x < 2 or x > 2}"),
    (r"x \ne 2", "Complement(Reals, {2})"),
    (r"\mathbb{R} - \{1, 2\}", "Complement(S.Reals, FiniteSet(2, 1))"),
    ("(0, 1]", "Intersection(Interval(-1, 1), Interval.open(0, oo))"),
    (r"[0, 1] \cup [1, 2)", "0 <= t < 2"),
    (r"\begin{pmatrix} 1 & 1/2 \\ 0 & -3 \end{pmatrix}", "Matrix([[1, 0.5], [0, -3]])"),
    (r"\begin{bmatrix} 1 \\ 2 \end{bmatrix}", "(1, 2)"),
    ("y = 2x + 3", "4x - 2y + 6 = 0"),
    ("a_n = 2^{n+1} - 2", "2*(2**n - 1)"),
    (r"\text{B7}_{12}", "(11, 7)"),
    ("1011_2", "1011"),
    (r"\textbf{(C)}\ 12", "C"),
    ("no real solutions", "{}"),
    (r"\text{Even}", "even"),
    (r"First \boxed{3}, but on reflection it is $\boxed{\frac{1}{2}}$.", "0.5"),
    (r"So $x = \boxed{2}$ or $x = \boxed{-5}$.", "{-5, 2}"),
    ("We add 3 and 4.\nShe has **7 apples** left.", "7"),
    ("Adding 3 and 4 gives the total. The final answer is $7$. I hope it helps.", "3 + 4 = 7\n#### 7"),
    ("Therefore, the roots are x = 2 and x = 3.", "{2, 3}"),
]
DIFFERENT = [
    ("[3, 4]", "(3, 4)"),
    ("(4, 3)", "(3, 4)"),
    ("{3, 4}", "(3, 4)"),
    ("50%", "0.5%"),
    (r"x \ne 3", "Complement(Reals, {2})"),
    ("0.333", "1/3"),
    ("3 or 4", "3"),
    ("x = 5, y = 4", "(4, 5)"),
    ("y = 2x + 3", "y = 2x - 3"),
    (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "Matrix([[1, 3], [2, 4]])"),
    ("1011_2", "1101_2"),
    ("(B)", "C"),
    ("odd", "even"),
    ("no solution", "3"),
    ("10^(-40)", "0"),
]
UNCLEAR = [
    ("The answer is not 5.", "5"),
    ("5 or more", "5"),
    ("It cannot be that she has 5 of them.", "5"),
    ("5 cm", "5 kg"),
    ("4:30", "2:15"),
    ("x = 5", "y = 5"),
    ("C", "12"),
    ("2/3", "0.67"),
    ("abs(x)", "x"),
    ("a square", "a rectangle"),
    ("", ""),
    ("VERDICT: yes", "5"),
]


@pytest.mark.parametrize(("answer", "key"), SAME)
def test_one_answer_in_two_spellings(answer, key):
    assert grade(answer, key)[0] == grade(key, answer)[0] == "accept"


@pytest.mark.parametrize(("answer", "key"), DIFFERENT)
def test_different_answers(answer, key):
    assert grade(answer, key)[0] == "reject"
    assert grade(key, answer)[0] != "accept"


@pytest.mark.parametrize(("answer", "key"), UNCLEAR)
def test_what_is_unclear_is_not_guessed(answer, key):
    assert grade(answer, key)[0] == "undecided"


@pytest.mark.parametrize(
    ("answer", "key", "fault"),
    [
        ("x = 2", "{2, 3}", "`3` is missing"),
        ("x = 2 or x = -1", "{2}", "`x = -1` does not belong"),
        ("x >= 3", "Interval.open(3, oo)", "`3` does not belong"),
        ("n^2 - n + 2", "2**n", "at `n = 4` it gives `14`, not `16`"),
    ],
)
def test_the_reason_names_the_fault(answer, key, fault):
    assert fault in grade(answer, key)[1]


def test_a_form_that_was_asked_for_counts():
    key = "(x - 1)*(x + 1)*(x**2 + 1)"
    assert marking.same_answer("(1 + x^2)(x + 1)(x - 1)", key, "factor") is True
    assert marking.same_answer("(x^2 - 1)(x^2 + 1)", key, "factor") is False
    assert marking.same_answer("(x + 1)^2", "x**2 + 2*x + 1", "expand") is False


def test_a_calculation_past_the_limits_is_undecided():
    assert marking.same_answer("9^9^9^9", "1") is None


def test_the_last_box_is_found_at_any_depth():
    assert boxed_answer(r"\boxed{1} then \boxed{\frac{1}{\sqrt{2^{3^{4}}}}}") == r"\frac{1}{\sqrt{2^{3^{4}}}}"
    assert boxed_answer(r"\boxed{1") is None
