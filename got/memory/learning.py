"""The two traversals that turn a search into a lesson."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from got.memory.store import Edge, Lesson


class Trial(NamedTuple):
    """A transition that a search tried."""

    edge: Edge
    needs: tuple[str, ...]  # The states that must all be solved after it.
    has_failed: bool  # Whether it was refuted, or ended in a wrong output.


def draw_lesson(successes: Iterable[Edge], trials: Sequence[Trial], known_failures: Iterable[str] = ()) -> Lesson:
    """Top down, all that lies on the way to an answer is conducive. Bottom up, a state is not if no trial of it is."""
    lesson = Lesson()
    for edge in successes:
        lesson.states[edge.state] = lesson.transitions[edge] = True
    by_state: dict[str, list[Trial]] = {}
    for trial in reversed(trials):  # Later trials lie deeper, so one pass nearly always settles it.
        by_state.setdefault(trial.edge.state, []).append(trial)
    failures = set(known_failures).difference(lesson.states)

    def fails(trial: Trial) -> bool:
        return trial.has_failed or not failures.isdisjoint(trial.needs)

    known = None
    while known != len(failures):
        known = len(failures)
        for state, tried in by_state.items():
            if state not in lesson.states and all(map(fails, tried)):
                lesson.states[state] = False
                failures.add(state)
    for trial in filter(fails, trials):
        lesson.transitions.setdefault(trial.edge, False)
    return lesson
