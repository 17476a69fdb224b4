"""Solves rows. Whatever goes wrong with one becomes its `error` result, and the rest go on."""

import os
from collections.abc import Generator, Iterable
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from langchain_core.runnables import RunnableConfig

from got.calling.method import Method
from got.cli.building import build_method
from got.cli.options import Recipe
from got.cli.parallel import cores, map_in_processes, map_in_threads
from got.errors import ModelError
from got.files import Row
from got.result import Result

UNREACHABLE = 3
_EXIT_CODES = {"unsolved": 1, "error": 2}
_PROBLEMS_AT_ONCE_WITH_MODEL = 4
_FEWEST_ROWS_FOR_PROCESSES = 4


class Outcome(NamedTuple):
    place: str
    result: Result
    exit_code: int


class Runner:
    """A recipe, and the method built from it in this process."""

    def __init__(self, recipe: Recipe, *, keep_graphs: bool) -> None:
        self.recipe = recipe
        self.keep_graphs = keep_graphs
        self.has_model = bool(recipe.model or recipe.inspector_model)
        self._method: Method | ModelError | None = None

    def prepare(self) -> Method | ModelError:
        """A bad setting raises. A model that cannot be loaded is each row's error."""
        if self._method is None:
            try:
                self._method = build_method(self.recipe)
            except ModelError as error:
                self._method = error
        return self._method

    def seconds(self) -> float:
        """The time limit of one problem."""
        method = self.prepare()
        return 0 if isinstance(method, ModelError) else method.seconds()

    def solve(self, row: Row, config: RunnableConfig | None = None) -> Outcome:
        method, text = self.prepare(), ""
        try:
            text = row.problem()
            if isinstance(method, ModelError):
                return _failed(row, text, str(method), UNREACHABLE)
            result = method.invoke(text, config)
        except ModelError as error:
            return _failed(row, text, str(error), UNREACHABLE)
        except Exception as error:
            if text and os.environ.get("GOT_DEBUG"):
                raise
            return _failed(row, text, _describe_crash(error) if text else str(error), _EXIT_CODES["error"])
        result = replace(result, id=row.id, rounds=result.rounds if self.keep_graphs else ())
        return Outcome(row.place, result, _EXIT_CODES.get(result.status, 0))

    def solve_all(self, rows: Iterable[Row], jobs: int | None = None) -> Generator[Outcome, None, None]:
        """In input order, as they finish."""
        self.prepare()
        rows = iter(rows)
        first = list(islice(rows, _FEWEST_ROWS_FOR_PROCESSES))
        rows = chain(first, rows)
        if jobs is None and "memory" in self.recipe.settings:
            jobs = 1  # Each problem then meets what the ones before it taught, and a run can be repeated.
        jobs = jobs or (_PROBLEMS_AT_ONCE_WITH_MODEL if self.has_model else cores())
        if jobs > 1 and self.has_model:
            yield from map_in_threads(self.solve, rows, jobs)
        elif jobs > 1 and len(first) == _FEWEST_ROWS_FOR_PROCESSES:
            yield from map_in_processes(_solve_in_worker, ((self.recipe, self.keep_graphs, row) for row in rows), jobs)
        else:
            yield from map(self.solve, rows)


_runners: list[Runner] = []  # In a worker process, the one that it built for its first row.


def _solve_in_worker(job: tuple[Recipe, bool, Row]) -> Outcome:
    recipe, keep_graphs, row = job
    if not _runners:
        _runners.append(Runner(recipe, keep_graphs=keep_graphs))
    return _runners[0].solve(row)


def _failed(row: Row, text: str, reason: str, exit_code: int) -> Outcome:
    return Outcome(row.place, Result(text, "error", reason=reason, id=row.id), exit_code)


def _describe_crash(error: Exception) -> str:
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
    return f"the solver failed ({cause}); run it with GOT_DEBUG=1 to see where"
