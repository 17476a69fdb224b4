"""What is checked before a run spends anything, since it would only come to a misleading 0%."""

from collections.abc import Sequence

from got.dialogue.replies import shorten
from got.errors import Unread
from got.extending.registry import find_task, installed_tasks
from got.lab.marking import is_right
from got.lab.plan import NOT_GIVEN, SOLVABLE, Case, Plan, is_real
from got.lab.published import ANSWER_COLUMNS
from got.routing.reading import read
from got.steps import Problem

_SOME_ANSWER = "987654321"
_LONGEST_PHRASE = 40


def needs_model(case: Case) -> bool:
    """Whether only a model can read it."""
    if case.written or case.step:
        return bool(case.written)
    tasks = [find_task(case.task)] if case.task else installed_tasks()
    try:
        read(case.problem, (task for task in tasks if not task.free_form))
    except Unread as unread:
        return not unread.final
    return False


def refuse_simulated_prose(plan: Plan) -> None:
    """Under a task that was named, a few unread problems are counted as that."""
    if all(is_real(spec) for arm in plan.arms for spec in arm.models):
        return
    for group in dict.fromkeys(case.group for case in plan.cases):
        cases = [case for case in plan.cases if case.group == group]
        prose = next(filter(needs_model, cases), None)
        if prose and (prose.task is None or all(map(needs_model, cases))):
            raise ValueError(
                f"a simulated or random model cannot read prose, such as {shorten(prose.id, 40)} "
                f"({shorten(prose.problem, 50)!r}): name a real one, as in --model openai:NAME"
            )


def doubt_about_keys(cases: Sequence[Case]) -> str | None:
    """A warning if some problems cannot be graded. Raises `ValueError` if most cannot."""
    problems = [case for case in cases if case.true is None and not case.repeat]
    faulty = [case for case in problems if not _can_be_graded(case)]
    if not faulty:
        return None
    first, key = faulty[0], faulty[0].expected or ""
    cause = f"no answer in {', '.join(ANSWER_COLUMNS)}" if key == NOT_GIVEN else f"the answer {shorten(key, 60)!r}"
    told = f"{len(faulty)} of the {len(problems)} problems cannot be graded ({shorten(first.id, 40)} has {cause})"
    if 2 * len(faulty) > len(problems):
        raise ValueError(f"{told}, so nothing was spent")
    return f"Warning: {told}, and will count as not right."


def _can_be_graded(case: Case) -> bool:
    if case.expected in (None, SOLVABLE):
        return True
    # Prose comes first only because it is quick to read.
    tasks = [find_task(case.task)] if case.task else sorted(installed_tasks(), key=lambda task: not task.free_form)
    for task in tasks:
        try:
            _, problem = read(case.problem, [task])
        except Unread:
            if case.task:  # A model will state it, or it will count as unread.
                return case.expected != NOT_GIVEN
        else:
            if _is_usable(problem, case.expected):
                return True
    return False


def _is_usable(problem: Problem, key: str) -> bool:
    """The grader can tell another answer from the key, or else the key is a phrase that an answer may match."""
    if is_right(problem, _SOME_ANSWER, key) is not None:
        return True
    return key != NOT_GIVEN and len(key) <= _LONGEST_PHRASE and is_right(problem, key, key) is True
