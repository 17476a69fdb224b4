"""Problems as printed, from the text to the proved answer."""

import pytest

from got import GraphOfThought
from got.errors import Unread
from got_tasks.polynomial import Polynomial

TASK = Polynomial()

ANSWERS = [
    # Listing solutions
    ("Solve the equation: $3x^{4}-69x^{3}-1284x^{2}-4212x-3888=0$", "{-9, -2, 36}"),
    ("x^4 - 3x^3 + 3x + 1 = 0", "{(1 ± sqrt(5))/2, 1 ± sqrt(2)}"),
    ("Let 2*i**3 - 8*i = 0. What is i?", "{-2, 0, 2}"),
    ("Determine q so that q**2/3 - 3 = 0.", "{-3, 3}"),
    ("Find all complex numbers $z$ with $z^2 = 5 + 12i$.", "{3 + 2*I, -3 - 2*I}"),
    ("Find the real roots of $x^3 - 6x - 6$.", "{root(2, 3) + root(4, 3)}"),
    ("Find the real zeros of $x^4 - 4x - 1$.", "{(sqrt(2) ± sqrt(4*sqrt(2) - 2))/2}"),
    ("Solve $x^3 - 3x + 1 = 0$.", "{2*cos(2*pi/9), 2*cos(4*pi/9), 2*cos(8*pi/9)}"),
    ("Solve $x^2 = 3$. Round your answer to 2 decimal places.", "{1.73, -1.73}"),
    ("Find the integer $n$ such that $n^3 = 27$.", "3"),
    ("Solve $(x + 2)^5 = 7$ over the reals.", "{root(7, 5) - 2}"),
    ("Find all rational roots of $2x^3 - x^2 - 4x + 2$. Enter the roots, separated by commas.", "{1/2}"),
    (r"Solve $\sqrt{2x + 9} - \sqrt{x - 4} = 3$.", "{8, 20}"),
    (r"Solve $\sqrt[3]{x + 9} - \sqrt[3]{x - 10} = 1$.", "{18, -17}"),
    ("Solve $|2x - 3| = x$ for $x > 2$.", "{3}"),
    (r"Solve $\frac{x^2}{x - 3} = \frac{9}{x - 3}$.", "{-3}"),
    ("Solve $x^2 - 3ax + 2a^2 = 0$ for $x$.", "{a, 2*a}"),
    ("Solve the quadratic equation $kx^2 = 4k$.", "{-2, 2}"),
    ("There is a unique positive number $x$ such that $x^3 = 2x + 21$. Find $x$.", "{3}"),
    ("If $f(x) = x^2 - 2$, find all values of $x$ such that $f(f(x)) = 2$.", "{-2, 0, 2}"),
    ("Factor completely: $2x^5 - 32x$.", "2*x*(x - 2)*(x + 2)*(x^2 + 4)"),
    # Questions about solutions
    ("Find the sum of the roots of $(x - 2)^2(x - 7) = 0$.", "11"),
    ("Find the sum of the distinct roots of $(x - 2)^2(x - 7) = 0$.", "9"),
    ("How many solutions does $(x - 2)^2(x - 7) = 0$ have?", "2"),
    ("Find the sum of the reciprocals of the squares of the roots of $x^{2018} + 3x^2 + x + 1$.", "-5"),
    (r"Find the sum of the roots of $x^{50} + x^{49} + \dots + x - 9$.", "-1"),
    (r"Let $r_1, r_2, \dots, r_9$ be the roots of $x^9 - 5$. Find $\prod_{k=1}^9 (2 - r_k)$.", "507"),
    ("How many real roots has $x^{301} + 2x - 5$?", "1"),
    ("Find the number of positive roots of $x^{21} - 9x^2 + 1$.", "2"),
    ("Let $p$, $q$, $r$ be the roots of $t^3 - 4t + 2$. Find $(p - q)^2(q - r)^2(r - p)^2$.", "148"),
    ("Let $a$, $b$, $c$ be the roots of $x^3 - 1$. Find $a^{2019} + b^{2019} + c^{2019}$.", "3"),
    ("The roots of $ax^2 + bx + c$ are $u$ and $v$. Find $u + v$.", "-b/a"),
    ("Let $a < b < c$ be the roots of $x^3 - 7x + 6$. Find $c - 2a$.", "8"),
    ("The equation $x^4 = 3x^2 + 4$ has two real solutions. What is their product?", "-4"),
    ("Find the sum of the roots of $z^6 = 64$ that have positive real part.", "4"),
    (r"The least root of $6x^2 - 11x + 4$ is $\frac{m}{n}$ in lowest terms. Find $m + n$.", "3"),
    (r"The larger root of $3x^2 - 2x - 2$ is $\frac{a + \sqrt{b}}{c}$ for integers $a, b, c$. Find $abc$.", "21"),
    ("How many roots of $x^3 - 4x$ lie in the interval $[0, 2]$?", "2"),
    ("How many roots of $x^3 - 4x$ lie in the interval $(-2, 2]$?", "2"),
    ("Find the distance between the roots of $x^2 + 4x + 13$.", "6"),
    ("How many solutions does $(x - 2)^2(x - 7) = 0$ have? (Counting multiplicity.)", "3"),
    ("Given that 2 is a root of $(x - 2)^2(x - 7)$, find the other two roots.", "{2, 7}"),
    ("Find the sum of the two solutions of $x^2 - 6x + 9 = 0$.", "6"),
    ("If $|x| = 3$ and $x^2 + x + 9 = 0$, find $x^2 + x$.", "-9"),
    ("Two roots of $(x - 2)^2(x + 1)$ are $a$ and $b$. Find the largest possible value of $ab$.", "4"),
    ("If $k + 27 = 0$, find the sum of the roots of $x^2 - k^{1/3}x + 1$.", "-3"),
    ("If $-27$ is a solution of $x^{2/3} = k$, find $k$.", "9"),
    ("Let $P(a) = a^2 - 9x^2$. Find the product of the roots of $P(a)$.", "-9*x^2"),
    ("Find the mean of the solutions for $y$ when $y^3 - 6y^2 + 5y = 0$.", "2"),
    ("The equation $x^2 - 6x + 9 = 0$ has two real solutions. Find their product.", "9"),
    ("The equation $x^2 - 6x + 9 = 0$ has one root. Find it.", "3"),
    ("Given that 3 is a root of $x^2 - 6x + 9$, find the other real root.", "3"),
    ("Find the largest value of $x$ such that $x^3 = 27$.", "3"),
    ("If $x^2 + 2 = 3x$, find the least possible value of $5x$.", "5"),
    ("Find the sum of the largest and smallest roots of $x^3 - 7x - 6$.", "1"),
    ("Let $m$ be the number of real solutions of $x^3 = 4x$, and $n$ be their sum. Find $m - n$.", "3"),
    ("Find the common root of $x^2 - 4x + 3$ and $x^2 - 9$.", "3"),
    ("How many roots of $z^3 - 3z + 1$ lie inside the unit circle?", "1"),
    ("Find the sum of the absolute values of the roots of $z^5 + 32$.", "10"),
    ("Find the sum of the real parts of the roots of $z^{90} + (2 + i)z^{89} - 5$.", "-2"),
    (r"How many real roots has $3x^{301} + 2x^{300} + 3x^{299} + 2x^{298} + \dots + 3x + 2$?", "1"),
    ("Solve $x^3 = 9x$. If the equation has more than one root, write the smallest of them.", "-3"),
    (r"For what values of $t$ is $\frac{t - 2}{t^2 - 4}$ undefined?", "{-2, 2}"),
    (r"The positive root of $x^2 - 2x - 7$ is $\frac{a + \sqrt{b}}{2}$ for integers $a, b$. Find $a + b$.", "34"),
    (r"The positive root of $4x^2 - 4x - 1$ is $a + b\sqrt{2}$ for rational $a, b$. Find $ab$.", "1/4"),
    (r"Find all $x \in [0, 2]$ such that $x^3 = x$.", "{0, 1}"),
    (r"Solve $x^3 = x$, where $x \in [0, \infty)$.", "{0, 1}"),
    ("Find the sum of all integers that are roots of $(x - 1)^2(x - 3)(2x - 1)$.", "4"),
    ("The real number $x > 1$ satisfies $x^2 + 3 = 4x$. Find $x$.", "{3}"),
    ("Solve by factoring: $x^2 - 5x + 6 = 0$. Check your answers.", "{2, 3}"),
    # Numbers that belong to a polynomial
    ("Find the remainder when $P(x) = x^3 + 2x + 1$ is divided by $2x - 1$.", "17/8"),
    ("$x^3 + ax + b$ leaves a remainder of 3 when divided by $x - 1$, and $x + 2$ is a factor of it. Find $b$.", "4"),
    ("What is the coefficient of $x^4$ in the expansion of $(2x^2 - x + 3)^5$?", "1635"),
    (r"Find the constant term in the expansion of $(\sqrt{x} - 2/x)^6$.", "60"),
    ("The coefficient of $x^2$ in $(1 + ax)^5$ is 40. Find $a$.", "{-2, 2}"),
    ("Find the sum of the coefficients of $(3x - 1)^5$.", "32"),
    ("What is the discriminant of $2x^2 = 3x - 5$?", "-31"),
    ("Find the discriminant of $2x^3 - x + 1$.", "-100"),
    # Unknown coefficients
    ("The solution of $ax + 6 = 0$ is $x = 2$. Find $a$.", "-3"),
    ("The largest root of $x^2 + px + 2$ is 2. Find $p$.", "-3"),
    ("The roots of $x^2 + kx + k$ are in the ratio $1:2$. Find all $k$.", "{9/2}"),
    ("The equation $x^2 + kx + 4 = 0$ has one root equal to 1. Find $k$.", "-5"),
    ("The equation $x^2 + kx + 4 = 0$ has two equal positive roots. Find $k$.", "-4"),
    ("Find all real $a$ for which $x^3 - 12x + a = 0$ has exactly two real solutions.", "{-16, 16}"),
    ("The sum of two of the roots of $x^3 - 7x + k$ is 3. Find $k$.", "6"),
    ("The roots of $3x^2 - mx + n$ sum to 2 and multiply to 5. Find $m + n$.", "21"),
    ("The equations $x^2 + ax + 2 = 0$ and $x^2 + 2x + a = 0$ have a common real root. Find all $a$.", "{-3}"),
    ("Find all $k$ such that $(x - 1)^2$ divides $x^3 + kx^2 - kx - 1$.", "{-3}"),
    (r"Find all $k$ such that $x^2 + 1$ divides $x^3 + k^2x + \frac{(k - 1)x}{k - 1} - x$.", "{-1}"),
    ("Find the ordered pair $(a, b)$ of integers such that $x^5 + ax + b$ is divisible by $x^2 - x - 1$.", "(-5, -3)"),
    (r"The cubic $x^3 + ax + b$ has rational coefficients and $\sqrt[3]{5}$ as a root. Find $a + b$.", "-5"),
    ("Suppose $f(x) = x^2 + ax + b$ has real coefficients and $f(3 + i) = 0$. Find $a + b$.", "4"),
    ("Two of the roots of $x^3 + ax^2 + bx - 12$ are 2 and 2. Find $a$.", "-7"),
    ("Let $a$, $b$ be the roots of $x^2 + k$, where $k$ is real and $|a - b| = 4$ and $a^4 = 16$. Find $k^2$.", "16"),
    ("One root of $x^2 + kx + 9$ is $3$. What is the other root?", "3"),
    ("One root of $x^3 - kx^2 + 11x - 5$ is $1$. Find the sum of the other roots.", "6"),
    ("There are two values of $k$ for which $x^2 + kx + k + 3$ has a double root. Find their sum.", "4"),
    ("The roots of $x^2 + px + q$ are twice those of $x^2 - 3x + 1$. Find $q - p$.", "10"),
    ("Let $x$ and $y$ be the roots of $x^2 - 6x + 5$, with $x > y$. Find $x - y$.", "4"),
    ("If 2 is a double root of $x^3 + ax + b$, find $a + b$.", "4"),
    ("The cubic $x^3 + ax + b$ has real coefficients, and $1 + 2i$ is a root. Find $a + b$.", "11"),
    (r"If $1 + \sqrt{3}$ is a root of $x^2 + px + q$, where $p$ and $q$ are rational, find $pq$.", "4"),
    ("For which values of $c$ does $x^2 + cx + 25 = 0$ have exactly one solution?", "{-10, 10}"),
    ("Find all values of $k$ for which the quadratic $(k - 2)x^2 + x + k^2 - 4$ has $0$ as a root.", "{-2}"),
    ("The roots of $x^3 - 12x^2 + kx - 28$ form an arithmetic progression. Find $k$.", "39"),
    ("If $x + 1/x = 4$, what is $x^3 + 1/x^3$?", "52"),
]
WITHOUT_ANSWER = [
    ("Find the coefficient of $x^2$ in $1/(1 + x)$.", "unsolved"),
    ("Find the coefficient of $x$ in $|x| + x$.", "unsolved"),
    ("The equation $x^3 + 2x + 5 = 0$ has three real roots. Find their sum.", "impossible"),
    ("Find the largest real root of $x^2 + 4$.", "impossible"),
    ("The largest root of $x^2 + px + 2$ is 1. Find $p$.", "impossible"),
    ("Find the positive root of $x^2 - 7x + 12$.", "unsolved"),
    ("Find the sum of the real roots of $(x - 2)^2(x - 7)$.", "unsolved"),
    ("Let $a$ and $b$ be the roots of $x^2 - 7x + 12$. Find $a - b$.", "unsolved"),
    ("Find all values of $a$ for which $ax^2 + 6x + 1 = 0$ has exactly one solution.", "unsolved"),
    ("Let $u$ and $v$ be complex numbers with $|u| = 1$ and $v = u^2$ and $v = -1$. Find $u$.", "unsolved"),
    ("There are three values of $k$ for which $x^2 + kx + 1$ has a double root. Find their sum.", "unsolved"),
    ("Find all values of $k$ for which $(x + k)^2 = x^2 + 9$ has exactly one solution.", "unsolved"),
    (r"The positive root of $x^2 - 2x - 31$ is $a + 2\sqrt{b}$ for integers $a$ and $b$. Find $b$.", "unsolved"),
    ("Solve $|x| + |x - 2| = 2$.", "unsolved"),
    ("If $x^4 = 81$, find the least possible value of $x^2$.", "unsolved"),
    ("Find all complex numbers $k$ such that $x^2 + kx + k + 2 = 0$ has exactly one real root.", "unsolved"),
    (r"The least root of $x^2 - 2x - 1$ is $\frac{a + \sqrt{b}}{c}$ for integers $a, b, c$. Find $abc$.", "unsolved"),
    (r"Given that $\sqrt{2} + a\sqrt[4]{4} + b\sqrt[4]{2}^2 = 0$ for integers $a$, $b$, find $a$.", "unsolved"),
]
UNREAD = [
    ("If $x = 5$, find the remainder when $x^2 + 7$ is divided by $x + 1$.", "number or the letter"),
    ("Find the remainder when $n^2 + 3$ is divided by $n + 1$.", "remainder"),
    ("Find the remainder when $x^5 + 1$ is divided by $x^2 + 1$.", "divisor"),
    ("Find the coefficient of $i$ in $(2 + i)^3$.", "not understood"),
    ("Find the discriminant of $kx^2 + x + 1$.", "leading coefficient"),
    ("Find the prettiest root of $x^2 = 4$.", "prettiest"),
    ("Find the sum of two roots of $x^3 - x$.", "not understood"),
    ("One positive root of $x^4 - 10x^2 + k$ is three times another. Find $k$.", "all the roots"),
    ("The roots of $x^3 + ax^2 + bx - 9$ are $1$ and $3$. Find $a$.", "only 2 roots"),
    ("find {x in complexes : sqrt(x) = I}", "reals only"),
    ("Let $f(x) = x^2$ for $x > 0$. Solve $f(x - 1) = 9$.", "range"),
    ("Let $f(x) = x^2$ for $x > 0$, and $g(x) = x + 2$. Solve $g(x) = 0$.", "range"),
    ("Let $f(x) = x^2 + 1$ for real $x$. Find all $a$ such that $f(a) = 0$.", "range"),
    ("Let $a_k = k^2 - 5k$. Find the least $k$ such that $a_k = 6$.", "sequence"),
    ("Solve P = IV for V.", "another letter"),
    ("Solve $2^x = 8$.", "Only polynomial"),
    ("Solve $x + y = 3$.", "unknown"),
    ("Find the sum of the roots of $m^2 - 3m + t$.", "unknown"),
    (r"If $\frac{dy}{dx} = 2$ and $x = 1$, find $y$.", "derivative"),
    ("Solve x^201 = x + 1.", "limit"),
    ("Find the sum of the roots of x^10001 - x.", "limit"),
    (r"Find all complex $x$ with $\sqrt{x} = x - 2$.", "reals only"),
    ("Find the roots of $x^2 = 2$. Enter the positive roots, separated by commas.", "something else"),
    ("The equation $x^4 = x + 3$ has two real roots. Find the sum of the roots.", "not clear"),
    ("Let $g, h, i$ be the roots of $x^3 - 2x^2 + 3$. Find $g + h + i$.", "imaginary unit"),
    ("If $2i + 3 = 7$ and $x = i^2$, find $x$.", "imaginary unit"),
    ("Solve $2x + 1$ for $x = 3$.", "both equations"),
    ("Find the sum of the real roots of $x^2 = 2$ and $x^2 = 3x$.", "both equations"),
    ("Find the sum of all $x$ such that $x^2 = 4$, and the product of all $x$ such that $x^2 = 9$.", "two different"),
    ("Two roots of $x^3 - 7x + 6$ are $1$ and $2$. Find their product.", "how many"),
    ("The equation $x^3 = 8$ has one real root. Find the sum of the complex roots.", "nonreal"),
    ("Find all $k$ such that $x + 1$ is a factor of $x^2 + k$ for some integer $x$.", "numbers made from"),
    ("List all possible rational roots of $x^3 - x + 6$.", "not understood"),
    ("Given that $p$ and $q$ are roots of $x^2 + px + q$, find all $p$.", "not understood"),
    ("Find all $x$ such that $x^3 = 1$ and $x$ is not less than 0.", "not real"),
    ("Find the roots of the cubic $x^4 - 1$.", "degree"),
    ("a(1) = 1, a(2) = 3. Find a(3).", "not defined"),
]


