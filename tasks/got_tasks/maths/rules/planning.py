"""The rules' look-ahead. It runs in a worker, and hands the graph only moves whose premises it sees how to settle.

Each step is rehearsed with the kernel, to drop hopeless ones early. The claims are the rules' own.
"""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

from got_tasks.maths.kernel.check import check, parse_move, premises_of
from got_tasks.maths.kernel.claims import claim_text, parse_claim
from got_tasks.maths.kernel.goals import Goal, parse_goal
from got_tasks.maths.kernel.syntax import TRUE
from got_tasks.maths.rules.concluding import concluded
from got_tasks.maths.rules.rule import RULES, Offer, Proof, Rule
from got_tasks.maths.rules.timing import is_late, within
from got_tasks.maths.rules.writing import written
from got_tasks.maths.theories.logic import Undefined
from got_tools.errors import CalculatorError, LimitError

for _module in walk_packages([str(Path(__file__).parent)], f"{__package__}."):
    if _module.name.count(".") > __name__.count("."):  # Each file in a subject's folder enters its rules.
        import_module(_module.name)

SECONDS = 7.0
_SECONDS_TO_DEAD_ENDS = 2.0
_DEEPEST = 40
_TIDYING = range(100, 200)
_log = logging.getLogger("got.rules")
if os.environ.get("GOT_DEBUG"):
    _log.addHandler(logging.StreamHandler())
    _log.setLevel(logging.DEBUG)


class Planner:
    def __init__(self, wanted: str = "") -> None:
        self._wanted = wanted  # A pattern for the techniques that the problem asks for. They are tried first.
        self.limits: list[str] = []
        self._proofs: dict[Goal, Proof | None] = {}
        self._path: list[Goal] = []

    def __call__(self, goal: Goal, seconds: float | None = None) -> Proof | None:
        goal = parse_goal(goal.text)
        if goal in self._proofs or goal in self._path or len(self._path) > _DEEPEST:
            return self._proofs.get(goal)
        depth = len(self._path)
        with within(seconds):
            try:
                self._path.append(goal)
                self._note("%s", goal)
                self._proofs[goal] = self._settle(goal)
            finally:
                del self._path[depth:]
        return self._proofs.get(goal)

    def _settle(self, goal: Goal) -> Proof | None:
        wanted, self._wanted = self._wanted, ""
        try:
            proof = self._by(goal, [rule for rule in RULES if rule.order not in _TIDYING], wanted) if wanted else None
        finally:
            self._wanted = wanted
        return proof or self._by(goal, RULES)

    def _by(self, goal: Goal, rules: Sequence[Rule], wanted: str = "") -> Proof | None:
        for rule in rules:
            for offer in self._offers(rule, goal) if goal.verb in rule.verbs else ():
                if not re.search(wanted, offer.technique, re.IGNORECASE):
                    continue
                is_fitting = False
                with within(offer.seconds), self._forgiving(offer.technique):
                    self._note("- %s: %s", offer.technique, text := written(offer.move))
                    move = parse_move(text)
                    premises = premises_of(goal, move)
                    sides = self._all(premises.sides, must_be_true=True)
                    is_fitting = sides is not None
                    parts = self._all(premises.parts, must_be_true=goal.verb == "show") if is_fitting else None
                    if sides is not None and parts is not None:
                        is_fitting = False
                        return self._rehearsed(goal, offer._replace(move=move), sides, parts)
                if offer.is_final and is_fitting:
                    return None
        return None

    def _offers(self, rule: Rule, goal: Goal) -> Iterator[Offer]:
        offers = None
        while True:
            offer = None
            with within(rule.seconds), self._forgiving(rule.offers.__name__):
                offers = offers or iter(rule.offers(goal, self))
                offer = next(offers, None)
            if offer is None:
                return
            yield offer

    def _all(self, goals: Sequence[Goal], *, must_be_true: bool) -> list[Proof] | None:
        proofs = []
        for goal in goals:
            proof = self(goal)
            if proof is None or (must_be_true and goal.verb == "show" and proof.claim != TRUE):
                return None
            proofs.append(proof)
        return proofs

    def _rehearsed(self, goal: Goal, offer: Offer, sides: list[Proof], parts: list[Proof]) -> Proof:
        claim = offer.claim or concluded(goal, offer.move, [part.claim for part in parts])
        premises = tuple({proof.goal: proof for proof in (*sides, *parts)}.values())
        check(goal.text, written(offer.move), [(p.goal.text, claim_text(p.claim)) for p in premises], claim_text(claim))
        return Proof(goal, offer.technique, offer.move, premises, parse_claim(claim_text(claim)))

    @contextmanager
    def _forgiving(self, what: str) -> Iterator[None]:
        """A rule is only a heuristic: whatever goes wrong in it, the next may do better."""
        try:
            yield
        except (CalculatorError, Undefined) as error:
            if isinstance(error, LimitError) and str(error) not in self.limits:
                self.limits.append(str(error))
            self._note("  %s: %s", what, error)
        except Exception:
            _log.debug("%s failed", what, exc_info=True)

    def _note(self, message: str, *args: object) -> None:
        _log.debug("  " * len(self._path) + message, *args)

    @property
    def unsettled(self) -> list[Goal]:
        """In the order that they were given up, so each comes before those that led to it."""
        return [goal for goal, proof in self._proofs.items() if proof is None]

    @property
    def is_at_root(self) -> bool:
        return len(self._path) == 1


def plan(goal: str, wanted: str = "") -> dict[str, Any]:
    """`steps` has [goal, technique, move, premises, claim] for the goal, and then for each goal beneath it."""
    planner, proof, ended = Planner(wanted), None, False
    with within(SECONDS):
        proof = planner(parse_goal(goal))
        ended = not is_late()
    steps: dict[str, list[Any]] = {}
    waiting = [proof] if proof else []
    while waiting:
        step = waiting.pop()
        if step.goal.text not in steps:
            below = [premise.goal.text for premise in step.premises]
            steps[step.goal.text] = [step.goal.text, step.technique, written(step.move), below, claim_text(step.claim)]
            waiting.extend(step.premises)
    late = [] if ended else [f"the rules passed their limit of {SECONDS:g} s"]
    return {"steps": list(steps.values()), "limits": [] if proof else [*planner.limits, *late]}


def dead_ends(goal: str) -> list[str]:
    """The first goals of the same kind that the rules reduce it to, and cannot settle."""
    planner, root = Planner(), parse_goal(goal)
    planner(root, _SECONDS_TO_DEAD_ENDS)
    return [other.text for other in planner.unsettled if other != root and other.verb == root.verb][:2]
