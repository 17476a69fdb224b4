"""A benchmark's row as its authors publish it: GSM8K, MATH, OlympiadBench, AIME, AMC, and files like them."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from got.extending.grading import marker
from got.files import Row
from got.lab.plan import NOT_GIVEN, SOLVABLE, Case
from got.methods.answers import IMPOSSIBLE

ANSWER_COLUMNS = ("expected", "answer", "published", "final_answer")

_SUBJECT_COLUMNS = ("subfield", "subject", "type", "kind", "topic")  # OlympiadBench's `subject` is just "Math".
_LEVEL_COLUMNS = ("level", "difficulty")
_MISSING = re.compile(r"nan|null|#?n/a|#[a-z/0]+[!?]", re.IGNORECASE)  # As tables and spreadsheets mark an empty cell.
_SCIENTIFIC = re.compile(r"-?\d(?:\.\d+)?[eE][-+]\d\d")  # As they print a float, where a grader would see e.
_WHOLE_NUMBER = re.compile(r"(-?)0*(\d+)(?:\.0)?")  # AIME pads its answers, as in 025, and AMC's are floats.


def case_of(label: str, row: Row, task: str | None) -> Case:
    problem = row.problem()
    if "final_answer" in row.columns and (context := _first(row, ["context"])):  # The definitions that it rests on.
        problem = f"{context}\n\n{problem}"
    return Case(
        id=label,
        task=task,
        group=task or "",
        problem=problem,
        expected=_expected(row),
        subject=_first(row, _SUBJECT_COLUMNS),
        level=_plain(_first(row, _LEVEL_COLUMNS).removeprefix("Level ")),
    )


def _expected(row: Row) -> str | None:
    if str(row.columns.get("impossible")).lower() == "true":
        return None
    if text := _first(row, ANSWER_COLUMNS[:-1]) or _final_answer(row) or _in_solution(row):
        text = _plain(text.rpartition("####")[2].strip())
        return None if text.lower() == IMPOSSIBLE else text or NOT_GIVEN
    return SOLVABLE if "solved_rate" in row.columns else NOT_GIVEN  # People have solved each of 4nums.com's hands.


def _final_answer(row: Row) -> str:
    """OlympiadBench wraps it in a list, which a table's cell holds as JSON or as Python prints it."""
    answers = row.columns.get("final_answer")
    if isinstance(answers, str) and answers.startswith('["'):
        with suppress(ValueError, RecursionError):
            answers = json.loads(answers)
    elif isinstance(answers, str) and answers.startswith("['"):
        answers = [answer.replace("\\\\", "\\") for answer in re.findall(r"'([^']*)'", answers)]
    return ", ".join(_plain(_as_text(answer)) for answer in (answers if isinstance(answers, list) else [answers]))


def _in_solution(row: Row) -> str:
    solution = _first(row, ["solution"])
    if not solution or "####" in solution:
        return solution
    return marker().stated_answer("", re.sub(r"\\boxed (\d+)", r"\\boxed{\1}", solution)) or ""


def _first(row: Row, names: Sequence[str]) -> str:
    return next(filter(None, (_as_text(row.columns.get(name)) for name in names)), "")


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return f"{{{', '.join(map(_as_text, value))}}}"
    text = "" if value is None else str(value).strip()
    return "" if _MISSING.fullmatch(text) else format(Decimal(text), "f") if _SCIENTIFIC.fullmatch(text) else text


def _plain(text: str) -> str:
    text = text[1:-1].strip() if text.count("$") == 2 and text[0] == text[-1] == "$" else text
    return match[1] + match[2] if (match := _WHOLE_NUMBER.fullmatch(text)) else text
