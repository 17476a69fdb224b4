"""What a model is told: how to write problems and steps, and what an inspector is asked."""

from got.dialogue.prompts import with_examples
from got.steps import Recomputation, Step
from got_tasks.polynomial.goals import Goal, goal_of
from got_tasks.polynomial.telling import question, settled

NOTATION = """\
An equation problem is its givens, if any, and then one question, separated by `;`. Write * and ^, sqrt(x), root(x, \
3), abs(x), re(z), im(z), and I for the imaginary unit.
  find {x in complexes : x^3 = 2*x}            all solutions; the domain may be reals, rationals or integers
  find {x in reals : sqrt(x + 6) = x and x > 0}        an equation with radicals is over the reals
  a != 0; find {x in complexes : a*x^2 = 1}        a parameter, and what is assumed of it
  factor x^4 - 16
  find sum(x^2, x in roots(x^3 - x - 1, x))        roots(P, x) repeats a multiple root; also product(..., x in ...)
  find count({x in reals : x^5 = x})           also least, greatest, and the(SET) for its only member
  (a, b, c) = roots(x^3 - x - 1, x); find a*b + c*(a + b)        named roots
  k in reals; 2 + I in roots(x^2 - 4*x + k, x); find k         unknown constants, fixed by the givens
  x in reals; x^2 = x + 6; find values(2*x)        every possible value
  count({x in reals : x^3 = x}) = 3; find sum(roots(x^3 - x, x))        something the problem asserts"""

_BASICS = """\
You work on equations. Write formulas in plain text: *, ^, sqrt(2), root(2, 3), I. Values are exact, never decimals.
A goal may begin with givens (`a != 0; find ...`). A goal you NEED keeps those that are assumptions about parameters."""

_SOLVING = """\
The goal `find {x in D : EQUATION and CONDITIONS}`, where D is complexes, reals, rationals or integers, asks for \
every solution. Its claim lists the distinct ones: `{-1, 2/3, 1 + sqrt(2)}`, or `{}`. A step shows that every \
solution is among some candidates. Claim just those that satisfy the goal itself: drop poles, extraneous roots and \
values outside D. Each NEED is a goal of the same form, in the same D, with one equation and no conditions. The moves:
- `formula`: degree 1 or 2, or x^n = c. No NEED.
- `deflate r1, r2`: these are roots. NEED the quotient's equation, unless it is linear or constant.
- `factor PRODUCT`: the equation's side, factored. NEED an equation for each factor of degree 2 or more.
- `substitute t = g(x)`: NEED the equation in t (in the complexes, or the reals if D is). Also NEED `g(x) = value` \
for each value of t, unless that is linear or quadratic in x.
- `clear denominators`, `raise to powers`, `select` (to drop the conditions or widen D), `rewrite`: NEED an equation \
that every solution satisfies.
- `rational roots`: when D is the rationals or integers. No NEED.
- `isolate`: claim all the roots of a polynomial equation at once; their number shows that none is missing. Where \
radicals fail write CRootOf(P, k), root number k of P, counted from 0 with the real roots first, ascending.
- `identity`: the sides are identical. Claim D itself, or `{x in reals : not x in {2}}` and NEED where denominators \
vanish.
To hunt for a root, try values as facts: the goal `find EXPRESSION` is settled by `evaluate`. Between values of \
opposite sign lies a root, which `sign change` records. A rational root p/q has p dividing the constant term and q \
the leading coefficient."""

_SOLVING_EXAMPLES = (
    """\
GOAL: find {x in complexes : 2*x^3 - 3*x^2 - 4*x + 6 = 0}
FACT: find 2*1^3 - 3*1^2 - 4*1 + 6
STEP: evaluate
CLAIM: 1

FACT: show count({x in reals : 2*x^3 - 3*x^2 - 4*x + 6 = 0 and -2 < x < 0}) >= 1
STEP: sign change
CLAIM: true

STEP: deflate 3/2
NEED: find {x in complexes : x^2 - 2 = 0}
CLAIM: {-sqrt(2), sqrt(2), 3/2}""",
    """\
GOAL: find {x in reals : x^4 + x^3 - 4*x^2 + x + 1 = 0}
STEP: substitute t = x + 1/x
NEED: find {t in reals : t^2 + t - 6 = 0}""",
    """\
GOAL: find {x in reals : x^2 - x - 6 = 0 and x > 0}
STEP: formula
CLAIM: {3}""",
)

