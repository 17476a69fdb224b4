"""Memories made to order, for the experiments of the State Machine of Thoughts paper."""

import os
from collections.abc import Iterable
from random import Random

from got.extending.registry import installed_tasks
from got.extending.stepwise import Forward, Stepwise, StepwiseOracle
from got.memory.store import Edge, Lesson, Memory, scope_of
from got.routing.reading import read

File = str | os.PathLike[str]


def learn_exhaustively(path: File, problems: Iterable[str]) -> None:
    """Record every state that the problems can reach, as the paper's backtracking script does. No model is asked."""
    lessons: dict[str, Lesson] = {}
    visited: set[tuple[str, str]] = set()
    for text in problems:
        task, problem = read(text, (task for task in installed_tasks() if isinstance(task, Forward)))
        assert isinstance(task, Forward)
        _explore(task.stepwise(problem), lessons.setdefault(scope_of(task.name, "forward"), Lesson()), visited)
    with Memory(path) as memory:
        for scope, lesson in lessons.items():
            memory.learn(scope, lesson)


def _explore(game: Stepwise, lesson: Lesson, visited: set[tuple[str, str]]) -> None:
    """Only conducive transitions are listed: the states that the others lead to speak for them."""
    if not isinstance(game, StepwiseOracle):
        raise ValueError("the task cannot list its steps")
    unvisited = [game.start]
    while unvisited:
        state = unvisited.pop()
        if game.is_finished(state) or (subproblem := game.subproblem(state), state) in visited:
            continue
        visited.add((subproblem, state))
        steps_left = game.steps_left(state)
        lesson.states[subproblem] = steps_left is not None
        for step, reached in game.valid_steps(state):
            unvisited.append(reached)
            if steps_left is not None and game.steps_left(reached) == steps_left - 1:
                lesson.transitions[Edge(subproblem, step, game.subproblem(reached))] = True


def degraded_copy(source: File, target: File, fraction: float = 1.0, noise: float = 0.0, seed: int = 0) -> None:
    """Copy a `fraction` of the states with their steps, and mark a share `noise` of the conducive ones as not."""
    if not (0 <= fraction <= 1 and 0 <= noise <= 1):
        raise ValueError("the fraction and the noise must lie between 0 and 1")
    if os.path.exists(target):
        raise ValueError(f"{os.fspath(target)} exists already")
    rng = Random(seed)
    with Memory(source, create=False) as original, Memory(target) as copy:
        for scope, lesson in original.lessons().items():
            kept = rng.sample(sorted(lesson.states), round(fraction * len(lesson.states)))
            conducive = [state for state in kept if lesson.states[state]]
            spared = set(rng.sample(conducive, round((1 - noise) * len(conducive))))
            states = {state: state in spared for state in kept}
            edges = {e: was and states[e.state] for e, was in lesson.transitions.items() if e.state in states}
            copy.learn(scope, Lesson(states, edges))
