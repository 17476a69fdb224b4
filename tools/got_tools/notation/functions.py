"""The function table: each built-in's arguments, domain, typesetting and line in a model's guide.

The kernel registers how each row is evaluated, by name.

Kinds: `number`, `integer`, `condition`, `set`, `tuple`, `collection` (a set or a tuple), `point`, `matrix`, and
`value` (any of those). A `variable` is a name that is bound in the first argument. A `binder` is `pattern in S`, and
binds in the other arguments. A `case` is `V if P`.

In a template, `#1` is the first argument and `#*` all of them. `@1` is bracketed unless it is an atom, `%1` unless it
is a product. A form without a template is typeset as a call.
"""

from typing import NamedTuple

from got_tools.notation.levels import Level

_MANY = 10_000


class Form(NamedTuple):
    """One way to call a function. If it `repeats`, more arguments of the last kind may follow."""

    arguments: tuple[str, ...]
    result: str
    repeats: bool = False
    text: str = ""
    latex: str = ""
    level: int = Level.ATOM

    def takes(self, count: int) -> bool:
        return count == len(self.arguments) or (self.repeats and len(self.arguments) < count < _MANY)


class Function(NamedTuple):
    name: str
    forms: tuple[Form, ...]
    guide: str  # Empty for a function that a model is not taught.
    domain: str = ""  # Where it is defined, in words. Empty if wherever its arguments have their kinds.

    def form(self, count: int) -> Form | None:
        """The form with this many arguments, if there is one."""
        return next((form for form in self.forms if form.takes(count)), None)


def _form(signature: str, text: str = "", latex: str = "", level: int = Level.ATOM) -> Form:
    arguments, result = signature.split(" -> ")
    return Form(tuple(arguments.removesuffix("...").split()), result, arguments.endswith("..."), text, latex, level)


def _row(guide: str, *forms: Form | str, domain: str = "") -> Function:
    """The name is the guide's first word. A bare name is not taught."""
    name, bracket, _ = guide.partition("(")
    shapes = tuple(_form(form) if isinstance(form, str) else form for form in forms)
    return Function(name, shapes, guide if bracket else "", domain)


def _operator(latex: str) -> Form:
    return _form("number -> number", "", latex + r"\left(#1\right)", Level.POWER)


def _named(signature: str, latex: str) -> Form:
    return _form(signature, "", latex + r"\left(#*\right)")


def _total(text: str, latex: str) -> tuple[Form, ...]:
    return (
        _form("collection -> number", f"{text} %1", f"{latex} %1", Level.SIGNED),
        _form("number binder -> number", f"{text}[#2] %1", f"{latex}_{{#2}} %1", Level.SIGNED),
        _form(
            "number variable integer integer -> number",
            f"{text}[#2 = #3 to #4] %1",
            f"{latex}_{{#2=#3}}^{{#4}} %1",
            Level.PRODUCT,
        ),
    )


