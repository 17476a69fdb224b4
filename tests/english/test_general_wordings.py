"""The plain wordings, each with its answer, and the texts beside them that must be declined."""

import pytest

from got import GraphOfThought, check_result
from got.errors import Unread
from got_tasks.maths import english
from support.same_value import same_value

_MATRICES = r"Let $A = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$ and $B = A^2$. "
ANSWERED = [
    ("Find the product of the roots of (x+1)^300 = x^300.", "-1/300"),
    ("How many complex roots does (x+1)^300 = x^300 have?", "299"),
    (r"Simplify $z - \overline{z}$.", "z - conjugate(z)"),
    (_MATRICES + r"Find $\det A \cdot \det B + 1$.", "-7"),
    (r"Find the least positive integer $x$ such that $x/2 \equiv 3 \pmod 7$.", "6"),
    (r"Find $\frac{10 \cdot 11}{2} \bmod 4$.", "3"),
    ("Find the values of the sum of the roots and the product of the roots of x^2 - 5x + 2 = 0.", "(5, 2)"),
    ("Find the value of the parameter m for which x^2 - mx + 1 = 0 has the root 1.", "{2}"),
    ("Find the number of complex solutions of z^2 + 3iz + 4 = 0.", "2"),
    ("If x + y = 3 and x - y = 1, find x + 2y, xy and x/y.", "(4, 2, 2)"),
    ("Find all $a$ such that the lines $x + ay + 6 = 0$ and $(a - 2)x + 3y + 2a = 0$ are parallel.", "{-1}"),
    ("The circle $x^2 + y^2 = k$ passes through $(3, 4)$. Find $k$.", "25"),
    ("The hyperbola $y = k/x$ passes through $(2, 3)$. Find $k$.", "6"),
    ("Find the area of the triangle with vertices $(0, 0)$, $(1, 1)$ and $(2, 2)$.", "0"),
    ("What is the integer closest to 2.6?", "3"),
    ("Find the largest integer k for which x^2 + 4x + k = 0 has two distinct real roots.", "3"),
    (r"For what value of $x$ is the expression $\frac{1}{x^2 - 6x + 9}$ not defined?", "3"),
    ("Find the minimum value of $f(x) = x^2 - 4x + 1$ on $[0, 5]$.", "-3"),
    ("Find the smallest positive integer n such that 2n + 1 is a prime greater than 20.", "11"),
    ("Find the smallest positive integer n such that 7n is a perfect square with three digits.", "28"),
    ("Find the smallest positive integer whose square is a multiple of 3 greater than 100.", "12"),
    ("What is (2 + 3) times 4?", "20"),
    ("What is 3 times -4?", "-12"),
    ("x + y = 6, xy = 4; find x^2 + y^2", "28"),
    ("The remainder of 3^100 by 7", "4"),
    ("Prove that 4 divides 5^n - 1", "True"),
    ("Given $5!=120$, find $6!$.", "720"),
    ("How many positive integers less than 50 have exactly 3 distinct prime factors?", "2"),
    ("What is the least common multiple of 2, 4, 5 and 9?", "180"),
    (r"What is $(-1)^1 + (-1)^2 + \cdots + (-1)^{31}$?", "-1"),
    (r"Evaluate $\frac{1}{3^1} + \frac{2}{3^2} + \frac{3}{3^3} + \cdots + \frac{k}{3^k} + \cdots$.", "3/4"),
    ("Find the number of two-digit numbers whose units digit is greater than its tens digit.", "36"),
    ("How many integers are strictly between 10 and 3?", "6"),
    ("Express as a common fraction: $0.25 + 0.5$", "3/4"),
    ("Is x = 2 a solution of x^2 - 3x + 2 = 0?", "True"),
    ("What is 3 less than 5 times 2?", "7"),
    ("What is the remainder when 7 times 8 is divided by 5?", "1"),
    (r"Find the sum of the arithmetic series $2 + 4 + \cdots + 100$.", "2550"),
    (
        "The quadratic function f is given by f(x) = ax^2 + 1. If f(1)*f(2) = 1, find all possible values of a.",
        "{-5/4}",
    ),
    # Numerals
    ("How many digits are in the base-3 representation of 100?", "5"),
    ("The four-digit number $12d5$ is divisible by 9. What is $d$?", "1"),
    ("If $121_b = 49$, what is $b$?", "6"),
    ("What is the 20th odd positive integer?", "39"),
    (r"For how many positive integers $n \le 30$ is $\frac{n}{12}$ a terminating decimal?", "10"),
    # Numbers without names
    ("The sum of three consecutive odd integers is 33. What is the largest of the three integers?", "13"),
    ("The sum of two numbers is 10 and their product is 21. What is the sum of their squares?", "58"),
    ("If 40 percent of a number is 18, what is the number?", "45"),
    # Polynomials and graphs
    ("Let $q(x)$ be a monic quadratic polynomial such that $q(1) = 2$ and $q(2) = 7$. Find $q(3)$.", "14"),
    ("If we write $3x^2 + 6x + 1$ in the form $a(x - h)^2 + k$, what is $k$?", "-2"),
    ("Find $g + h$ if $(d^2 + g)(d + h) = d^3 + 2d^2 + d + 2$.", "3"),
    ("The vertex of the parabola $y = x^2 - 4x + 7$ is $(k, h)$. Find $k$.", "2"),
    ("Find the focus of the parabola $y^2 = 8x$.", "(2, 0)"),
    ("Find the distance between the foci of the ellipse $9x^2 + 25y^2 = 225$.", "8"),
    ("The lines $y = 2x + 1$ and $y = kx$ are perpendicular. Find $k$.", "-1/2"),
    (r"Find the range of the function $f(x) = \frac{1}{x^2 + 1}$.", "Interval.Lopen(0, 1)"),
    ("Find a monic quadratic polynomial with real coefficients which has $2 + i$ as a root.", "x**2 - 4*x + 5"),
    (r"What real values of $x$ are not in the domain of $f(x) = \frac{1}{x^2 - 9}$?", "{-3, 3}"),
    (r"Simplify $(1 + \sqrt2)^2$. The answer can be written as $a + b\sqrt2$ for integers $a, b$. Find $ab$.", "6"),
    # Triangles and trials
    (r"In triangle $ABC$, $AB = 3$, $BC = 4$ and $AC = 5$. Find $\tan A + \cos B$.", "4/3"),
    (r"In triangle $ABC$, $AB = 8$, $AC = 5$ and $\angle A = 60^\circ$. Find $BC$.", "7"),
    ("We roll a fair die 3 times. What is the probability that we get an even number exactly twice?", "3/8"),
    ("Four fair coins are flipped. What is the probability of getting at least 3 heads?", "5/16"),
    ("The graph of $y = x^3 + x$ passes through $(a, 2)$. Find all possible values of $a$.", "{1}"),
    (r"In triangle $ABC$, $\angle A = 90^\circ$, $\tan B = 3/4$ and $BC = 10$. Find $AB$.", "8"),
    ("What is the fifth power of 3?", "243"),
    ("Given $y = x^2 - 4x$, find the range of $y$ on $[0, 5]$.", "Interval(-4, 5)"),
    (r"Compute $1 \cdot 99 + 2 \cdot 98 + 3 \cdot 97 + \cdots + 90 \cdot 10$.", "162435"),
    (r"Compute $(1 \bmod 3) + (2 \bmod 3) + \cdots + (100 \bmod 3)$.", "100"),
    (r"Compute $\lfloor 1/3 \rfloor + \lfloor 2/3 \rfloor + \cdots + \lfloor 100/3 \rfloor$.", "1650"),
    (r"Let $f(x) = kx + 1$. If $f(2) = 7$, find $f(1) + f(2) + \cdots + f(10)$.", "175"),
    ("Convert 1357_10 to base 5.", "(2, 0, 4, 1, 2)"),
    ("What is 1011_2 + 11_3 in base 10?", "15"),
    ("If h(x) = 2x and f(x) = 2x^3 + 4, find h(1) + f^(-1)(58).", "5"),
    ("If x = 2t and y = t^2, find y in terms of x.", "x**2/4"),
    ("Find the positive value of x such that x^2 = 9.", "3"),
    ("Find real a and b such that (a + bi)(1 + i) = 2.", "(1, -1)"),
    ("Given that x - 2 is a factor of x^3 + kx + 6, factor x^3 + kx + 6.", "(x + 3)*(x - 1)*(x - 2)"),
    ("Solve for y and x: x + y = 5; x - y = 1", "{(2, 3)}"),
    ("Find the largest integer k such that 12^k divides 30!.", "13"),
    ("a_1 = 1, a_{n+1} = (n+1)a_n. What is the greatest integer m for which 5^m is a factor of a_50?", "12"),
    ("a_1 = 1, a_{n+1} = a_n + 1/a_n. Find the integer part of a_100.", "14"),
    ("Find a formula for 1 + 3 + 5 + ... + (2n-1).", "n**2"),
    ("Which term of the A.P. 3, 8, 13, 18, ... is 78?", "16"),
    ("What is the limit of (2n+1)/(n+3) as n tends to infinity?", "2"),
    ("Convert 1011 in base 2 to base 10", "11"),
    ("Solve for x: ax = 1, a != 0", "{1/a}"),
    ("find 1,500 + 2,500", "4000"),
    ("find x+y, x=2, y=3", "5"),
    ("find 2^-1 mod 11", "6"),
    ("simplify (2+3i)(2-3i)", "13"),
    ("Let a and b be the roots of x^2 - 7x + 1 = 0. Find sqrt(a) + sqrt(b).", "3"),
    ("The equation x^2 + nx + 6 = 0 has a root equal to 2. Find n.", "{-5}"),
    ("For what value of the constant k is x - 1 a factor of x^3 + kx + 2?", "{-3}"),
    ("Find the two real numbers x (if any) such that x^2 = x + 2.", "{-1, 2}"),
    ("Find the only value of k for which x^2 - 2x + k = 0 has a double root.", "1"),
    ("Two roots of x^3 + px + q = 0 are 1 and 2. Find p, q, and the third root.", "(-7, 6, -3)"),
    ("The sum of two of the three roots of x^3 - 4x^2 + x + k = 0 is 1. Find k.", "6"),
    ("How many complex numbers z satisfy z^4 = 1 and have positive real part?", "1"),
    ("Which ordered pairs (x, y) of integers satisfy x + y = 5 and xy = 6?", "{(2, 3), (3, 2)}"),
    ("Find the largest possible real part of a complex number z such that z^4 = -4.", "1"),
    ("There are two values of x for which x^2 - 2x = 15. What is their positive difference?", "8"),
    ("Solve x^2 = 9. (x is positive.)", "{3}"),
    ("a_n = floor(n/2)/n. Find the limit of the sequence.", "1/2"),
]
IN_DOUBT = [
    (r"Find all integers $0 \le x < 5$ such that $x \equiv \frac{1}{2} \pmod 5$.", "inverse"),
    (r"Find $\frac{1}{2} \bmod 5$.", "inverse"),
    ("The lines $2x + ky = 4$ and $x + 3y = 2$ are parallel. Find $k$.", "no answer"),
    ("The lines $kx + ky = 1$ and $x - 2y = 3$ are perpendicular. Find $k$.", "no answer"),
    ("The circle $x^2 + y^2 = k$ passes through $(0, 0)$. Find $k$.", "no answer"),
    ("The parabola $y = ax^2 + 2x + 1$ passes through $(1, 3)$. Find $a$.", "no answer"),
    ("The hyperbola $kx^2 + y^2 = 1$ passes through $(1, 0)$. Find $k$.", "no answer"),
    ("The hyperbola $y = k/x$ passes through $(2, 0)$. Find $k$.", "no answer"),
    ("A triangle has sides of length $1$, $2$ and $3$. Find its area.", "no answer"),
    ("What is the integer closest to 2.5?", "equally near"),
    ("Which integer is closest to -1/2?", "equally near"),
    ("What is the sum of all integers $n$ such that $n - 2$ is a factor of 6?", "negative divisors"),
    ("What is the product of all integer divisors of 9?", "negative integers"),
    ("What is the smallest prime whose tens digit is 0?", "shorter number"),
    ("How many four-digit numbers have 3 different digits?", "recur"),
    ("How many nonnegative integers less than 100 are palindromes?", "0 counts"),
    ("What is the integer part of $-2.5$?", "floor"),
    ("For what values of k does x^2 + 4x + k = 0 have no solutions?", "must be real"),
    ("For how many integers k does x^2 + kx + 9 = 0 have no solutions?", "must be real"),
    ("Find the coefficient of $x^2$ in $(x + y + 1)^3$.", "other letters"),
    ("How many prime factors does 12 have?", "repeated prime factor"),
    ("What is the sum of the prime factors of 18?", "repeated prime factor"),
    ("How many powers of 2 are less than 100?", "as a power"),
    (r"If $2^a = 3$, express $\log_2 9$ in terms of $a$.", "not in terms of a"),
    ("Find the larger of the two values of x for which x^4 = 81.", "check it"),
]
UNREAD = [
    ("Find the inverse of $f(x)=|x|-2x$ for $x>0$.", "not understood"),
    (_MATRICES + r"Find $\det AB$.", "det"),
    (_MATRICES + r"Find $\det A^{-1} B$.", "det"),
    (_MATRICES + r"Simplify $\operatorname{tr}(A) B$.", "may be a function"),
    (_MATRICES + "Find $adj A$.", "may be a function"),
    (r"Simplify $cis x \cdot cis y$.", "may be a function"),
    ("Expand the matrix $(A-B)(A+B)$.", "do not show"),
    (r"Simplify the vector $a \times b + b \times a$.", "do not show"),
    ("Express the repeating decimal 0.777 as a fraction.", "do not show"),
    ("Compute the infinite sum $1 + 1/2 + 1/4$.", "do not show"),
    (r"Find $\sin 45^0$.", "degree sign"),
    (r"Find $\cos 60^{o} + 1$.", "degree sign"),
    (r"Solve $\tan x = 1$ for $0<x<60$.", "may be in degrees"),
    (r"If $A+B=90$ and $B = 1$, find $\cos A$.", "may be in degrees"),
    ("If x percent of 200 is 30, find x as a percentage.", "turned into a percentage"),
    ("Find the modulus of $3+4j$.", "imaginary unit"),
    ("Find the conjugate of $2+3^{1/2}$.", "surd or a binomial"),
    ("Find the conjugate of $2x-5$.", "surd or a binomial"),
    ("Simplify $C_6^3 + C_6^2$.", "count selections"),
    ("If $x = 3$, find $xT$.", "Nothing is given of T"),
    ("What is the floor of 2.5 times 3?", "comes first"),
    ("What is the average of 2 and 8 divided by 2?", "comes first"),
    (r"What is 5 times $6 \pmod 7$?", "comes first"),
    ("What is half of 10 plus 4?", "comes first"),
    (r"Find the sum of the geometric series $1 + \frac12 + \cdots + \frac{1}{16}$.", "geometric"),
    (r"Find the sum of the arithmetic series $1 + 2 + \cdots + 2^{6}$.", "arithmetic"),
    (r"Compute the determinant $\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}$.", "not understood"),
    (r"How many integers $x$ with $0^\circ < x < 90^\circ$ satisfy $\tan x > 1$?", "degree sign"),
    (r"Let $\lfloor n \rfloor = 2n$. Evaluate $\lfloor 5 \rfloor$.", "to do with the question"),
    ("Define $a ! b = a + 2b$. If $3 ! b = 11$, find $b$.", "meaning already"),
    ("How many two-digit integers are less than $-50$?", "negative"),
    ("How many two-digit integers $n$ satisfy $|n - 5| < 20$?", "negative"),
    ("Find all $k$ such that $x^2 - 4x + k = 0$ has positive roots.", "all of them"),
    ("How many positive integers less than 50 are not less than 10 or greater than 40?", "not understood"),
    ("Let f(n) = n/2 if n is even and f(n) = n^2 + 1 if n is odd. For how many integers n is f(n) = 10?", "Say"),
    ("a_1 = e, a_{n+1} = a_n + 1. Prove that a_n > 2.", "Euler"),
    ("Find the largest integer k for which x^2 + 4x + k = 0 has distinct real roots.", "how many distinct"),
    ("For what real values of k does x^2 + 4x + k = 0 have complex roots?", "nonreal"),
    ("Find the smallest positive integer c such that x^2 - 6x + c = 0 has two complex solutions.", "nonreal"),
    ("Find the smallest positive integer c such that x^2 - 6x + c = 0 has no complex roots.", "nonreal"),
    ("Find the largest integer k such that x^3 - 7x + k = 0 has integer roots and k < 40.", "all of them"),
    ("Find the maximum value of x^2 from 1 to 3.", "not understood"),
    (r"What is the maximum value of $2x + 1$ in the set $\{1, 2, 3, 4, 5\}$?", "not understood"),
    (r"Solve \tan(x + 15^\circ) = 1 for 0 < x < 45.", "degree sign"),
    ("What is 2 + 3 times 4?", "comes first"),
    ("What is 10 minus 3 + 2?", "comes first"),
    ("What is 20% of 50 + 10?", "comes first"),
    ("What is the square root of 9 + 16?", "comes first"),
    ("What is 12 divided by 2*3?", "comes first"),
    ("What is 5 times 6 mod 7?", "comes first"),
    ("What is the reciprocal of 3 mod 7?", "comes first"),
    ("A number is chosen at random from {2,2,3,5}. What is the probability that it is even?", "repeats"),
    ("Find the gcf of 12x^2 and 18x.", "polynomials or numbers"),
    (r"Find the domain of $f(x) = \sqrt{9 - x}$ where $x$ is an even integer.", "limited"),
    ("Find the y-intercept of $y = x^2 + 3$ for $x > 1$.", "limited"),
    ("Round 2.46 to the nearest tenth. What is twice the answer?", "which answer"),
    (r"What is the conjugate of $1 + \sqrt{5}$?", "surd"),
    ("Find the degree of the polynomial $x^2 + y^3$.", "not understood"),
    ("Find the constant term in the expansion of $(x + y + 2)^2$.", "not understood"),
    ("Find cos 72 to 2 decimal places.", "degrees"),
    ("Find sin(x) if x = 60.", "degrees"),
    (r"How many real numbers $x$ satisfy $\sin x = 1$ and $0 < x < 360$?", "degrees"),
    (r"Let $f(x) = \sin x$. Find $f(30)$.", "degrees"),
    ("Convert the point $(2, 60)$ in polar coordinates to rectangular coordinates.", "degrees"),
    (r"Find the domain of $f(x) = \sqrt{9 - x}$ for $x \ge 0$.", "limited"),
    ("Find the LCM of 140,210 and 280.", "one number or several"),
    ("If $a * b = 3a + b$, what is the value of 2 * 5?", "star"),
    (r"If $a \ast b = a + 2b$, what is $2 * 5$?", "star"),
    ("What is the denominator of 6/9?", "lowest terms"),
    ("What is the square root of 36 divided by 4?", "brackets"),
    ("What is the 2nd digit after the decimal point of 2/3 rounded to the nearest hundredth?", "rounded"),
    ("Find n if $n!=24$.", "factorial"),
    ("Find the square of 3 and 4.", "not understood"),
    (r"Find $n$ if $\left(\begin{array}{c} n \\ 2 \end{array}\right) = 6$.", "binomial"),
    ("Let $a + b = t$. Find, in terms of $t$, the minimum value of $a^2 + b^2$.", "in terms of"),
    ("Find $(x, y)$ if $x + y = 3$ and $x - y = 1$. Write your answer in the form $(y, x)$.", "two orders"),
    ("Find the remainder when 50 is divided by 7. Express your answer as an integer from 7 to 13.", "7"),
    ("In triangle $ABC$, $a = 3$, $b = 4$ and $AB = 5$. Find the largest possible value of $BC$.", "small letter"),
    ("In right triangle $ABC$, $AB = 3$ and $BC = 4$. Find the largest possible value of $AC$.", "right one"),
    ("The sum of three consecutive primes is 15. What is their product?", "primes|phrase"),
    ("The sum of two numbers is 10. What is the mean of the three numbers?", "letter"),
    ("What is the sum of the three smallest even integers?", "not understood"),
    ("What is the sum of the binary representation of 5 and the binary representation of 6?", "numeral"),
    ("Find all real a such that for every real x there exists a real number y such that x + y = a.", "inside another"),
    ("Suppose a = 2k for some integer k and b = 2k for some integer k. Prove that a = b.", "of its own"),
    (r"For positive real numbers $x$, $x + 1/x \ge a$. Find the range of $a$.", "for all"),
    ("In triangle $ABC$, $AB = 3$, $AC = 5$ and $BC = 7$. Find $A$.", "corner"),
    (
        "The circle $x^2 + y^2 + 2ax + a^2 - a = 0$ passes through the origin. Find all values of $a$.",
        "the rest is fixed",
    ),
    ("Round 7.6 to a whole number.", "not understood"),
    (r"If $\sin x = 1/2$, $0^\circ < x < 90^\circ$ and $y = 90 - x$, find $y$.", "degree sign"),
    (r"If $\tan x = \tan 45^\circ$ and $0 < x < \pi$, find $x$.", "in degrees"),
    ("If $2x$ is an odd integer and $0 < x < 3$, find the sum of all possible values of $x$.", "itself"),
    ("Find the domain of the parabola $x = y^2 + 1$.", "not understood"),
    (r"Find the vector $\binom{5}{2} + \binom{3}{1}$.", "vector"),
    (r"Find the domain of $f(x) = (x - 1)^0 + \sqrt{x}$.", "Books differ"),
    ("What is the fifth power of 3 minus 1?", "comes first"),
    ("How many odd powers of 2 are less than 1000?", "not understood"),
    ("What is the sum of the first 3 even integers in the set {0, 2, 4, 6, 8}?", "begin"),
    ("How many nonzero ordered pairs (x, y) of integers satisfy x^2 + y^2 <= 1?", "not understood"),
    (r"Let $f(x) = 2x + 1$ for $1 \le x \le 3$. Find the domain of $f(x)$.", "domain of a function"),
    (r"Given $f(x) = \frac{1}{x}$, $x \ne 0$, solve $f(x + 2) = \frac{1}{2}$.", "limits f"),
    ("Prove that $x^2 > 1$ if $x > 1$, and $x^3 > 100$ if $x > 2$.", "second claim"),
    ("Prove that $x^2 + y^2 = -1$ has no complex solutions $(x, y)$.", "not understood"),
    ("Find the slope of the line $y = -2t + 7$.", "not understood"),
    ("Express $1 + i$ in exponential form.", "exponential"),
    ("Find the degree of $3a^2b^3x$.", "own"),
    (r"Find $(2 + 1)(2^2 + 1)\cdots(2^{16} + 1)$.", "dots"),
    (r"Compute $11 + 101 + \cdots + 100001$.", "dots"),
    ("How many multiples of 1.5 are between 1 and 10?", "whole numbers"),
    ("What is 101 + 11 in base 2?", "in that base"),
    (r"Find the maximum value of $m$ such that $\sin x \ge m$ over all real numbers $x$.", "for all"),
    (r"Let $x^2 + y^2 = 1$. If $x + y + c \ge 0$, find the range of $c$.", "for all"),
    ("Let $f(x) = xy$, where $y = 10 - x$. Find $f(4)$.", "one formula|what y is"),
    ("Let $f(z) = iz + 1$. Find $f^{-1}(2)$.", "real function"),
    ("Let $a$ be a constant. Find the minimum value of $x^2 - 2ax + 2a^2$.", "fixed"),
    (r"Find all real $a$ such that $\sqrt{x} \ge a$ for all $x$.", "which x"),
    (
        "Given that x - 1 is a factor of x^3 - 7x + 6, find all real x such that x^3 - 7x + 6 = 0.",
        "polynomials are divided",
    ),
    ("Given that n - 1 is a factor of n^3 - 7n + 6, solve n^3 - 7n + 6 = 0.", "polynomials are divided"),
    ("Find all real x such that ax + 2 = 5, where a > 0.", "whether a is fixed"),
    ("If x = 5, what is the remainder when 3x + 20 is divided by x?", "polynomials are divided"),
    ("What is $1011$ in base 2? Express your answer in base 10.", "in that base too"),
    ("f(x) = x^3; f^-1(x) = 2; find x", "with and without an argument"),
    ("x = 7/2; find x - [x]", "may be a floor"),
    ("x = 7/2; find x - {x}", "fractional part"),
    ("a*b = a + 2*b; find 3*4", "define an operation"),
    ("log x = 2; find x", "base 10 or base e"),
    ("find sin 30", "in degrees"),
    ("Solve for x in terms of z: x + y = 3", "does not have"),
    ("find 3,14 × 2", "comma between digits"),
    ("find 25^1/2", "exponent ends"),
    ("find tan(45)", "in degrees"),
    ("expand (x+1)2", "lost an exponent"),
    ("what is √(-3)²", "root ends"),
    ("what is 2.5 x 10^3", "x for times"),
    ("find πr² when r = 7, π = 22/7", "another value"),
    ("what is 17 mod 5 + 4", "Words and signs"),
    ("what is ½ of 10 + 2", "Words and signs"),
    ("find the smallest positive multiple of 4,100 and 6", "one number or several"),
    ("The equation x^3 - 7x^2 + 16x - 12 = 0 has two equal roots. What is their sum?", "those just described"),
    ("One root of x^3 - 7x + 6 = 0 is twice another. Find the two roots.", "those just described"),
    ("make r the subject of v = ir", "imaginary unit"),
    ("solve for p: i = 0.05p", "imaginary unit"),
    ("solve for x and y: x + y = 5,250x + 100y = 800", "one number or several"),
    ("find the value of 2n+1 / n+3 when n = 2", "what is divided"),
]


