"""What a model is taught: how to write a problem formally, and how to settle each kind of goal."""

from got.dialogue.prompts import with_examples
from got_tasks.recurrence.prompts import values

NOTATION = """\
A problem about sequences is one line: its givens, then one question, separated by `;`. Every rule states its range.
  a(1) = 2; a(n + 1) = 3*a(n) + n for n >= 1; find a(n) for n >= 1
  S(n) = sum(a(k), k, 1, n) for n >= 1; a(n) > 0 for n >= 1; 2*S(n) = a(n)^2 + a(n) for n >= 1; find a(30)
  a(0) = 1; a(n + 1) = cases(2*a(n) if mod(n, 2) = 0, a(n) + 3 if mod(n, 2) = 1) for n >= 0; find mod(a(500), 7)
  f(x) = 1/(2 - x) for x in reals; a(1) = 0; a(n + 1) = f(a(n)) for n >= 1; find limit(a(n), n)
  a(1) = 1; a(n + 1) = sqrt(6 + a(n)) for n >= 1; show a(n) < 3 for n >= 1
Questions may use sum(BODY, k, LOW, HIGH) and product(...) with oo for infinity, least(n, n >= 1 and CONDITION), \
count(n, CONDITION), floor, ceil, abs, log, factorial, binomial, numerator, denominator and tuples: (a(4), b(4))."""

_GOALS = """\
You work on sequences. A goal is `GIVENS; QUESTION`, with `;` between statements and a range on every rule:
  b(1) = 2; b(n + 1) = 3*b(n) for n >= 1; find b(n) for n >= 1
Write formulas plainly: 2^(n - 1), sqrt(x), log(x), factorial(n), cos(pi*n/3), sum(1/k, k, 1, n), \
cases(5 if n = 1, 2*n if n >= 2), cases(1 if mod(n, 2) = 1, n if mod(n, 2) = 0).
A NEED or FACT may have givens of its own. Without any, a NEED keeps those of the GOAL and a FACT those of the problem.
A reply may hold only FACTs: once checked, they are shown to you as established."""

_FORMULA = """\
For `find a(n) for n >= 1` the CLAIM is `a(n) = FORMULA`, with no terms on the right, and true from the first n on \
(use cases for exceptions). For `find (a(n), b(n))` it is `a(n) = ...; b(n) = ...`. The STEP is one of:
- `substitute b(n) = EXPRESSION` (or `a(n) = EXPRESSION in b(n)`; several with `;`) brings in a sequence with a new \
name. NEED its goal: its first terms, its own rule, and `find b(n) for n >= 1`. You give the CLAIM once that is settled.
- `replace`: the same sequence obeys a simpler rule, say after subtracting the givens at n from those at n + 1. \
NEED the goal with that rule and its first terms.
- `telescope` with a CLAIM, when a given states the difference or the ratio of consecutive terms.
- `characteristic` with a CLAIM, when the rule is linear with constant coefficients.
- `periodic` with a CLAIM by cases of mod(n, p), when the terms repeat.
- `induct` with a CLAIM proves a right formula, however you found it. If the givens define other sequences by \
recurrences too, give their formulas: `induct with b(n) = FORMULA`.
- `iterate`, for `find f(n, 2) for n >= 1` where f(n + 1, x) = f(1, f(n, x)): NEED the sequence a(n) of those values.
- `compute 10` with `CLAIM: impossible`, when by that index the givens contradict each other or a term is undefined."""

_SHOW = """\
For `show STATEMENT for n >= 1` (equations and inequalities) no CLAIM is needed. The STEP is one of:
- `derive`: it follows by algebra from the givens, at n and at nearby indices, and from what you NEED.
- `induct`: likewise, and also from the statement at earlier indices. The base cases are worked out for you.
Whatever the statement or a rule divides by or takes a root of must be known to be nonzero or not negative: if the \
givens do not say so, NEED it, as in `show a(n) > 0 for n >= 1`. You may also NEED `find a(n) for n >= 1`."""

_FORMULA_EXAMPLES = (
    """\
GOAL: a(1) = 1; a(n + 1) = a(n)/(3*a(n) + 1) for n >= 1; find a(n) for n >= 1
STEP: substitute b(n) = 1/a(n)
NEED: b(1) = 1; b(n + 1) = b(n) + 3 for n >= 1; find b(n) for n >= 1""",
    """\
GOAL: b(1) = 1; b(n + 1) = b(n) + 3 for n >= 1; find b(n) for n >= 1
STEP: telescope
CLAIM: b(n) = 3*n - 2""",
    """\
GOAL: a(1) = 3; a(n + 1) = 3*a(n) + 3^n for n >= 1; find a(n) for n >= 1
FACT: show a(n + 1)/3^(n + 1) = a(n)/3^n + 1/3 for n >= 1
STEP: derive""",
)
_SHOW_EXAMPLE = """\
GOAL: a(1) = 1; a(n + 1) = sqrt(6 + a(n)) for n >= 1; show a(n + 1) > a(n) for n >= 1
STEP: derive
NEED: show 0 < a(n) < 3 for n >= 1"""


def for_kind(kind: str) -> str:
    if kind == "value":
        return f"{_GOALS}\n\n{values.GUIDE}"
    if kind == "show":
        return with_examples(f"{_GOALS}\n\n{_SHOW}", [_SHOW_EXAMPLE])
    return with_examples(f"{_GOALS}\n\n{_FORMULA}\n\n{_SHOW}", _FORMULA_EXAMPLES)
