"""Sequence problems in many wordings, each with its formal reading."""

READINGS = [
    (
        r"In the sequence $a_{n}$, $a_{1}=1$, and for $n\geq 1$, "
        r"$a_{n+1}=(1+\frac{1}{n})\cdot a_{n}+\frac{n+1}{2^{n}}$. "
        r"Find the general formula for the sequence $\{a(n)\}$.",
        "a(1) = 1; a(n + 1) = (1 + 1/n)*a(n) + (n + 1)/2^n for n >= 1; find a(n) for n >= 1",
    ),
    (
        "v(0)=4, v(1)=1, v(n)=v(n-1)+6v(n-2)",
        "v(0) = 4; v(1) = 1; v(n) = v(n - 1) + 6*v(n - 2) for n >= 2; find v(n) for n >= 0",
    ),
    (
        "v₁ = 2, vₙ₊₁ = vₙ² for n ≤ 3, and vₙ₊₁ = vₙ − 1 for n > 3. Find v₈.",
        "v(1) = 2; v(n + 1) = v(n)^2 for n >= 1 and n <= 3; v(n + 1) = v(n) - 1 for n >= 4; find v(8)",
    ),
    (
        "v_1 = 6. If v_n is even, v_{n+1} = v_n/2. Otherwise, v_{n+1} = v_n + 7. Find v_30.",
        "v(1) = 6; v(n + 1) = v(n)/2 for n >= 1 and mod(v(n), 2) = 0; "
        "v(n + 1) = v(n) + 7 for n >= 1 and not mod(v(n), 2) = 0; find v(30)",
    ),
    (
        "v_1 = 1, and for n > 2, v_n = v_{n-1} + 4 when n is odd and v_n = 2v_{n-1} when n is even. Find v_9.",
        "v(1) = 1; v(n) = v(n - 1) + 4 for n >= 3 and mod(n, 2) = 1; "
        "v(n) = 2*v(n - 1) for n >= 3 and mod(n, 2) = 0; find v(9)",
    ),
    (
        r"$v_0=\frac25$ and $$v_{n+1}=\begin{cases}3v_n & v_n<1\\ v_n-1 & \text{otherwise}\end{cases}$$ Find $v_{50}$.",
        "v(0) = 2/5; v(n + 1) = 3*v(n) for n >= 0 and v(n) < 1; "
        "v(n + 1) = v(n) - 1 for n >= 0 and not v(n) < 1; find v(50)",
    ),
    (
        r"7. Given that the sum of the first $n$ terms $S_n$ of the positive sequence $\left\{v_n\right\}$ satisfies "
        r"$8S_n=(v_n+2)^2\left(n \in \mathbf{N}^{*}\right)$, then the general term $v_n=$ $\qquad$ .",
        "v(n) > 0 for n >= 1; S(n) = sum(v(k), k, 1, n) for n >= 1; 8*S(n) = (v(n) + 2)^2 for n >= 1; "
        "find v(n) for n >= 1",
    ),
    (
        "Let v_1, v_2, ..., v_30 be integers with v_1 = 5 and v_{k+1} = v_k - k. Find v_30.",
        "v(n) in integers for n >= 1 and n <= 30; v(1) = 5; v(k + 1) = v(k) - k for k >= 1 and k <= 29; find v(30)",
    ),
    (
        "The first two terms of a sequence are 4 and 9. Each term after that is one less than the product of "
        "the two previous terms. What is the sixth term?",
        "a(1) = 4; a(2) = 9; a(n) = a(n - 1)*a(n - 2) - 1 for n >= 3; find a(6)",
    ),
    (
        "In the sequence 5, 1, 8, ..., each term after the third is found by subtracting the previous term from "
        "the product of the two terms that precede that term. Find the tenth term.",
        "a(1) = 5; a(2) = 1; a(3) = 8; a(n) = a(n - 2)*a(n - 3) - a(n - 1) for n >= 4; find a(10)",
    ),
    (
        "A sequence has first term 7. Each later term is obtained by tripling the previous term and then "
        "subtracting 4. Find the 12th term.",
        "a(1) = 7; a(n) = 3*a(n - 1) - 4 for n >= 2; find a(12)",
    ),
    (
        r"$v_1=1$, and $\{v_n+n\}$ is a geometric sequence with common ratio 5. Find $v_n$.",
        "v(1) = 1; (v(n + 2) + (n + 2))*(v(n) + n) = (v(n + 1) + (n + 1))^2 for n >= 1; v(n) + n != 0 for n >= 1; "
        "(v(2) + 2)/(v(1) + 1) = 5; find v(n) for n >= 1",
    ),
    (
        "The second and fifth terms of an arithmetic sequence are 4 and 13, respectively. Find the ninth term.",
        "a(n + 2) - a(n + 1) = a(n + 1) - a(n) for n >= 1; a(2) = 4; a(5) = 13; find a(9)",
    ),
    (
        "Find the units digit of $F_{90}$, where $F_n$ is the $n$th Fibonacci number.",
        "F(1) = 1; F(2) = 1; F(n) = F(n - 1) + F(n - 2) for n >= 3; "
        "find cases(mod(abs(F(90)), 10) if mod(abs(F(90)), 10) in integers)",
    ),
    (
        "Let $g(x)=2-1/x$, $g^1(x)=g(x)$ and $g^{n+1}(x)=g(g^n(x))$. Find $g^{40}(3)$.",
        "g(x) = 2 - 1/x for x in reals; G(1, x) = g(x) for x in reals; "
        "G(n + 1, x) = g(G(n, x)) for n >= 1 and x in reals; find G(40, 3)",
    ),
    (
        r"Let $[x]$ be the greatest integer not exceeding $x$, $v_1=9$ and $v_{n+1}=[v_n/2]+n$. Find $v_7$.",
        "v(1) = 9; v(n + 1) = floor(v(n)/2) + n for n >= 1; find v(7)",
    ),
    (
        "Let v_n = 3^{-n} for all nonnegative integers n. Find the sum of all the terms.",
        "v(n) = 3^(-n) for n >= 0; find sum(v(k), k, 0, oo)",
    ),
    (
        "Let g(x) = x^2 - 2x. Prove that g(t) > 0 for all t > 2.",
        "g(x) = x^2 - 2*x for x in reals; show g(t) > 0 for t in reals and t > 2",
    ),
    (
        "v_1 = 1, v_{n+1} = v_n + 5 if n = 2k, and v_{n+1} = 3v_n if n = 2k - 1. Find v_8.",
        "v(1) = 1; v(n + 1) = v(n) + 5 for n >= 1 and mod(n, 2) = 0; "
        "v(n + 1) = 3*v(n) for n >= 1 and mod(n, 2) = 1; find v(8)",
    ),
    (
        "2 * v(n+1) = v(n) for n >= 3, v(1) = 5, v(3) = 8. Find the sum of the first 4 terms.",
        "2*v(n + 1) = v(n) for n >= 3; v(1) = 5; v(3) = 8; find sum(v(k), k, 1, 4)",
    ),
    (
        "Let g(n) = n - 1 if n >= 50 and g(n) = g(g(n + 2)) if n < 50. Find g(7).",
        "g(n) = n - 1 for n >= 50; g(n) = g(g(n + 2)) for n >= 1 and n < 50; find g(7)",
    ),
    (
        "The first term is 4. Each term after the first is the previous term times 5 minus 1. Find the third term.",
        "a(1) = 4; a(n) = a(n - 1)*5 - 1 for n >= 2; find a(3)",
    ),
    (
        "A list begins with 4. To get the next number, double the previous number and subtract 1. Find the fifth term.",
        "a(1) = 4; a(n) = 2*a(n - 1) - 1 for n >= 2; find a(5)",
    ),
    ("Find the remainder when 3^50 is divided by 7.", "find mod(3^50, 7)"),
    (r"Find $\lim_{n\to\infty} \frac{n}{2n+1}$.", "find limit(n/(2*n + 1), n)"),
    ("Prove that 3^n > n^3 for all integers n >= 4.", "show 3^n > n^3 for n >= 4"),
    ("Prove that 2 + 4 + 6 + ... + 2n = n(n+1).", "show sum(2*k, k, 1, n) = n*(n + 1) for n >= 1"),
    (
        "u_n = 3^(-n). Find the remainder when u_2 is divided by 7.",
        "u(n) = 3^(-n) for n >= 1; find cases(mod(u(2), 7) if mod(u(2), 7) in integers)",
    ),
    (
        "The numbers x, 5, 3x are the first three terms of an arithmetic sequence. Find the fourth term.",
        "a(1) = x; a(2) = 5; a(3) = 3*x; a(n + 2) - a(n + 1) = a(n + 1) - a(n) for n >= 1; find a(4)",
    ),
    (
        "A non-constant arithmetic sequence has u_1 = 3 and u_2^2 = 9. Find u_3.",
        "u(n + 2) - u(n + 1) = u(n + 1) - u(n) for n >= 1; u(2) != u(1); u(1) = 3; u(2)^2 = 9; find u(3)",
    ),
    (
        "An infinite geometric series has sum 9 and first term 3. Find the second term.",
        "a(n + 2)*a(n) = a(n + 1)^2 for n >= 1; a(n) != 0 for n >= 1; a(1) = 3; sum(a(k), k, 1, oo) = 9; find a(2)",
    ),
    ("show mod(7^n - 1, 6) = 0 for n >= 1", "show mod(7^n - 1, 6) = 0 for n >= 1"),
    (r"Compute $\sum_{k=1}^{\infty} k/3^k$.", "find sum(k/3^k, k, 1, oo)"),
    (
        "In {u_n}, the sum of the first n terms is S_n = n^2, and {w_n} has w_n = 2u_n. Find w_3.",
        "S(n) = sum(u(k), k, 1, n) for n >= 1; S(n) = n^2 for n >= 1; w(n) = 2*u(n) for n >= 1; find w(3)",
    ),
    (
        "The nth term of a sequence is given by u_n = 3n. Prove that every term is an integer.",
        "u(n) = 3*n for n >= 1; show u(n) in integers for n >= 1",
    ),
    (
        "The numbers x, 2x + 1, 5 form an arithmetic sequence of positive numbers. Find the third term.",
        "a(1) = x; a(2) = 2*x + 1; a(3) = 5; a(n + 2) - a(n + 1) = a(n + 1) - a(n) for n >= 1; "
        "a(n) > 0 for n >= 1 and n <= 3; find a(3)",
    ),
    (
        "The positive numbers u_1, u_2, . . . and w_1, w_2, . . . satisfy u_n = n and w_n^2 = u_n. Find w_4.",
        "u(k) > 0 for k >= 1; w(k) > 0 for k >= 1; u(n) = n for n >= 1; w(n)^2 = u(n) for n >= 1; find w(4)",
    ),
    (
        "For c > 0, let c_0 = c and c_{n+1} = 2c_n + i. Express c_5 in terms of c.",
        "c > 0; C(0) = c; C(n + 1) = 2*C(n) + I for n >= 0; find C(5)",
    ),
]
