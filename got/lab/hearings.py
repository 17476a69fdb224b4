"""The Checker alone: a series of inspectors hears one step whose truth is known."""

import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from got.extending.grading import marker
from got.extending.registry import find_task
from got.lab.plan import Arm, Case
from got.lab.recording import Tally, total
from got.lab.records import Hearing, Record
from got.models.budget import Budget
from got.models.door import Conversation, Door
from got.search.lenses import Lens, Opinion, inspect
from got.search.written import inspect_written
from got.steps import UNDECIDED, Verdict

Inspection = Callable[[Lens, int], Conversation[Opinion]]


class Series(NamedTuple):
    """An arm's inspectors on one step, to be asked one at a time."""

    inspection: Inspection
    lenses: Sequence[Lens]
    model: Any

    def vote(self, position: int) -> bool | None:
        door = Door(None, self.model, Budget(sys.maxsize, None), 1)
        [opinion] = door.talk([self.inspection(self.lenses[position % len(self.lenses)], position)], {})
        return opinion.passes if opinion else None

    def second_vote(self, passed: int) -> bool:
        """The correlation needs it also where the first inspector ended the series. It is no part of an arm's cost."""
        return passed > 1 if passed else bool(self.vote(1))


def hear_step(arm: Arm, case: Case, tally: Tally) -> Record:
    """The longest series is heard, since every shorter one is its beginning."""
    assert case.true is not None
    exact = _screen(case.problem, case.written) if arm.settings.get("calculator") else UNDECIDED
    if exact.outcome != "undecided":
        hearing = Hearing(true=case.true, accepted=exact.outcome == "accept", passed=0, screened=True)
        return Record(arm=arm.label, case=case.id, use=tally.take(), reason=exact.reason, hearings=(hearing,))
    series = Series(_inspection(case), arm.settings["lenses"], tally.model(arm.inspector_model))
    n = arm.settings["inspectors"]
    votes: list[bool | None] = []
    uses = []
    while len(votes) < n and all(votes):
        votes.append(series.vote(len(votes)))
        uses.append(tally.take())
    passed = votes.count(True)
    second = series.second_vote(passed) if n > 1 and not case.true else None
    hearing = Hearing(true=case.true, accepted=passed == n, passed=passed, second=second, unclear=None in votes)
    return Record(arm=arm.label, case=case.id, use=total(uses), hearings=(hearing,), use_by_inspector=tuple(uses))


def _inspection(case: Case) -> Inspection:
    if case.written:
        return partial(inspect_written, case.problem, case.written)
    assert case.task and case.step
    task = find_task(case.task)
    return partial(inspect, task, task.read(case.problem), case.step)


@lru_cache(maxsize=64)
def _screen(problem: str, steps: tuple[str, ...]) -> Verdict:
    """Every series of a case has the same calculator in front of it."""
    return marker().screen_steps(problem, steps)[-1]
