"""From what a caller passes in to a problem, an answer, steps and a key."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from langchain_core.messages import BaseMessage

from got.errors import Unread
from got.routing.reading import MAX_CHARACTERS, problem_text

MAX_SOLUTION_CHARACTERS = 100_000
MAX_STEPS = 500

Submission = str | BaseMessage | Mapping[str, Any]

DISPLAY = re.compile(r"\$\$.+?\$\$|\\\[.+?\\\]|\\begin\{([a-z]+\*?)\}.+?\\end\{\1\}", re.DOTALL)
_BREAKS = (r"\n\s*\n", r"\n", r"(?<=[^\s\d]\.)\s+(?=[A-Z])|(?<=[^\n]{3}\d\.)(?<!Step \d\.)\s+(?=[A-Z])")
_LEADS_ON = re.compile(r"(?::\**|^#+ .*|^\*\*[^*]+\*\*|^Step \d+\.?)$")


class Work(NamedTuple):
    problem: str
    answer: str | None
    steps: tuple[str, ...]
    expected: str | None


def work_of(given: Submission) -> Work:
    """A text or a message alone is a solution. Raises `Unread`."""
    fields = given if isinstance(given, Mapping) else {"solution": given}
    problem = "" if fields.get("problem") is None else problem_text(fields["problem"]).strip()
    answer, solution, expected = (_text(fields.get(key), key) for key in ("answer", "solution", "expected"))
    steps = _listed(fields.get("steps")) or split_steps(solution or "")
    if answer is None and not steps:
        raise Unread("there is nothing to verify: give an `answer`, a `solution` or `steps`")
    if not (problem or expected or steps):
        raise Unread("an answer needs its `problem`, or the `expected` one")
    sizes = {
        "characters in the problem": (len(problem), MAX_CHARACTERS),
        "characters in the solution": (sum(map(len, steps)), MAX_SOLUTION_CHARACTERS),
        "steps": (len(steps), MAX_STEPS),
    }
    for what, (size, limit) in sizes.items():
        if size > limit:
            raise Unread(f"there are {size:,} {what}, and the limit is {limit:,}")
    return Work(problem, answer, steps, expected)


def _text(value: object, key: str) -> str | None:
    """None for what is absent or blank, as a table's empty cell is."""
    if isinstance(value, BaseMessage):
        value = problem_text(value)
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int | float | Decimal):
        return f"{Decimal(repr(value) if isinstance(value, float) else value):f}"
    if value is not None and not isinstance(value, str):
        raise Unread(f"`{key}` must be text or a number, not {type(value).__name__}")
    return (value or "").strip() or None


def _listed(steps: object) -> tuple[str, ...]:
    if isinstance(steps, str):  # A table's cell.
        try:
            steps = json.loads(steps) if re.match(r'\s*\[\s*["\]]', steps) else split_steps(steps)
        except (ValueError, RecursionError):
            raise Unread("`steps` begins like a JSON list and is none") from None
    if steps is not None and not (isinstance(steps, list | tuple) and all(isinstance(step, str) for step in steps)):
        raise Unread("`steps` must be a list of texts")
    return tuple(steps or ())


def split_steps(solution: str) -> tuple[str, ...]:
    """Into paragraphs, or else lines, or else sentences. A display is never cut, nor a heading left by itself."""
    solution = solution.replace("\r\n", "\n").strip()
    masked = DISPLAY.sub(lambda found: "_" * len(found[0]), solution[:MAX_SOLUTION_CHARACTERS])
    for pattern in _BREAKS:
        steps, start = [], 0
        for gap in re.finditer(pattern, masked):
            if not _LEADS_ON.search(solution[start : gap.start()].strip().rpartition("\n")[2]):
                steps.append(solution[start : gap.start()].strip())
                start = gap.end()
        if steps:
            return tuple(filter(None, [*steps, solution[start:].strip()]))
    return (solution,) if solution else ()
