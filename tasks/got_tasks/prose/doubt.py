"""A refusal that binds every reader."""

from got.errors import Unread


class Doubt(Unread):
    """Every word is understood, and together they have a second sense. No other reader may choose between them."""

    def __init__(self, message: str, progress: float = 1.0) -> None:
        super().__init__(message, progress)
