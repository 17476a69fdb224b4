"""What one round hands to the next: the conditions, and each goal's tried moves with how they ended."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from got.steps import Proposal, Step

#: refuted: the Checker rejected it. refused: it is malformed, or nothing could decide it. unanswered: a reply was
#: empty or unclear, or the budget ran out, which disproves nothing. exhausted: its premises stayed open.
Outcome = Literal["refuted", "refused", "unanswered", "exhausted"]


class Attempt(NamedTuple):
    move: str
    premises: tuple[str, ...]
    claim: str | None
    outcome: Outcome
    reason: str


@dataclass(frozen=True, slots=True)
class Condition:
    """A step that passed the Checker."""

    step: Step
    technique: str
    proposer: str
    checked_by: tuple[str, ...]
    round: int


@dataclass
class Knowledge:
    conditions: dict[str, Condition] = field(default_factory=dict)  # In the order they were established.
    claims: dict[str, str] = field(default_factory=dict)
    _tried: dict[str, dict[object, Attempt]] = field(default_factory=dict)

    def establish(self, condition: Condition) -> None:
        self.conditions[condition.step.goal] = condition
        self.claims[condition.step.goal] = condition.step.claim

    def record(self, goal: str, proposal: Proposal, outcome: Outcome, reason: str) -> None:
        key = (proposal.move, proposal.premises, proposal.claim)
        self._tried.setdefault(goal, {})[key] = Attempt(*key, outcome, reason)

    def tried(self, goal: str) -> list[Attempt]:
        return list(self._tried.get(goal, {}).values())

    def has_failed(self, goal: str, proposal: Proposal) -> bool:
        """A step gets one hearing: asking again until the inspectors slip would undo the series."""
        attempt = self._tried.get(goal, {}).get((proposal.move, proposal.premises, proposal.claim))
        return attempt is not None and attempt.outcome in ("refuted", "refused")
