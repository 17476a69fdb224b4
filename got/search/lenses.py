"""Model inspectors. Samples of one question err together, so each looks at the step through its own lens."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from got.dialogue import prompts, replies
from got.dialogue.subject import Subject
from got.models.door import Call, Conversation, together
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


Hear = Callable[[Lens, int], Conversation[Opinion]]


def opinions_of(hear: Hear, lenses: Sequence[Lens], n: int, at_once: bool) -> Conversation[list[Opinion]]:
    """Up to the first that does not pass, even where all were asked at once.

    Inspector i uses lens i, starting over where the lenses run out, so a longer series extends a shorter one.
    """
    hearings = [hear(lenses[position % len(lenses)], position) for position in range(n)]
    opinions: list[Opinion] = []
    for group in [hearings] if at_once else [[hearing] for hearing in hearings]:
        for opinion in (yield from together(group)):
            opinions.append(opinion)
            if not opinion.passes:
                return opinions
    return opinions


def in_series(hear: Hear, lenses: Sequence[Lens], n: int, at_once: bool) -> Conversation[Ruling]:
    passed: list[str] = []
    for position, opinion in enumerate((yield from opinions_of(hear, lenses, n, at_once))):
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
