"""The grader beside Math-Verify, on the published answers of FOLDER's math.jsonl. Without it, on generated ones."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import Row, one_core, seconds, timed_row
from got_tasks.marking import grade

Pairs = list[tuple[str, str]]
_SHAPES = {
    r"\frac{%d}{%d}": "%d/%d",
    r"%d\sqrt{%d}": "%d*sqrt(%d)",
    "x^2+%dx-%d": "x**2 + %d*x - %d",
    "(%d,%d]": "Interval.Lopen(%d, %d)",
}


def ours(answer: str, key: str) -> bool:
    return grade(rf"\boxed{{{answer}}}", key).outcome == "accept"


def math_verify(answer: str, key: str) -> bool:
    from math_verify import parse, verify

    return bool(verify(parse(f"${key}$"), parse(rf"$\boxed{{{answer}}}$")))


def altered(answer: str) -> Iterator[str]:
    """The first number one larger, a sign dropped, and an interval's end closed."""
    yield re.sub(r"\d+", lambda digits: str(int(digits[0]) + 1), answer, count=1)
    yield answer if re.search(r"^([^,]+),-\1$|^-([^,]+),\2$", answer) else answer.replace("-", "", answer[:1] == "-")
    yield re.sub(r"^\((?!-\\infty)([^,()]+,[^,()]+[)\]])$", r"[\1", answer)


def _problems(folder: Path | None) -> list[dict[str, str]]:
    if folder and (folder / "math.jsonl").exists():
        return list(map(json.loads, (folder / "math.jsonl").read_bytes().splitlines()))
    return [
        {"published": latex % (k, k + 1), "expected": plain % (k, k + 1)}
        for k in range(2, 252)
        for latex, plain in _SHAPES.items()
    ]


def _changed(keys: Iterable[str]) -> Pairs:
    return [(other, key) for key in dict.fromkeys(keys) for other in altered(key) if other != key]


def speed(folder: Path | None) -> Iterator[Row]:
    """A thousand different answers that are right, and a thousand that are not. Ours goes through a worker."""
    keys = list(dict.fromkeys(problem["published"] for problem in _problems(folder)))[:1000]
    pairs = [(key, key) for key in keys] + _changed(keys)[:1000]
    with one_core():
        for pair in pairs[:20]:  # For the imports.
            ours(*pair), math_verify(*pair)
        turns = [(seconds(partial(ours, *pair)), seconds(partial(math_verify, *pair))) for pair in pairs]
    mine, theirs = map(sum, zip(*turns, strict=True))
    yield timed_row(f"Grading {len(pairs):,} answers, half of them wrong", mine, "Math-Verify", theirs, "≤ 0.5×")


def accuracy(folder: Path | None) -> Iterator[Row]:
    problems = _problems(folder)
    keys = [problem["published"] for problem in problems]
    yield _row("Published answers passed against themselves", [(key, key) for key in keys], "≥ 99%")
    yield _row("Passed against their SymPy spelling", [(p["published"], p["expected"]) for p in problems], "≥ 97%")
    yield _row("Altered answers passed", _changed(keys), "none")


def _row(work: str, pairs: Pairs, target: str) -> Row:
    def passed(grader: Callable[[str, str], bool]) -> str:
        verdicts = {pair: grader(*pair) for pair in set(pairs)}
        return f"{sum(map(verdicts.__getitem__, pairs)):,} of {len(pairs):,}"

    return Row(work, passed(ours), f"Math-Verify: {passed(math_verify)}", "", target)
