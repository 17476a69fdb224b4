"""A solve's outcome, and its JSON form."""

import hashlib
import json
from collections.abc import Hashable
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    import networkx as nx

    Graph: TypeAlias = nx.DiGraph[Hashable]
else:
    Graph = Any  # Pydantic reads the annotations for a Runnable's output schema.

FORMAT = 1
CALCULATOR = "calculator"
READING = "reading"
STATING = "Stating the problem (the model's argument)"

Status = Literal["proved", "impossible", "inspected", "unchecked", "unsolved", "error"]


@dataclass(frozen=True)
class DerivedStep:
    number: int
    technique: str
    text: str  # For people. Formulas stand between backticks.
    goal: str
    move: str
    premises: tuple[int, ...]  # Numbers of earlier steps.
    claim: str
    proposed_by: str
    checked_by: tuple[str, ...]
    round: int = 1

    def __post_init__(self) -> None:
        _restore_tuples(self)

    def digest(self, problem: str) -> str:
        """Shows an edit to the wording, which no exact check reads. It is no signature."""
        return _digest(problem, vars(self))


@dataclass(frozen=True)
class Paragraph:
    """A piece of a derivation as a person writes it."""

    title: str
    text: str  # Formulas stand between backticks. Lines whose cells are parted by tabs are a table.
    steps: tuple[int, ...] = ()  # The numbers of the steps that it tells.
    hint: str = ""  # Its ideas, one a line, without what comes of them.
    depth: int = 0  # How many cases or lemmas it stands in.

    def __post_init__(self) -> None:
        _restore_tuples(self)


def _restore_tuples(frozen: object) -> None:
    """A checkpointer gives tuples back as lists."""
    for name, value in vars(frozen).items():
        if isinstance(value, list):
            object.__setattr__(frozen, name, tuple(value))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int | None = 0  # None where the model does not report them.
    output_tokens: int | None = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Outcome:
    """The data of a `Result`, which is all that the views need."""

    problem: str
    status: Status
    answer: str | None = None
    reason: str | None = None
    task: str | None = None
    reading: str | None = None
    steps: tuple[DerivedStep, ...] = ()  # The derivation or, when unsolved, what was established.
    usage: Usage = Usage()
    id: str | int | None = None
    # The rest is not stored.
    shown: str = field(default="", compare=False, repr=False)  # The answer for people, formulas between backticks.
    translated: bool = field(default=False, compare=False, repr=False)  # Whether the reading is a model's.
    candidates: tuple[str, ...] = field(default=(), compare=False, repr=False)  # Every answer a method came up with.
    rounds: tuple[Graph, ...] = field(default=(), compare=False, repr=False, metadata={"exclude": True})  # By pydantic.

    # Stored, and by keyword, so that the others keep their places.
    choice: str | None = field(default=None, kw_only=True)  # The letter of the option that matches the answer.
    telling: tuple[Paragraph, ...] = field(default=(), kw_only=True, repr=False)  # Empty if the steps tell themselves.

    def __post_init__(self) -> None:
        _restore_tuples(self)

    def _asdict(self) -> dict[str, Any]:
        """What LangGraph's checkpointers store in place of the fields. They cannot store a graph."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__ if name != "rounds"}

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that `got solve --json` prints."""
        steps = [
            {**vars(step), "premises": [*step.premises], "checked_by": [*step.checked_by]}
            | {"digest": step.digest(self.problem)}
            for step in self.steps
        ]
        fields = ("id", "problem", "task", "reading", "status", "answer", "reason")
        saved = {"format": FORMAT, **{k: getattr(self, k) for k in fields}, "steps": steps, "usage": asdict(self.usage)}
        return saved | {"choice": self.choice, "telling": self.saved_telling(), "rests_on": [*self.rests_on]}

    @property
    def rests_on(self) -> tuple[str | int, ...]:
        """What the calculator did not check: a model's reading, and steps by their numbers."""
        steps = [step.number for step in self.steps if CALCULATOR not in step.checked_by]
        return (READING, *steps) if self.translated else tuple(steps)

    def saved_telling(self) -> list[dict[str, Any]]:
        """Each digest covers the paragraph's place too, so that one which is moved or dropped shows."""
        return [
            {**vars(paragraph), "steps": [*paragraph.steps], "checked_by": [*self.checkers(paragraph)]}
            | {"digest": _digest(self.problem, place, len(self.telling), vars(paragraph))}
            for place, paragraph in enumerate(self.telling)
        ]

    def checkers(self, paragraph: Paragraph) -> tuple[str, ...]:
        """Who checked its steps. Nobody, if one of them had no check."""
        checks = [step.checked_by for step in self.steps if step.number in paragraph.steps]
        return tuple(dict.fromkeys(name for names in checks for name in names)) if all(checks) else ()
