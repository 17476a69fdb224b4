"""Reasoning in prose, as the engine sees it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from got.dialogue.replies import shorten
from got.errors import Malformed
from got.extending.grading import Example
from got.result import DerivedStep, Paragraph
from got.steps import UNDECIDED, Answer, Premise, Problem, Proposal, Recomputation, Step, Verdict
from got.task import Style, Task
from got_tasks import marking
from got_tasks.general import formal, problems, prompts
from got_tasks.general.formal import MATHS, problem_of
from got_tasks.marking.finding import stated_answer
from got_tasks.maths.answers import answer_text
from got_tools import requests
from got_tools.errors import CalculatorError
from got_tools.notation import CONSTANTS, parse, typeset
from got_tools.notation.vocabulary import RESERVED_FUNCTIONS

_LONGEST_ROOT = 300  # Prompts show the whole problem anyway.
_LONGEST_LINE = 8000
_LONGEST_VALUE = 200  # A longer claim is an account, which no two writers give alike.
_PLACEHOLDER = re.compile(r"<[a-z ;,]+>|\W*")
_NEEDS_RESPELLING = re.compile(r"[\^\\√π×²³]")
_WORDS = re.compile(r"\d [A-Za-z]|[A-Za-z]{2,} [A-Za-z]")
# The notation would take these for products of letters, or for radians.
_UNIT = re.compile(
    r"°|%|\\(?:circ|degree|text|mathrm|mbox|\$)"
    r"|(?:[\d)}π]|pi)(?:\s|\\[ ,;])*(?:[cdkm]?m|in|ft|yd|mi|[km]?g|m?[lL])(?:/[a-z]+)?(?:\^\{?[23]\}?|[²³])?\$?$"
)
_ASKS = re.compile(r"(?i)\b(?:find|show|prove|decide|determine|compute|calculate|evaluate|solve|wh\w+|how)\b")


class General(Task):
    name = "general"
    free_form = True
    calculator_guide = requests.GUIDE
    one_way_at_a_time = True

    def read(self, text: str) -> Problem:
        reading = " ".join(text.split())
        goal = reading if len(reading) <= _LONGEST_ROOT else f"Answer the whole problem: {shorten(reading)}"
        return Problem(text, self.name, reading, goal)

    def key(self, problem: Problem, goal: str) -> str:
        goal = " ".join(goal.split())
        if goal.rstrip(".") in (problem.goal.rstrip("."), problem.reading.rstrip(".")):
            return problem.goal
        return formal.key(_line(goal, "goal")) or goal.rstrip(". ")

    def is_formal(self, problem: Problem, goal: str) -> bool:
        return goal != problem.goal and formal.is_goal(goal)

    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        if self.is_formal(problem, goal):
            return MATHS.admit(problem_of(goal), goal, proposal)
        move = _line(proposal.move, "step")
        needed = [premise for premise in proposal.premises if not _is_given(problem, premise)]
        premises = tuple(dict.fromkeys(self.key(problem, premise) for premise in needed))
        technique = prompts.CHOOSE if prompts.is_choice(move) else "argue"
        return replace(proposal, move=move, premises=premises, technique=proposal.technique or technique)

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        if self.is_formal(problem, goal):
            return MATHS.admit_claim(problem_of(goal), goal, claim)
        return _line(claim, "claim")

    def answer(self, problem: Problem, claim: str) -> Answer:
        if claim.lower().rstrip(".") == prompts.IMPOSSIBLE:
            return Answer(None, finding="impossible", reason="the model found that the problem has no answer")
        if _NEEDS_RESPELLING.search(claim) and not _WORDS.search(claim) and not _UNIT.search(claim):
            with suppress(CalculatorError):
                return Answer(answer_text(parse(claim)), f"`{claim}`")
        return Answer(claim)

    def check(self, problem: Problem, step: Step) -> Verdict:
        if self.is_formal(problem, step.goal):
            return MATHS.check(problem_of(step.goal), step)
        return _objection(problem, step.move, step.claim)

    def screen(self, problem: Problem, goal: str, proposal: Proposal) -> Verdict:
        if self.is_formal(problem, goal):
            return UNDECIDED
        return _objection(problem, proposal.move, proposal.claim or "")

    def rules(self, problem: Problem, goal: str, conditions: Mapping[str, str]) -> Iterable[Proposal]:
        return MATHS.rules(problem_of(goal), goal, conditions) if self.is_formal(problem, goal) else ()

    def conclude(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str | None:
        return MATHS.conclude(problem_of(goal), goal, move, premises) if self.is_formal(problem, goal) else None

    def assemble(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str | None:
        return MATHS.assemble(problem_of(goal), goal, move, premises) if self.is_formal(problem, goal) else None

    def calculate(self, request: str, *, solvers: bool) -> str:
        return MATHS.calculate(request, solvers=solvers)

    def guide(self, problem: Problem) -> str:
        return prompts.guide(problem)

    def guide_for(self, problem: Problem, goal: str) -> str:
        return MATHS.guide(problem_of(goal)) if self.is_formal(problem, goal) else self.guide(problem)

    def reply_format_for(self, problem: Problem, goal: str) -> str:
        return MATHS.reply_format if self.is_formal(problem, goal) else self.reply_format

    def is_same_claim(self, goal: str, first: str, second: str) -> bool:
        return marking.same_answer(first, second) is True

    def statement(self, problem: Problem, step: Step) -> str:
        if self.is_formal(problem, step.goal):
            return MATHS.statement(problem_of(step.goal), step)
        return prompts.statement(problem, step)

    def recomputation(self, problem: Problem, step: Step) -> Recomputation | None:
        if self.is_formal(problem, step.goal):
            return MATHS.recomputation(problem_of(step.goal), step)
        if prompts.is_choice(step.move) or len(step.claim) > _LONGEST_VALUE:
            return None
        return Recomputation(prompts.question(problem, step), step.claim)

    def describe(self, problem: Problem, step: Step) -> str:
        if self.is_formal(problem, step.goal):
            return MATHS.describe(problem_of(step.goal), step)
        goal = "" if step.goal == problem.goal else f"{_sentence(step.goal)} "
        argument = step.move.partition(":")[2].strip() if prompts.is_choice(step.move) else step.move
        return f"{goal}{_sentence(argument)} Result: {step.claim}"

    def tell(self, problem: Problem, steps: Sequence[DerivedStep]) -> Sequence[Paragraph]:
        numbers = {step.number for step in steps if self.is_formal(problem, step.goal)}
        return list(formal.tell(steps, numbers)) if numbers else ()

    def typeset(self, formula: str, style: Style) -> str | None:
        """Between a model's backticks there may be words or code, which the notation would take for products."""
        words = set(re.findall(r"(?<![\\A-Za-z])[A-Za-z]{2,}", formula))
        is_mathematics = words <= RESERVED_FUNCTIONS | CONSTANTS and "." not in formula and not _UNIT.search(formula)
        return typeset(formula, style) if is_mathematics or formal.is_goal(formula) else None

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


def _is_given(problem: Problem, need: str) -> bool:
    """A whole sentence of the problem that asks for nothing. Every inspector sees it anyway."""
    statements = re.findall(r"(?:^|(?<=[.?!] ))([^?]+?)\.(?= |$)", problem.reading.lower())
    return " ".join(need.lower().split()).rstrip(".") in statements and not _ASKS.search(need)


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _objection(problem: Problem, move: str, claim: str) -> Verdict:
    """Never an acceptance: true formulas do not make a true argument."""
    text = f"{_sentence(move)}\n{claim}"
    [verdict] = marking.screen(problem.text, [text]) if re.search(r"[=<>≤≥≠≈≡\\]|\d is", text) else [UNDECIDED]
    return verdict if verdict.outcome == "reject" else UNDECIDED
