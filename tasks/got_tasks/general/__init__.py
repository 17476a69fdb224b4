"""Any problem at all, in prose: a model proposes and inspects, and the calculator can only object."""

from got_tasks.general.task import General

__all__ = ["General"]
