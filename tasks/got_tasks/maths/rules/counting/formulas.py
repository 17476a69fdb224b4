"""Counts that have a formula."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.syntax import TRUE
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.integers.unknowns import constant, equations
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tools.notation import Node, call, is_call, number

_CHOICES = {
    "subsets": ("Choosing without order", "combinations"),
    "permutations": ("Choosing in order", "arrangements"),
    "tuples": ("The product rule", "product-rule"),
}


def _counted(goal: Goal) -> Node | None:
    return goal.question.args[0] if is_call(goal.question, "count") and not goal.givens else None


@rule(46, "find")
def choosing(goal: Goal, solve: Solve) -> Iterator[Offer]:
    space = _counted(goal)
    if space and is_call(space, *_CHOICES) and len(space.args) == 2 and (n := constant(call("count", space.args[0]))):
        technique, theorem = _CHOICES[space.text]
        yield Offer(technique, By(theorem, (space.args[0], number(n), space.args[1])))


@rule(46, "find")
def counting_by_parts(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """|A or B| = |A| + |B| - |A and B|, and |not A| = |S| - |A|."""
    space = _counted(goal)
    if space and space.op == "where" and (size := constant(call("count", space.args[0].args[1]))) and size < 10**5:
        if space.args[1].op == "or" and len(space.args[1].args) == 2:
            yield Offer("Inclusion and exclusion", By("inclusion-exclusion", (goal.question,)), seconds=1)
        if space.args[1].op == "not":
            yield Offer("Counting the complement", By("complement", (goal.question,)), seconds=1)


@rule(46, "find")
def stars_and_bars(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """k whole numbers with the sum n are k - 1 bars among n stars."""
    space = _counted(goal)
    if not space or space.op != "where" or space.args[0].args[0].op != "tuple":
        return
    if any(part.op == "call" and part.text != "tuples" for part in space.walk()):
        return
    opened = goal_of(space.args, "show", TRUE)
    stated = [world_of(opened).value(unknown)[0] for unknown in space.args[0].args[0].args]
    total = sum(stated)
    for equation in equations(opened):
        lows = {part.bounds.low for unknown in stated for ((part, _),) in unknown.top}
        if type(n := total - equation) is int and len(lows) == 1 and type(least := lows.pop()) is int:
            yield Offer("Stars and bars", By("stars-and-bars", (goal.question, number(n), number(least))), seconds=1)
