"""Tasks that were released with other moves. A step in their spelling is confirmed by deriving its claim afresh."""

import re
from contextlib import suppress
from dataclasses import replace

from got.errors import Malformed
from got.outcome import Outcome
from got.steps import ACCEPT, Premise, Problem, Proposal, Step, Verdict
from got_tasks.algebra_task import in_worker, verdict_of
from got_tasks.maths.kernel.claims import IMPOSSIBLE, parse_claim
from got_tasks.maths.kernel.goals import parse_goal
from got_tasks.maths.kernel.syntax import TRUE
from got_tasks.maths.task import Maths
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, is_call, show

_AFRESH = "got_tasks.maths.rules.afresh"
_WORDS = "rewrite clear raise select factor deflate substitute formula isolate rational identity sign descartes count"
_WORDS += " vieta evaluate confirm eliminate cases replace telescope characteristic periodic induct iterate compute"
_WORDS += " derive period linear estimate trap cubic quartic quadratic"


def _with_both_signs(claim: str) -> str:
    """`x = 1, x = ±2` lists 1, 2 and -2."""
    if ":" in claim or not re.search("±|^[a-z] ?=", claim):
        return claim
    members = [re.sub(r"^ *[a-z] ?=", "", part) for part in re.split(r",(?![^(]*\))| or ", claim.strip("{}"))]
    listed = ", ".join(dict.fromkeys(part.replace("±", sign).strip(" +") for part in members for sign in "+-"))
    return f"{{{listed}}}" if "±" in claim else listed


def _with_otherwise(claim: str) -> str:
    """An answer by cases may have been written with `True` for its last condition."""
    found = parse_claim(claim)
    if not is_call(found, "cases"):
        return claim
    *earlier, last = found.args
    return show(call("cases", *earlier, Node("if", (last.args[0], TRUE))))


class Released(Maths):
    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        try:
            return super().admit(problem, goal, proposal)
        except Malformed:
            if proposal.move.partition(" ")[0].lower() not in _WORDS.split():
                raise
        return replace(proposal, premises=tuple(self.key(problem, premise) for premise in proposal.premises))

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        """`a(n) = 2^n` was the claim for a general term, `true` for a statement, and `1, 2` for a set."""
        claim = re.sub(r"^[A-Za-z]+\([a-z, ]+\) ?= ?", "", claim.strip(" .`"))
        claim = "True" if claim.lower() == "true" else re.sub(r"not (\w) in \{([^{},]*)\}", r"\1 != \2", claim)
        claim = _with_both_signs(re.sub(r"sqrt\(-(\d+)\)", r"(sqrt(\1)*I)", claim))
        is_bare = parse_goal(goal).question.op == "where" and not re.match(r"\{|[a-z]{5,}$", claim)
        return super().admit_claim(problem, goal, f"{{{claim}}}" if is_bare else claim)

    def _is_old(self, goal: str, move: str, premises: tuple[Premise, ...]) -> bool:
        if move.partition(" ")[0].lower() not in _WORDS.split():
            return False
        with suppress(CalculatorError):
            needed = in_worker("got_tasks.maths.kernel.check:needed", goal, move)
            return set(needed) != {premise.goal for premise in premises}
        return True

    def check(self, problem: Problem, step: Step) -> Verdict:
        verdict = super().check(problem, step)
        # `evaluate` once wrote out a general term too.
        is_general = step.move == "evaluate" and verdict.outcome == "undecided" and parse_goal(step.goal).parameters
        if verdict == ACCEPT or not (is_general or self._is_old(step.goal, step.move, step.premises)):
            return verdict
        return verdict_of(f"{_AFRESH}:confirm", step.goal, step.claim)

    def conclude(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str | None:
        if not self._is_old(goal, move, premises):
            return super().conclude(problem, goal, move, premises)
        with suppress(CalculatorError):
            return str(in_worker(f"{_AFRESH}:derived", goal))
        return None

    def screen_answer(self, problem: Problem, answer: str | None) -> Verdict:
        """Where the calculator can derive the answer, no other passes."""
        verdict = super().screen_answer(problem, answer)
        with suppress(CalculatorError):
            found = self.answer(problem, in_worker(f"{_AFRESH}:derived", problem.goal))
            is_known = verdict.outcome != "reject" and found.finding != "ambiguous"
            if is_known and not self.is_right(problem, answer or IMPOSSIBLE.text, found.value):
                return Verdict("reject", "it is not what the givens lead to")
        return verdict

    def _confirms_the_claim(self, problem: Problem, result: Outcome) -> bool:
        """The rules may show the saved claim where they find no answer, or one that a grader cannot compare with it."""
        with suppress(Malformed, CalculatorError):
            saved = self.admit_claim(problem, problem.goal, result.steps[-1].claim if result.steps else "")
            for claim in dict.fromkeys([saved, _with_otherwise(saved)]):
                claimed = self.answer(problem, claim).value or ""
                if claimed == result.answer or self.same_answer(problem, result.answer or "", claimed):
                    outcome = verdict_of(f"{_AFRESH}:confirm", problem.goal, claim).outcome
                    if outcome == "undecided":
                        return bool(in_worker(f"{_AFRESH}:holds_as_released", problem.goal, claim))
                    return outcome == "accept"
        return False

    def check_released(self, problem: Problem, result: Outcome) -> Verdict | None:
        """No step may be refuted, and the answer is found again from the problem."""
        for step in result.steps[: len(result.steps) - (result.status != "unsolved")]:
            with suppress(Malformed):
                goal = self.key(problem, step.goal)
                verdict = verdict_of(f"{_AFRESH}:confirm", goal, self.admit_claim(problem, goal, step.claim))
                if verdict.outcome == "reject":
                    return Verdict("reject", f"step {step.number} is refuted: {verdict.reason}")
        if result.status == "unsolved":
            return ACCEPT
        verdict = self._compare_afresh(problem, result)
        is_doubted = verdict != ACCEPT and result.status == "proved"
        return ACCEPT if is_doubted and self._confirms_the_claim(problem, result) else verdict

    def _compare_afresh(self, problem: Problem, result: Outcome) -> Verdict:
        try:
            answer = self.answer(problem, in_worker(f"{_AFRESH}:derived", problem.goal))
        except CalculatorError as error:
            return Verdict("undecided", f"the calculator cannot confirm the answer: {error}")
        if answer.finding == "ambiguous":
            return Verdict("undecided", f"the calculator cannot confirm the answer: {answer.reason}")
        if answer.value is None or result.answer is None:
            is_same = answer.value == result.answer and result.status != "proved"
        else:
            comparison = result.status != "impossible" and self.same_answer(problem, result.answer, answer.value)
            is_same = bool(comparison)
            if comparison is None:
                return Verdict("undecided", f"the calculator cannot confirm that the answer equals {answer.value}")
        return ACCEPT if is_same else Verdict("reject", f"the problem leads to {answer.value}, not to {result.answer}")
