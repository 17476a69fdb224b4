"""Notes the Checker's rulings during a search, from outside. The truth is looked up only after it has ended."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables import RunnableConfig

from got.lab.hearings import Series
from got.lab.marking import is_right
from got.lab.plan import NOT_GIVEN
from got.lab.records import Hearing
from got.methods.answers import IMPOSSIBLE
from got.result import CALCULATOR
from got.routing.session import Session
from got.routing.translation import ON_READING, HeardReading
from got.search import checker
from got.search.lenses import Ruling, inspect
from got.simulation.oracles import oracle_for
from got.solver import GraphOfThought
from got.steps import Problem, Step
from got.task import Task


class Clerk(BaseCallbackHandler):
    """`key` is the published answer, which labels what the calculator cannot: readings, and final claims."""

    raise_error = True

    def __init__(self, key: str | None) -> None:
        self._key = key
        self._open: dict[object, checker.Hearing] = {}
        self._ruled: list[tuple[Session, Step, Ruling]] = []
        self._refuted: set[tuple[str, str]] = set()
        self._readings: list[HeardReading] = []

    def config(self) -> RunnableConfig:
        return {"callbacks": [self], "configurable": {ON_READING: self._readings.append}}

    def on_chain_start(self, serialized: Any, inputs: Any, **kwargs: Any) -> None:
        if isinstance(inputs, checker.Hearing):
            self._open[kwargs["run_id"]] = inputs

    def on_chain_end(self, outputs: Any, **kwargs: Any) -> None:
        if hearing := self._open.pop(kwargs["run_id"], None):
            session = hearing.search.session
            for step, ruling in zip(hearing.steps, outputs, strict=True):
                if not (session.door.spent and ruling.failure == "unanswered"):  # A hearing cut short has no verdict.
                    self._ruled.append((session, step, ruling))

    def on_custom_event(self, name: str, data: Any, **kwargs: Any) -> None:
        if name == "verdict" and data["outcome"] == "refuted" and data["reason"].startswith(CALCULATOR):
            self._refuted.add((data["goal"], data["move"]))

    def findings(self, solver: GraphOfThought) -> dict[str, Any]:
        """The fields of a record that hold the Checker against the truth."""
        truths = [(heard.votes, _is_faithful(heard.task, heard.problem, self._key)) for heard in self._readings]
        readings = tuple(
            Hearing(true=true, accepted=all(votes), passed=votes.count(True), unclear=None in votes)
            for votes, true in truths
            if true is not None
        )
        unlabelled = 0 if self._key == NOT_GIVEN else len(truths) - len(readings)
        return {"hearings": tuple(self._hearings(solver)), "readings": readings, "unlabelled_readings": unlabelled}

    def _hearings(self, solver: GraphOfThought) -> Iterator[Hearing]:
        """One for each statement that the inspectors were shown, the first time, if its truth is known."""
        screened = self._refuted - {(step.goal, step.move) for _, step, _ in self._ruled}
        yield from [Hearing(true=False, accepted=False, passed=0)] * len(screened)  # The calculator, only earlier.
        first: dict[str, tuple[Session, Step, Ruling]] = {}
        for session, step, ruling in self._ruled:
            first.setdefault(session.task.statement(session.problem, step), (session, step, ruling))
        with_second = solver.inspectors > 1 and not solver.calculator
        for session, step, ruling in first.values():
            if (true := self._is_true(session, step)) is not None:
                inspection = partial(inspect, session.task, session.problem, step)
                series = Series(inspection, solver.lenses, solver.inspector_llm or solver.llm)
                passed = sum(name.startswith("inspector") for name in ruling.checked_by)
                yield Hearing(
                    true=true,
                    accepted=not ruling.failure,
                    passed=passed,
                    second=series.second_vote(passed) if with_second and not true else None,
                    unclear=ruling.failure == "unanswered",
                )

    def _is_true(self, session: Session, step: Step) -> bool | None:
        task, problem = session.task, session.problem
        if oracle_for(task).is_true(problem, step):
            return True
        if task.check(problem, step).outcome == "reject":
            return False
        if self._key == NOT_GIVEN or step.goal != problem.goal:
            return None
        if session.translated and _is_faithful(task, problem, self._key) is False:
            return None  # The claim answers another problem, and the fault is counted among the readings.
        return _meets_key(task, problem, step.claim, self._key)


@lru_cache(maxsize=256)
def _is_faithful(task: Task, reading: Problem, key: str | None) -> bool | None:
    """Whether the reading's proved answer is the published one. None if the rules cannot settle it."""
    if key == NOT_GIVEN:
        return None
    steps = GraphOfThought(task=task).invoke(reading.reading).steps
    claim = next((step.claim for step in steps if step.goal == reading.goal), None)
    return None if claim is None else _meets_key(task, reading, claim, key)


def _meets_key(task: Task, problem: Problem, claim: str, key: str | None) -> bool | None:
    answer = task.answer(problem, claim)
    return answer.finding != "ambiguous" and is_right(problem, answer.value or IMPOSSIBLE, key)
