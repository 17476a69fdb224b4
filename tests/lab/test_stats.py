from math import comb
from random import Random

import pytest

from got.lab.stats import Pair, correlation, mcnemar, paired_difference, wilson


def pairs(both, gained, lost, neither):
    return [(True, True)] * both + [(False, True)] * gained + [(True, False)] * lost + [(False, False)] * neither


@pytest.mark.parametrize(
    ("successes", "trials", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))]
)
def test_wilson_interval(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("share", [0.05, 0.3, 0.5])
def test_wilson_interval_covers_the_truth(share):
    covering = [k for k in range(101) if wilson(k, 100)[0] <= share <= wilson(k, 100)[1]]
    assert 0.93 < sum(comb(100, k) * share**k * (1 - share) ** (100 - k) for k in covering) < 0.97


@pytest.mark.parametrize(
    ("cells", "interval"), [((36, 12, 2, 0), (0.0569, 0.3404)), ((20, 12, 2, 16), (0.0562, 0.3292))]
)
def test_paired_difference(cells, interval):
    estimate = paired_difference(pairs(*cells))
    assert (estimate.value, *estimate.ci) == pytest.approx((0.2, *interval), abs=1e-4)


def test_arms_that_agree_everywhere_still_get_an_interval():
    low, high = paired_difference(pairs(10, 0, 0, 0)).ci
    assert low < 0 < high


def test_mcnemar_counts_only_disagreements():
    assert mcnemar(pairs(40, 6, 0, 9)) == 2 / 2**6
    assert mcnemar(pairs(5, 0, 0, 5)) == 1


def test_the_correlations_interval_covers_the_truth():
    rng, covered = Random(0), 0
    for _ in range(100):
        firsts = [rng.random() < 0.3 for _ in range(150)]
        votes = [(first, first if rng.random() < 0.4 else rng.random() < 0.3) for first in firsts]
        low, high = correlation([Pair(a, b, a and b) for a, b in votes]).ci
        covered += low <= 0.4 <= high
    assert 88 <= covered < 100


def test_an_inspector_that_never_varies_has_no_correlation():
    assert correlation([Pair(0, 1, 0), Pair(0, 0, 0)]) is None


def test_a_correlation_has_no_interval_where_no_step_passed_both():
    estimate = correlation([Pair(1, 0, 0)] * 8 + [Pair(0, 1, 0)] * 6 + [Pair(0, 0, 0)] * 86)
    assert (round(estimate.value, 2), estimate.ci) == (-0.07, None)
