"""Mathematics as the engine sees it. All that calculates runs in the calculator's workers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from random import Random
from threading import Semaphore

from got.clock import in_turn, interrupting
from got.errors import Malformed, Unread
from got.extending.grading import Example
from got.limits import note_limit
from got.result import DerivedStep, Paragraph
from got.steps import UNDECIDED, Answer, Fact, Premise, Problem, Proposal, Step, Verdict
from got.task import Style
from got_tasks import marking
from got_tasks.algebra_task import in_worker, parsing, verdict_of
from got_tasks.maths import english, problems
from got_tasks.maths.answers import answer_text
from got_tasks.maths.choosing import choose
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.kernel.claims import AMBIGUOUS, FINDINGS, IMPOSSIBLE, claim_text, flaw_in, parse_claim
from got_tasks.maths.kernel.goals import FORMS, Goal, parse_goal
from got_tasks.maths.kernel.stating import state
from got_tasks.maths.kernel.syntax import NUMBER_SETS, functions_in, rational_value
from got_tasks.maths.model import language
from got_tasks.maths.model.calculating import calculate
from got_tasks.maths.model.reading import foreseen, read_reading
from got_tasks.maths.model.teaching import Taught, with_plan
from got_tasks.maths.paper import paper, read_paper, technique_asked
from got_tasks.maths.telling.describe import describe, tell, with_decimals
from got_tasks.maths.telling.shown import shown
from got_tools.errors import CalculatorError, LimitError, NotationError
from got_tools.notation import Node, name, show, typeset
from got_tools.notation.binders import free_names

_CHECK = "got_tasks.maths.kernel.check"
_CHECK_READING = (
    "as it was read, it has no answer or is false; the reading fills in what the text leaves unsaid, "
    "so check it, and enter it to have this proved"
)
_LONG = 600  # Characters.
_READING = Semaphore(3)  # More than one, so that a long text holds up no others.
_RULES = "got_tasks.maths.rules"


def _is_negative(constant: Node) -> bool:
    try:
        return bool(in_worker("got_tasks.maths.kernel.closed:is_negative", show(constant)))
    except CalculatorError as error:
        raise NotationError(f"The sign of {show(constant)[:80]} decides what its root means, and {error}.") from None


def _heeding_the_clock(text: str) -> AbstractContextManager[None]:
    """Reading is not done in a worker, and its time may grow with the cube of the number of givens."""
    return interrupting("got_tasks.", "got_tools.notation") if len(text) > _LONG else nullcontext()


class Maths(Taught):
    name = "maths"
    notation = language.GUIDE

    def read(self, text: str) -> Problem:
        with in_turn(_READING), _heeding_the_clock(text):
            problem = read_paper(text, self._read_question)
        return replace(problem, reading=with_decimals(problem.reading, text))

    def reading(self, text: str) -> Reading:
        return english.read(text)

    def _read_question(self, text: str) -> Problem:
        return replace(self.read_formal(self.reading(text).formal), text=text)

    def read_formal(self, formal: str) -> Problem:
        try:
            with _heeding_the_clock(formal):
                return Problem(formal, self.name, formal, state(formal, _is_negative).text)
        except CalculatorError as error:
            raise Unread(str(error), 0.95, final=isinstance(error, LimitError)) from None

    def _doubt(self, problem: Problem, claim: str) -> str | None:
        """Why the answer may be that of the reading, and not of the text."""
        try:
            reading = self.reading(paper(problem.text).question)
        except Unread:
            return None  # A model stated it.
        for doubt, rival in reading.rivals:
            if _are_real_solutions(reading.formal, rival, parse_claim(claim)):
                continue
            with suppress(CalculatorError):
                if in_worker(f"{_RULES}.afresh:agrees", state(rival, _is_negative).text, claim):
                    continue
            return f"the problem allows several answers: say {doubt}"
        return _CHECK_READING if reading.supplied and parse_claim(claim) in FINDINGS else None

    def generate(self, rng: Random) -> Example:
        return problems.generate(rng)

    def key(self, problem: Problem, goal: str) -> str:
        with parsing():
            try:
                return parse_goal(goal).text
            except NotationError:
                return state(goal.strip().strip("`"), _is_negative).text

    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        """A move names its own premises, so a proposal need not list them."""
        move = " ".join(proposal.move.strip().strip("`").split())
        with parsing():
            premises = proposal.premises or in_worker(f"{_CHECK}:needed", goal, move)
        keys = tuple(self.key(problem, premise) for premise in premises)
        return with_plan(goal, replace(proposal, move=move, premises=keys))

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        with parsing():
            parsed = parse_claim(claim.strip().strip("`"))
            if flaw := flaw_in(parsed, parse_goal(goal)):
                raise Malformed(flaw)
        return claim_text(parsed)

    def answer(self, problem: Problem, claim: str) -> Answer:
        answer = self._meaning(problem, claim)
        return replace(answer, choice=choose(problem, answer).letter)

    def _meaning(self, problem: Problem, claim: str) -> Answer:
        found, goal = parse_claim(claim), parse_goal(problem.goal)
        if found == AMBIGUOUS:
            return Answer(None, finding="ambiguous", reason="the givens allow several answers")
        if doubt := self._doubt(problem, claim):
            return Answer(None, finding="ambiguous", reason=doubt)
        for letter in _fixed_parameters(goal) if found not in FINDINGS and not free_names(found) else ():
            return Answer(None, finding="ambiguous", reason=f"the value is {claim}, but not in terms of {letter}")
        if goal.verb == "show" and found not in FINDINGS and _is_vacuous(goal):
            reason = "the givens seem to contradict each other, and then anything would follow from them"
            return Answer(None, finding="ambiguous", reason=reason)
        if veto := _veto(problem.goal, claim):
            reason = f"the spot check vetoed the answer, which is a bug in the kernel: {veto}"
            return Answer(None, finding="ambiguous", reason=reason)
        if found in FINDINGS:
            reason = "the givens cannot all be met" if found == IMPOSSIBLE else "what is asked for does not exist"
            return Answer(
                None, finding="impossible", reason="the statement is false" if goal.verb == "show" else reason
            )
        return Answer(answer_text(found), shown(goal, found, problem.text) or f"`{claim}`")

    def check(self, problem: Problem, step: Step) -> Verdict:
        return verdict_of(f"{_CHECK}:check", step.goal, step.move, step.premises, step.claim)

    def mark(self, problem: Problem, answer: str, key: str) -> Verdict:
        verb = "" if problem.parts else parse_goal(problem.goal).verb
        return marking.grade(answer, key, verb if verb in FORMS else "")

    def screen_answer(self, problem: Problem, answer: str | None) -> Verdict:
        """Put it back, under each of its readings."""
        claims = [] if problem.parts else marking.claims(answer or IMPOSSIBLE.text, problem.goal)
        vetoes = [_veto(problem.goal, claim) for claim in claims]
        # A problem that asks for z/x takes for granted that x is not 0.
        is_refuted = vetoes and all(veto and not veto.endswith(" is undefined.") for veto in vetoes)
        return Verdict("reject", vetoes[0] or "") if is_refuted else UNDECIDED

    def rules(self, problem: Problem, goal: str, conditions: Mapping[str, str]) -> Iterator[Proposal]:
        try:
            found = in_worker(f"{_RULES}.planning:plan", goal, technique_asked(problem.text))
        except CalculatorError:
            return
        for limit in found["limits"]:
            note_limit(limit)
        steps = [Fact(at, Proposal(move, tuple(below), claim, name)) for at, name, move, below, claim in found["steps"]]
        if steps and steps[0].proposal:
            yield replace(steps[0].proposal, plan=tuple(steps[1:]))

    def conclude(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str | None:
        try:
            return str(in_worker(f"{_RULES}.concluding:conclude", goal, move, premises))
        except CalculatorError:
            return None

    def calculate(self, request: str, *, solvers: bool) -> str:
        return calculate(request, self.read_formal, solvers=solvers)

    def read_reading(self, reading: str, text: str = "") -> tuple[Problem, str]:
        return read_reading(reading, text, self.read_formal)

    def notation_for(self, reading: str) -> str:
        return language.guide_to(reading)

    def foresee(self, problem: Problem) -> Answer | None:
        claim = foreseen(problem.goal)
        return self._meaning(problem, claim) if claim else None

    def distance(self, problem: Problem, goal: str) -> float:
        return len(goal)

    def describe(self, problem: Problem, step: Step) -> str:
        return describe(step)

    def tell(self, problem: Problem, steps: Sequence[DerivedStep]) -> Sequence[Paragraph]:
        return tell(problem, steps, partial(self._meaning, problem, steps[-1].claim))

    def typeset(self, formula: str, style: Style) -> str | None:
        return typeset(formula, style)

    def same_answer(self, problem: Problem, first: str, second: str) -> bool | None:
        return {"accept": True, "reject": False}.get(self.mark(problem, first, second).outcome)

    def is_right(self, problem: Problem, answer: str, expected: str | None) -> bool | None:
        return self.same_answer(problem, answer, IMPOSSIBLE.text if expected is None else expected)


def _are_real_solutions(formal: str, rival: str, claim: Node) -> bool:
    """A list of rational numbers, or of formulas that are the same for real letters, needs no second search."""
    is_narrowed = rival == formal.replace(" in complexes :", " in reals :", 1)
    is_plain = all(rational_value(member) is not None for member in claim.args) or (
        free_names(claim) and name("I") not in claim.walk()
    )
    return bool(is_narrowed and "find {" in formal and claim.op == "set" and is_plain)


def _fixed_parameters(goal: Goal) -> list[str]:
    """Where a = log(2), a number may be the value, and is still no formula in a."""
    equations = [free_names(given) for given in goal.givens if given.op == "=" and not functions_in(given)]
    return [letter for letter in goal.parameters if {letter} in equations]


def _is_vacuous(goal: Goal) -> bool:
    with suppress(CalculatorError):
        is_tied = any(given.op != "in" or given.args[1].text not in NUMBER_SETS for given in goal.conditions)
        return is_tied and bool(in_worker(f"{_RULES}.afresh:is_vacuous", goal.text))
    return False


def _veto(goal: str, claim: str) -> str | None:
    try:
        reason: str | None = in_worker("got_tasks.maths.spot:veto", goal, claim)
    except CalculatorError:
        return None  # It can only veto, and has found nothing.
    return reason
