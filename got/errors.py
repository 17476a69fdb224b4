"""The ways a solve goes wrong. Each message names its cause in one line."""


class Unread(ValueError):
    """A task cannot account for all of a text.

    `progress`, from 0 to 1, is how much of the text looked like this task's own: the reader that
    came closest explains the failure. `final` marks a broken limit, which no translation can mend.
    """

    def __init__(self, message: str, progress: float = 0.0, *, final: bool = False) -> None:
        super().__init__(message)
        self.progress = progress
        self.final = final


class Malformed(ValueError):
    """A goal, move or claim is not in its task's notation. It is refused in every mode."""


class OutOfBudget(Exception):
    """The calls, tokens or time allowed for one problem are spent."""


class Cancelled(Exception):
    """The caller no longer wants the result."""


class ModelError(RuntimeError):
    """The language model could not be loaded or reached."""
