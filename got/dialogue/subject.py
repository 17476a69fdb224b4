"""What a call is about, for simulated models, which cannot read. A real model sees the prompt alone."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from got.steps import Problem
from got.task import Task

T = TypeVar("T")


class Subject(NamedTuple):
    task: Task
    problem: Problem
    about: Any  # A goal, a step or a forward state, as the call's role has it.


_current: ContextVar[Subject | None] = ContextVar("subject", default=None)


def current_subject() -> Subject | None:
    return _current.get()


def with_subject(subject: Subject | None, job: Callable[[], T]) -> T:
    token = _current.set(subject)
    try:
        return job()
    finally:
        _current.reset(token)
