"""From a finished search to its result, which is as strong as its weakest link."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from langchain_core.runnables import RunnableConfig

from got.calling.stage import Stage
from got.clock import overtime
from got.errors import OutOfBudget
from got.result import CALCULATOR, DerivedStep, Result
from got.routing.session import Session, Trust
from got.search.derivation import number_steps, trace_back
from got.search.state import Search

_OVERTIME = 3.0
_MOST_LIMITS_NAMED = 3
_FEWEST_HEARINGS = 3
_FEW_PASS = 0.2


def explain(search: Search, config: RunnableConfig) -> Result:
    # What was found is worth reporting even when the problem's time has run out.
    with overtime(_OVERTIME):
        result = _solved(search) if search.is_solved else _unsolved(search)
    return replace(result, rounds=(*search.earlier_rounds, *(graph.digraph for graph in search.graphs)))


def _solved(search: Search) -> Result:
    task, problem = search.session.task, search.session.problem
    steps = number_steps(task, problem, trace_back(search.knowledge.conditions, problem.goal))
    return derived(search.session, steps)


def derived(session: Session, steps: tuple[DerivedStep, ...]) -> Result:
    """The result of a derivation whose last step settles the problem's goal."""
    answer = session.task.answer(session.problem, steps[-1].claim)
    result = session.unsolved(answer.reason, steps)
    with suppress(OutOfBudget):  # With no time left for the telling, the steps tell themselves.
        result = replace(result, telling=tuple(session.task.tell(session.problem, steps)))
    if answer.finding == "ambiguous":
        return result
    trust = weakest_link(session.reading, steps)
    return replace(
        result,
        status="impossible" if (answer.finding, trust) == ("impossible", "proved") else trust,
        answer=answer.value,
        shown=answer.shown,
        choice=answer.choice,
        candidates=() if answer.value is None else (answer.value,),
    )


def weakest_link(reading: Trust, steps: Sequence[DerivedStep]) -> Trust:
    if reading == "unchecked" or not all(step.checked_by for step in steps):
        return "unchecked"
    return reading if all(CALCULATOR in step.checked_by for step in steps) else "inspected"


def _unsolved(search: Search) -> Result:
    task, problem, knowledge = search.session.task, search.session.problem, search.knowledge
    steps = number_steps(task, problem, list(knowledge.conditions.values()))
    progress = _progress(search)
    limits = [limit for limit in search.limits_met if limit not in progress][:_MOST_LIMITS_NAMED]
    reasons = [_why_unsolved(search), *limits, progress, _strictness(search)]
    return search.session.unsolved("; ".join(filter(None, reasons)), steps)


def _strictness(search: Search) -> str:
    """A small model's inspectors reject most true steps too, and from outside that looks like a hard problem."""
    heard, passed = len(search.inspected), sum(search.inspected)
    if heard < _FEWEST_HEARINGS or passed > _FEW_PASS * heard:
        return ""
    return (
        f"the inspectors rejected {heard - passed} of the {heard} steps that they heard, and may be rejecting true "
        "ones: `got ablate --checker-only` finds the n and the lenses that suit the model"
    )


def _progress(search: Search) -> str:
    session = search.session
    try:
        return session.task.progress(session.problem, search.knowledge.claims) if session.calculator else ""
    except OutOfBudget:
        return ""


def _why_unsolved(search: Search) -> str:
    if spent := search.out_of_time or search.session.door.spent:
        return f"no derivation was found before {spent}"
    if search.session.door.has_proposer:
        rounds = len(search.graphs)
        return f"no derivation was found in {rounds} round{'s' * (rounds > 1)}"
    if search.settings.rules or search.settings.extra_proposers:
        return "the rules found no derivation"
    return "nothing proposes steps: the rules are off and there is no model"


EXPLAIN = Stage("explain", explain)
