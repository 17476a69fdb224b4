"""Shortest routes, for the rule and for simulated models."""

from functools import cache

from got_tasks.taxi.world import ACTIONS, Situation, play


@cache
def shortest_plan(start: Situation) -> tuple[str, ...]:
    """Breadth first. Every situation has a plan."""
    plans: dict[Situation, tuple[str, ...]] = {start: ()}
    queue = [start]
    for situation in queue:
        if situation.is_delivered:
            break
        for action in ACTIONS:
            if (reached := play(situation, action)) not in plans:
                plans[reached] = (*plans[situation], action)
                queue.append(reached)
    return plans[situation]
