"""The settings of a method that can keep a memory."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from pydantic import model_validator

from got.calling.method import Method
from got.memory.recall import Recall, warn_of
from got.memory.store import Memory, UnusableMemory


class Remembering(Method):
    memory: Path | str | None = None  # An SQLite file, made if it is missing.
    learn: bool = True  # False freezes the memory.

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.memory is not None:
            with Memory(self.memory, create=self.learn) as memory:
                memory.check_integrity()
        return self

    @contextmanager
    def recalling(self, scope: str) -> Iterator[Recall]:
        """Each problem has a connection of its own, so that problems can run in any thread."""
        with ExitStack() as stack:
            memory = None
            try:
                if self.memory is not None:
                    memory = stack.enter_context(Memory(self.memory, create=self.learn))
            except UnusableMemory as error:
                warn_of(error)
            yield Recall(memory, scope, learns=self.learn)
