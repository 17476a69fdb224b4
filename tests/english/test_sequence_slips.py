"""Texts that parse one way and may be meant another, each beside a near twin that is read."""

import pytest

from got.errors import Unread
from got_tasks.maths.english import read_sequence as read

STEPS = "u_1 = 3, u_{n+1} = u_n + 4. "


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("u_1 = 3, u_n = 2u_n-1 for n >= 2. Find u_5.", "where the index ends"),
        ("u_1 = 1, u_2 = 3, u_{n+1} = 3u_n - 2u_n-1 for n >= 2. Find u_5.", "where the index ends"),
        ("u_n = n^2, w_n = 1/(u_n u_n+1). Find w_2.", "where the index ends"),
        ("u_n = 2^n. Find the limit of u_n+1/u_n.", "where the index ends"),
        ("u_n = 5(1/2)^n-1. Find u_4.", "where the exponent ends"),
        ("u_n = 2^n+1 - 1. Find u_4.", "where the exponent ends"),
        ("u_1 = 9, u_{n+1} = u_n^1/2. Find u_2.", "where the exponent ends"),
        ("u_n = n+1/n+2. Find u_4.", "where the divisor ends"),
        ("u_1 = 1, u_{n+1} = 1/1+u_n. Find u_3.", "where the divisor ends"),
        ("u_1 = 2, u_{n+1} = √2+u_n. Find u_2.", "where the root ends"),
        ("u_n = 3·2n − 1. Find u_5.", "lost an exponent"),
        ("u_n = 3.2^n. Find u_3.", "decimal or a product"),
        ("u_n = 3x2^n. Find u_3.", "times sign"),
        (r"$u_1 = 3$, $u_{n+1} = 2u_n$, $u_n \in \mathbb{Z}_5$. Find $u_3$.", "with an index"),
        ("u_n = nC2. Find u_8.", "binomial"),
        ("u_1 = 0.1(6), u_{n+1} = 6u_n. Find u_2.", "repeating decimal"),
        ("u_1 = 100, u_{n+1} = 105%u_n. Find u_2.", "percent"),
        ("u(1) = 2, u(n+1) = 2un + 1. Find u(3).", "with and without an argument"),
        ("u_1 = u, u_{n+1} = 2un + 1. Find u_3.", "term or a product"),
        ("u_1 = 5 kg, u_{n+1} = 2u_n. Find u_3.", "unit"),
        (STEPS + "Find u_5 ok", "word"),
        (STEPS + "Find u_5 (4)", "label"),
        ("(b) " + STEPS + "Find u_5.", "label"),
        (STEPS + "Find:- u_5.", "dash or a minus"),
        ("u_1 = 1 u_{n+1} = 2u_n. Find u_5.", "two statements"),
        ("u(1) = 2 u(2) = 3, u(n+2) = u(n+1) + u(n). Find u(4).", "two statements"),
        (r"$u_1 = 1$, $u_{n+1} = 2u_n \; n \ge 1$. Find $u_5$.", "two statements"),
        (r"$u_1 = 0$, $u_{n+1} = 2[\sqrt2(u_n + 1) + 1]$. Find $u_3$.", "may be a floor"),
        (r"$u_n = n^2$. Find $\Delta u_5$.", "difference or a derivative"),
        (r"Let $f(x) = x^2$. Find $\frac{d}{dx}f(x)$.", "difference or a derivative"),
        (r"$u_n = n$. Find $\sum_{k=1}^3 u_n$.", "another index"),
        ("Let P(x) = x^3 + 1. Find the remainder when P(x) is divided by x - 2.", "no sequence"),
        ("Let f(t) = t^2 - 3t + 2.1. Show that f(t) > 0.", "integer or a real"),
        ("Let v(t) = 3t - 10. Find the smallest t such that v(t) >= 0.", "integer or a real"),
        (r"Let $s(t) = \sin(\pi t)$. Find $\lim_{t\to\infty} s(t)$.", "along the integers"),
        ("If f(xy) = f(x) + f(y) and f(2) = 1, find f(8).", "for which numbers"),
        ("If f(x+1) = x*f(x) and f(1) = 1, find f(5).", "for which numbers"),
        ("S_n = 2u_n+1, u_1 = 1. Find u_3.", "where the index ends"),
        ("u_n = n^2 - 10n. If u_n > 0, find the minimum value of u_n.", "for every n or for one"),
        ("Let f(x) = x^2 - 3x. Find the minimum value of f(x).", "real number"),
        ("The sequence 9, 7, 5 is arithmetic. How many terms are positive?", "whether the sequence ends"),
        ("Let f(n) = n^2 + 4n + 1. Prove that f(n) > 0 for all integers n.", "any integer"),
        ("Find 1/2 + 1/6 + ... + 1/110.", "dots"),
        ("Find 1 + 1/2 + ... + 1/1024.", "dots"),
        ("Find 9 + 99 + ... + 999999.", "dots"),
        (r"Find the remainder when $111\ldots1$ is divided by 7.", "dots"),
        ("Find the remainder when 17 is divided by -5.", "sign of a remainder"),
        ("Find the remainder when 2*3^(-1) is divided by 7.", "no sequence"),
        ("Prove that n^2 >= n for all n > 0.", "no sequence"),
        ("Find (2 + 1)(2^2 + 1)...(2^32 + 1).", "dots"),
    ],
)
def test_a_slip_is_declined(text, cause):
    with pytest.raises(Unread, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("u_1 = 1, u_{n+1} = (2u_n+1)/(u_n+2). Find u_3.", "(2*u(n) + 1)/(u(n) + 2)"),
        ("u_1 = 1, u_{n+1} = u_n+1/u_n. Find u_3.", "u(n) + 1/u(n)"),
        ("u(1)=1, u(n+1)=u(n)+(-1)^n+1. Find u(3).", "(-1)^n + 1"),
        ("u_n = 2^n-1. Find u_3.", "2^n - 1"),
        ("u_n = 1.5^n. Find u_3.", "(15/10)^n"),
        ("u_0 = 1, u_1 = x, u_{n+1} = 2xu_n - u_{n-1}. Find u_3.", "2*x*u(n)"),
        ("x[0] = 1, x[n] = 2x[n-1] + 1. Find x[4].", "x(n) = 2*x(n - 1) + 1"),
        ("- u_1 = 3\n- u_{n+1} = u_n + 4\nFind u_5.", "u(1) = 3; u(n + 1) = u(n) + 4"),
        ("P(0) = 3, P(t+1) = 2P(t). Find P(t).", "find P(t) for t >= 0"),
        ("Let v(t) = 3t - 10. Find the smallest positive integer t such that v(t) >= 0.", "least(t"),
        ("u_1 = e, u_{n+1} = u_n^2. Find ln(u_3).", "u(1) = E"),
        ("In an arithmetic sequence u_1 = 2 and u_2 = 5. Find u_1 + 10d.", "d = u(2) - u(1)"),
        ("In a geometric sequence u_0 = 2 and q = 3. Find u_4.", "q = u(1)/u(0)"),
        ("u_n = n^2 - 30. Suppose m is odd. Find the least m such that u_m > 0.", "mod(m, 2) = 1 and u(m) > 0)"),
        ("y(n) = n^2 + 4n for all integers n. Find the least n such that y(n) < 0.", "least(n, n in integers and"),
        ("f_1(x) = 1/x, f_{n+1}(x) = f_1(f_n(x)). Find the value of x that satisfies f_9(x) = 2.", "{x in reals"),
        ("u_n = n, S_n = u_n^2. Find S_3.", "u(n)^2 for n >= 1; find S(3)"),
        ("S_n = 2u_n-1. Find u_5.", "S(n) = sum(u(k), k, 1, n)"),
        ("u1 = 1, u(n+1) = 2u(n). Find u5.", "find u(5)"),
        (r"$f(x) = 1/x$, $f_1 = f$ and $f_{n+1} = f \circ f_n$. Find $f_9(3)$.", "F(n + 1, x) = f(F(n, x))"),
        (STEPS + "Find the smallest term.", "u(least(k, k >= 1 and count(n, n >= 1 and u(n) < u(k)) = 0))"),
        (STEPS + "For what n is u_n smallest?", "the({n in integers : n >= 1 and u(n) = u(least(k"),
        (STEPS + "Prove that {u_n + n} is increasing.", "show u(n + 1) + (n + 1) > u(n) + n for n >= 1"),
        ("Find the sum of the arithmetic sequence 3, 7, ..., 99.", "the({n in integers : n >= 1 and a(n) = 99})"),
        ("How many of the first 9 terms of the sequence given by u_n = n^2 are even?", "n <= 9 and mod(u(n), 2) = 0"),
        ("y(n) = n^2 + 4n + 1 for all integers n. Prove that y(n) > 0.", "show y(n) > 0 for n in integers"),
        ("An arithmetic sequence has u_1 = 2, u_2 = 6, c + d = 1 and u_3 = c. Find d.", "u(3) = c; find d"),
        ("Find 1 + 3 + ... + 99.", "sum(2*k - 1, k, 1, 50)"),
    ],
)
def test_its_twin_is_read(text, part):
    assert part in read(text).formal
