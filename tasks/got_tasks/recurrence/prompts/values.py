"""What a model is told about finding a value, and how such a step is told to people. Nothing here needs SymPy."""

from got.steps import Step
from got_tasks.algebra_task import in_worker
from got_tasks.recurrence.givens import goal_of
from got_tools.errors import CalculatorError
from got_tools.notation import show

GUIDE = """\
FINDING A VALUE. The goal is `GIVENS; find EXPRESSION`. The claim is the exact value and nothing else (`7/3`,
`2^100 - 1`, `(1 + sqrt(5))/2`, `(3, 5)`, `oo`), or `impossible` (the givens contradict each other, a needed term is
undefined, there is no limit), or `ambiguous` (the givens allow several values). Work the value out, then name one move:

compute                   Work terms out one by one, up to index 50,000, after solving the givens for any unknown first
                          terms, constants or index. Also finite sums, least(...), count(...), and putting in premises.
period P from N           a(n + P) = a(n) for n >= N, because the rule does not change with n and the terms from N come
                          round again. Gives far terms, long sums and products, and counts.
period P from N modulo M  The same for the remainders modulo M of a rule made of +, - and *, to find mod(..., M).
                          If the rule has n in it, P must be a multiple of M.
linear                    The rules are linear with constant coefficients, plus polynomials and powers in n. Gives far
                          terms, their remainders, long and infinite sums (weighted too, as in a(k)/3^k), and limits.
estimate                  Like compute, with intervals for terms too long to write down. For floor, ceil and least.
telescope T               T is an expression in the index k of the sum or product. Each term of the sum
                          is T(k) - T(k + 1), or each factor is T(k + 1)/T(k), or the other way round.
trap LOW, HIGH from N     For limit(a(n), n) with a(n + 1) = f(a(n)). a(N) is in [LOW, HIGH], f keeps that interval and
                          brings every point strictly closer to the one fixed point in it. With HIGH = oo
                          (or LOW = -oo) and no fixed point in it, the terms tend to that infinity.

Any move may have premises. One written without givens has the goal's, and it may have no others. It can ask for:
- a general term, `find a(n) for n >= 1`: for far terms of other rules, and where a rule leaves a choice of roots;
- a part of the expression, such as one of two sums, or `find limit(a(n), n)` for a telescope with a nonlinear rule.
Constraints such as `a(n) > 0 for n >= 1` must hold for every n. If the check cannot see that one does, add a premise
that shows it from the other givens: `OTHER GIVENS; show a(n) > 0 for n >= 1`.

GOAL: a(1) = 3; a(n + 1) = 1/(1 - a(n)) for n >= 1; find a(500)
STEP: period 3 from 1
CLAIM: -1/2

GOAL: a(1) = 4; a(n + 1) = a(n)^2 - a(n) + 1 for n >= 1; find sum(1/a(k), k, 1, oo)
STEP: telescope 1/(a(k) - 1)
NEED: find limit(a(n), n)
CLAIM: 1/3

GOAL: a(1) = 4; a(n + 1) = a(n)^2 - a(n) + 1 for n >= 1; find limit(a(n), n)
STEP: trap 4, oo from 1
CLAIM: oo

GOAL: a(1) = 1; a(n + 1) = a(n)/(3*a(n) + 1) for n >= 1; find a(10^9)
STEP: compute
NEED: find a(n) for n >= 1"""


def describe(step: Step) -> str:
    """The working that the check went through. A step that the calculator cannot follow is just stated."""
    try:
        told: str = in_worker(
            "got_tasks.recurrence.prompts.working:describe", step.goal, step.move, step.premises, step.claim
        )
    except CalculatorError:
        question = show(goal_of(step.goal).question)
        result = (
            f"`{question}` is {step.claim}"
            if step.claim.isalpha() and len(step.claim) > 5
            else f"`{question} = {step.claim}`"
        )
        return f"By the move “{step.move}”, {result}."
    return told
