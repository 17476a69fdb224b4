"""Paired differences between rows, and whether the budget and not the arm explains one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from got.lab.rows import Difference
from got.lab.stats import mcnemar, paired_difference
from got.lab.summary.solving import ran_out
from got.lab.summary.studies import Measured, shares

Comparison = tuple[Measured, Measured]


def with_row_above(kind: str, measured: Sequence[Measured]) -> Iterator[Comparison]:
    for before, after in pairwise(measured):
        if kind == "ablate" or (kind == "bench" and before.row.setting == after.row.setting):
            yield before, after


def with_baseline(baseline: str, measured: Sequence[Measured]) -> Iterator[Comparison]:
    """In each group of problems. Spaces do not count, so `n=1` is `n = 1`."""
    bases = {found.row.group: found for found in measured if "".join(found.name.split()) == "".join(baseline.split())}
    if not bases:
        names = "; ".join(dict.fromkeys(found.name for found in measured))
        raise ValueError(f"--baseline {baseline!r} names no row; the rows are: {names}")
    for found in measured:
        if (base := bases.get(found.row.group)) and base is not found:
            yield base, found


def set_differences(comparisons: Iterable[Comparison]) -> list[str]:
    """Returns warnings."""
    warnings: list[str] = []
    for before, after in comparisons:
        pairs = [(before.right[problem], share) for problem, share in after.right.items() if problem in before.right]
        if pairs:
            estimate = paired_difference(pairs)
            after.row.difference = Difference(before.name, estimate.value, estimate.ci, mcnemar(pairs))
            warnings += _starved(*((before, after) if estimate.value < 0 else (after, before)))
    return warnings


def _starved(ahead: Measured, behind: Measured) -> Iterator[str]:
    """The budget explains a gap if it cost at least half of it."""
    spent = shares(behind.trials, ran_out)
    gaps = {problem: ahead.right[problem] - share for problem, share in behind.right.items() if problem in ahead.right}
    gap, lost = sum(gaps.values()), sum(min(spent[problem], max(gap, 0)) for problem, gap in gaps.items())
    if lost and 0 < gap <= 2 * lost:
        where = f" on {behind.row.group}" if behind.row.group else ""
        yield (
            f"Warning: the budget explains why {behind.name} is behind {ahead.name}{where}. It has {round(gap, 1):g} "
            f"fewer right, and ran out of budget on {round(lost, 1):g} that the other solved. "
            "Raise --max-calls, or the limit that it met, before comparing them."
        )
