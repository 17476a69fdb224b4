"""What every reasoning method shares as a Runnable: input, models, budgets, and `read | search | explain`."""

import asyncio
import threading
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig, RunnableSerializable, ensure_config
from langchain_core.runnables.config import run_in_executor
from pydantic import ConfigDict, Field, field_validator

from got.clock import Clock
from got.errors import OutOfBudget, Unread
from got.models.budget import Budget
from got.models.door import Door
from got.reading import Input, problem_text, read
from got.registry import find_task, installed_tasks
from got.result import Result
from got.session import Session
from got.stage import Stage
from got.task import Task

SECONDS_WITHOUT_MODEL = 60.0
SECONDS_WITH_MODEL = 600.0


@dataclass(frozen=True)
class Request:
    text: str
    door: Door = field(repr=False)


class Method(RunnableSerializable[Input, Result]):
    """It keeps no state between calls. Unreadable input is an `error` result; an unreachable model raises."""

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    llm: Runnable[Any, Any] | None = None
    inspector_llm: Runnable[Any, Any] | None = None  # Judges steps. By default `llm` does.
    task: str | Task | None = None  # By default, the first installed task that can read the problem.
    calculator: bool = True
    timeout: float | None = Field(default=None, gt=0)  # Seconds for one problem.
    max_calls: int = Field(default=200, ge=0)
    max_tokens: int | None = Field(default=None, ge=0)
    concurrency: int = Field(default=8, ge=1)  # Calls in flight for one problem.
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

    def invoke(self, input: Input, config: RunnableConfig | None = None, **kwargs: Any) -> Result:
        return self._invoke(input, config, threading.Event())

    async def ainvoke(self, input: Input, config: RunnableConfig | None = None, **kwargs: Any) -> Result:
        # The core is synchronous, because a chat model's async client belongs to one event loop.
        cancelled = threading.Event()
        config = ensure_config(config)
        try:
            return await run_in_executor(config, self._invoke, input, config, cancelled)
        except asyncio.CancelledError:
            cancelled.set()
            raise

    def _invoke(self, given: Input, config: RunnableConfig | None, cancelled: threading.Event) -> Result:
        def run(given: Input, config: RunnableConfig) -> Result:
            has_model = self.llm is not None or self.inspector_llm is not None
            clock = Clock(self.timeout or (SECONDS_WITH_MODEL if has_model else SECONDS_WITHOUT_MODEL), cancelled)
            budget = Budget(self.max_calls, self.max_tokens)
            door = Door(self.llm, self.inspector_llm, budget, self.concurrency)
            with clock.running():
                result = self._read_and_solve(given, door, config)
            label = given.get("id") if isinstance(given, dict) else None
            return replace(result, id=label, usage=budget.usage(clock.elapsed()))

        return self._call_with_config(run, given, config)

    def _read_and_solve(self, given: Input, door: Door, config: RunnableConfig) -> Result:
        text = ""
        try:
            text = problem_text(given)
            return self.solve(Stage("read", self._read).invoke(Request(text, door), config), config)
        except Unread as error:
            return Result(text, "error", reason=str(error))
        except OutOfBudget as error:
            return Result(text, "unsolved", reason=str(error))

    def _read(self, request: Request, config: RunnableConfig) -> Session:
        task, problem = read(request.text, self._tasks())
        return Session(task, problem, request.door, self.calculator)

    def _tasks(self) -> Iterable[Task]:
        if self.task is None:
            return installed_tasks()
        return [find_task(self.task) if isinstance(self.task, str) else self.task]
