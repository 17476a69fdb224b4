"""Progress on standard error: of a model at work on one problem, and of a long file."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TextIO

from langchain_core.callbacks import BaseCallbackHandler
from rich.console import Console
from rich.live import Live
from rich.text import Text

from got.views import wording

_QUIET_SECONDS = 2.0  # A file that takes less shows no progress.
_SECONDS_BETWEEN = {True: 0.2, False: 10.0}  # On a terminal, and in a log.
_LATEST = {
    "proposal": "trying {move}",
    "thought": "trying {step}",
    "verdict": "{outcome}: {move} {reason}",
    "condition": "established {claim}",
    "translation": "translated as {reading}",
    "fallback": "trying again in prose",
}


class SearchProgress(BaseCallbackHandler):
    """Follows a run's events, and is drawn as two lines."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._counts: Counter[str] = Counter()
        self._latest = ""

    def on_chat_model_start(self, *args: Any, **kwargs: Any) -> None:
        self._counts["call"] += 1

    def on_custom_event(self, name: str, data: Any, **kwargs: Any) -> None:
        self._counts[name] += 1
        self._counts["rejected"] += name == "verdict" and data["outcome"] != "passed"
        if name in _LATEST:
            self._latest = wording.clean(_LATEST[name].format_map(data))

    def __rich__(self) -> Text:
        counts = self._counts
        proposed = counts["proposal"] + counts["thought"]
        tally = (
            f"{time.monotonic() - self._started:.0f} s, round {counts['round'] or 1}, calls {counts['call']}, "
            f"proposed {proposed}, rejected {counts['rejected']}, established {counts['condition']}"
        )
        latest = (self._latest or "waiting for the model").encode("ascii", "replace").decode()
        return Text.assemble((tally, "bold"), "\n", (latest, "dim"), no_wrap=True, overflow="crop")


@contextmanager
def watching(stream: TextIO) -> Iterator[SearchProgress]:
    """The lines are wiped at the end."""
    progress = SearchProgress()
    with Live(progress, console=Console(file=stream), transient=True, redirect_stdout=False, redirect_stderr=False):
        yield progress


class FileProgress:
    """It starts no thread, so that worker processes can still be forked."""

    def __init__(self, stream: TextIO, count_rows: Callable[[], int | None]) -> None:
        self._stream = stream
        self._count_rows = cache(count_rows)
        self._due = time.monotonic() + _QUIET_SECONDS
        self._line = ""
        self.has_shown = False

    def update(self, statuses: Counter[str]) -> None:
        is_due, is_terminal = time.monotonic() >= self._due, self._stream.isatty()
        if is_due:
            self._due = time.monotonic() + _SECONDS_BETWEEN[is_terminal]
            self.has_shown = True
        if is_due or (is_terminal and self.has_shown):
            self._line = wording.tally(statuses, self._count_rows())[: 79 if is_terminal else None]
            print(self._line, end="\r" if is_terminal else "\n", file=self._stream, flush=True)

    def wipe(self) -> None:
        if self._line and self._stream.isatty():
            print(" " * len(self._line), end="\r", file=self._stream, flush=True)
