"""The truth about backward steps, for simulated models and for measuring inspectors."""

from functools import lru_cache
from random import Random

from got.steps import ACCEPT, Premise, Problem, Proposal, Step
from got_tasks.game24 import moves, rules
from got_tasks.game24.expressions import apply, join
from got_tasks.game24.notation import EXHAUST, Goal, Split, card, parse_goal, parse_split


class Game24Oracle:
    def viable_steps(self, problem: Problem, goal: str) -> list[Proposal]:
        viable = [_proposal(split) for split in _viable(parse_goal(goal))]
        return viable or ([Proposal(EXHAUST)] if goal == problem.goal else [])

    def random_step(self, problem: Problem, goal: str, rng: Random, *, true: bool) -> Proposal | None:
        split = _random_split(parse_goal(goal), rng, true=true)
        return split and _proposal(split)

    def sample_step(self, rng: Random, *, true: bool) -> tuple[Problem, Step]:
        """The last operation of an expression on two to four cards. A false one misses its target by a little."""
        while True:
            left, right = (_random_part(size, rng) for size in rng.choice([(1, 1), (1, 2), (2, 1), (2, 2)]))
            split = Split(left[0], rng.choice("+-*/"), right[0])
            value = apply(split.left.target, split.sign, split.right.target)
            if value is not None and value.denominator == 1 and 0 < value <= 100:
                break
        target = value if true else value + rng.choice([error for error in (-2, -1, 1, 2, 10) if value + error > 0])
        goal = str(Goal(target, tuple(sorted(split.left.numbers + split.right.numbers))))
        premises = tuple(Premise(str(part), claim) for part, claim in (left, right) if len(part.numbers) > 1)
        problem = Problem(f"make {goal}", "game24", f"make {goal}", goal)
        return problem, Step(goal, str(split), premises, join(left[1], split.sign, right[1]))

    def is_true(self, problem: Problem, step: Step) -> bool:
        goal = parse_goal(step.goal)
        if step.move == EXHAUST:
            return moves.check(step) == ACCEPT
        return moves.check_arithmetic(goal, parse_split(goal, step.move)) == ACCEPT


def _proposal(split: Split) -> Proposal:
    return Proposal(str(split), split.premises())


@lru_cache(maxsize=4096)
def _viable(goal: Goal) -> list[Split]:
    parts = dict.fromkeys(rules.splits(goal))
    return [split for split in parts if all(len(p.numbers) <= 2 or _viable(p) for p in (split.left, split.right))]


def _random_split(goal: Goal, rng: Random, *, true: bool) -> Split | None:
    """One number against the rest. In a false step, the rest is to make a value that is a little off."""
    (number,), rest = rng.choice(rules.parts(goal.numbers, 1))
    if len(rest) == 1:
        splits = [Split(card(number), sign, card(rest[0])) for sign in "+-*/"]
    else:
        missed = goal.target if true else goal.target + rng.choice((-2, -1, 1, 2))
        splits = list(rules.undo(missed, card(number), rest))
    fitting = [split for split in splits if (moves.check_arithmetic(goal, split) == ACCEPT) == true]
    return rng.choice(fitting) if fitting else None


def _random_part(size: int, rng: Random) -> tuple[Goal, str]:
    a, b, sign = rng.randint(1, 13), rng.randint(1, 13), rng.choice("+-*")
    if size == 1:
        return card(a), str(a)
    a, b = max(a, b), min(a, b)
    return Goal(apply(a, sign, b) or 0, (b, a)), join(str(a), sign, str(b))
