"""The Graph of Thought as a LangChain Runnable."""

from dataclasses import fields
from itertools import cycle, islice
from typing import Literal

from langchain_core.runnables import RunnableConfig
from pydantic import Field

from got.extending.plugins import Inspector, Proposer
from got.memory.backward import lesson_of
from got.memory.remembering import Remembering
from got.memory.store import scope_of
from got.result import Result
from got.routing.session import Session
from got.search.explain import EXPLAIN
from got.search.lenses import MIXED, Lens
from got.search.rounds import SEARCH
from got.search.state import Search, Settings


class GraphOfThought(Remembering):
    """Reasons backward from the goal, and believes only what its Checker passes.

    With no `llm`, rules propose and the calculator checks. With one, it is asked where they fall short.
    """

    rules: bool = True
    inspectors: int = Field(default=3, ge=0)  # The paper's n.
    lenses: tuple[Lens, ...] = Field(default=MIXED, min_length=1)
    expansion: Literal["one-call", "two-call"] = "one-call"
    proposals: int = Field(default=5, ge=1)  # Asked for in one call.
    breadth: int = Field(default=4, ge=1)  # Goals that the model is asked about in one wave.
    depth: int = Field(default=6, ge=1)
    rounds: int = Field(default=5, ge=1)
    translate: bool = True
    fallback: bool = True
    extra_proposers: tuple[Proposer, ...] = ()
    extra_inspectors: tuple[Inspector, ...] = ()

    def solve(self, session: Session, config: RunnableConfig) -> Result:
        settings = Settings(**{setting.name: getattr(self, setting.name) for setting in fields(Settings)})
        with self.recalling(scope_of(session.task.name, "backward")) as recall:
            search = SEARCH.invoke(Search(session, settings, recall), config)
            recall.learn(lambda: lesson_of(search))
        return EXPLAIN.invoke(search, config)

    def reading_lenses(self) -> tuple[Lens, ...]:
        return tuple(islice(cycle(self.lenses), self.inspectors))

    def tries_readings(self) -> bool:
        return self.rules and self.calculator

    def obstacle_to_prose(self) -> str | None:
        if self.calculator and not self.inspectors and not self.extra_inspectors:
            return "the calculator cannot decide steps in prose, and there is no inspector: set n to 1 or more"
        return None if self.extra_proposers else super().obstacle_to_prose()
