"""Sequences given by recurrences: general terms, statements about every term, and the values of expressions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from got_tasks.recurrence.task import Recurrence

__all__ = ["Recurrence"]


def __getattr__(name: str) -> Any:
    """The task brings its reader, which the calculator's workers need not load."""
    if name in __all__:
        return getattr(import_module(f"{__name__}.task"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
