import pytest

from got import GraphOfThought
from got.errors import Unread
from got_tasks.maths.english import read_sequence as read
from support.wordings import READINGS

DOUBLING = "u_1 = 3, u_{n+1} = 2u_n. "


@pytest.mark.parametrize(("text", "formal"), READINGS)
def test_reading(text, formal):
    reading = read(text)
    assert reading.formal == formal
    assert read(formal).formal == formal


@pytest.mark.parametrize(
    ("question", "formal"),
    [
        ("Find the general term formula.", "u(n) for n >= 1"),
        ("Then $u_9=$ ____.", "u(9)"),
        ("What is $u_9$? (A) 1 (B) 2 (C) 3 (D) 768", "u(9)"),
        ("Find u_n when n = 4.", "u(4)"),
        ("Find u_2/9 modulo 7.", "cases(mod(u(2)/9, 7) if mod(u(2)/9, 7) in integers)"),
        ("When u_9 is divided by 7, what is the remainder?", "mod(u(9), 7)"),
        (
            "Find the number of multiples of 4 among the first 9 terms.",
            "count(n, n >= 1 and n <= 9 and mod(u(n), 4) = 0)",
        ),
        ("If u_n > 50, then the minimum value of n is", "least(n, n >= 1 and u(n) > 50)"),
        ("There is a unique k such that u_k = 48. Find k.", "the({k in integers : k >= 1 and u(k) = 48})"),
        ("Find the sum of the terms from u_3 to u_6.", "sum(u(k), k, 3, 6)"),
        ("When u_3/8 is written in lowest terms, what is the denominator?", "denominator(u(3)/8)"),
        ("What digit does u_9 end with?", "cases(mod(abs(u(9)), 10) if mod(abs(u(9)), 10) in integers)"),
        ("Find the difference between u_5 and u_2.", "abs(u(5) - u(2))"),
        (
            "Find the largest integer k such that 2^k is a factor of u_9.",
            "greatest({k in integers : divides(2^k, u(9))})",
        ),
        ("How many zeros are at the end of u_9?", "valuation(u(9), 10)"),
        ("Find the least n such that u_n > 9, where n is odd.", "least(n, n >= 1 and mod(n, 2) = 1 and u(n) > 9)"),
        (
            "Find the least n for which u_n has at least 4 digits.",
            "least(n, n >= 1 and u(n) in integers and abs(u(n)) >= 10^3)",
        ),
        ("Find all n < 9 for which u_n > 5.", "{n in integers : n >= 1 and n < 9 and u(n) > 5}"),
        ("The sequence converges to a limit L. Find L.", "limit(u(n), n)"),
        ("Find $\\{u_2/5\\}$, where $\\{x\\}$ denotes the fractional part of $x$.", "u(2)/5 - floor(u(2)/5)"),
        ("Find the last digit of u_2/4.", "cases(mod(abs(u(2)/4), 10) if mod(abs(u(2)/4), 10) in integers)"),
        ("Find u_1 - u_2 - ... - u_9.", "u(1) + sum(-u(k), k, 2, 9)"),
        ("If u_m = 6, find the even integer m.", "the({m in integers : m >= 1 and mod(m, 2) = 0 and u(m) = 6})"),
        ("Find the smallest integer n such that u_n > 50.", "least(n, n >= 1 and u(n) > 50)"),
        ("Find u_5 minus twice u_3 plus u_2.", "u(5) - 2*u(3) + u(2)"),
        ("Find 3 times u_2 plus u_3.", "3*u(2) + u(3)"),
        ("Find the sum of u_2 and u_3 modulo 5.", "mod(u(2) + u(3), 5)"),
        ("Find u_2, u_3 and u_4.", "(u(2), u(3), u(4))"),
        ("Find the remainder when the sum of the first 40 terms is divided by 9.", "mod(sum(u(k), k, 1, 40), 9)"),
        ("Find the sum of the reciprocals of all the terms.", "sum(1/u(k), k, 1, oo)"),
        ("Find the smallest odd n such that u_n > 50.", "least(n, n >= 1 and mod(n, 2) = 1 and u(n) > 50)"),
        ("Let n be the least integer greater than 4 for which u_n > 5. Find 2n.", "2*least(n, n >= 5 and u(n) > 5)"),
        ("If u_n = 48, find n.", "the({n in integers : n >= 1 and u(n) = 48})"),
        ("What is the first term that exceeds 90?", "u(least(n, n >= 1 and u(n) > 90))"),
        ("How many of the first 9 terms are even?", "count(n, n >= 1 and n <= 9 and mod(u(n), 2) = 0)"),
        ("Find the limit of $1/u_n$ as $n\\to\\infty$.", "limit(1/u(n), n)"),
        ("Find the sum of u_k for k = 1, 2, ..., 6.", "sum(u(k), k, 1, 6)"),
        ("Find the sum S_n of the first n terms.", "sum(u(k), k, 1, n) for n >= 1"),
        ("Find the average of the first 6 terms of the same sequence.", "sum(u(k), k, 1, 6)/6"),
        ("Which term equals 96?", "the({n in integers : n >= 1 and u(n) = 96})"),
        ("Find the index of the first term that exceeds 100.", "least(n, n >= 1 and u(n) > 100)"),
        ("How many of u_1, u_2, ..., u_8 are odd?", "count(n, n >= 1 and n <= 8 and mod(u(n), 2) = 1)"),
        ("What value does 1/u_n approach as n grows large?", "limit(1/u(n), n)"),
        ("Does the sequence converge? If so, find the limit.", "limit(u(n), n)"),
        ("Let N = u_9. Find N + 1.", "u(9) + 1"),
        (r"Let m and n be coprime. If $\sum_{n=1}^9 1/u_n = m/n$, find m.", "numerator(sum(1/u(n), n, 1, 9))"),
        ("Find u_7/9. Round your answer to the nearest tenth.", "round(u(7)/9, 1)"),
        (
            "Then u_5/9 = m/n, where m and n are relatively prime positive integers. Find m + n.",
            "cases(numerator(u(5)/9) + denominator(u(5)/9) if u(5)/9 > 0)",
        ),
    ],
)
def test_question(question, formal):
    assert read(DOUBLING + question).formal == f"u(1) = 3; u(n + 1) = 2*u(n) for n >= 1; find {formal}"


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("one more than twice its predecessor", "2*a(n - 1) + 1"),
        ("the previous term plus twice the term before that", "a(n - 1) + 2*a(n - 2)"),
        ("the sum of all the terms before it", "sum(a(k), k, 1, n - 1)"),
        ("obtained from the previous term by doubling it and adding 1", "2*a(n - 1) + 1"),
        ("obtained by multiplying the previous term by 3 and then dividing by 2", "3*a(n - 1)/2"),
        ("found by squaring the previous term and subtracting the term before that", "a(n - 1)^2 - a(n - 2)"),
        ("found by multiplying the previous two terms together", "a(n - 1)*a(n - 2)"),
    ],
)
def test_a_rule_in_words(words, rule):
    reading = read(f"The first two terms are both 1. Each later term is {words}. Find the sixth term.")
    assert reading.formal == f"a(1) = 1; a(2) = 1; a(n) = {rule} for n >= 3; find a(6)"


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("An arithmetic sequence has first term 3 and common difference 4. Find its sum.", "a(2) - a(1) = 4;"),
        ("Find the sum of the geometric series with first term 4 and common ratio 1/3.", "a(2)/a(1) = 1/3; find sum"),
        ("An arithmetic sequence has 10 terms, a_1 = 2 and a_2 = 5. Find the sum of all the terms.", "k, 1, 10)"),
        ("The sequence {a_n} is periodic with period 3, and a_1 = 4. Find a_10.", "a(n + 3) = a(n) for n >= 1"),
        ("a_1 = 1 and the point (a_n, a_{n+1}) lies on the line y = 2x + 1. Find a_5.", "a(n + 1) = 2*a(n) + 1 for"),
        ("Let f(x) = 2x + 1, and let f_n(x) be f applied n times. Find f_5(1).", "F(n + 1, x) = f(F(n, x))"),
        ("Define a sequence by letting x_1 = 1 and x_{n+1} = 2x_n. Find x_5.", "x(1) = 1; x(n + 1) = 2*x(n) for"),
        (DOUBLING + "Prove that if n > 2 then u_n > 10.", "show u(n) > 10 for n >= 3"),
        ("a(1) = 2, a(n+1) = 3a(n) + 4; show a(n) = 3^n - 1", "+ 4 for n >= 1; show a(n) = 3^n - 1 for n >= 1"),
    ],
)
def test_a_definition_or_a_claim(text, part):
    assert part in read(text).formal


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How many positive divisors does u_5 have?", "10"),
        ("Find the sum of the distinct prime factors of the fifth term.", "5"),
        ("Find the product of the digits of u_8.", "96"),
        ("Find the least n such that u_n has exactly 8 positive divisors.", "4"),
        ("Find the first term that ends in 8.", "48"),
        ("Find the smallest two-digit integer n such that u_n leaves a remainder of 6 when divided by 7.", "11"),
        ("Find the last two digits of -u_9.", "68"),
        ("Find the greatest integer less than u_5/4.", "11"),
        ("Find the least n such that S_n > 100, where S_n = u_1 + u_2 + ... + u_n.", "6"),
        ("For how many integers n between 2 and 7 is u_n a multiple of 5?", "0"),
        ("For how many integers n between 2 and 7 is u_n even?", None),
    ],
)
def test_a_general_wording_applies_to_terms(question, answer):
    assert GraphOfThought().invoke(DOUBLING + question).answer == answer


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Solve x^3 - x - 1 = 0", "sequence"),
        (DOUBLING + "Find u_5 and then halve it.", '"then"'),
        (DOUBLING + "Find the sum of the first 5 lucky terms.", '"lucky"'),
        (DOUBLING + "If u_k = 48, find u_{k+1}.", "for every k or for one"),
        (DOUBLING + "Find the square of u_2 and u_3.", "not understood"),
        (DOUBLING + "Find the least n such that u_k > 9 for all k > n.", "can be searched for"),
        (DOUBLING + "If u_2 = 5, then u_1 = 4. Find u_4.", '"if"'),
        (DOUBLING + "What is the next term?", "counts from"),
        (DOUBLING + "Find v_3.", "what v is"),
        ("u_1 = 3, u_{n+1} = 2u_n for some n. Find u_5.", "For some n"),
        ("u_1 = 3, u_n+1 = 2u_n. Find u_5.", "same term on both sides"),
        ("u_1 = 3, u_{n+1} = u_n + [u_n/2]. Find u_5.", "may be a floor"),
        (r"$u_1 = 3$, $u_{n+1} = u_n + \log n$. Find $u_5$.", "base"),
        (r"$u_1 = 3$, $u_{n+1} = \{u_n/2\}$. Find $u_5$.", "fractional part"),
        ("u_0 = 3, u_{n+1} = 2u_n. Find the 8th term.", "by index"),
        ("u_1 = c, u_{n+1} = 2u_n if c > 0 and u_{n+1} = u_n if c < 0. Find u_4.", '"if"'),
        ("The sequence 9, 3, 1 is geometric. Find the sum of all the terms.", "whether the sequence ends"),
        ("The Fibonacci numbers have F_1 = 4 and F_2 = 9. Find F_6.", "do not begin"),
        ("u_1 = 3, u_{n+1} = 2u_n for n >= 0. Find the sum of the first 4 terms.", "at which index"),
        (DOUBLING + "The sequence u_2, u_3, u_4, ... is geometric. Find u_5.", "at which index"),
        (DOUBLING + "Let w_n = u_n^2. Find its third term.", "which of the sequences"),
        ("A sequence has first term 2. A geometric sequence has first term 5. Find the third term.", "two sequences"),
        (DOUBLING + "Find the common difference.", "said to be arithmetic"),
        (DOUBLING + "Find u_n if u_n > 20.", "for every n or for one"),
        (DOUBLING + "Find u_1 + u_2 + ... + u_{2^n}.", "dots"),
        (r"$u_1 = 3$, $u_{n+1} = u_n + \varphi(n)$. Find $u_3$.", "function that is not known"),
        ("u_1 = 3, u_{n+1} = u_n + E, u_3 = 9. Find E.", "another letter"),
        (r"Let $g(x) = \sin(\pi x)$. Find $\lim_{t \to \infty} g(t)$.", "along the integers"),
        ("u_1 = c, u_{n+1} = 2u_n, u_2 = d. Find u_3 in terms of d.", "in terms of d"),
        (DOUBLING + r"Find $u_2^{-1} \pmod 7$.", "inverse"),
        (DOUBLING + "Find u_2 + u_4 + ... + u_32.", "dots"),
        (DOUBLING + "Find u_1 + u_4 + ... + u_49.", "dots"),
        (DOUBLING + "Then u_5 = sqrt(m) + n, where m and n are positive integers. Find m + n.", "which n"),
        (DOUBLING + "Find the square of u_2 plus u_3.", "brackets"),
        ("u_1 = 3, u_{n+1} = [u_n + 2]. Find u_5.", "may be a floor"),
        ("u_n = 2^n for n >= 0 and w_n = u_n + 1. Find the sum of the first 3 terms of {w_n}.", "at which index"),
        ("u_1 = 1/2, u_{n+1} = 2[u_n + 1]. Find u_3.", "may be a floor"),
        (r"$u_n = n - [\sqrt{n}]^2$. Find $u_7$.", "may be a floor"),
        ("u_n = n/3. Find u_4 + {u_5}.", "fractional part"),
        (r"$u_1 = 3$, $u_{n+1} = u_n + \tau(2n+1)$. Find $u_3$.", "function that is not known"),
        ("$u_1 = I$, $u_{n+1} = u_n^2$. Find $u_3$.", "another letter"),
        ("u_n = log n. Find u_10.", "base"),
        ("Find the tenth term of the arithmetic sequence 98,101, 104, ...", "one number or several"),
        ("Find the limit of the geometric series 1, 1/2, 1/4, ...", "its sum or"),
        ("u_1 = 1. Each later term is the previous term plus 1 divided by 2. Find u_3.", '"divided"'),
        ("u_1 = 1. Each later term is the previous term divided by 2 times 3. Find u_3.", "not understood"),
        ("Let f(n) = n^2 - 5. Find the number of integers n such that f(n) < 9.", "any integer"),
        (DOUBLING + "If u_n + u_{n+1} = 18, find u_n.", "for every n or for one"),
        ("u_1 = 2, u_2 = c, and thereafter u_{n+1} = 2u_n. Find u_3.", "from which index"),
        ("u_1 = 3 and u_5 = 48. Each later term is r times the previous term. Find u_6.", "after which"),
        (DOUBLING + "Find the least n such that u_n is at least 3 less than n^2.", "not understood"),
        ("u_n = 1 + n*sqrt(2). Find the conjugate of u_2.", "conjugate of a surd"),
        (DOUBLING + "Find the geometric mean of u_2 and u_4.", "may be negative"),
        ("An arithmetic sequence has S_5 = 25 and S_10 = 100. Find S_15.", "partial sums"),
        ("A sequence u_1, ..., u_5 has u_{n+1} = 2u_n and u_1 is 15 less than the last term. Find u_1.", "the last"),
        ("A geometric sequence has first term 1 and sum 7. Find the common ratio.", "not understood"),
        (DOUBLING + "Find q.", "what q is"),
        (DOUBLING + "u_1, x, u_3 form an arithmetic sequence with first term 4. Find x.", "not understood"),
        ("The Lucas numbers have L_1 = 1, L_2 = 2 and L_{n+2} = L_{n+1} + L_n. Find L_6.", "do not begin"),
        ("Four primes a, b, c and d form an arithmetic sequence with common difference 6. Find a.", "not understood"),
        (DOUBLING + "Find the product of the first three terms and the fourth term.", "where the product ends"),
        (
            "Find the 5th term of the arithmetic sequence 1, 3, ... plus the 5th term of the sequence 2, 4, ...",
            "two sequences",
        ),
        ("", "empty"),
    ],
)
def test_what_may_mean_something_else_is_declined(text, cause):
    with pytest.raises(Unread, match=cause):
        read(text)