_NUMBERS = [
    _row("sqrt(x)", _form("number -> number", "√@1", r"\sqrt{#1}"), domain="x >= 0, if x is a real unknown"),
    _row(
        "root(x, k): odd roots of reals are real",
        _form("number integer -> number", "", r"\sqrt[#2]{#1}"),
        domain="k >= 1; for even k, x >= 0 if x is a real unknown",
    ),
    _row("power(b, e): b^e, with no value at 0^0", "number number -> number", domain="b != 0 or e > 0"),
    _row("abs(x)", _form("number -> number", "|#1|", r"\left|#1\right|")),
    _row("floor(x)", _form("number -> integer", "⌊#1⌋", r"\left\lfloor #1\right\rfloor"), domain="x is real"),
    _row("ceil(x)", _form("number -> integer", "⌈#1⌉", r"\left\lceil #1\right\rceil"), domain="x is real"),
    _row("round(x, places): halves go away from zero", "number -> integer", "number integer -> number"),
    _row("min(a, b, ...)", _named("number... -> number", r"\min"), domain="all are real"),
    _row("max(a, b, ...)", _named("number... -> number", r"\max"), domain="all are real"),
    _row("factorial(n)", _form("integer -> integer", "@1!", "@1!", Level.POWER), domain="n >= 0"),
    _row("binomial(n, k)", _form("number integer -> number", "C(#1, #2)", r"\binom{#1}{#2}")),
    _row("numerator(r): in lowest terms", "number -> integer", domain="r is rational"),
    _row("denominator(r): in lowest terms, positive", "number -> integer", domain="r is rational"),
    _row("surd(v, k): the kth of a, b, c, d in v = (a + b*sqrt(c))/d", "number integer -> number"),
    _row("cases(A if P, B if Q): the first case that applies", "case... -> value", domain="a case applies"),
    _row("defined(V, ...): each has a value", "value... -> condition"),
    _row("implies(P, Q)", _form("condition condition -> condition", "#1 ⇒ #2", r"#1 \Rightarrow #2", Level.STATEMENT)),
    _row("CRootOf", "number integer -> number"),
    _row("simple", "number -> condition"),
    _row("csqrt", _form("number -> number", "√@1", r"\sqrt{#1}")),
]
_ANALYSIS = [
    _row("exp(x)", _operator(r"\exp")),
    _row(
        "log(x), log(x, base)",
        _operator(r"\ln")._replace(text="ln(#1)"),
        _form("number number -> number", "", r"\log_{#2}\left(#1\right)", Level.POWER),
        domain="x > 0, base > 0 and base != 1",
    ),
    _row("sin(x): angles are in radians", _operator(r"\sin")),
    _row("cos(x)", _operator(r"\cos")),
    _row("tan(x)", _operator(r"\tan"), domain="cos(x) != 0"),
    _row("cot(x)", _operator(r"\cot"), domain="sin(x) != 0"),
    _row("asin(x)", _operator(r"\arcsin"), domain="-1 <= x <= 1"),
    _row("acos(x)", _operator(r"\arccos"), domain="-1 <= x <= 1"),
    _row("atan(x)", _operator(r"\arctan")),
    _row("acot", _operator(r"\operatorname{arccot}")),
    _row("re(z)", _operator(r"\operatorname{Re}")),
    _row("im(z)", _operator(r"\operatorname{Im}")),
    _row("conjugate(z)", _form("number -> number", "", r"\overline{#1}")),
    _row("arg(z): in (-pi, pi]", _operator(r"\arg"), domain="z != 0"),
    _row("sum(S), sum(V, x in S), sum(V, k, 1, n)", *_total("Σ", r"\sum"), domain="every term is, and it converges"),
    _row(
        "product(S), product(V, x in S), product(V, k, 1, n)",
        *_total("Π", r"\prod"),
        domain="every factor is, and it converges",
    ),
    _row(
        "limit(V, n): as n grows without bound",
        _form("number variable -> number", "", r"\lim_{#2 \to \infty} %1", Level.PRODUCT),
        domain="the limit exists",
    ),
    _row("derivative(V, x)", _form("number variable -> number", "d/d#2 @1", r"\frac{d}{d#2} @1", Level.SIGNED)),
]
_INTEGERS = [
    _row(
        "mod(a, m): a - m*floor(a/m)",
        _form("number number -> number", "%1 mod @2", r"%1 \bmod @2", Level.RELATION),
        domain="m != 0",
    ),
    _row("inverse(a, m): modulo m", "integer integer -> integer", domain="gcd(a, m) = 1"),
    _row("divides(d, n)", _form("integer integer -> condition", "#1 ∣ #2", r"#1 \mid #2", Level.RELATION)),
    _row("gcd(a, b, ...)", _named("integer... -> integer", r"\gcd")),
    _row("lcm(a, b, ...)", "integer... -> integer"),
    _row(
        "prime(n): primes are positive",
        _form("number -> condition", "#1 is prime", r"#1 \text{ is prime}", Level.RELATION),
    ),
    _row("square(n): n is a perfect square", "number -> condition"),
    _row("squarefree(n)", "integer -> condition"),
    _row("divisors(n): the set of positive divisors", "integer -> set", domain="n != 0"),
    _row("primefactors(n): a set", "integer -> set", domain="n != 0"),
    _row("valuation(n, p): the exponent of p in n", "integer integer -> integer", domain="n != 0 and p >= 2"),
    _row(
        "digits(n), digits(n, base): a tuple, leading digit first",
        "integer -> tuple",
        "integer integer -> tuple",
        domain="n >= 0 and base >= 2",
    ),
    _row("fromdigits(t, base)", "tuple integer -> integer"),
    _row("digitsum(n)", "integer -> integer", domain="n >= 0"),
]
_POLYNOMIALS = [
    _row("roots(P, x): all complex roots, with multiplicity", "number variable -> tuple", domain="P is not zero"),
    _row("coefficient(P, x, k): of x^k", "number variable integer -> number"),
    _row("degree(P, x)", "number variable -> integer", domain="P is not zero"),
    _row("quotient(P, Q, x): of polynomials", "number number variable -> number", domain="Q is not zero"),
    _row("remainder(P, Q, x): of polynomials", "number number variable -> number", domain="Q is not zero"),
]
_SETS = [
    _row(
        "between(a, b): the integers from a to b",
        _form("number number -> set", "{#1, …, #2}", r"\left\{#1, \dots, #2\right\}"),
    ),
    _row("union(S, T, ...)", _form("set set... -> set", "@1 ∪ @2", r"@1 \cup @2", Level.SUM)),
    _row("intersection(S, T, ...)", _form("set set... -> set", "@1 ∩ @2", r"@1 \cap @2", Level.SUM)),
    _row("difference(S, T)", _form("set set -> set", "@1 ∖ @2", r"@1 \setminus @2", Level.SUM)),
    _row("subset(S, T)", _form("set set -> condition", "#1 ⊆ #2", r"#1 \subseteq #2", Level.RELATION)),
    _row(
        "image(V, x in S): the distinct values of V",
        _form("value binder -> set", "{#1 : #2}", r"\left\{#1 : #2\right\}"),
    ),
    _row("values(V): every value of V that the givens allow", "value -> set"),
    _row("tuples(S, k): all k-tuples from S", "set integer -> set", domain="k >= 0"),
    _row("cartesian(S, T, ...)", _form("set set... -> set", "@1 × @2", r"@1 \times @2", Level.SUM)),
    _row("subsets(S), subsets(S, k)", "set -> set", "set integer -> set"),
    _row("multisets(S, k): as sorted tuples", "set integer -> set"),
    _row(
        "permutations(S), permutations(S, k): of a tuple, the distinct arrangements",
        "collection -> set",
        "collection integer -> set",
    ),
]
_OVER_COLLECTIONS = [
    _row("count(S)", _form("collection -> integer", "|#1|", r"\left|#1\right|"), "variable condition -> integer"),
    _row("least(S)", "collection -> value", "variable condition -> value", domain="it is attained"),
    _row("greatest(S)", "collection -> value", "variable condition -> value", domain="it is attained"),
    _row("the(S): its only member", "collection -> value", domain="S has one member"),
    _row(
        "mean(S), mean(V, x in S), mean(V, x in S, weight)",
        "collection -> number",
        "number binder -> number",
        "number binder number -> number",
        domain="S is finite and not empty",
    ),
    _row("median(S)", "collection -> number", domain="S is finite and not empty"),
    _row("all(P, x in S)", _form("condition binder -> condition", "∀ #2: #1", r"\forall #2 : #1", Level.STATEMENT)),
    _row("any(P, x in S)", _form("condition binder -> condition", "∃ #2: #1", r"\exists #2 : #1", Level.STATEMENT)),
    _row(
        "probability(P, x in S), probability(P, x in S, weight)",
        _form("condition binder -> number", "Pr[#2](#1)", r"\Pr_{#2}\left(#1\right)"),
        "condition binder number -> number",
        domain="S is finite and not empty",
    ),
]
_TUPLES = [
    _row("at(t, i): the ith member, from 1", _form("tuple integer -> value", "@1[#2]", "@1[#2]"), domain="t has one"),
    _row("occurrences(v, t)", "value tuple -> integer"),
    _row("sorted(S): a tuple", "collection -> tuple"),
    _row("reversed(t)", "tuple -> tuple"),
    _row("members(t): a set", "tuple -> set"),
    _row("list(V, x in S): a tuple, with repeats, in the order of S", "value binder -> tuple"),
]
_GEOMETRY = [
    _row("dot(u, v)", _form("point point -> number", "@1 · @2", r"@1 \cdot @2", Level.SIGNED)),
    _row("cross(u, v)", _form("point point -> value", "@1 × @2", r"@1 \times @2", Level.SIGNED)),
    _row("norm(v)", _form("point -> number", "‖#1‖", r"\left\|#1\right\|")),
    _row("distance(A, B)", "point point -> number"),
    _row("angle(A, B, C): at B, from 0 to pi", "point point point -> number", domain="A != B and C != B"),
    _row("area(A, B, C, ...): of a polygon, unsigned", "point point point... -> number"),
    _row("collinear(A, B, C)", "point point point... -> condition"),
    _row("onsegment(P, A, B)", "point point point -> condition"),
    _row("matrix((a, b), (c, d)): by rows", "tuple... -> matrix", domain="the rows have one length"),
    _row("det(M)", _named("matrix -> number", r"\det"), domain="M is square"),
]

SUBJECTS = {
    "Numbers": _NUMBERS,
    "Analysis": _ANALYSIS,
    "Integers": _INTEGERS,
    "Polynomials": _POLYNOMIALS,
    "Sets": _SETS,
    "Over a set or tuple": _OVER_COLLECTIONS,
    "Tuples": _TUPLES,
    "Geometry and matrices": _GEOMETRY,
}
TABLE: dict[str, Function] = {row.name: row for rows in SUBJECTS.values() for row in rows}
FUNCTIONS = frozenset(TABLE)
BINDING = frozenset(row.name for row in TABLE.values() if any("binder" in form.arguments for form in row.forms))
