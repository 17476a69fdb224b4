"""`cases`: the goal under each of some conditions, of which one always holds. A single case is a lemma."""

from collections.abc import Sequence
from dataclasses import dataclass

from got_tasks.maths.kernel.claims import AMBIGUOUS, FINDINGS, IMPOSSIBLE
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import (
    Move,
    Premises,
    expect,
    keeps_its_meaning,
    passed_on,
    rest_of,
    same,
    statements,
    to_show,
)
from got_tasks.maths.kernel.syntax import disjunction
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories.values import equal
from got_tools.notation import Node, call, is_call
from got_tools.notation.binders import free_names


@dataclass(frozen=True)
class Cases(Move):
    verb = "cases"
    conditions: tuple[Node, ...]

    @classmethod
    def parse(cls, text: str) -> "Cases":
        expect(text.strip(), "cases takes conditions, separated by semicolons")
        return cls(statements(text))

    def premises(self, goal: Goal) -> Premises:
        expect(all(free_names(case) <= set(goal.names) for case in self.conditions), "a case brings in a new name")
        if len(self.conditions) > 1:
            keeps_its_meaning(goal)
            expect(not (goal.ranging and is_call(goal.question, "count")), "cases may share a value: find the values")
        parts = [part for case in self.conditions for part in rest_of(goal.assuming(case))]
        return Premises(to_show(goal, disjunction(self.conditions)), parts)

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        if goal.verb == "show" or len(self.conditions) == 1:
            passed_on(goal, claims, claim)
        elif goal.ranging:
            expect(not set(claims) & set(FINDINGS), "each case must have its value")
            join = {"values": "union", "least": "min", "greatest": "max"}[goal.question.text]
            same(goal, call(join, *claims), claim)
        else:
            _join_values(goal, [found for found in claims if found != IMPOSSIBLE], claim)


def _join_values(goal: Goal, claims: list[Node], claim: Node) -> None:
    if claim != AMBIGUOUS or AMBIGUOUS in claims:
        for found in [claim] if claim == AMBIGUOUS else claims or [IMPOSSIBLE]:
            same(goal, found, claim)
        return
    values = [world_of(goal).value(found)[0] for found in claims if found not in FINDINGS and not free_names(found)]
    expect(not goal.letters and any(equal(values[0], value) is False for value in values), "the cases do not differ")
