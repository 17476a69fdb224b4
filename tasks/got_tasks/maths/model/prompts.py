"""What a model is told of goals and moves."""

from functools import cache

from got.steps import Step
from got_tasks.algebra_task import in_worker
from got_tasks.maths.model.language import SIGNATURES, definitions

MOVES = {
    "evaluate": "`evaluate`: works out a closed value, or runs through finitely many cases.",
    "rewrite": (
        "`rewrite A = B = C`: equal forms; C replaces A in the question. `rewrite P to Q`: the equivalent Q replaces "
        "the given P, or the statement P; with `iff` for `to`, each direction is a side. `rewrite values` turns "
        "`find {x in S : P}` into `x in S; P; find values(x)`, which the other moves need. `rewrite` alone ends a goal "
        "that follows from the givens by multiplying out and by the signs of factors."
    ),
    "substitute": (
        "`substitute x = E; y = F`: eliminates names; the equations are a side. `substitute x = g(t) where t in reals; "
        "t > 0`: a new unknown; that it covers every x is a side. `substitute t = g(x) where t in reals` names a block."
    ),
    "cases": "`cases P; Q`: leaves a goal for each; that one of them holds is a side. `cases P` is a lemma.",
    "candidates": "`candidates P; Q`: they are a side, and leave finitely many cases, which are run through.",
    "combine": (
        "`combine (m, L = R); (w, A >= B); (2, (x - y)^2 >= 0)`: shows a comparison whose gap is this sum of multiples "
        "of gaps. The signs of the multipliers, and what is neither given nor a square, are a side."
    ),
    "witness": (
        "`witness x = 3; y = 6 gives 12`: this solution has that value. The side is that the value is always 12 or, "
        "for a least or greatest, that 12 is a bound. `witness t = 2` shows `any(P, t in S)`, or is a counterexample."
    ),
    "induct": (
        "`induct n from 1`, perhaps with `by 2` or `strong`: leaves a goal for each base, and then one for the step. "
        "`induct n from 1 gives FORMULA` settles `find a(n) in terms of n`."
    ),
    "by": (
        "`by THEOREM a; b`: its hypotheses are a side. Its conclusion is the statement, or rewrites the question, or "
        "else joins the givens."
    ),
    "decide": "`decide reals` or `decide groebner`: shows a small polynomial statement by a decision procedure.",
}

_GOALS = """\
A goal is `givens; find V`, for the one value that V has in every solution of the givens, or `givens; show P`.
`values(V)` is the set of all those values. A claim is a worked-out value such as `3*sqrt(2)/4`, `{1, 5}` or
`{x in reals : 1 < x and x <= 3}`; `True` for a statement; or `impossible` if there is no solution, or a
counterexample."""

_WORKING = """\
An exact checker confirms each move, and finds nothing for you. It works out what a move rests on: its sides, which
are statements to show under the givens, and the goals that it leaves."""

EXAMPLES = {
    "x in reals; x > 0; find least(values(x + 9/x))": (
        "STEP: witness x = 3 gives 6\nSIDE: combine (1/x, (x - 3)^2 >= 0)\nSIDE: rewrite"
    ),
    "find {x in reals : x^3 = 4*x}": (
        "STEP: rewrite values\nTHEN: rewrite x^3 = 4*x to x = 0 or x = 2 or x = -2\nTHEN: evaluate\nCLAIM: {-2, 0, 2}"
    ),
}

REPLY_FORMAT = """\
STEP: <a move>
SIDE: <a move that shows a side of the move above; further SIDE lines serve what that needs, then the next side>
THEN: <the move for the goal that is left; after cases, finish each in turn>
CLAIM: <what the goal of the move above comes to>
Only STEP is required, and SIDE, THEN and CLAIM may repeat. Go as far as you can: you are asked about what stays open.
Scratch work may come first."""


@cache
def _guide() -> str:
    moves = "\n".join(f"- {line}" for line in MOVES.values())
    theorems = "\n".join(f"- {name} {usage}" for name, usage in _theorems().items())
    examples = "\n".join(f"For the goal `{goal}`:\n{reply}" for goal, reply in EXAMPLES.items())
    return f"{_GOALS}\nFunctions: {SIGNATURES}\n\n{_WORKING}\n{moves}\n\nTheorems:\n{theorems}\n\n{examples}"


@cache
def _theorems() -> dict[str, str]:
    return dict(in_worker(f"{__package__}.scripts:theorems"))


def guide(goal: str) -> str:
    return f"{_guide()}\n\nIn this goal: {used}" if (used := definitions(goal)) else _guide()


def statement(step: Step) -> str:
    verb, cited, *_ = [*step.move.lower().split(), "", ""]
    theorem = [f"The theorem: {cited} {_theorems()[cited]}"] if verb == "by" and cited in _theorems() else []
    meaning = [f"The kind of move: {MOVES[verb]}"] if verb in MOVES else []
    return "\n".join([_setting(step), *meaning, *theorem, f"Move: {step.move}", f"Claimed result: {step.claim}"])


def question(step: Step) -> str:
    """Without the move, which may give the result away."""
    return f"{_setting(step)}\nWhat does the goal come to?"


def _setting(step: Step) -> str:
    known = [f"Established: {premise.goal} => {premise.claim}" for premise in step.premises]
    return "\n".join([f"{_GOALS} {definitions(step.goal)}".strip(), "", f"Goal: {step.goal}", *known])
