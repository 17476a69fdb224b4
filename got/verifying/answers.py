"""Judge an answer: against a key, against the solver's, or by putting it back into its problem."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from got.errors import Unread
from got.extending.grading import Graded, marker
from got.extending.registry import find_task
from got.methods.answers import IMPOSSIBLE
from got.result import CALCULATOR, Result
from got.routing.reading import read
from got.steps import UNDECIDED, Problem, Verdict
from got.task import Task
from got.verifying.findings import FINDINGS, Marked

Reading = tuple[Task, Problem]


def reading_of(problem: str, tasks: Iterable[Task]) -> Reading | None:
    with suppress(Unread):
        return read(problem, tasks)
    return None


def by_calculator(text: str, verdict: Verdict) -> Marked:
    return Marked(text, FINDINGS[verdict.outcome], verdict.reason, (CALCULATOR,) * (verdict.outcome != "undecided"))


def against_key(answer: str, key: str, reading: Reading | None) -> Marked:
    return by_calculator(answer, _compared(answer, key, reading))


def _compared(answer: str, key: str, reading: Reading | None) -> Verdict:
    """A task knows best what counts for its problems: a hand of cards has many right answers."""
    if reading is None:
        return marker().grade(answer, key)
    task, problem = reading
    if type(task).mark is not Task.mark:
        return task.mark(problem, answer, key)
    general = marker().grade(answer, key)
    is_right = task.is_right(problem, answer, None if key == IMPOSSIBLE else key) if isinstance(task, Graded) else None
    if is_right is None or general.outcome == ("accept" if is_right else "reject"):
        return general
    return (
        Verdict("accept", "it solves the problem")
        if is_right
        else Verdict("reject", f"it does not solve the problem, as `{key}` does")
    )


def against_solver(answer: str, reading: Reading | None, solve: Callable[[], Result]) -> tuple[Marked, str | None]:
    """The verdict, and how the problem was read. A proof comes first, then a refutation, and a model's word last."""
    result = solve()
    if result.status in ("proved", "impossible"):
        return against_key(answer, _key(result), reading), result.reading
    put_back = reading[0].screen_answer(reading[1], answer) if reading else UNDECIDED
    if reading and put_back.outcome == "reject":
        return by_calculator(answer, put_back), reading[1].reading
    if result.status != "inspected":
        cause = result.reason if result.status in ("unsolved", "error") else "nothing checked the model's answer"
        return Marked(answer, reason=f"the problem was not solved: {cause}"), result.reading
    own = (
        reading_of(result.reading, [find_task(result.task)])
        if result.translated and result.task and result.reading
        else None
    )
    marked = against_key(answer, _key(result), own)
    checkers = [name for step in result.steps for name in step.checked_by] + [
        "inspectors (reading)"
    ] * result.translated
    reason = f"{marked.reason} (this rests on a model: the solver's answer is inspected, not proved)"
    return replace(marked, reason=reason, checked_by=marked.checked_by and (*dict.fromkeys(checkers),)), result.reading


def _key(result: Result) -> str:
    return f"({result.choice}) " * bool(result.choice) + (result.answer or IMPOSSIBLE)
