"""The solver's parts as named runnables, and the events they send to whoever watches the run."""

from collections.abc import Callable
from typing import Any, TypeVar

from langchain_core.callbacks import dispatch_custom_event
from langchain_core.runnables import Runnable, RunnableConfig

In = TypeVar("In")
Out = TypeVar("Out")


class Stage(Runnable[In, Out]):
    """A function that shows in the run tree. A search calls stages often, so unwatched they cost nothing."""

    def __init__(self, name: str, function: Callable[[In, RunnableConfig], Out]) -> None:
        self.name = name
        self._function = function

    def invoke(self, input: In, config: RunnableConfig | None = None, **kwargs: Any) -> Out:
        if not is_watched(config):
            return self._function(input, config or {})
        return self._call_with_config(self._run, input, config)

    def _run(self, input: In, run_manager: object, config: RunnableConfig) -> Out:
        return self._function(input, config)


def is_watched(config: RunnableConfig | None) -> bool:
    callbacks = config.get("callbacks") if config else None
    return bool(getattr(callbacks, "handlers", callbacks))


def is_in_graph(config: RunnableConfig) -> bool:
    return "langgraph_node" in config.get("metadata", {})


def is_streamed(config: RunnableConfig) -> bool:
    return is_in_graph(config) and is_watched(config) and "nostream" not in config.get("tags", ())


def announce(name: str, config: RunnableConfig, **data: object) -> None:
    """Send a custom event, as `astream_events` and `on_custom_event` receive them, and LangGraph's custom stream."""
    if is_in_graph(config):
        from langgraph.config import get_stream_writer

        get_stream_writer()({"event": name, **data})
    if is_watched(config):
        dispatch_custom_event(name, data, config=config)
