"""A problem in parts. Each is solved on its own, and the whole is as strong as the weakest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from got.result import DerivedStep, Paragraph, Result, Status
from got.steps import Answer

if TYPE_CHECKING:
    from got.routing.session import Session

_WEAKEST_FIRST: tuple[Status, ...] = ("unsolved", "unchecked", "inspected", "proved")


def joined_answer(answers: Sequence[tuple[str, Answer]]) -> Answer:
    """The tuple of the parts' answers, with `None` for a part that is shown to have none."""
    if any(answer.finding == "ambiguous" for _, answer in answers):
        return Answer(None, finding="ambiguous")
    shown = [f"({label}) {_shown(answer)}" for label, answer in answers]
    return Answer(f"({', '.join(str(answer.value) for _, answer in answers)})", "; ".join(shown))


def _shown(answer: Answer) -> str:
    return f"none: {answer.reason}" if answer.value is None else answer.shown or f"`{answer.value}`"


def joined_result(session: "Session", results: Sequence[Result]) -> Result:
    labelled = list(zip((label for label, _ in session.problem.parts), results, strict=True))
    steps: list[DerivedStep] = []
    telling: list[Paragraph] = []
    for label, result in labelled:
        telling += _told(label, result, len(steps))
        steps += [_moved(step, len(steps)) for step in result.steps]
    whole = replace(session.unsolved(None, tuple(steps)), telling=tuple(telling))
    statuses = {result.status for result in results}
    status = next(status for status in _WEAKEST_FIRST if status in statuses or status == "proved")
    if status == "unsolved":
        reasons = [f"part ({label}): {result.reason}" for label, result in labelled if result.status == "unsolved"]
        return replace(whole, reason="; ".join(reasons))
    answer = joined_answer([(label, Answer(part.answer, part.shown, reason=part.reason)) for label, part in labelled])
    return replace(whole, status=status, answer=answer.value, shown=answer.shown, candidates=(answer.value or "",))


def _moved(step: DerivedStep, offset: int) -> DerivedStep:
    return replace(step, number=step.number + offset, premises=tuple(number + offset for number in step.premises))


def paragraphs(result: Result) -> Sequence[Paragraph]:
    """Its telling or, where the steps tell themselves, a paragraph for each."""
    return result.telling or [
        Paragraph(step.technique, step.text, (step.number,), f"{step.technique}.") for step in result.steps
    ]


def _told(label: str, result: Result, offset: int) -> list[Paragraph]:
    moved = [
        replace(
            paragraph,
            steps=tuple(number + offset for number in paragraph.steps),
            hint="\n".join(f"({label}) {idea}" for idea in paragraph.hint.splitlines()),
            depth=paragraph.depth + 1,
        )
        for paragraph in paragraphs(result)
    ]
    return [Paragraph(f"Part ({label})", "This part was not solved." * (result.status == "unsolved")), *moved]
