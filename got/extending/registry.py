"""Finds tasks through the entry-point group `got.tasks`, the built-in ones like anyone else's."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from got.task import Task


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """In the order that they are tried. `maths` reads the most, so a narrower task has its turn first."""
    points = sorted(entry_points(group="got.tasks"), key=lambda point: (point.name == "maths", point.name))
    return {point.name: point for point in points}


def task_names() -> list[str]:
    return list(_entry_points())


@cache
def find_task(name: str) -> Task:
    if name not in _entry_points():
        raise ValueError(f"there is no task {name!r}; the tasks are {', '.join(task_names())}")
    task: Task = _entry_points()[name].load()()
    return task


def installed_tasks() -> Iterator[Task]:
    """Each is imported only when it is reached."""
    return map(find_task, task_names())
