"""The Checker's rates from votes that were recorded elsewhere, with no model."""

import json
from collections.abc import Sequence
from math import comb
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, StrictBool, model_validator

from got.lab.advice import advise_by_steps, mark_best, set_error_rates, set_independent
from got.lab.rows import Row, Summary
from got.lab.stats import Pair, mean_share

_SERIES = "recorded votes"


class Votes(BaseModel):
    correct: StrictBool
    accepts: int = Field(ge=0)
    votes: int = Field(ge=1, le=10_000)

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.accepts > self.votes:
            raise ValueError("more accepts than votes")
        return self

    def passes(self, n: int) -> float:
        """The chance that n of the votes all accept, since their order was not kept."""
        return comb(self.accepts, n) / comb(self.votes, n)


def summarise_votes(path: Path, counts: Sequence[int] | None, target: float) -> Summary:
    steps = _read(path)
    most = min(step.votes for step in steps)
    rows = [_row(steps, n) for n in counts or range(most + 1) if n <= most]
    if not rows:
        raise ValueError(f"{path} has {most} votes a step, which is too few for n = {min(counts or [])}")
    false = [step for step in steps if not step.correct]
    set_independent(rows, [step.passes(1) for step in false])
    pairs = [Pair(step.passes(1), step.passes(1), step.passes(2)) for step in false if step.votes > 1]
    notes = [f"The file has {most} votes a step, so larger n are left out."] if max(counts or [0]) > most else []
    advice = advise_by_steps(_SERIES, rows, pairs, target, {})
    return Summary("checker", f"The Checker on the votes in {path.name}", rows, mark_best([advice], advice), notes)


def _row(steps: Sequence[Votes], n: int) -> Row:
    right = mean_share([step.passes(n) if step.correct else 1 - step.passes(n) for step in steps])
    row = Row(_SERIES, simulated=False, n=n, cases=len(steps), accuracy=right.value, ci=right.ci)
    row.calls = sum(step.passes(asked) for step in steps for asked in range(n)) / len(steps)
    set_error_rates(row, *([step.passes(n) for step in steps if step.correct == true] for true in (False, True)))
    return row


def _read(path: Path) -> list[Votes]:
    steps = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            steps += [Votes.model_validate(json.loads(line))] if line.strip() else []
        except (ValueError, RecursionError):
            example = '{"correct": false, "accepts": 1, "votes": 3}'
            raise ValueError(f"line {number} of {path} should be like {example}") from None
    if not steps:
        raise ValueError(f"{path} holds no votes")
    return steps