@pytest.mark.parametrize(("text", "answer"), ANSWERED)
def test_a_wording_is_answered(text, answer):
    result = GraphOfThought().invoke(text)
    assert result.status == "proved", (result.reading, result.reason)
    assert same_value(result.answer, answer), result.reading
    assert check_result(result.to_dict()) is None


@pytest.mark.parametrize(("text", "cause"), IN_DOUBT)
def test_readings_that_disagree_give_no_answer(text, cause):
    result = GraphOfThought().invoke(text)
    assert (result.status, cause in result.reason) == ("unsolved", True), result.reading


@pytest.mark.parametrize(("text", "cause"), UNREAD)
def test_a_text_with_another_sense_is_declined(text, cause):
    with pytest.raises(Unread, match=cause):
        english.read(text)


def test_a_condition_on_a_functions_letter_is_its_domain():
    reading = english.read("Let $f(x) = x^2 + 1$, where $x > 0$. Find all $a$ such that $f(a) = 10$.")
    assert reading.formal.startswith("f(x) = x^2 + 1 for x in reals and x > 0;")


def test_i_in_a_question_is_no_index():
    assert "for i" not in english.read("Let $f(z) = z^2$ for all complex numbers $z$. Find $f(1 + i)$.").formal


def test_an_interval_from_a_negative_end_is_no_thousand():
    assert "-200 < " in english.read("How many integers are in the interval $(-200,200)$?").formal


def test_a_condition_beside_a_functional_equation_defines_nothing():
    text = "f(x + y) = f(x) + f(y) for all real x and y. Find all n such that f(n) = n. Enter all such values, "
    text += "separated by commas."
    assert "f(n) = n for" not in english.read(text).formal


@pytest.mark.parametrize(
    "text", [r"If $z+\overline{z}=0$, prove that $z=0$.", r"Prove that $\operatorname{Im}(z) = 0$."]
)
def test_a_letter_beside_its_conjugate_is_not_taken_as_real(text):
    assert "z in complexes" in english.read(text).formal
