"""The side of the task that faces a model."""

import re
from contextlib import suppress
from dataclasses import replace

from got.steps import Fact, Premise, Problem, Proposal, Recomputation, Step
from got.task import Task
from got_tasks import marking
from got_tasks.algebra_task import in_worker, parsing
from got_tasks.maths.kernel.goals import FORMS, parse_goal
from got_tasks.maths.model import prompts
from got_tools import requests
from got_tools.errors import CalculatorError

_TECHNIQUES = {
    "evaluate": "Calculation",
    "rewrite": "Rewriting",
    "substitute": "Substitution",
    "cases": "Cases",
    "candidates": "Narrowing the search",
    "combine": "Combining what is known",
    "witness": "An example",
    "induct": "Induction",
    "decide": "Decision procedure",
}


class Taught(Task):
    calculator_guide = requests.GUIDE
    reply_format = prompts.REPLY_FORMAT
    one_way_at_a_time = True

    def is_formal(self, problem: Problem, goal: str) -> bool:
        return True

    def guide(self, problem: Problem) -> str:
        return self.guide_for(problem, problem.goal)

    def guide_for(self, problem: Problem, goal: str) -> str:
        return prompts.guide(goal)

    def dead_ends(self, problem: Problem, goal: str) -> list[str]:
        with suppress(CalculatorError):
            return list(in_worker("got_tasks.maths.rules.planning:dead_ends", goal))
        return []

    def assemble(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str | None:
        if parse_goal(goal).verb == "show":
            return None if move == "evaluate" else "True"
        if given := re.search(r" gives ([^;]+)", move):
            return given[1]
        found = [premise.claim for premise in premises if parse_goal(premise.goal).verb != "show"]
        return found[0] if len(found) == 1 else None

    def statement(self, problem: Problem, step: Step) -> str:
        return prompts.statement(step)

    def recomputation(self, problem: Problem, step: Step) -> Recomputation | None:
        """A statement is judged: that it is true does not show that the move proves it."""
        return None if parse_goal(step.goal).verb == "show" else Recomputation(prompts.question(step), step.claim)

    def is_same_claim(self, goal: str, first: str, second: str) -> bool:
        verb = parse_goal(goal).verb
        return marking.same_answer(first, second, verb if verb in FORMS else "") is True


def with_plan(goal: str, proposal: Proposal) -> Proposal:
    """With a name for its technique, and with the model's later moves set against the goals that they will meet."""
    verb, cited, *_ = [*proposal.move.lower().split(), "", ""]
    proposal = replace(proposal, technique=proposal.technique or _TECHNIQUES.get(verb, cited))
    if not proposal.sequel:
        return proposal
    with parsing():
        first, *later = in_worker(
            f"{__package__}.scripts:planned", goal, proposal.move, proposal.claim, proposal.sequel
        )
    plan = tuple(Fact(at, Proposal(move, (), claim)) for at, move, claim in later)
    return replace(proposal, claim=first[2], plan=plan, sequel=())
