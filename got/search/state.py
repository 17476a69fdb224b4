"""Everything that one search holds. Nothing in it outlives its problem."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from got.extending.plugins import Inspector, Proposer
from got.memory.recall import Recall
from got.result import CALCULATOR, DerivedStep
from got.routing.session import Session
from got.search.graph import Graph
from got.search.knowledge import Condition, Knowledge
from got.search.lenses import Lens
from got.steps import Fact, Premise, Proposal, Step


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
        self.earlier_rounds = session.earlier.rounds if session.earlier else ()
        taken = [node for graph in self.earlier_rounds for node in graph if isinstance(node, int)]
        self.numbers = itertools.count(max(taken, default=0) + 1)
        self.out_of_time: str | None = None
        self.limits_met: list[str] = []
        self.inspected: list[bool] = []  # For each step that the model inspectors heard, whether it passed.
        self._inherit(session.earlier.steps if session.earlier else ())

    def _inherit(self, steps: tuple[DerivedStep, ...]) -> None:
        """A formal goal stands alone, so what the calculator established of one serves an argument in prose."""
        session, claims = self.session, self.knowledge.claims
        for step in steps:
            goals = [steps[number - 1].goal for number in step.premises]
            is_exact = CALCULATOR in step.checked_by and session.task.is_formal(session.problem, step.goal)
            if is_exact and all(goal in claims for goal in goals):
                taken = Step(step.goal, step.move, tuple(Premise(goal, claims[goal]) for goal in goals), step.claim)
                self.knowledge.establish(
                    Condition(taken, step.technique, step.proposed_by, step.checked_by, step.round)
                )

    def begin_round(self) -> None:
        root = self.session.problem.goal
        self.graph = Graph(root, self.knowledge.claims)
        self.agenda = Agenda([root])
        self.graphs.append(self.graph)

    @property
    def round(self) -> int:
        return len(self.earlier_rounds) + len(self.graphs)

    @property
    def is_solved(self) -> bool:
        return self.session.problem.goal in self.knowledge.conditions

    def __repr__(self) -> str:
        return f"Search(round={self.round}, conditions={len(self.knowledge.conditions)})"
