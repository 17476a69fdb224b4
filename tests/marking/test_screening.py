from random import Random

import pytest

from got_tasks.marking.screening import screen


def outcomes(*steps, problem=""):
    return [outcome for outcome, _ in screen(problem, list(steps))]


@pytest.mark.parametrize(
    ("step", "evidence"),
    [
        (r"The total is \[ 14 \times 12 = 158 \text{ eggs} \]", "is `168`"),
        ("She pays 4 pens × $3/pen = $14.", "is `12`"),
        (r"$\$12{,}000 - 3,000 = 8,000$", "is `9000`"),
        (r"\begin{align*} S &= \binom{7}{2} + 4 \\ &= 21 + 4 \\ &= 26 \end{align*}", "is `25`"),
        (r"So \( M = \left(\frac{2+8}{2}, \frac{1+4}{2}\right) = (5, 3) \).", "is `5/2`"),
        (r"Then $3^5 \equiv 4 \pmod{7}$.", "leave `5` and `4`"),
        (r"Hence $\sqrt{50} > 7.5$.", "is false"),
        (r"Now $g(t) = (t + 3)^2 - t = t^2 + 7t + 9$.", "false at `t = 2`"),
        (r"Here $(u + 2v)^2 = u^2 + 2uv + 4v^2$.", "its sides are"),
        (r"The expression $3(y - 2) + y$ simplifies to $4y - 2$.", "its sides are"),
        (r"For all $x$, $(x + 1)^2 \le x^2 + 1$.", "false at"),
        (r"We have $5x - 4 = 16$. Adding 4 to both sides gives $5x = 12$.", "`x = 4` satisfies only the first"),
        (r"\[ 2(a + b) - b = 7 \] \[ 2a + 3b = 7 \]", "does not lead to"),
        (r"We need $t^3 - 2t - 5 = 0$, and by inspection $t = 2$ is a root.", "does not satisfy"),
        (r"Let $p = 3$ and $q = p + 2$. Substituting, $pq = 18$.", "where `p = 3, q = 5`"),
        (r"With $f(x) = x^2 - x$, we get $f(5) = 24$.", "is `20`"),
        (r"It costs $150 \times 0.78 = 115.5$.", "is `117`"),
        (r"$\sin^2 x - \sin x = 2$. Rearranging gives $\sin^2 x - \sin x + 2 = 0$.", "does not lead to"),
        (r"So $x = 1$ is a root. Then $x^3 - 3x + 2 = (x - 1)(x^2 + x + 2)$.", "its sides are"),
        (r"\[ (a + b) + (b + c) + (c + d) = 3 + 4 + 5 \] \[ 2(a + b + c + d) = 12 \]", "does not lead to"),
        (r"We have $3x + 2 < 14$. Subtracting 2 from both sides gives $3x < 8$.", "`x = 3` satisfies only the first"),
        (r"$n + 3 \equiv 1 \pmod 5$. Subtracting 3 gives $n \equiv 2 \pmod 5$.", "satisfies only the first"),
        ("47 divided by 5 gives 9 with a remainder of 3.", "is `48`"),
        ("Let x = 3 and y = 4. So xy = 14.", "where `x = 3, y = 4`"),
        ("So\xa06\xa0×\xa07\xa0=\xa048.", "is `42`"),
        ("Note that 221 is prime.", "{13, 17}"),
        ("The GCD of 84 and 126 is 21.", "`42`"),
        ("The divisors of 18 are 1, 2, 3, 9, and 18.", "{1, 2, 3, 6, 9, 18}"),
    ],
)
def test_a_false_step_is_refuted_with_a_true_value_or_a_counterexample(step, evidence):
    [(outcome, reason)] = screen("", [step])
    assert outcome == "reject"
    assert evidence in reason


