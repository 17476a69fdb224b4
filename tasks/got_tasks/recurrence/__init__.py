"""Sequences given by recurrences: general terms, statements about every term, and the values of expressions."""

from got_tasks.recurrence.task import Recurrence

__all__ = ["Recurrence"]
