"""Mathematics of any subject, in one formal language and on one kernel."""

from functools import partial
from typing import TYPE_CHECKING

from got_tasks.lazy import task_attribute

if TYPE_CHECKING:
    from got_tasks.maths.task import Maths

__all__ = ["Maths"]
__getattr__ = partial(task_attribute, __name__, __all__)
