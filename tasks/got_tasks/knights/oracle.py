"""The truth about backward steps, for simulated models and for measuring inspectors."""

from random import Random

from got.steps import ACCEPT, Problem, Proposal, Step
from got_tasks.knights import moves, problems, rules
from got_tasks.knights.notation import EXAMPLES, Argument, Deduction, Goal, parse_argument, parse_goal
from got_tasks.knights.reader import read


class KnightsOracle:
    def viable_steps(self, problem: Problem, goal: str) -> list[Proposal]:
        """Any split leads on in the end. The viable step is the one that leads on soonest."""
        return [Proposal(rules.best_move(parse_goal(goal)))]

    def random_step(self, problem: Problem, goal: str, rng: Random, *, true: bool) -> Proposal | None:
        case = parse_goal(goal)
        if not true:
            return Proposal(str(argument)) if (argument := _false_argument(case, rng)) else None
        return Proposal(f"cases {rng.choice(case.unknown())}" if case.unknown() else rules.best_move(case))

    def sample_step(self, rng: Random, *, true: bool) -> tuple[Problem, Step]:
        """One case of a generated puzzle, followed to its end."""
        while True:
            text = problems.generate(rng).problem
            root = Goal(read(text), {})
            case = root.given({rng.choice(root.unknown()): rng.random() < 0.5})
            argument = rules.follow(case) if true else _false_argument(case, rng)
            if argument and argument.ending != "cases":
                step = Step(str(case), str(argument), (), moves.conclusion(case, argument))
                return Problem(text, "knights", str(root.puzzle), str(root)), step

    def is_true(self, problem: Problem, step: Step) -> bool:
        if step.move.startswith(EXAMPLES):
            return moves.check(step) == ACCEPT
        goal = parse_goal(step.goal)
        return moves.flaw(goal, parse_argument(goal, step.move)) is None


def _false_argument(goal: Goal, rng: Random) -> Argument | None:
    """Guessed roles passed off as deduced, or a contradiction that is none."""
    sources = goal.puzzle.sources()
    guesses = tuple(Deduction({name: rng.random() < 0.5}, (rng.choice(sources),)) for name in goal.unknown())
    arguments = [Argument(guesses, "solution"), Argument(guesses[:1], "contradiction", (rng.choice(sources),))]
    false = [argument for argument in arguments if moves.flaw(goal, argument)]
    return rng.choice(false) if false else None
