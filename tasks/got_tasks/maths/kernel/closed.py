"""What the calling process needs to know of a constant."""

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.world import world_of
from got_tools.notation import Node, number, parse


def is_negative(constant: str) -> bool:
    return world_of(setting([])).truth(Node("<", (parse(constant), number(0)))).yes is True
