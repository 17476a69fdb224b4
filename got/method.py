"""What every reasoning method shares as a Runnable: input, models, budgets, and `read | search | explain`."""

import asyncio
import threading
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from langchain_core.runnables import Runnable, RunnableConfig, RunnableSerializable, ensure_config
from langchain_core.runnables.config import (
    ContextThreadPoolExecutor,
    get_config_list,
    get_executor_for_config,
    run_in_executor,
)
from pydantic import ConfigDict, Field, field_validator

from got.clock import Clock
from got.models.budget import Budget
from got.models.door import Door
from got.reading import Input, problem_id
from got.registry import find_task
from got.result import Result
from got.routes import Routes
from got.search.lenses import Lens
from got.session import Session
from got.task import Task

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

SECONDS_WITHOUT_MODEL = 60.0
SECONDS_WITH_MODEL = 600.0


class Method(RunnableSerializable[Input, Result]):
    """It keeps no state between calls. Unreadable input is an `error` result; an unreachable model raises."""

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    llm: Runnable[Any, Any] | None = None
    inspector_llm: Runnable[Any, Any] | None = None  # Judges steps. By default `llm` does.
    task: str | Task | None = None  # By default, the first installed task that can read the problem.
    translate: bool = False  # Whether the model may put an unread text into a task's notation.
    fallback: bool = False  # Whether a problem that stays unsolved in a task's notation is tried again in prose.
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

    def reading_lenses(self) -> tuple[Lens, ...]:
        """One for each inspector of a translation."""
        return ()

    def obstacle_to_prose(self) -> str | None:
        """Why, with these settings, nothing could come of reasoning in prose."""
        return "reasoning in prose needs a model" if self.llm is None else None

    def invoke(self, input: Input, config: RunnableConfig | None = None, **kwargs: Any) -> Result:
        return self._invoke(input, config, threading.Event())

    async def ainvoke(self, input: Input, config: RunnableConfig | None = None, **kwargs: Any) -> Result:
        # The core is synchronous, because a chat model's async client belongs to one event loop.
        cancelled = threading.Event()
        with self._executor() as executor:
            try:
                return await run_in_executor(executor, self._invoke, input, ensure_config(config), cancelled)
            except asyncio.CancelledError:
                cancelled.set()
                raise

    def batch(
        self,
        inputs: list[Input],
        config: RunnableConfig | list[RunnableConfig] | None = None,
        *,
        return_exceptions: bool = False,
        **kwargs: Any,
    ) -> list[Result]:
        """Unlike the stock `batch`, Ctrl-C or a failure stops the problems that are under way."""
        if not inputs:
            return []
        configs, flags = get_config_list(config, len(inputs)), [threading.Event() for _ in inputs]

        def run(given: Input, config: RunnableConfig, cancelled: threading.Event) -> Any:
            try:
                return self._invoke(given, config, cancelled)
            except Exception as error:
                if return_exceptions:
                    return error
                raise

        with get_executor_for_config(configs[0]) as executor:
            try:
                return list(executor.map(run, inputs, configs, flags))
            finally:
                for cancelled in flags:
                    cancelled.set()

    def as_tool(self, *, name: str | None = None, description: str | None = None) -> "BaseTool":  # type: ignore[override]
        """A tool of one argument, `problem`. It replies in text, and its artifact is the result's JSON object."""
        from got.tool import solver_tool

        return solver_tool(self, name, description)

    @contextmanager
    def _executor(self) -> Iterator[ContextThreadPoolExecutor | None]:
        """Waiting for a model must not hold one of the event loop's few threads. Calculating may queue for them."""
        executor = ContextThreadPoolExecutor(1) if self._has_model() else None
        try:
            yield executor
        finally:
            if executor:
                executor.shutdown(wait=False)

    def _has_model(self) -> bool:
        return self.llm is not None or self.inspector_llm is not None

    def _invoke(self, given: Input, config: RunnableConfig | None, cancelled: threading.Event) -> Result:
        def run(given: Input, run_manager: object, config: RunnableConfig) -> Result:
            seconds = self.timeout or (SECONDS_WITH_MODEL if self._has_model() else SECONDS_WITHOUT_MODEL)
            clock, budget = Clock(seconds, cancelled), Budget(self.max_calls, self.max_tokens)
            door = Door(self.llm, self.inspector_llm, budget, self.concurrency)
            try:
                with clock.running():
                    result = Routes(self, door).answer(given, config)
            finally:
                cancelled.set()  # Calls that were left behind stop retrying.
            if result.status in ("unsolved", "error") and door.trouble:
                result = replace(result, reason=f"{result.reason} ({door.trouble})")
            return replace(result, id=problem_id(given), usage=budget.usage(clock.elapsed()))

        return self._call_with_config(run, given, config)
