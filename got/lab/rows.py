"""The figures that a run comes to. These are the fields of its JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from got.lab.stats import Estimate, Interval

FORMAT = 1


@dataclass(frozen=True)
class Difference:
    """In accuracy, on the cases that both arms finished."""

    against: str
    value: float
    ci: Interval | None
    p: float


@dataclass
class Row:
    """One arm on one group of cases. Calls, tokens, cost and seconds are means for a case. None is not measured."""

    label: str
    simulated: bool
    group: str = ""  # The task, or the part of the problems that it is about.
    method: str | None = None
    model: str | None = None
    inspector_model: str | None = None
    setting: str | None = None
    n: int | None = None
    calculator: bool = False
    cases: int = 0
    right: int | None = None
    wrong: int | None = None
    unsolved: int | None = None
    ungraded: int | None = None
    unread: int | None = None
    failed: int = 0
    accuracy: float | None = None
    ci: Interval | None = None
    difference: Difference | None = None
    success_rate: float | None = None
    success_rate_ci: Interval | None = None
    step_quality: list[float | None] = field(default_factory=list)
    calls: float | None = None
    input_tokens: float | None = None
    output_tokens: float | None = None
    cost: float | None = None
    seconds: float | None = None
    false_steps: int = 0
    false_accept: float | None = None
    false_accept_ci: Interval | None = None
    independent: float | None = None  # The paper's p^n.
    true_steps: int = 0
    false_reject: float | None = None
    false_reject_ci: Interval | None = None
    unclear: int | None = None
    published_accuracy: float | None = None
    published_success_rate: float | None = None
    published_calls: float | None = None
    run: str | None = None  # In a report of several.
    repeats: int = 1
    accuracy_sd: float | None = None  # Between the repeats.
    wrong_rate: float | None = None
    wrong_rate_ci: Interval | None = None
    out_of_budget: int | None = None  # Among the unsolved.
    screened: int | None = None  # Steps that the calculator in front decided.
    false_readings: int = 0
    reading_false_accept: float | None = None
    reading_false_accept_ci: Interval | None = None
    true_readings: int = 0
    reading_false_reject: float | None = None
    reading_false_reject_ci: Interval | None = None
    unlabelled_readings: int = 0


@dataclass(frozen=True)
class Part:
    """One row's problems of one subject or level."""

    label: str
    group: str
    by: str
    name: str
    cases: int
    right: int
    wrong: int
    accuracy: float
    ci: Interval | None


@dataclass(frozen=True)
class Served:
    """What a server said that it ran, when it was asked for `model`."""

    model: str
    name: str | None
    fingerprint: str | None
    calls: int


@dataclass(frozen=True)
class Advice:
    """On one series of inspectors."""

    series: str
    correlation: Estimate | None
    target: float
    recommended_n: int | None
    confirmed: bool  # Whether the whole interval is within the target.
    text: str
    closest_n: int | None = None  # The recommended n or, failing that, the best one that is of any use.
    options: str | None = None  # For that n, as `got solve` takes them.
    best: bool = False  # Whether this is the series to use.
    run: str | None = None


@dataclass(frozen=True)
class Summary:
    kind: Literal["bench", "ablate", "checker"]
    title: str
    rows: list[Row]
    advice: list[Advice]
    notes: list[str]
    missing: int = 0  # Records that the plan still lacks.
    paid_calls: int = 0
    paid_cost: float | None = None
    baseline: str | None = None
    parts: list[Part] = field(default_factory=list)
    served: list[Served] = field(default_factory=list)

    @property
    def simulated(self) -> bool:
        return any(row.simulated for row in self.rows)

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "simulated": self.simulated, **asdict(self)}
