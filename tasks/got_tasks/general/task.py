"""Reasoning in prose, as the engine sees it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from got.clock import check_clock
from got.dialogue.replies import shorten
from got.errors import Malformed
from got.extending.grading import Example
from got.steps import UNDECIDED, Answer, Problem, Proposal, Recomputation, Step, Verdict
from got.task import Style, Task
from got_tasks import marking
from got_tasks.algebra_task import in_worker
from got_tasks.general import problems, prompts
from got_tasks.marking.finding import stated_answer
from got_tools import requests
from got_tools.errors import CalculatorError
from got_tools.notation import CONSTANTS, typeset
from got_tools.notation.vocabulary import RESERVED_FUNCTIONS

_LONGEST_ROOT = 300  # Prompts show the whole problem anyway.
_LONGEST_LINE = 8000
_LONGEST_VALUE = 200  # A longer claim is an account, which no two writers give alike.
_PLACEHOLDER = re.compile(r"<[a-z ;,]+>|\W*")
_NEEDS_RESPELLING = re.compile(r"[\^\\√π×²³]")


class General(Task):
    name = "general"
    free_form = True
    calculator_guide = requests.GUIDE

    def read(self, text: str) -> Problem:
        reading = " ".join(text.split())
        goal = reading if len(reading) <= _LONGEST_ROOT else f"Answer the whole problem: {shorten(reading)}"
        return Problem(text, self.name, reading, goal)

    def key(self, problem: Problem, goal: str) -> str:
        goal = " ".join(goal.split())
        if goal.rstrip(".") in (problem.goal.rstrip("."), problem.reading.rstrip(".")):
            return problem.goal
        return _line(goal, "goal").rstrip(". ")

    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        move = _line(proposal.move, "step")
        premises = tuple(dict.fromkeys(self.key(problem, premise) for premise in proposal.premises))
        technique = prompts.CHOOSE if prompts.is_choice(move) else "argue"
        return replace(proposal, move=move, premises=premises, technique=proposal.technique or technique)

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        return _line(claim, "claim")

    def answer(self, problem: Problem, claim: str) -> Answer:
        if claim.lower().rstrip(".") == prompts.IMPOSSIBLE:
            return Answer(None, finding="impossible", reason="the model found that the problem has no answer")
        if _NEEDS_RESPELLING.search(claim) and not re.search(r"\d [A-Za-z]|[A-Za-z]{2,} [A-Za-z]", claim):
            with suppress(CalculatorError):
                return Answer(in_worker("got_tasks.general.moves:answer_syntax", claim), f"`{claim}`")
        return Answer(claim)

    def check(self, problem: Problem, step: Step) -> Verdict:
        return _objection(problem, step.move, step.claim)

    def screen(self, problem: Problem, goal: str, proposal: Proposal) -> Verdict:
        return _objection(problem, proposal.move, proposal.claim or "")

    def calculate(self, request: str, *, solvers: bool) -> str:
        return requests.answer(request, solvers=solvers, watch=check_clock)

    def guide(self, problem: Problem) -> str:
        return prompts.guide(problem)

    def statement(self, problem: Problem, step: Step) -> str:
        return prompts.statement(problem, step)

    def recomputation(self, problem: Problem, step: Step) -> Recomputation | None:
        if prompts.is_choice(step.move) or len(step.claim) > _LONGEST_VALUE:
            return None
        return Recomputation(prompts.question(problem, step), step.claim)

    def describe(self, problem: Problem, step: Step) -> str:
        goal = "" if step.goal == problem.goal else f"{_sentence(step.goal)} "
        argument = step.move.partition(":")[2].strip() if prompts.is_choice(step.move) else step.move
        return f"{goal}{_sentence(argument)} Result: {step.claim}"

    def typeset(self, formula: str, style: Style) -> str | None:
        """Between a model's backticks there may be words or code, which the notation would take for products."""
        words = set(re.findall(r"(?<![\\A-Za-z])[A-Za-z]{2,}", formula))
        return typeset(formula, style) if words <= RESERVED_FUNCTIONS | CONSTANTS and "." not in formula else None

    def grade(self, answer: str, key: str) -> Verdict:
        return marking.grade(answer, key)

    def stated_answer(self, problem: str, text: str) -> str | None:
        return stated_answer(problem, text)

    def screen_steps(self, problem: str, steps: Sequence[str]) -> list[Verdict]:
        return marking.screen(problem, steps)

    def generate(self, rng: Random) -> Example:
        return problems.generate(rng)

    def same_answer(self, problem: Problem, first: str, second: str) -> bool | None:
        return marking.same_answer(first, second)

    def is_right(self, problem: Problem, answer: str, expected: str | None) -> bool | None:
        return marking.same_answer(answer, prompts.IMPOSSIBLE if expected is None else expected)


def _line(text: str, kind: str) -> str:
    text = " ".join(text.split())
    if _PLACEHOLDER.fullmatch(text) and text not in ("{}", "∅", "∞"):
        raise Malformed(f"the {kind} says nothing")
    if len(text) > _LONGEST_LINE:
        raise Malformed(f"the {kind} passes the limit of {_LONGEST_LINE:,} characters")
    return text


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _objection(problem: Problem, move: str, claim: str) -> Verdict:
    """Never an acceptance: true formulas do not make a true argument."""
    text = f"{_sentence(move)}\n{claim}"
    [verdict] = marking.screen(problem.text, [text]) if re.search(r"[=<>≤≥≠≈≡\\]|\d is", text) else [UNDECIDED]
    return verdict if verdict.outcome == "reject" else UNDECIDED
