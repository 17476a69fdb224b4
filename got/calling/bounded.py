"""A Runnable whose every call has its own clock, budget and door to the models, and can be cancelled."""

import asyncio
import threading
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from langchain_core.runnables import Runnable, RunnableConfig, RunnableSerializable, ensure_config
from langchain_core.runnables.config import (
    ContextThreadPoolExecutor,
    get_config_list,
    get_executor_for_config,
    run_in_executor,
)
from pydantic import ConfigDict, Field, field_validator

from got.clock import SECONDS_WITH_MODEL, SECONDS_WITHOUT_MODEL, Clock
from got.models.budget import Budget
from got.models.door import Door
from got.models.load import load_model

In = TypeVar("In")
Out = TypeVar("Out")


class Bounded(RunnableSerializable[In, Out]):
    """It keeps no state between calls."""

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    llm: Runnable[Any, Any] | None = None  # Or a spec for `load_model`.
    inspector_llm: Runnable[Any, Any] | None = None  # Judges steps. By default `llm` does.
    inspect_at_once: bool = False  # The same verdict sooner, for the calls that a rejection would have saved.
    calculator: bool = True
    timeout: float | None = Field(default=None, gt=0)  # Seconds for one problem.
    max_calls: int = Field(default=200, ge=0)
    max_tokens: int | None = Field(default=None, ge=0)
    concurrency: int = Field(default=8, ge=1)  # Calls in flight for one problem.

    @field_validator("llm", "inspector_llm", mode="before")
    @classmethod
    def _loaded(cls, model: object) -> object:
        return load_model(model) if isinstance(model, str) else model

    @abstractmethod
    def _work(self, given: In, door: Door, config: RunnableConfig) -> Out:
        """One call, while its clock runs. The outcome is a dataclass, whose `usage` is filled in afterwards."""

    def invoke(self, input: In, config: RunnableConfig | None = None, **kwargs: Any) -> Out:
        return self._invoke(input, config, threading.Event())

    async def ainvoke(self, input: In, config: RunnableConfig | None = None, **kwargs: Any) -> Out:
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
        inputs: list[In],
        config: RunnableConfig | list[RunnableConfig] | None = None,
        *,
        return_exceptions: bool = False,
        **kwargs: Any,
    ) -> list[Out]:
        """Unlike the stock `batch`, Ctrl-C or a failure stops the problems that are under way."""
        if not inputs:
            return []
        configs, flags = get_config_list(config, len(inputs)), [threading.Event() for _ in inputs]

        def run(given: In, config: RunnableConfig, cancelled: threading.Event) -> Any:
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

    @contextmanager
    def _executor(self) -> Iterator[ContextThreadPoolExecutor | None]:
        """Waiting for a model must not hold one of the event loop's few threads. Calculating may queue for them."""
        executor = ContextThreadPoolExecutor(1) if self._has_model() else None
        try:
            yield executor
        finally:
            if executor:
                executor.shutdown(wait=False)

    def seconds(self) -> float:
        """The time limit of one call."""
        return self.timeout or (SECONDS_WITH_MODEL if self._has_model() else SECONDS_WITHOUT_MODEL)

    def _has_model(self) -> bool:
        return self.llm is not None or self.inspector_llm is not None

    def _invoke(self, given: In, config: RunnableConfig | None, cancelled: threading.Event) -> Out:
        def run(given: In, run_manager: object, config: RunnableConfig) -> Any:
            clock, budget = Clock(self.seconds(), cancelled), Budget(self.max_calls, self.max_tokens)
            door = Door(self.llm, self.inspector_llm, budget, self.concurrency, self.inspect_at_once)
            try:
                with clock.running():
                    outcome: Any = self._work(given, door, config)
            finally:
                cancelled.set()  # Calls that were left behind stop retrying.
            return replace(outcome, usage=budget.usage(clock.elapsed()))

        return self._call_with_config(run, given, config)
