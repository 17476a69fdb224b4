"""The lines of a run folder: what a model said, and how an arm did on a case."""

from typing import Any, Literal

from got.lab.plan import Frozen

Outcome = Literal["right", "wrong", "unsolved", "ungraded", "unread"]


class StoredReply(Frozen):
    case: str
    key: str  # A digest of the model, the prompt and the sample.
    model: str
    sample: dict[str, Any]
    prompt: str | None  # Left out for a simulated model.
    text: str
    finish_reason: str | None
    input_tokens: int | None
    output_tokens: int | None
    seconds: float
    served_model: str | None = None  # The server's own name for what answered, which an alias hides.
    fingerprint: str | None = None


class Use(Frozen):
    """What an arm would have used alone, with no call shared and none overlapping another."""

    calls: int = 0
    input_tokens: int | None = 0
    output_tokens: int | None = 0
    seconds: float = 0.0


class Hearing(Frozen):
    """The Checker's verdict on a step, beside the truth that it did not see."""

    true: bool
    accepted: bool
    passed: int  # How many model inspectors in a row passed it.
    second: bool | None = None  # Whether the second inspector passes a false step, even if the first did not.
    unclear: bool = False  # Whether the series ended on a reply that said neither yes nor no.
    screened: bool = False  # In a Checker-only run: whether the calculator decided it, whatever n is.


class Record(Frozen):
    arm: str
    case: str
    use: Use
    outcome: Outcome | None = None  # None in a Checker-only run.
    status: str | None = None
    answer: str | None = None
    reason: str | None = None
    success_rate: float = 0.0  # The share of the method's answers that are right.
    quality: tuple[tuple[int, int], ...] = ()  # For each depth: the distinct viable steps, and all steps proposed.
    hearings: tuple[Hearing, ...] = ()
    readings: tuple[Hearing, ...] = ()  # Of the model's readings of the problem.
    unlabelled_readings: int = 0  # Those whose truth could not be told.
    use_by_inspector: tuple[Use, ...] = ()  # In a Checker-only run.


class Failure(Frozen):
    """The provider failed, which says nothing about the arm. It is tried again on resume."""

    arm: str
    case: str
    reason: str
