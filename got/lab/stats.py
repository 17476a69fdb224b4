"""Intervals and tests, all at 95%. docs/experiments.md says why these were chosen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)
_NOTHING = 1e-9


@dataclass(frozen=True)
class Estimate:
    value: float
    ci: Interval | None


class Pair(NamedTuple):
    """The chances that a step passes one inspector, another, and both. Each is 0 or 1 if the votes' order is known."""

    first: float
    second: float
    both: float


def wilson(successes: float, trials: int) -> Interval:
    share, weight = successes / trials, _Z**2 / trials
    centre = (share + weight / 2) / (1 + weight)
    radius = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return (centre - radius if successes else 0.0, centre + radius if successes < trials else 1.0)


def paired_difference(pairs: Sequence[tuple[float, float]]) -> Estimate:
    """The second's share less the first's, with Newcombe's score interval for paired data (1998, method 10).

    A problem that was repeated has shares in place of 0 and 1, and still counts once.
    """
    size, before, after = len(pairs), math.fsum(first for first, _ in pairs), math.fsum(second for _, second in pairs)
    agreement = size * math.fsum(first * second for first, second in pairs) - before * after
    spread = math.sqrt(before * (size - before) * after * (size - after))
    phi = (max(agreement - size / 2, 0) if agreement > 0 else agreement) / spread if spread else 0.0

    def reach(one: float, other: float) -> float:
        return math.sqrt(max(one**2 - 2 * phi * one * other + other**2, 0))

    (old_low, old_high), (new_low, new_high) = wilson(before, size), wilson(after, size)
    old, new = before / size, after / size
    change = (after - before) / size
    return Estimate(
        change, (change - reach(new - new_low, old_high - old), change + reach(new_high - new, old - old_low))
    )


def mcnemar(pairs: Sequence[tuple[float, float]]) -> float:
    """The exact two-sided p-value for no difference. On shares it is the sign test."""
    gained, lost = sum(first < second for first, second in pairs), sum(first > second for first, second in pairs)
    tail = sum(math.comb(gained + lost, k) for k in range(min(gained, lost) + 1))
    return min(1.0, 2 * tail / (1 << gained + lost))


def mean_share(shares: Sequence[float]) -> Estimate:
    """Wilson's interval again: no shares with this mean vary more than zeros and ones, so it errs on the wide side."""
    return Estimate(fmean(shares), wilson(sum(shares), len(shares)))


def correlation(pairs: Sequence[Pair]) -> Estimate | None:
    """The phi coefficient with a jackknife interval. None if an inspector always says the same."""
    size = len(pairs)
    sums = Pair(*(math.fsum(pair[i] for pair in pairs) for i in range(3)))
    if (value := _phi(sums, size)) is None:
        return None
    cells = (sums.both, sums.first - sums.both, sums.second - sums.both, size - sums.first - sums.second + sums.both)
    if min(cells) < _NOTHING:  # The jackknife cannot see a case that never came up, and would be far too sure.
        return Estimate(value, None)
    without = {pair: _phi(Pair(*(s - p for s, p in zip(sums, pair, strict=True))), size - 1) for pair in set(pairs)}
    estimates = [estimate for pair in pairs if (estimate := without[pair]) is not None]
    if len(estimates) < size or len(set(estimates)) == 1:
        return Estimate(value, None)
    radius = _Z * stdev(estimates) * (size - 1) / math.sqrt(size)
    return Estimate(value, (max(value - radius, -1.0), min(value + radius, 1.0)))


def _phi(sums: Pair, size: int) -> float | None:
    spread = sums.first * (size - sums.first) * sums.second * (size - sums.second)
    return (size * sums.both - sums.first * sums.second) / math.sqrt(spread) if spread > _NOTHING else None