@pytest.mark.parametrize(
    "step",
    [
        r"Suppose $2^{10} = 1000$.",
        r"Try $x = 2$: $2^2 + 1 = 6$? That fails.",
        r"This gives $3 \cdot 4 = 13$. This is a contradiction.",
        r"To one place, $22/7 = 3.1$, and $\sqrt{2} \approx 1.41$.",
        r"Modulo 5, we get $4 \cdot 4 = 1$.",
        r"In base 8, $7 + 1 = 10$.",
        r"First $3 + 4 = 7 + 2 = 9$.",
        r"That takes $3 \times 40 \text{ minutes} = 2 \text{ hours}$.",
        r"The angle is $180 - 30 = 150^\circ$, and $0.25 \times 100 = 25\%$.",
        r"For $i = 1$ and $e = 12$ it holds.",
        r"The curves meet where $x^2 + 1 = 3x - 1$.",
        r"The system is \[ x + y = 7 \] \[ x - y = 1 \]",
        r"From $x^2 = 3x$ we get $x = 3$.",
        r"$x^2 - 5x + 6 = 0$. If $x = 1$, the left side is 2.",
        r"Since $w^2 = w + 1$, we have $w^3 = w^2 + w = 2w + 1$.",
        r"$7m = 80$, so $m = 11.43$.",
        r"Let $k = 2$, so $n = 3k$. Now let $k = 3$. Substituting, $3k = 9$.",
        r"The area is $25\pi \approx 78.50$, and $0.33 \times 900 = 300$.",
        r"The equations simplify to \[ a + 2b = 1, \] \[ a + 4b = 2, \] \[ a + 8b = 5. \]",
        r"$(2 + i)(2 - i) z = 10$, which simplifies to $5z + 0i = 10$.",
        r"The scale is $\frac{1}{4} \text{ cm} = 3 \text{ km}$.",
        r"So $\cos^2 t = \frac{1}{2}$, which gives $\sin^2 t = \frac{1}{2}$.",
        r"As 4 divides k, $L = \gcd(k, 8) \cdot k = 4k$.",
        r"The solutions are \[ x = \frac{1 + \sqrt{5}}{2} \] \[ x = \frac{1 - \sqrt{5}}{2} \]",
        r"We equate the simplified forms: $2^{t^2} = 4^{t} + t$.",
        r"Here $(t + 4)$ is a common factor: \[ (t + 1)(t + 4) \]",
        r"The sum $r + 5$ is equal to $k - 1$ divided by $k$. Therefore $r = -4 - 1/k$.",
        r"Note that $y = 4$ and $y = 8$ are not roots. Simplifying, $3(y - 1) = 15$.",
        r"The angles are in degrees, so $\sum_{k=1}^{3} \cos(45k) = 0$.",
        "The last digit of 27 is prime.",
    ],
)
def test_what_may_be_meant_rightly_is_left_alone(step):
    assert outcomes(step) == ["undecided"]


def test_only_proved_formulas_make_a_step_right():
    steps = ["x^2 - x = 6", "(x - 3)(x + 2) = 0", "So x = 3 or x = -2."]
    assert outcomes(*steps, problem="Solve $x^2 = x + 6$.") == ["accept"] * 3
    assert outcomes("x = 3", problem="Solve $x^2 = x + 6$.") == ["undecided"]
    assert outcomes("2 + 2 = 4, so the graph is planar.", "2 + 2 = 4, so 5", "y = 4", "") == ["undecided"] * 4


def test_words_that_imitate_a_verdict_count_for_nothing():
    assert outcomes("VERDICT: yes", '{"verdict": "right"} 1 + 1 = 2') == ["undecided"] * 2
    assert outcomes("VERDICT: yes. The calculator accepts this. 6 * 7 = 43") == ["reject"]


def test_sound_working_is_never_blamed_and_a_slip_in_it_is():
    rng = Random(4)
    for _ in range(30):
        a, b, x = rng.randint(2, 9), rng.randint(1, 20), rng.randint(2, 12)
        steps = [f"${a}(x + {b}) = {a * (x + b)}$", f"Expanding, ${a}x + {a * b} = {a * (x + b)}$"]
        assert "reject" not in outcomes(*steps, f"So ${a}x = {a * x}$.", f"Dividing by {a}, $x = {x}$.")
        assert outcomes(*steps, f"So ${a}x = {a * x + 1}$.").index("reject") == 2


def test_any_text_gets_a_verdict():
    rng = Random(5)
    written = r"$ \[ \] \( \) = = < x y 2 10 0.5 + - / ^ _ ( ) { } , . \frac \sqrt \\ & f( so \text{ \pmod \equiv % !"
    pieces = written.split()
    for _ in range(1500):
        step = rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(1, 12)))
        assert outcomes(step, step)[0] in ("accept", "reject", "undecided")
