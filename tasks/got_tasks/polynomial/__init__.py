"""Polynomial, rational and radical equations, and questions about their solutions."""

from functools import partial
from typing import TYPE_CHECKING

from got_tasks.lazy import task_attribute

if TYPE_CHECKING:
    from got_tasks.polynomial.task import Polynomial

__all__ = ["Polynomial"]
__getattr__ = partial(task_attribute, __name__, __all__)
