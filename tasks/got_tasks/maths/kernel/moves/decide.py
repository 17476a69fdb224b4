"""`decide`: a decision procedure finds that the givens leave no way for the statement to fail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import Move, expect
from got_tasks.maths.kernel.syntax import TRUE
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories import ideals, logic, reals
from got_tools.errors import Undecided
from got_tools.notation import Node

PROCEDURES: dict[str, Callable[[logic.Condition], bool]] = {
    "reals": reals.is_contradictory,
    "groebner": ideals.is_contradictory,
}


@dataclass(frozen=True)
class Decide(Move):
    verb = "decide"
    procedure: str

    @classmethod
    def parse(cls, text: str) -> "Decide":
        procedure = text.strip().lower() or "reals"
        expect(procedure in PROCEDURES, f"the procedures are {', '.join(PROCEDURES)}")
        return cls(procedure)

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        expect(goal.verb == "show" and claim == TRUE, "decide shows a statement to be true")
        world = world_of(goal)
        fails = logic.negation(world.truth(goal.question).yes)
        if not PROCEDURES[self.procedure](logic.conjunction([*world.hypotheses, fails])):
            raise Undecided(f"decide {self.procedure} does not show it")
