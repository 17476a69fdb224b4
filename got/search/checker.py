"""The Checker: inspectors in series, where the first rejection ends it.

The calculator goes first, then any inspectors the user added, which see every step. The n model inspectors
get what the calculator cannot decide.
"""

from functools import partial
from typing import NamedTuple

from langchain_core.runnables import RunnableConfig

from got.calling.stage import Stage
from got.extending.plugins import InspectionRequest, name_of, run_plugin
from got.result import CALCULATOR
from got.search.knowledge import Outcome
from got.search.lenses import Ruling, in_series, inspect
from got.search.state import Search
from got.steps import UNDECIDED, Step, Verdict


class Hearing(NamedTuple):
    search: Search
    steps: list[Step]


def checker(hearing: Hearing, config: RunnableConfig) -> list[Ruling]:
    search, steps = hearing
    session, settings = search.session, search.settings
    n = settings.inspectors if session.door.has_inspector else 0
    rulings = [_rule_without_model(search, step, n, config) for step in steps]
    undecided = [i for i, ruling in enumerate(rulings) if not ruling.failure and CALCULATOR not in ruling.checked_by]
    if n and undecided:
        hears = [partial(inspect, session.task, session.problem, steps[i]) for i in undecided]
        series = [in_series(hear, settings.lenses, n, session.door.inspects_at_once) for hear in hears]
        for i, ruling in zip(undecided, session.door.talk(series, config), strict=True):
            search.inspected += [not ruling.failure] if ruling else []
            ruling = ruling or Ruling(failure="unanswered", reason="the budget ran out during its inspection")
            rulings[i] = ruling._replace(checked_by=rulings[i].checked_by + ruling.checked_by)
    return rulings


def _rule_without_model(search: Search, step: Step, n: int, config: RunnableConfig) -> Ruling:
    session = search.session
    exact = session.task.check(session.problem, step) if session.calculator else UNDECIDED
    if exact.outcome == "reject":
        return _failed("refuted", CALCULATOR, exact)
    checked_by = [CALCULATOR] if exact.outcome == "accept" else []
    for inspector in search.settings.extra_inspectors:
        verdict = _as_verdict(run_plugin(inspector, InspectionRequest(session.problem, step), config))
        if verdict.outcome == "reject":
            return _failed("refuted", name_of(inspector), verdict)
        if verdict.outcome == "accept":
            checked_by.append(f"inspector ({name_of(inspector)})")
    if session.calculator and not checked_by and (not n or session.task.is_formal(session.problem, step.goal)):
        return _failed("refused", "the calculator cannot decide", exact)
    return Ruling(tuple(checked_by))


def _failed(outcome: Outcome, by: str, verdict: Verdict) -> Ruling:
    return Ruling(failure=outcome, reason=f"{by}: {verdict.reason}")


def _as_verdict(returned: object) -> Verdict:
    if isinstance(returned, Verdict):
        return returned
    if isinstance(returned, bool):
        return Verdict("accept") if returned else Verdict("reject", "rejected")
    if returned is None:
        return UNDECIDED
    raise TypeError(f"an inspector returns True, False, None or a Verdict, not {type(returned).__name__}")


CHECKER = Stage("checker", checker)
