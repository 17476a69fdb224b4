"""One case under each arm in turn. This is the unit of work, in a thread or on a cluster."""

from collections.abc import Iterator, Sequence

from got.errors import ModelError
from got.lab.arms import build_method
from got.lab.clerk import Clerk
from got.lab.hearings import hear_step
from got.lab.marking import mark
from got.lab.plan import NOT_GIVEN, Arm, Case
from got.lab.recording import Tally, Tape
from got.lab.records import Failure, Record
from got.solver import GraphOfThought


def try_case(case: Case, arms: Sequence[Arm], tape: Tape) -> Iterator[Record | Failure]:
    failed: dict[tuple[str, ...], str] = {}  # The case's other arms would only wait for the same provider again.
    for arm in arms:
        models = tuple(arm.models)
        if models not in failed:
            try:
                yield (_solve if case.true is None else hear_step)(arm, case, Tally(tape))
                continue
            except ModelError as error:
                failed[models] = str(error).removeprefix("the model could not be reached: ")
        yield Failure(arm=arm.label, case=case.id, reason=failed[models])


def _solve(arm: Arm, case: Case, tally: Tally) -> Record:
    method = build_method(arm, case.task, tally.model(arm.model), tally.model(arm.inspector_model))
    clerk = Clerk(case.expected if arm.keyed else NOT_GIVEN)
    result = method.invoke(case.problem, clerk.config() if arm.audit else {"callbacks": []})
    record = Record(arm=arm.label, case=case.id, use=tally.take(), **mark(result, case.expected))
    if arm.audit and isinstance(method, GraphOfThought):
        return record.model_copy(update=clerk.findings(method))
    return record
