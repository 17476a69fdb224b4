"""From a finished search to its result, which is as strong as its weakest link."""

from collections.abc import Sequence
from dataclasses import replace

from langchain_core.runnables import RunnableConfig

from got.clock import Clock
from got.errors import OutOfBudget
from got.result import CALCULATOR, DerivedStep, Result
from got.search.derivation import number_steps, trace_back
from got.search.state import Search
from got.session import Trust
from got.stage import Stage

_SECONDS_TO_EXPLAIN = 30.0


def explain(search: Search, config: RunnableConfig) -> Result:
    # Its own clock: what was found is worth reporting even when the problem's time has run out.
    with Clock(_SECONDS_TO_EXPLAIN).running():
        return _solved(search) if search.is_solved else _unsolved(search)


def _solved(search: Search) -> Result:
    task, problem = search.session.task, search.session.problem
    steps = number_steps(task, problem, trace_back(search.knowledge.conditions, problem.goal))
    answer = task.answer(problem, steps[-1].claim)
    result = _result(search, steps, answer.reason)
    if answer.finding == "ambiguous":
        return result
    trust = weakest_link(search.session.reading, steps)
    return replace(
        result,
        status="impossible" if (answer.finding, trust) == ("impossible", "proved") else trust,
        answer=answer.value,
        shown=answer.shown,
        candidates=() if answer.value is None else (answer.value,),
    )


def weakest_link(reading: Trust, steps: Sequence[DerivedStep]) -> Trust:
    if reading == "unchecked" or not all(step.checked_by for step in steps):
        return "unchecked"
    return reading if all(CALCULATOR in step.checked_by for step in steps) else "inspected"


def _unsolved(search: Search) -> Result:
    task, problem, knowledge = search.session.task, search.session.problem, search.knowledge
    steps = number_steps(task, problem, list(knowledge.conditions.values()))
    return _result(search, steps, "; ".join(filter(None, [_why_unsolved(search), _progress(search)])))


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
        return f"no derivation was found in {search.round} round{'s' * (search.round > 1)}"
    if search.settings.rules or search.settings.extra_proposers:
        return "the rules found no derivation"
    return "nothing proposes steps: the rules are off and there is no model"


def _result(search: Search, steps: tuple[DerivedStep, ...], reason: str | None) -> Result:
    problem = search.session.problem
    graphs = tuple(graph.digraph for graph in search.graphs)
    return Result(problem.text, "unsolved", None, reason, problem.task, problem.reading, steps, rounds=graphs)


EXPLAIN = Stage("explain", explain)
