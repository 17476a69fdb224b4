"""Equations as the engine sees them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from random import Random

from got.extending.grading import Example
from got.steps import UNDECIDED, Answer, Problem, Proposal, Recomputation, Step, Verdict
from got_tasks.algebra_task import AlgebraTask, in_worker, parsing, verdict_of
from got_tasks.polynomial import problems, prompts, reader, rules, telling
from got_tasks.polynomial.goals import goal_of
from got_tasks.polynomial.syntax import AMBIGUOUS, IMPOSSIBLE, claim_of, claim_text, move_of, needed
from got_tools.errors import CalculatorError

_REASONS = {
    IMPOSSIBLE: "nothing is as the problem describes: what it states is false, or what it asks for does not exist",
    AMBIGUOUS: "the problem allows several answers: more than one value fits, or a repeated root may count just once",
}


def _open_letters(problem: Problem, claim: str) -> str:
    """Those that the text may mean as real, if the answer might then be another."""
    letters = sorted(reader.open_letters(problem.text, is_false=claim == IMPOSSIBLE))
    with suppress(CalculatorError):
        if letters and not in_worker(f"{__package__}.nonreal:matters", problem.goal, claim, letters):
            return ""
    return " and ".join(letters)


class Polynomial(AlgebraTask):
    name = "polynomial"
    notation = prompts.NOTATION
    check_address = f"{__package__}.moves.kernel:check"
    conclude_address = f"{__package__}.rules.claims:conclude"

    def read(self, text: str) -> Problem:
        goal = reader.read(text).text()
        return Problem(text, self.name, goal, goal)

    def key(self, problem: Problem, goal: str) -> str:
        with parsing():
            return goal_of(goal.strip().strip("`")).text()

    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        with parsing():
            move = move_of(proposal.move)
            premises = tuple(needed(goal_of(goal), premise) for premise in proposal.premises)
        # A model may give a factorisation with the move instead of as its claim.
        is_claim = goal_of(goal).verb == "factor" and move.verb == "factor" and move.argument is not None
        claim = proposal.claim or (claim_text(move.argument) if is_claim and move.argument else None)
        return Proposal(move.verb if is_claim else move.text(), premises, claim, proposal.technique or move.verb)

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        with parsing():
            return claim_text(claim_of(goal_of(goal), claim))

    def answer(self, problem: Problem, claim: str) -> Answer:
        if claim != AMBIGUOUS and (letters := _open_letters(problem, claim)):
            reason = f"the problem allows several answers: say whether {letters} may be complex, or must be real"
            return Answer(None, finding="ambiguous", reason=reason)
        if claim in _REASONS:
            return Answer(None, finding="impossible" if claim == IMPOSSIBLE else "ambiguous", reason=_REASONS[claim])
        try:
            return Answer(*in_worker(f"{__package__}.answers:answer", problem.goal, claim))
        except CalculatorError:
            return Answer(claim.replace("^", "**"), f"`{claim}`")

    def screen(self, problem: Problem, goal: str, proposal: Proposal) -> Verdict:
        return verdict_of(f"{__package__}.screening:proposal", goal, proposal.move, proposal.premises)

    def screen_answer(self, problem: Problem, answer: str | None) -> Verdict:
        verdict = verdict_of(f"{__package__}.screening:answer", problem.goal, answer)
        return verdict if verdict.outcome == "reject" else UNDECIDED

    def rule_addresses(self, goal: str) -> Iterable[str]:
        return rules.addresses(goal_of(goal))

    def progress(self, problem: Problem, conditions: Mapping[str, str]) -> str:
        try:
            return str(in_worker(f"{__package__}.screening:obstacle", problem.goal))
        except CalculatorError:
            return ""

    def guide(self, problem: Problem) -> str:
        return prompts.guide(goal_of(problem.goal))

    def guide_for(self, problem: Problem, goal: str) -> str:
        asked = goal_of(goal)
        return prompts.guide(asked) if asked.solutions else self.guide(problem)

    def distance(self, problem: Problem, goal: str) -> float:
        return len(goal)

    def statement(self, problem: Problem, step: Step) -> str:
        return prompts.statement(step)

    def recomputation(self, problem: Problem, step: Step) -> Recomputation | None:
        return prompts.recomputation(step)

    def describe(self, problem: Problem, step: Step) -> str:
        return telling.describe(step)

    def generate(self, rng: Random) -> Example:
        return problems.generate(rng)

    def same_answer(self, problem: Problem, first: str, second: str) -> bool | None:
        return problems.same_answer(problem.goal, first, second)

    def is_right(self, problem: Problem, answer: str, expected: str | None) -> bool | None:
        return problems.is_right(problem.goal, answer, expected)
