"""From what a forward method came up with to its result, which claims no more than was checked."""

import re
from collections.abc import Sequence
from dataclasses import replace

from got.dialogue import replies
from got.errors import Malformed
from got.extending.stepwise import Stepwise, Transition
from got.result import CALCULATOR, DerivedStep, Result
from got.routing.session import Session
from got.search.derivation import number_steps
from got.search.explain import derived
from got.search.knowledge import Condition
from got.steps import ACCEPT, UNDECIDED, Step, Verdict

IMPOSSIBLE = "impossible"
NO_ANSWER = ""

_BOXED = re.compile(r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})+)\}")
_STATED = re.compile(r"\banswer\**(?: is:?|:)\**\s+(\S.*)", re.IGNORECASE)
_ARITHMETIC = re.compile(r"(?!.*\*\*)[-+*/() 0-9]+")
_GIVING_UP = ("unknown", "unsure", "uncertain", "i don't know", "i do not know")
_LONGEST_ANSWER = 5000


def answer_in(reply: str, *, bare: bool) -> str:
    """The labelled answer, or one put as models are wont to. With `bare`, a reply of one line is itself the answer."""
    ending = reply[-_LONGEST_ANSWER:]
    stated = _BOXED.findall(ending) or _STATED.findall(ending) or [reply if bare and "\n" not in reply else NO_ANSWER]
    return replies.last(reply, "ANSWER") or stated[-1]


def candidate(session: Session, game: Stepwise, said: str) -> str:
    """An answer in the result's syntax. Raises `Malformed`: programs parse that field, so stray text must stay out."""
    boxed = _BOXED.findall(said[:_LONGEST_ANSWER])
    text = (boxed[-1] if boxed else said).strip().removesuffix(".").strip(" $`*")
    if text.lower() in (NO_ANSWER, *_GIVING_UP) or len(text) > _LONGEST_ANSWER:
        return NO_ANSWER
    if text.lower() == IMPOSSIBLE:
        return IMPOSSIBLE
    task, problem, text = session.task, session.problem, game.tidy(text)
    try:
        return task.answer(problem, task.admit_claim(problem, problem.goal, text)).value or text
    except Malformed:
        if _ARITHMETIC.fullmatch(text):  # Readable, and merely wrong: it uses a number it does not have, say.
            return text
        raise


def unsolved(session: Session, reason: str, candidates: Sequence[str] = ()) -> Result:
    return replace(session.unsolved(reason), candidates=tuple(candidates))


def unchecked(session: Session, answer: str, candidates: Sequence[str], steps: Sequence[DerivedStep] = ()) -> Result:
    result = replace(unsolved(session, "the model finds that there is no answer", candidates), steps=tuple(steps))
    if answer == IMPOSSIBLE:
        return replace(result, status="unchecked")
    return replace(result, status="unchecked", answer=answer, reason=None)


def path_steps(start: str, path: Sequence[Transition], proposers: Sequence[str]) -> list[DerivedStep]:
    """A forward path for people to read. It is no derivation, so none of its steps counts as checked."""
    states = [start, *(transition.state for transition in path)]
    return [
        DerivedStep(i + 1, "thought", step, states[i], step, (i,) if i else (), state, proposer, ())
        for i, ((step, state), proposer) in enumerate(zip(path, proposers, strict=True))
    ]


def verify(session: Session, derivation: Sequence[Step]) -> Verdict:
    """Accept only a whole derivation of the root goal, each step of which passes the task's exact check."""
    settled: set[tuple[str, str]] = set()
    for step in derivation:
        verdict = session.task.check(session.problem, step) if settled.issuperset(step.premises) else UNDECIDED
        if verdict.outcome != "accept":
            return verdict
        settled.add((step.goal, step.claim))
    return ACCEPT if derivation and derivation[-1].goal == session.problem.goal else UNDECIDED


def verified(session: Session, derivation: Sequence[Step], candidates: Sequence[str], proposer: str) -> Result:
    """The result of a derivation that `verify` accepted."""
    conditions = [Condition(step, "verify", proposer, (CALCULATOR,), 1) for step in derivation]
    result = derived(session, number_steps(session.task, session.problem, conditions))
    return replace(result, candidates=tuple(candidates))
