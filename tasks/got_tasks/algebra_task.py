"""The base of tasks whose moves and rules calculate, and so run in the calculator's workers.

Functions there are addressed as `module:function`, and take and return plain data:

    check(goal, move, premises, claim)     returns to accept; raises Refuted or Undecided
    conclude(goal, move, premises)         the claim, or None
    rule(goal, conditions)                 yields Offers

where `premises` is a list of [goal, claim] and `conditions` maps goals to claims.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from got.clock import check_clock, clock_stopped
from got.errors import Malformed
from got.limits import note_limit
from got.steps import ACCEPT, Fact, Premise, Problem, Proposal, Step, Verdict
from got.task import Style, Task
from got_tasks.offer import Offer
from got_tools import requests, workers
from got_tools.errors import CalculatorError, LimitError, NotationError, Refuted
from got_tools.notation import typeset


def in_worker(address: str, *args: object) -> Any:
    """Call the calculator, giving up as soon as the problem is cancelled or out of time."""
    try:
        return workers.call(address, *args, watch=check_clock, queueing=clock_stopped)
    except LimitError as error:
        note_limit(str(error))
        raise


@contextmanager
def parsing() -> Iterator[None]:
    """What is not in the calculator's notation is malformed."""
    try:
        yield
    except CalculatorError as error:
        raise Malformed(str(error)) from None


def verdict_of(address: str, *args: object) -> Verdict:
    """A check that hangs, crashes or passes a limit has decided nothing."""
    try:
        in_worker(address, *args)
    except (Refuted, NotationError) as error:
        return Verdict("reject", str(error))
    except CalculatorError as error:
        return Verdict("undecided", str(error))
    return ACCEPT


class AlgebraTask(Task):
    check_address: str
    conclude_address: str
    calculator_guide = requests.GUIDE

    @abstractmethod
    def rule_addresses(self, goal: str) -> Iterable[str]:
        """The rules that may suit `goal`, best first."""

    def check(self, problem: Problem, step: Step) -> Verdict:
        return verdict_of(self.check_address, step.goal, step.move, step.premises, step.claim)

    def rules(self, problem: Problem, goal: str, conditions: Mapping[str, str]) -> Iterator[Proposal | Fact]:
        for address in self.rule_addresses(goal):
            try:
                offers = [Offer(*fields) for fields in in_worker(address, goal, dict(conditions))]
            except CalculatorError:
                continue  # A rule is only a heuristic: the next may do better.
            for offer in offers:
                proposal = Proposal(offer.move, tuple(offer.premises), offer.claim, offer.technique)
                yield Fact(offer.fact, proposal if offer.move else None) if offer.fact else proposal

    def conclude(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str | None:
        try:
            claim: str | None = in_worker(self.conclude_address, goal, move, premises)
        except CalculatorError:
            return None
        return claim

    def calculate(self, request: str, *, solvers: bool) -> str:
        return requests.answer(request, solvers=solvers, watch=check_clock)

    def typeset(self, formula: str, style: Style) -> str | None:
        return typeset(formula, style)