def solve(text):
    return GraphOfThought(task="polynomial").invoke(text)


@pytest.mark.parametrize(("text", "expected"), ANSWERS)
def test_the_answer_is_proved_and_the_reading_reads_back(text, expected):
    result, problem = solve(text), TASK.read(text)
    assert result.status == "proved"
    assert TASK.is_right(problem, result.answer, expected)
    assert TASK.read(result.reading).goal == problem.goal


@pytest.mark.parametrize(("text", "status"), WITHOUT_ANSWER)
def test_a_false_or_open_problem_gets_no_answer(text, status):
    result = solve(text)
    assert (result.status, result.answer) == (status, None)


@pytest.mark.parametrize(("text", "cause"), UNREAD)
def test_what_is_not_read_names_its_cause(text, cause):
    with pytest.raises(Unread, match=cause):
        TASK.read(text)


def test_the_papers_sextic_is_solved_in_radicals_through_x_plus_its_reciprocal():
    result = solve("Find the real roots of $x^{6}+3x^{4}-2018x^{3}+3x^{2}+1=0$.")
    assert result.steps[-1].move == "substitute t = x + 1/x"
    assert TASK.is_right(TASK.read(result.problem), result.answer, "(2018^(1/3) ± sqrt(2018^(2/3) - 4))/2")


def test_roots_without_radicals_are_located_by_changes_of_sign():
    result = solve("Solve x^3 - 4x + 1 = 0")
    assert [step.move for step in result.steps] == ["sign change"] * 3 + ["isolate"]
    assert "≈ -2.11491" in result.shown


def test_people_see_multiplicities_and_discarded_roots():
    assert solve("Solve x^3 - 3x + 2 = 0").shown == "`x = -2`, `x = 1` (multiplicity 2)"
    assert "rules out `-2`" in solve("Solve sqrt(x + 6) = x").steps[-1].text


def test_an_identity_holds_everywhere_but_at_its_poles():
    assert solve("Solve (x + 1)^2 = x^2 + 2x + 1").answer == "Complexes"
    assert solve("Find all real x such that (x^2 - 4)/(x - 2) = x + 2").answer == "Complement(Reals, {2})"


def test_a_coefficient_that_may_vanish_is_named():
    result = solve("Solve a*x = 3 for x")
    assert result.status == "unsolved"
    assert "a != 0" in result.reason
