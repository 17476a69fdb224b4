"""Everything that one search holds. Nothing in it outlives its problem."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from got.extending.plugins import Inspector, Proposer
from got.memory.recall import Recall
from got.routing.session import Session
from got.search.graph import Graph
from got.search.knowledge import Knowledge
from got.search.lenses import Lens
from got.steps import Fact, Proposal


@dataclass(frozen=True)
class Settings:
    """The fields of the same names on `GraphOfThought`."""

    rules: bool
    inspectors: int
    lenses: tuple[Lens, ...]
    expansion: Literal["one-call", "two-call"]
    proposals: int
    breadth: int
    depth: int
    rounds: int
    examples: tuple[str, ...]
    extra_proposers: tuple[Proposer, ...]
    extra_inspectors: tuple[Inspector, ...]


@dataclass
class Agenda:
    """The work left in one round."""

    stack: list[str]  # Goals to draw rules for, innermost last.
    drawing: dict[str, Iterator[tuple[str, Proposal | Fact]]] = field(default_factory=dict)
    asked: set[str] = field(default_factory=set)  # Goals the model has been asked about.
    spelled: dict[str, str] = field(default_factory=dict)  # How a premise was written by whoever asked for it.
    planned: dict[str, tuple[str, Proposal]] = field(default_factory=dict)  # With who proposed it.
    offered: set[object] = field(default_factory=set)


class Search:
    graph: Graph
    agenda: Agenda

    def __init__(self, session: Session, settings: Settings, recall: Recall | None = None) -> None:
        self.session = session
        self.settings = settings
        self.recall = recall or Recall()
        self.knowledge = Knowledge()
        self.graphs: list[Graph] = []
        self.numbers = itertools.count(1)
        self.out_of_time: str | None = None
        self.limits_met: list[str] = []
        self.inspected: list[bool] = []  # For each step that the model inspectors heard, whether it passed.

    def begin_round(self) -> None:
        root = self.session.problem.goal
        self.graph = Graph(root, self.knowledge.claims)
        self.agenda = Agenda([root])
        self.graphs.append(self.graph)

    @property
    def round(self) -> int:
        return len(self.graphs)

    @property
    def is_solved(self) -> bool:
        return self.session.problem.goal in self.knowledge.conditions

    def __repr__(self) -> str:
        return f"Search(round={self.round}, conditions={len(self.knowledge.conditions)})"
