"""What the verifier finds, and its JSON form."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from got.outcome import FORMAT, Usage

Finding = Literal["right", "wrong", "undecided"]

FINDINGS: dict[str, Finding] = {"accept": "right", "reject": "wrong", "undecided": "undecided"}


@dataclass(frozen=True)
class Marked:
    """A step or an answer, with its verdict."""

    text: str
    verdict: Finding = "undecided"
    reason: str = ""
    checked_by: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "checked_by": [*self.checked_by]}


@dataclass(frozen=True)
class Findings:
    """The data of a `Verification`, which is all that the views need."""

    verdict: Finding
    reason: str
    checked_by: tuple[str, ...] = ()
    first_error: int | None = None  # The index of the first step that is shown wrong.
    steps: tuple[Marked, ...] = ()
    answer: Marked | None = None  # The answer that was given, or the solution's last word.
    problem: str = ""
    reading: str | None = None  # The problem as it was solved, to judge the answer.
    error: bool = False  # Whether the input could not be used. The reason then says why.
    usage: Usage = field(default_factory=Usage)
    id: str | int | None = None

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that `got verify --json` prints."""
        plain = {key: getattr(self, key) for key in ("id", "verdict", "first_error", "reason")}
        return {
            "format": FORMAT,
            **plain,
            "checked_by": [*self.checked_by],
            "steps": [step.to_dict() for step in self.steps],
            "answer": self.answer and self.answer.to_dict(),
            "reading": self.reading,
            "error": self.error,
            "usage": asdict(self.usage),
        }
