"""The Game of 24, backward: to make a target, split it into two values that parts of the hand must make."""

from got_tasks.game24.forward import all_solutions
from got_tasks.game24.task import Game24

__all__ = ["Game24", "all_solutions"]
