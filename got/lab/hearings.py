"""Measures the Checker against the truth: on generated steps, and on those that it hears during a search."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from langchain_core.callbacks import BaseCallbackHandler

from got.lab.plan import Arm, Case
from got.lab.recording import Tally, total
from got.lab.records import Hearing, Record
from got.models.budget import Budget
from got.models.door import Door
from got.registry import find_task
from got.result import CALCULATOR
from got.search import checker
from got.search.lenses import Lens, Ruling, inspect
from got.simulation.oracles import oracle_for
from got.steps import Problem, Step
from got.task import Task


class Series(NamedTuple):
    """An arm's inspectors, to be asked one at a time."""

    task: Task
    problem: Problem
    lenses: Sequence[Lens]
    model: Any

    def vote(self, step: Step, position: int) -> bool | None:
        door = Door(None, self.model, Budget(sys.maxsize, None), 1)
        lens = self.lenses[position % len(self.lenses)]
        [opinion] = door.talk([inspect(self.task, self.problem, step, lens, position)], {})
        return opinion.passes if opinion else None

    def second_vote(self, step: Step, passed: int) -> bool:
        """The correlation needs it also where the first inspector ended the series. It is no part of an arm's cost."""
        return passed > 1 if passed else bool(self.vote(step, 1))


def hear_step(arm: Arm, case: Case, tally: Tally) -> Record:
    """The longest series is heard, since every shorter one is its beginning."""
    assert case.task and case.step and case.true is not None
    task, n = find_task(case.task), arm.settings["inspectors"]
    series = Series(task, task.read(case.problem), arm.settings["lenses"], tally.model(arm.inspector_model))
    votes: list[bool | None] = []
    uses = []
    while len(votes) < n and all(votes):
        votes.append(series.vote(case.step, len(votes)))
        uses.append(tally.take())
    passed = votes.count(True)
    second = series.second_vote(case.step, passed) if n > 1 and not case.true else None
    hearing = Hearing(true=case.true, accepted=passed == n, passed=passed, second=second, unclear=None in votes)
    return Record(arm=arm.label, case=case.id, use=total(uses), hearings=(hearing,), use_by_inspector=tuple(uses))


class Clerk(BaseCallbackHandler):
    """Notes the Checker's rulings from outside. The truth is looked up only after the search has ended."""

    raise_error = True

    def __init__(self) -> None:
        self._open: dict[object, checker.Hearing] = {}
        self._ruled: list[tuple[Step, Ruling]] = []
        self._refuted: set[tuple[str, str]] = set()

    def on_chain_start(self, serialized: Any, inputs: Any, **kwargs: Any) -> None:
        if isinstance(inputs, checker.Hearing):
            self._open[kwargs["run_id"]] = inputs

    def on_chain_end(self, outputs: Any, **kwargs: Any) -> None:
        if hearing := self._open.pop(kwargs["run_id"], None):
            is_spent = hearing.search.session.door.spent is not None
            for step, ruling in zip(hearing.steps, outputs, strict=True):
                if not (is_spent and ruling.failure == "unanswered"):  # A hearing cut short has no verdict.
                    self._ruled.append((step, ruling))

    def on_custom_event(self, name: str, data: Any, **kwargs: Any) -> None:
        if name == "verdict" and data["outcome"] == "refuted" and data["reason"].startswith(CALCULATOR):
            self._refuted.add((data["goal"], data["move"]))

    def hearings(self, series: Series, *, with_second: bool) -> Iterator[Hearing]:
        """One for each statement that the inspectors were shown, the first time, if the calculator can decide it."""
        screened = self._refuted - {(step.goal, step.move) for step, _ in self._ruled}
        yield from [Hearing(true=False, accepted=False, passed=0)] * len(screened)  # The calculator, only earlier.
        first: dict[str, tuple[Step, Ruling]] = {}
        for step, ruling in self._ruled:
            first.setdefault(series.task.statement(series.problem, step), (step, ruling))
        for step, ruling in first.values():
            true = oracle_for(series.task).is_true(series.problem, step)
            if true or series.task.check(series.problem, step).outcome == "reject":
                passed = sum(name.startswith("inspector") for name in ruling.checked_by)
                yield Hearing(
                    true=true,
                    accepted=not ruling.failure,
                    passed=passed,
                    second=series.second_vote(step, passed) if with_second and not true else None,
                    unclear=ruling.failure == "unanswered",
                )
