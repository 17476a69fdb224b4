"""The trusted checks: a split is right if its arithmetic is, and a goal is impossible if enumeration says so."""

from fractions import Fraction
from itertools import combinations

from got.steps import ACCEPT, Step, Verdict
from got_tasks.game24.expressions import apply, makes
from got_tasks.game24.notation import EXHAUST, IMPOSSIBLE, Goal, Split, parse_goal, parse_split

Ratio = tuple[int, int]  # Numerator and denominator, unreduced: many times quicker than Fraction.


def check(step: Step) -> Verdict:
    goal = parse_goal(step.goal)
    if step.move == EXHAUST:
        if step.claim != IMPOSSIBLE or _can_make(goal):
            return Verdict("reject", f"{goal.target} can be made from these numbers")
        return ACCEPT
    if (verdict := check_arithmetic(goal, parse_split(goal, step.move))) != ACCEPT:
        return verdict
    if step.claim == IMPOSSIBLE:
        return Verdict("reject", "one split that fails does not make the goal impossible")
    if not makes(goal, step.claim):
        return Verdict("reject", f"{step.claim} does not make {goal}")
    return ACCEPT


def check_arithmetic(goal: Goal, split: Split) -> Verdict:
    value = apply(split.left.target, split.sign, split.right.target)
    if value == goal.target:
        return ACCEPT
    return Verdict("reject", f"{split.arithmetic()} is {'undefined' if value is None else value}, not {goal.target}")


def _can_make(goal: Goal) -> bool:
    """Forward, over every way to part the hand in two, so that it shares nothing with the backward rules."""
    target = Fraction(goal.target)
    p, q = target.numerator, target.denominator
    return any(top * q == p * bottom for top, bottom in _values(goal.numbers, {}))


def _values(numbers: tuple[int, ...], known: dict[tuple[int, ...], set[Ratio]]) -> set[Ratio]:
    if numbers in known:
        return known[numbers]
    values = known[numbers] = {(numbers[0], 1)} if len(numbers) == 1 else set()
    for size in range(1, len(numbers) // 2 + 1):
        for chosen in combinations(range(len(numbers)), size):
            others = _values(tuple(n for i, n in enumerate(numbers) if i not in chosen), known)
            for a, b in _values(tuple(numbers[i] for i in chosen), known):
                for c, d in others:
                    ad, bc, bd = a * d, b * c, b * d
                    values.update(((ad + bc, bd), (ad - bc, bd), (bc - ad, bd), (a * c, bd)))
                    if c:
                        values.add((ad, bc))
                    if a:
                        values.add((bc, ad))
    return values
