"""Knights and Knaves, backward: to find the roles, find them in each of two cases."""

from got_tasks.knights.task import Knights

__all__ = ["Knights"]
