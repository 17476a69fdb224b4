"""Sequence problems as the engine sees them. Goals that ask for a value are passed on to the `values` modules."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random

from got.errors import Malformed
from got.extending.grading import Example
from got.steps import UNDECIDED, Answer, Problem, Proposal, Recomputation, Step, Verdict
from got_tasks.algebra_task import AlgebraTask, in_worker, parsing, verdict_of
from got_tasks.recurrence import problems, reader
from got_tasks.recurrence.givens import IMPOSSIBLE, TRUE, claim_of, formulas_of, goal_of, sequence_names, value_of
from got_tasks.recurrence.goals import completed, read_goal
from got_tasks.recurrence.prompts import guide, steps
from got_tasks.recurrence.rules import order, values
from got_tasks.recurrence.spelling import move_of
from got_tools.errors import CalculatorError

_AMBIGUOUS = "ambiguous"
_CHECK_READING = "the reading fills in what the text leaves unsaid, so check it, and enter it to have this proved"


class Recurrence(AlgebraTask):
    name = "recurrence"
    notation = guide.NOTATION
    check_address = f"{__package__}.moves.checks:check"
    conclude_address = f"{__package__}.rules.claims:conclude"

    def read(self, text: str) -> Problem:
        goal = read_goal(text).text()
        return Problem(text, self.name, goal, goal)

    def key(self, problem: Problem, goal: str) -> str:
        with parsing():
            return completed(goal, goal_of(problem.goal)).text()

    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        with parsing():
            parent = goal_of(goal)
            move = " ".join(proposal.move.split()) if parent.kind == "value" else move_of(parent, proposal.move).text()
            premises = tuple(dict.fromkeys(completed(premise, parent).text() for premise in proposal.premises))
        return replace(proposal, move=move, premises=premises, claim=TRUE if parent.kind == "show" else proposal.claim)

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        parsed, word = goal_of(goal), claim.strip(" .`").lower()
        if parsed.kind == "show" and word != TRUE:
            raise Malformed("the claim of a `show` goal is `true`")
        if parsed.kind == "show" or word == IMPOSSIBLE or (word, parsed.kind) == (_AMBIGUOUS, "value"):
            return word
        with parsing():
            return claim_of(parsed, formulas_of(parsed, claim)) if parsed.kind == "formula" else value_of(parsed, claim)

    def answer(self, problem: Problem, claim: str) -> Answer:
        goal = goal_of(problem.goal)
        if claim == IMPOSSIBLE:
            why = steps.why_impossible(problem.goal)
            if reader.may_be_to_blame(problem.text):
                return Answer(None, finding="ambiguous", reason=f"as it was read, {why}; {_CHECK_READING}")
            return Answer(None, finding="impossible", reason=why)
        if claim == _AMBIGUOUS:
            return Answer(None, finding="ambiguous", reason="the givens allow several answers")
        if goal.kind == "show":
            return Answer("True", f"`{steps.question_of(goal)}`")
        shown = ", ".join(f"`{part}`" for part in claim.split("; "))
        with suppress(CalculatorError):
            return Answer(in_worker(f"{__package__}.answers:answer", problem.goal, claim), shown)
        return Answer(claim, shown)

    def screen(self, problem: Problem, goal: str, proposal: Proposal) -> Verdict:
        if goal_of(goal).kind == "value" or not proposal.premises:
            return UNDECIDED
        return verdict_of(f"{__package__}.answers:screen", goal, proposal.move, proposal.premises)

    def screen_answer(self, problem: Problem, answer: str | None) -> Verdict:
        return verdict_of(f"{__package__}.answers:screen_answer", problem.goal, answer)

    def rule_addresses(self, goal: str) -> Iterable[str]:
        return order.ADDRESSES.get(goal_of(goal).kind, values.ADDRESSES)

    def progress(self, problem: Problem, conditions: Mapping[str, str]) -> str:
        with suppress(CalculatorError):
            return str(in_worker(f"{__package__}.answers:first_terms", problem.goal))
        return ""

    def guide(self, problem: Problem) -> str:
        return self.guide_for(problem, problem.goal)

    def guide_for(self, problem: Problem, goal: str) -> str:
        return guide.for_kind(goal_of(goal).kind)

    def distance(self, problem: Problem, goal: str) -> float:
        """Side conditions and simpler recurrences come before the goals that wait for them."""
        parsed = goal_of(goal)
        return len(sequence_names(parsed.givens)) + len(goal) / 1000

    def statement(self, problem: Problem, step: Step) -> str:
        return steps.statement(step)

    def recomputation(self, problem: Problem, step: Step) -> Recomputation | None:
        return steps.recomputation(step)

    def describe(self, problem: Problem, step: Step) -> str:
        return steps.describe(step)

    def generate(self, rng: Random) -> Example:
        return problems.generate(rng)

    def same_answer(self, problem: Problem, first: str, second: str) -> bool | None:
        with suppress(CalculatorError):
            return bool(in_worker(f"{__package__}.answers:are_same", problem.goal, first, second))
        return None

    def is_right(self, problem: Problem, answer: str, expected: str | None) -> bool | None:
        return self.same_answer(problem, answer, expected or IMPOSSIBLE)
