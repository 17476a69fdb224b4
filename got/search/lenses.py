"""Model inspectors. Samples of one question err together, so each looks at the step through its own lens."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from got.dialogue import prompts, replies
from got.dialogue.subject import Subject
from got.models.door import Call, Conversation
from got.search.knowledge import Outcome
from got.steps import Problem, Step
from got.task import Task

Lens = Literal["recompute", "judge", "refute"]
MIXED: tuple[Lens, ...] = ("recompute", "judge", "refute")


class Ruling(NamedTuple):
    checked_by: tuple[str, ...] = ()  # Those who passed the step.
    failure: Outcome | None = None
    reason: str = ""


class Opinion(NamedTuple):
    lens: Lens
    passes: bool | None  # None for a reply that says neither.
    reason: str


def inspect_in_series(task: Task, problem: Problem, step: Step, lenses: Sequence[Lens], n: int) -> Conversation[Ruling]:
    return in_series(partial(inspect, task, problem, step), lenses, n)


def in_series(
    hear: Callable[[Lens, int], Conversation[Opinion]], lenses: Sequence[Lens], n: int
) -> Conversation[Ruling]:
    """Inspector i uses lens i, starting over where the lenses run out, so a longer series extends a shorter one."""
    passed: list[str] = []
    for position in range(n):
        opinion = yield from hear(lenses[position % len(lenses)], position)
        inspector = f"inspector {position + 1} ({opinion.lens})"
        if opinion.passes is None:
            return Ruling(tuple(passed), "unanswered", f"{inspector} gave no clear verdict")
        if not opinion.passes:
            return Ruling(tuple(passed), "refuted", f"{inspector}: {opinion.reason}")
        passed.append(inspector)
    return Ruling(tuple(passed))


def inspect(task: Task, problem: Problem, step: Step, lens: Lens, position: int) -> Conversation[Opinion]:
    call = partial(Call, position=position, inspector=True, subject=Subject(task, problem, step))
    if lens == "recompute":
        if recomputation := task.recomputation(problem, step):
            return (yield from _recompute(*recomputation, call, partial(task.is_same_claim, step.goal)))
        lens = "judge"
    prompt = prompts.judge if lens == "judge" else prompts.refute
    reply = yield call(prompt(task.statement(problem, step)), lens)
    return Opinion(lens, replies.verdict(reply), replies.objection(reply))


def _recompute(
    question: str, claimed: str, call: Callable[[str, str], Call], is_same: Callable[[str, str], bool]
) -> Conversation[Opinion]:
    found = replies.result((yield call(prompts.recompute(question), "recompute")))
    if found is None:
        return Opinion("recompute", None, "")
    values = replies.rational(found), replies.rational(claimed)
    if found.split() == claimed.split() or (None in values and is_same(found, claimed)):
        same: bool | None = True
    elif None in values:
        same = replies.verdict((yield call(prompts.compare(found, claimed), "compare")))
    else:
        same = values[0] == values[1]
    return Opinion("recompute", same, f"worked it out as {replies.shorten(found)}")
