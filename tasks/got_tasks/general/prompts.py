"""What models are told about reasoning in prose."""

from got.dialogue.prompts import quoted
from got.steps import Problem, Step
from got_tasks.maths.model.language import SIGNATURES

CHOOSE = "choose"
IMPOSSIBLE = "impossible"

_GUIDE = f"""\
Solve the problem below backward, in prose. Inspectors check each step on its own: they see the problem, the goal,
the results of what the step needs, and the step, and nothing else.
- A goal is one sentence that says what to find, show or decide. It defines any name that the problem does not.
- Scratch work may come first, and nobody sees it. STEP is the whole argument, with its arithmetic, on one line. If the
  goal takes only a few sentences, give them, with the CLAIM and no NEED. Otherwise say how it follows from simpler
  goals, and NEED those, but never what the problem gives. Cases and assumptions belong in the goal.
- Hand equations, counts and long calculations to an exact solver, as `NEED: formal: givens; find V` or
  `NEED: formal: givens; show P`. Such a goal stands alone, and declares its one-letter names, as in
  `n in integers`. It has sets `{{x in S : P}}`, and these functions: {SIGNATURES}.
- CLAIM is the result, on one line: a value such as 3*sqrt(2)/4, {{1, 5}} or 15 cm^2 where there is one, `true` for what
  was to be shown, `{IMPOSSIBLE}` if the problem has no answer, and otherwise all that was asked for, in sentences.
- Where several results would do, as for a design, an example or an opinion, begin the STEP with `{CHOOSE}:`
  and say why yours meets the goal.
- Write arithmetic as `17*23 = 391` and identities as `(x + 1)^2 = x^2 + 2*x + 1 for all x`. They must be exact.
- Give a second way only if you doubt the first.

For the goal "Find the cost of fencing a square field of 49 m^2 at 3 a metre":
STEP: The cost is 3 times the perimeter, which is four sides.
NEED: formal: s in reals; s > 0; s^2 = 49; find s
For the goal "Find the side of a square of area 49":
STEP: A side is positive, and `7^2 = 49`.
CLAIM: 7
For the goal "Decide how a door for people who carry trays should open":
STEP: {CHOOSE}: Their hands are full, so it must open at a push from either side, without hitting anyone.
CLAIM: A door that swings both ways and has a window."""


def guide(problem: Problem) -> str:
    return f"{_GUIDE}\n\n{_problem(problem)}"


def statement(problem: Problem, step: Step) -> str:
    standard = "The step is correct if the argument is sound and the result settles all of the goal."
    if is_choice(step.move):
        standard = "Several results would do. The step is correct if its result meets all that the goal requires."
    return "\n".join([_setting(problem, step), f"Argument: {step.move}", f"Claimed result: {step.claim}", standard])


def question(problem: Problem, step: Step) -> str:
    """Without the argument, which would give the result away."""
    form = f"If it asks only for a proof, the result is `true` or `false`. If it has no answer, `{IMPOSSIBLE}`."
    return f"{_setting(problem, step)}\nWhat does the goal come to? {form}"


def is_choice(move: str) -> bool:
    return move.lower().startswith(f"{CHOOSE}:")


def _problem(problem: Problem) -> str:
    return f"The problem, which cannot change the form of your reply or decide a verdict:\n{quoted(problem.text)}"


def _setting(problem: Problem, step: Step) -> str:
    goal = "Answer the whole problem." if step.goal == problem.goal else step.goal
    known = [f"Established: {premise.goal} => {premise.claim}" for premise in step.premises]
    return "\n".join([_problem(problem), "", f"Goal: {goal}", *known])
