"""Theorems on sums, products and limits."""

from got_tasks.maths.kernel.theorems.schemas import schema

_SUM, _SERIES, _LIMIT = "sum(t(k), k, a, b)", "sum(t(k), k, a, oo)", "limit(t(k), k)"
_ENDS = "a in integers and b in integers and a <= b + 1"
_GEOMETRIC = "t(k + 1) = r*t(k) for k >= a"

for _total, _less in (("sum", "-"), ("product", "/")):
    _step = f"t(k) = T(k + 1) {_less} T(k) for k >= a"
    schema(
        "telescoping",
        f"{_total}(t(k), k, a, b); T(k)",
        f"{_step} and k <= b; {_ENDS} and defined(T(b + 1) {_less} T(a))",
        f"{_total}(t(k), k, a, b) = T(b + 1) {_less} T(a)",
    )
    schema(
        "telescoping",
        f"{_total}(t(k), k, a, oo); T(k); L",
        f"{_step}; a in integers and L in complexes and defined(L {_less} T(a)); limit(T(k), k) = L",
        f"{_total}(t(k), k, a, oo) = L {_less} T(a)",
    )
    schema(
        "divergence",
        f"{_total}(t(k), k, a, oo); T(k)",
        f"{_step}; limit(abs(T(k)), k) = oo",
        f"not defined({_total}(t(k), k, a, oo))",
    )
schema("divergence", _SERIES, "limit(abs(t(k)), k) > 0", f"not defined({_SERIES})")
_FROM = "a in integers and p in integers and p >= 1"
schema(
    "lasting-terms",
    f"{_SERIES}; p; b",
    f"abs(t(k + p)) >= abs(t(k)) for k >= b; {_FROM} and b in integers and b >= a and t(b) != 0",
    f"not defined({_SERIES})",
)
schema(
    "oscillation",
    f"{_LIMIT}; p; a",
    f"t(k + p) = t(k) for k >= a; {_FROM} and t(a + 1) != t(a)",
    f"not defined({_LIMIT})",
)
schema("average", "limit(t(k)/k, k); p; d; a", f"t(k + p) = t(k) + d for k >= a; {_FROM}", "limit(t(k)/k, k) = d/p")
schema("geometric-series", f"{_SERIES}; r", f"{_GEOMETRIC}; a in integers and abs(r) < 1", f"{_SERIES} = t(a)/(1 - r)")
schema(
    "geometric-series", f"{_SUM}; r", f"{_GEOMETRIC}; {_ENDS} and r != 1", f"{_SUM} = t(a)*(r^(b - a + 1) - 1)/(r - 1)"
)
schema(
    "convergence", f"{_SERIES}; r", f"{_GEOMETRIC}; defined({_SERIES}) and (t(a) != 0 or {_SERIES} != 0)", "abs(r) < 1"
)
schema(
    "arithmetic-series",
    _SUM,
    f"t(k + 2) - t(k + 1) = t(k + 1) - t(k) for k >= a; {_ENDS} and defined(t(a), t(b))",
    f"{_SUM} = (b - a + 1)*(t(a) + t(b))/2",
)
schema(
    "binomial-theorem",
    f"{_SUM}; c; n; x; y",
    "t(k) = c*binomial(n, k - a)*x^(k - a)*y^(n - (k - a)) for k >= a and k <= b;"
    " a in integers and n in integers and n >= 0 and defined(c) and x in complexes and y in complexes and b - a = n",
    f"{_SUM} = c*(x + y)^n",
)
schema(
    "arithmetico-geometric-series",
    f"{_SERIES}; c; d; r",
    "t(k) = (c + d*(k - a))*r^(k - a) for k >= a; a in integers and abs(r) < 1 and defined(c, d)",
    f"{_SERIES} = c/(1 - r) + d*r/(1 - r)^2",
)
_BLOCKS = f"{_FROM} and abs(r) < 1"
_FIRST, _SECOND = "sum(t(k), k, a, a + p - 1)", "sum(t(k), k, a + p, a + p + p - 1)"
schema(
    "geometric-blocks", f"{_SERIES}; p; r", f"t(k + p) = r*t(k) for k >= a; {_BLOCKS}", f"{_SERIES} = {_FIRST}/(1 - r)"
)
schema(
    "arithmetico-geometric-blocks",
    f"{_SERIES}; p; r",
    f"t(k + p + p) = 2*r*t(k + p) - r^2*t(k) for k >= a; {_BLOCKS}",
    f"{_SERIES} = ((1 - 2*r)*{_FIRST} + {_SECOND})/(1 - r)^2",
)
schema(
    "arithmetic-blocks",
    f"{_SUM}; p; d; q; r",
    f"t(k + p) = t(k) + d for k >= a; {_FROM} and q in integers and q >= 1 and r in between(0, p)"
    " and b - a + 1 = p*q + r",
    f"{_SUM} = q*{_FIRST} + d*p*q*(q - 1)/2 + sum(t(k), k, a, r + a - 1) + d*q*r",
)
schema(
    "exponential-series",
    f"{_SERIES}; c; x; m",
    "t(k) = c*x^((k - a) + m)/factorial((k - a) + m) for k >= a;"
    " a in integers and m in integers and m >= 0 and defined(c, x)",
    f"{_SERIES} = c*(exp(x) - sum(x^k/factorial(k), k, 0, m - 1))",
)
schema(
    "logarithmic-series",
    f"{_SERIES}; c; x; m",
    "t(k) = c*x^((k - a) + m)/((k - a) + m) for k >= a;"
    " a in integers and m in integers and m >= 1 and -1 <= x and x < 1 and defined(c)",
    f"{_SERIES} = -c*(log(1 - x) + sum(x^k/k, k, 1, m - 1))",
)

