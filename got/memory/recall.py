"""What a search sees of a memory."""

import logging
from collections.abc import Callable
from typing import TypeVar

from got.memory.store import Lesson, Memory, UnusableMemory

T = TypeVar("T")


def warn_of(error: UnusableMemory) -> None:
    logging.getLogger("got").warning("%s; going on without it", error)


class Recall:
    """One scope of a memory, or of none. A file that fails on the way costs a warning, not the result."""

    def __init__(self, memory: Memory | None = None, scope: str = "", *, learns: bool = False) -> None:
        self._memory = memory
        self._scope = scope
        self._learns = learns

    def conducive_steps(self, state: str) -> list[tuple[str, str]]:
        return self._use(lambda memory: memory.conducive_steps(self._scope, state)) or []

    def is_solvable(self, state: str) -> bool | None:
        return self._use(lambda memory: memory.is_solvable(self._scope, state))

    def learn(self, lesson: Callable[[], Lesson]) -> None:
        """The lesson is drawn up only if it will be kept."""
        if self._learns:
            self._use(lambda memory: memory.learn(self._scope, lesson()))

    def _use(self, action: Callable[[Memory], T]) -> T | None:
        try:
            return action(self._memory) if self._memory else None
        except UnusableMemory as error:
            warn_of(error)
            self._memory = None
            return None
