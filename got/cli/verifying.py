"""The two ways that `got verify` runs: on one piece of work, and on a file. Each returns the exit code."""

import json
import os
import sys
from collections import Counter
from collections.abc import Mapping
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from got.cli.building import load_models, method_fields, one_line
from got.cli.options import Recipe
from got.cli.output import PageFile
from got.cli.parallel import cores, map_in_threads
from got.errors import ModelError
from got.files import Row, read_rows
from got.files.decoding import mended
from got.files.reading import display_name, open_lines
from got.files.row import PROBLEM_COLUMNS
from got.verifying.verification import Verification
from got.verifying.verifier import Verifier
from got.verifying.work import MAX_SOLUTION_CHARACTERS
from got.views import wording
from got.views.progress import FileProgress

_COLUMNS = (*PROBLEM_COLUMNS, "answer", "solution", "steps", "expected")
_ROWS_AT_ONCE_WITH_MODEL = 4
_UNREADABLE, _UNREACHABLE = 2, 3


class _Outcome(NamedTuple):
    label: str
    verification: Verification
    exit_code: int


def _verifier(recipe: Recipe) -> Verifier:
    fields = method_fields(recipe)
    if unknown := sorted(fields.keys() - Verifier.model_fields.keys()):
        raise ValueError(f"got verify has no setting {unknown[0]!r}")
    llm, inspector_llm = load_models(recipe)
    try:
        return Verifier(llm=llm, inspector_llm=inspector_llm, **fields)
    except ValidationError as error:
        raise one_line(error) from None


def _verify(verifier: Verifier, row: Row) -> _Outcome:
    """Whatever goes wrong with a row is that row's error."""
    label = row.place if row.id is None else str(row.id)

    def failed(reason: str, exit_code: int) -> _Outcome:
        return _Outcome(label, Verification("undecided", reason, error=True, id=row.id), exit_code)

    if row.fault:
        return failed(f"{row.place}: {row.fault}", _UNREADABLE)
    problem = next((row.columns[name] for name in PROBLEM_COLUMNS if name in row.columns), None)
    try:
        found = verifier.invoke({**row.columns, "problem": problem, "id": row.id})
    except ModelError as error:
        return failed(str(error), _UNREACHABLE)
    except Exception as error:
        if os.environ.get("GOT_DEBUG"):
            raise
        return failed(f"the verifier failed ({type(error).__name__}); GOT_DEBUG=1 shows where", _UNREADABLE)
    if found.error:
        return failed(f"{row.place}: " * bool(row.place) + found.reason, _UNREADABLE)
    return _Outcome(label, found, int(found.verdict != "right"))


def _print(verification: Verification, as_json: bool, label: str | None = None) -> None:
    if as_json:
        print(json.dumps(verification.to_dict()), flush=True)
    else:
        from got.views.terminal import Terminal

        Terminal(sys.stdout).show_verification(verification, label)


def verify_one(recipe: Recipe, given: Mapping[str, str], as_json: bool, page: PageFile | None) -> int:
    columns = {name: mended(text) for name, text in given.items()}
    if given.get("solution") == "-":
        columns["solution"] = "".join(islice(chain.from_iterable(open_lines("-")), 10 * MAX_SOLUTION_CHARACTERS))
    _, verification, exit_code = _verify(_verifier(recipe), Row("", columns))
    if verification.error and not as_json:
        print(f"got: {wording.clean(verification.reason)}", file=sys.stderr)
    else:
        _print(verification, as_json)
    if page:
        page.write([verification.to_html()])
    return exit_code


def verify_file(recipe: Recipe, file: str, jobs: int | None, as_json: bool, page: PageFile | None) -> int:
    verdicts: Counter[str] = Counter()
    progress, worst = FileProgress(sys.stderr, partial(_count_rows, file)), 0
    # Threads are enough to keep every core busy, since the calculator has processes of its own.
    jobs = jobs or (_ROWS_AT_ONCE_WITH_MODEL if recipe.model or recipe.inspector_model else cores())
    outcomes = map_in_threads(partial(_verify, _verifier(recipe)), read_rows(file, _COLUMNS), jobs)
    try:
        for label, verification, exit_code in outcomes:
            progress.wipe()
            _print(verification, as_json, label)
            if page:
                from got.views.marked_page import article

                page.add_html(article(verification, label))
            verdicts["error" if verification.error else verification.verdict] += 1
            worst = max(worst, exit_code)
            progress.update(verdicts)
    finally:
        progress.wipe()
        if page and verdicts:  # After Ctrl-C too: what was verified is not lost.
            page.write_entries(Path(display_name(file)).name, verdicts, f"<h1>{wording.tally(verdicts)}</h1>")
    if not verdicts:
        raise ValueError(f"{display_name(file)} holds nothing to verify")
    if not as_json or progress.has_shown:
        print(wording.tally(verdicts), file=sys.stderr if as_json else sys.stdout)
    return worst


def _count_rows(file: str) -> int | None:
    """None for a pipe, which cannot be read twice."""
    return sum(1 for _ in read_rows(file, _COLUMNS)) if file != "-" and Path(file).is_file() else None
