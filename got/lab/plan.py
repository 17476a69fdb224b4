"""What a run is to measure: every arm on every case. Whatever could change a result is here, and nothing else."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from got.steps import Step

SIMULATED = "simulated"
RANDOM = "random"
NOT_GIVEN = "?"  # No grader can read it, so only puzzles are graded without an answer.
SOLVABLE = "solvable"  # For a puzzle whose grader needs no answer to compare with.


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Published(Frozen):
    """A paper's figure for an arm."""

    accuracy: float | None = None
    success_rate: float | None = None
    calls: float | None = None


class Lessons(Frozen):
    """A frozen memory, made from every state of some problems."""

    problems: tuple[str, ...]
    fraction: float = 1.0
    noise: float = 0.0
    seed: int = 0


class Arm(Frozen):
    """One way of solving or, in a Checker-only run, one series of inspectors."""

    label: str
    method: str = "got"
    model: str | None = None
    inspector_model: str | None = None
    settings: dict[str, Any] = {}  # The method's fields.
    audit: bool = False  # Whether to hold the Checker's verdicts against the truth.
    keyed: bool = False  # Whether that audit labels readings and final claims by the case's answer.
    lessons: Lessons | None = None
    published: dict[str, Published] = {}  # By the group of cases that it is for.

    @property
    def models(self) -> list[str]:
        return [spec for spec in (self.model, self.inspector_model) if spec]


class Case(Frozen):
    """A problem with its answer or, in a Checker-only run, a step with its truth."""

    id: str
    task: str | None
    problem: str
    expected: str | None = NOT_GIVEN  # None where there is no answer.
    group: str = ""  # Each group has rows of its own.
    subject: str = ""
    level: str = ""
    repeat: int = 0
    step: Step | None = None
    written: tuple[str, ...] = ()  # In place of `step`: a written solution, up to the step that is judged.
    true: bool | None = None


class Sampling(Frozen):
    temperature: float | None = 0.7
    reply_tokens: int | None = None


class Plan(Frozen):
    kind: Literal["bench", "ablate", "checker"]
    title: str
    notes: tuple[str, ...] = ()  # Shown with every report.
    seed: int = 0
    sampling: Sampling = Sampling()
    counts: tuple[int, ...] = ()  # The numbers of inspectors that an ablation compares.
    arms: tuple[Arm, ...]
    cases: tuple[Case, ...]

    @model_validator(mode="after")
    def _is_keyed(self) -> Self:
        if len({arm.label for arm in self.arms}) < len(self.arms) or len({c.id for c in self.cases}) < len(self.cases):
            raise ValueError("two arms have one label, or two cases one id")
        return self

    @property
    def real_models(self) -> list[str]:
        return list(dict.fromkeys(spec for arm in self.arms for spec in arm.models if is_real(spec)))

    def repeated(self, times: int) -> "Plan":
        """A case's id seeds its simulated models and keeps its samples apart, so each repeat has ids of its own."""
        again = [
            case.model_copy(update={"id": f"{case.id}, repeat {repeat + 1}", "repeat": repeat})
            for repeat in range(1, times)
            for case in self.cases
        ]
        return Plan(**{**dict(self), "cases": (*self.cases, *again)})

    def is_simulated(self, arm: Arm) -> bool:
        """The random proposer is a true control beside a real model, and otherwise part of the simulation."""
        return any(not is_real(spec) and (spec != RANDOM or not self.real_models) for spec in arm.models)


def is_real(spec: str) -> bool:
    return spec.partition(":")[0] not in (SIMULATED, RANDOM)
