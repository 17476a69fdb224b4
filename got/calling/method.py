"""What every reasoning method shares as a Runnable: input, models, budgets, and `read | search | explain`."""

import threading
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from langchain_core.runnables import RunnableConfig, ensure_config
from pydantic import field_validator

from got.calling.bounded import Bounded
from got.calling.stage import is_streamed
from got.extending.registry import find_task
from got.models.door import Door
from got.result import Result
from got.routing.reading import Input, problem_id
from got.routing.routes import Routes
from got.routing.session import Session
from got.search.lenses import Lens
from got.task import Task

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool


class Method(Bounded[Input, Result]):
    """Unreadable input is an `error` result; an unreachable model raises."""

    task: str | Task | None = None  # By default, the first installed task that can read the problem.
    translate: bool = False  # Whether the model may put an unread text into a task's notation.
    fallback: bool = False  # Whether a problem that stays unsolved in a task's notation is tried again in prose.
    examples: tuple[str, ...] = ()  # Worked examples, shown in the prompts that propose.

    @field_validator("task")
    @classmethod
    def _exists(cls, task: str | Task | None) -> str | Task | None:
        if isinstance(task, str):
            find_task(task)
        return task

    @abstractmethod
    def solve(self, session: Session, config: RunnableConfig) -> Result:
        """The method itself. Usage is filled in afterwards."""

    def reading_lenses(self) -> tuple[Lens, ...]:
        """One for each inspector of a translation."""
        return ()

    def tries_readings(self) -> bool:
        """Whether the rules and the calculator may solve a translation, to test it."""
        return False

    def obstacle_to_prose(self) -> str | None:
        """Why, with these settings, nothing could come of reasoning in prose."""
        return "reasoning in prose needs a model" if self.llm is None else None

    def as_tool(self, *, name: str | None = None, description: str | None = None) -> "BaseTool":  # type: ignore[override]
        """A tool of one argument, `problem`. It replies in text, and its artifact is the result's JSON object."""
        from got.calling.tool import solver_tool

        return solver_tool(self, name, description)

    def _invoke(self, given: Input, config: RunnableConfig | None, cancelled: threading.Event) -> Result:
        result = super()._invoke(given, config, cancelled)
        if isinstance(given, Mapping) and "messages" in given and is_streamed(ensure_config(config)):
            from langgraph.graph.message import push_message

            # LangGraph looks for messages among a dataclass's fields only. It streams each id once.
            push_message(result.messages[0], state_key=None)
        return result

    def _work(self, given: Input, door: Door, config: RunnableConfig) -> Result:
        result = Routes(self, door).answer(given, config)
        if result.status in ("unsolved", "error") and door.trouble:
            result = replace(result, reason=f"{result.reason} ({door.trouble})")
        return replace(result, id=problem_id(given))
