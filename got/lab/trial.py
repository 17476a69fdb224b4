"""One case under each arm in turn. This is the unit of work, in a thread or on a cluster."""

from collections.abc import Iterator, Sequence

from langchain_core.callbacks import BaseCallbackHandler

from got.errors import ModelError
from got.lab.arms import build_method
from got.lab.hearings import Clerk, Series, hear_step
from got.lab.marking import mark, problem_of
from got.lab.plan import Arm, Case
from got.lab.recording import Tally, Tape
from got.lab.records import Failure, Record
from got.registry import find_task
from got.solver import GraphOfThought


def try_case(case: Case, arms: Sequence[Arm], tape: Tape) -> Iterator[Record | Failure]:
    failed: dict[tuple[str, ...], str] = {}  # The case's other arms would only wait for the same provider again.
    for arm in arms:
        models = tuple(arm.models)
        if models not in failed:
            try:
                yield (hear_step if case.step else _solve)(arm, case, Tally(tape))
                continue
            except ModelError as error:
                failed[models] = str(error).removeprefix("the model could not be reached: ")
        yield Failure(arm=arm.label, case=case.id, reason=failed[models])


def _solve(arm: Arm, case: Case, tally: Tally) -> Record:
    method, clerk = build_method(arm, case.task, tally.model(arm.model), tally.model(arm.inspector_model)), Clerk()
    watchers: list[BaseCallbackHandler] = [clerk] if arm.audit else []
    result = method.invoke(case.problem, {"callbacks": watchers})
    record = Record(arm=arm.label, case=case.id, use=tally.take(), **mark(result, case.expected))
    if not (arm.audit and isinstance(method, GraphOfThought) and result.task and result.reading):
        return record
    series = Series(find_task(result.task), problem_of(result), method.lenses, method.inspector_llm or method.llm)
    with_second = method.inspectors > 1 and not method.calculator
    return record.model_copy(update={"hearings": tuple(clerk.hearings(series, with_second=with_second))})
