"""Sequences given by recurrences: general terms, statements about every term, and the values of expressions."""

from functools import partial
from typing import TYPE_CHECKING

from got_tasks.lazy import task_attribute

if TYPE_CHECKING:
    from got_tasks.recurrence.task import Recurrence

__all__ = ["Recurrence"]
__getattr__ = partial(task_attribute, __name__, __all__)
