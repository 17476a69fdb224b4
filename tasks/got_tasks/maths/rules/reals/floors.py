"""Equations with the floor or ceiling of a real unknown."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.integers.unknowns import whole_unknowns
from got_tasks.maths.rules.reals.models import is_about_reals, model
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.theories import logic
from got_tools.notation import Node, is_call, name, number
from got_tools.notation.binders import all_names, free_names, fresh

_REALS = name("reals")
_MOST_VALUES = 12


@rule(545, "find")
def naming_the_floor(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """n = floor(u) is the integer with n <= u < n + 1."""
    real = {text for text in goal.names if relation(name(text), "in", _REALS) in goal.givens}
    named = {given.args[1] for given in goal.conditions if given.op == "=" and is_call(given.args[1], "floor", "ceil")}
    for part in (part for given in goal.conditions for part in given.walk() if is_call(part, "floor", "ceil")):
        inner = part.args[0]
        is_innermost = not any(is_call(other, "floor", "ceil") for other in inner.walk())
        if free_names(part) & real and free_names(part) <= set(goal.names) and part not in named and is_innermost:
            n = name(fresh(all_names(goal.question, *goal.givens), "nmk"))
            step = Node("add", (n, number(1 if part.text == "floor" else -1)))
            ends = (n, "<=", inner, "<", step) if part.text == "floor" else (step, "<", inner, "<=", n)
            bounds = (relation(n, "in", name("integers")), relation(*ends[:3]), relation(*ends[2:]))
            yield Offer("Naming the whole part", Substitute((relation(n, "=", part),), bounds))
            return


@rule(404, "find", seconds=1)
def each_whole_part(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """n <= u < n + 1 leaves few values of n, and each gives an equation without the floor."""
    named = [g.args[0] for g in goal.conditions if g.op == "=" and is_call(g.args[1], "floor", "ceil")]
    for n in (n for n in named if n.text in whole_unknowns(goal) and is_about_reals(goal)):
        world, values = world_of(goal), list[int]()
        form = world.value(n)[0]
        while found := model(*world.hypotheses, *(logic.negation(logic.zero(form - value)) for value in values)):
            values.append(int(found.rough(form)))
            if len(values) > _MOST_VALUES:
                return
        cases = tuple(relation(n, "=", number(value)) for value in sorted(values))
        if cases and set(cases).isdisjoint(goal.givens):
            yield Offer("Each whole part in turn", Cases(cases), seconds=3)
            return
