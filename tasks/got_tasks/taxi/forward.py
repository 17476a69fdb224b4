"""A trip, one action at a time. The environment answers each action, with or without the calculator."""

from collections.abc import Sequence

from got.errors import Malformed
from got.extending.stepwise import Stepwise, Transition, Worked
from got.steps import ACCEPT, Step, Verdict
from got_tasks.taxi import prompts
from got_tasks.taxi.routes import shortest_plan
from got_tasks.taxi.world import ABOARD, ACTIONS, LANDMARKS, MOST_STEPS, Situation, parse_plan, parse_situation, play

PLAY = "play"


class Trip(Stepwise):
    guide = prompts.GUIDE
    step_format = "<one action>"
    answer_format = prompts.PLAN
    value_guide = "A step is sure if it shortens the trip, walls considered, and impossible if it plainly does not."
    depth = MOST_STEPS
    worked = (
        Worked(
            str(Situation(1, 4, "G", "B")),
            ("G is one row north: north, pickup.", "B is four rows south and one column west, with no wall between."),
            "north, pickup, south, south, south, south, west, dropoff",
        ),
        Worked(
            str(Situation(3, 1, ABOARD, "Y")),
            ("A wall lies to the west, so go round it by row 2.",),
            "north, west, south, south, dropoff",
        ),
    )

    def __init__(self, situation: Situation) -> None:
        self.start = str(situation)

    def apply(self, state: str, step: str) -> Transition:
        action, *others = parse_plan(step)
        if others:
            raise Malformed("a step is one action")
        return Transition(action, str(play(parse_situation(state), action)))

    def is_finished(self, state: str) -> bool:
        return parse_situation(state).is_delivered

    def answer(self, path: Sequence[Transition]) -> str | None:
        return ", ".join(step for step, _ in path) if len(path) <= MOST_STEPS else None

    def check(self, state: str, transition: Transition) -> Verdict:
        return ACCEPT if self.apply(state, transition.step) == transition else Verdict("reject", "it leads elsewhere")

    def derivation(self, path: Sequence[Transition]) -> list[Step]:
        return [Step(self.start, PLAY, (), self.answer(path) or "")]

    def subproblem(self, state: str) -> str:
        """The way to a landmark is the same whether to fetch or to deliver, and whatever comes after."""
        row, column, passenger, destination = situation = parse_situation(state)
        if situation.is_delivered:
            return "delivered"
        landmark, action = (destination, "dropoff") if passenger == ABOARD else (passenger, "pickup")
        return f"{action} at {landmark}" if (row, column) == LANDMARKS[landmark] else f"{row} {column} to {landmark}"

    def valid_steps(self, state: str) -> list[Transition]:
        situation = parse_situation(state)
        return [Transition(action, str(play(situation, action))) for action in ACTIONS]

    def steps_left(self, state: str) -> int:
        return len(shortest_plan(parse_situation(state)))
