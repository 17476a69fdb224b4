"""The grader beside Math-Verify, on the published answers of FOLDER's math.jsonl."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.measuring import Row
from got_tasks.marking.comparing import grade

Pairs = list[tuple[str, str]]


def ours(answer: str, key: str) -> bool:
    return grade(rf"\boxed{{{answer}}}", key)[0] == "accept"


def math_verify(answer: str, key: str) -> bool:
    from math_verify import parse, verify

    return bool(verify(parse(f"${key}$"), parse(rf"$\boxed{{{answer}}}$")))


def altered(answer: str) -> Iterator[str]:
    """The first number one larger, a sign dropped, and an interval's end closed."""
    yield re.sub(r"\d+", lambda digits: str(int(digits[0]) + 1), answer, count=1)
    yield answer if re.search(r"^([^,]+),-\1$|^-([^,]+),\2$", answer) else answer.replace("-", "", answer[:1] == "-")
    yield re.sub(r"^\((?!-\\infty)([^,()]+,[^,()]+[)\]])$", r"[\1", answer)


def rows(folder: Path | None) -> Iterator[Row]:
    if not folder or not (folder / "math.jsonl").exists():
        return
    problems = list(map(json.loads, (folder / "math.jsonl").read_bytes().splitlines()))
    keys = [problem["published"] for problem in problems]
    changed = [(other, key) for key in dict.fromkeys(keys) for other in altered(key) if other != key]
    yield _row("Published answers passed against themselves", [(key, key) for key in keys], "≥ 99%")
    yield _row("Passed against their SymPy spelling", [(p["published"], p["expected"]) for p in problems], "≥ 97%")
    yield _row("Altered answers passed", changed, "none")


def _row(work: str, pairs: Pairs, target: str) -> Row:
    def passed(grader: Callable[[str, str], bool]) -> str:
        verdicts = {pair: grader(*pair) for pair in set(pairs)}
        return f"{sum(map(verdicts.__getitem__, pairs)):,} of {len(pairs):,}"

    return Row(work, passed(ours), f"Math-Verify: {passed(math_verify)}", "", target)