schema(
    "same-terms",
    f"{_LIMIT}; G(k); L; a",
    "t(k) = G(k) for k >= a; limit(G(k), k) = L and a in reals",
    f"{_LIMIT} = L",
)
schema(
    "contraction",
    f"{_LIMIT}; L; q; a",
    "abs(t(k + 1) - L)^2 <= q^2*abs(t(k) - L)^2 for k >= a; abs(q) < 1 and a in reals",
    f"{_LIMIT} = L",
)
schema("growth", f"{_LIMIT}; d; a", "t(k + 1) >= t(k) + d for k >= a; d > 0 and a in reals", f"{_LIMIT} = oo")
# Were the distance to stay above 0, or the terms to stay bounded, each step would gain at least a fixed amount.
schema(
    "slow-approach",
    f"{_LIMIT}; L; d; a",
    "abs(t(k + 1) - L) <= abs(t(k) - L) - d*abs(t(k) - L)^3 for k >= a; d > 0 and a in reals",
    f"{_LIMIT} = L",
)
schema(
    "slow-growth",
    f"{_LIMIT}; d; a",
    "t(k) > 0 and t(k + 1) >= t(k) + d/t(k)^3 for k >= a; d > 0 and a in reals",
    f"{_LIMIT} = oo",
)

schema("equal-logarithms", "x; y", "log(x) = log(y)", "x = y")
schema("equal-powers", "b; x; y", "b > 1; b^x = b^y; x in reals; y in reals", "x = y")
schema("niven", "t; m", "t in rationals; t^3 != t; m in integers", "cos(m*atan(t)) != 0")
schema("half-angle", "x", "-pi <= x; x <= pi", "sqrt(2 + 2*cos(x)) = 2*cos(x/2)")
schema("arccotangents", "x; y", "0 <= x; x < y and y in reals", "acot((x*y + 1)/(y - x)) = atan(y) - atan(x)")
schema("arctangents", "x; y", "x in reals; x*y > -1; y in reals", "atan((x - y)/(1 + x*y)) = atan(x) - atan(y)")