_FACTORING = """\
The goal `factor P` is settled by the move `factor`. Its claim is a constant times powers of polynomials that have \
whole coefficients, no common divisor and no factors over the rationals. After taking out one factor you may NEED \
`factor Q` for the rest. To hunt for a root r, and so a factor x - r, try values as facts: the goal `find EXPRESSION` \
is settled by `evaluate`. A root p/q has p dividing the constant term and q the leading coefficient, and a root lies \
between values of opposite sign."""

_FACTORING_EXAMPLES = (
    """\
GOAL: factor 3*x^3/2 - 3*x^2/2 - 6*x + 6
FACT: find 3*1^3/2 - 3*1^2/2 - 6*1 + 6
STEP: evaluate
CLAIM: 0

STEP: factor
NEED: factor x^2 - 4""",
    """\
GOAL: factor -2*x^3 + 8*x^2 - 8*x
STEP: factor
CLAIM: -2*x*(x - 2)^2""",
)

_QUESTIONS = """\
Other goals ask about solutions. roots(P, x) lists the complex roots of P with multiplicity; simple(SET) is SET \
provided no member is a repeated root; the(SET) is its only member; values(E) is the set of values of E that the \
givens allow. The claim is a value, or `ambiguous` if several fit, or `impossible` if none does or a given is false. \
The moves:
- `vieta`: the goal is one sum, product or count over all the complex roots, or a symmetric expression in roots named \
by `(a, b, c) = roots(P, x)`. No NEED.
- `evaluate`: NEED each set in the question, as `find {x in D : ...}` (for roots(P, x), `find {x in complexes : P = \
0}`), or each sum, product or count in it. For values(E), NEED `GIVENS; find values(E)`.
- `descartes`: a count of real, positive or negative roots, where the coefficients change sign at most once. No NEED.
- `count roots`: the same count, for any signs. No NEED.
- `confirm`: some givens name nothing, such as `count(...) = 3`. NEED each count in them, and the goal without them.
- `eliminate`: the givens are equations over the complexes, and combining them gives the value. No NEED.
- `cases`: the givens fix unknown constants, or name roots. NEED, with no givens, the set that named roots come from, \
and for each other unknown k an equation in k alone that follows, as `find {k in reals : ...}`. If the question has a \
set, NEED that too, with the constants' values put in."""

_QUESTION_EXAMPLES = (
    """\
GOAL: (a, b) = roots(x^2 - 3*x + 1, x); find a^2 + b^2
STEP: vieta
CLAIM: 7""",
    """\
GOAL: 2 in roots(x^2 + k*x + 6, x); find greatest({x in reals : x^2 + k*x + 6 = 0})
STEP: cases
NEED: find {k in complexes : 2*k + 10 = 0}
NEED: find {x in reals : x^2 - 5*x + 6 = 0}
CLAIM: 3""",
)


def guide(goal: Goal) -> str:
    """Only what this kind of problem can need."""
    if goal.verb == "factor":
        return with_examples(f"{_BASICS}\n{_FACTORING}", _FACTORING_EXAMPLES)
    if goal.solutions:
        return with_examples(f"{_BASICS}\n{_SOLVING}", _SOLVING_EXAMPLES)
    return with_examples(f"{_BASICS}\n{_SOLVING}\n{_QUESTIONS}", _SOLVING_EXAMPLES + _QUESTION_EXAMPLES)


def _setting(step: Step) -> list[str]:
    known = [f"Known to be true: {settled(goal_of(goal), claim)}" for goal, claim in step.premises]
    return [f"Problem: {question(goal_of(step.goal))}", *known]


def statement(step: Step) -> str:
    lines = [*_setting(step), f"Method: {step.move}", f"Claimed answer: {step.claim}"]
    if goal_of(step.goal).solutions:
        lines.append("The step is correct only if every value claimed is a solution and no solution is missing.")
    return "\n".join(lines).replace("`", "")


def recomputation(step: Step) -> Recomputation | None:
    """The move is left out, since its factors or roots would give the result away."""
    if goal_of(step.goal).verb == "show" or "CRootOf" in step.claim:
        return None
    return Recomputation("\n".join(_setting(step)).replace("`", ""), step.claim)
