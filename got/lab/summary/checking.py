"""The figures of a run of the Checker alone: a row for each series and n."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from math import prod
from statistics import fmean

from got.lab.advice import advise_by_steps, mark_best, set_error_rates
from got.lab.meter import Prices
from got.lab.plan import Arm
from got.lab.recording import total
from got.lab.records import Hearing
from got.lab.rows import Advice
from got.lab.stats import Pair
from got.lab.summary.measures import describe, measure, set_use
from got.lab.summary.studies import Measured, Study, Trial, shares


def checker_figures(
    study: Study, group: str, prices: Prices | None, target: float
) -> tuple[list[Measured], list[Advice]]:
    measured, advice, offers = [], [], []
    for arm in study.plan.arms:
        series = [_measure(study, arm, group, n, prices) for n in study.plan.counts]
        rows = [found.row for found in series]
        pairs = _pairs(study.trials[arm.label, group])
        advice.append(advise_by_steps(arm.label, rows, pairs, target, {"lenses": arm.settings["lenses"]}))
        measured += series
        offers += [(advice[-1], row) for row in rows if advice[-1].options and row.n == advice[-1].closest_n]
    # The solver has its calculator on, so those series come first. Then the target, and what is lost in meeting it.
    offers.sort(key=lambda offer: (max(offer[1].false_accept or 0, target), offer[1].false_reject, offer[1].calls))
    best = next((advised for advised, row in offers if row.calculator), offers[0][0] if offers else None)
    return measured, mark_best(advice, best)


def _measure(study: Study, arm: Arm, group: str, n: int, prices: Prices | None) -> Measured:
    row, trials = describe(study, arm, group), study.trials[arm.label, group]
    row.n, row.method, row.setting, row.calculator = n, None, None, _has_calculator(arm)

    def accepts(hearing: Hearing) -> bool:
        return hearing.accepted if hearing.screened else hearing.passed >= n

    set_use(row, [total(trial.record.use_by_inspector[:n]) for trial in trials], prices)
    set_error_rates(row, *(_chances([t for t in trials if t.case.true == true], accepts) for true in (False, True)))
    if hearings := [trial.record.hearings[0] for trial in trials]:
        row.unclear = sum(hearing.unclear and not accepts(hearing) for hearing in hearings)
        row.screened = sum(hearing.screened for hearing in hearings) if row.calculator else None
    row.independent = _if_independent(study, arm, group, n)
    name = f"{arm.label}, n = {n}"
    return measure(name, row, trials, lambda record: accepts(record.hearings[0]) == record.hearings[0].true)


def _has_calculator(arm: Arm) -> bool:
    return bool(arm.settings.get("calculator"))


def _chances(trials: Sequence[Trial], holds: Callable[[Hearing], bool]) -> list[float]:
    return list(shares(trials, lambda record: holds(record.hearings[0])).values())


def _inspected_false(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if not (trial.case.true or trial.record.hearings[0].screened)]


def _if_independent(study: Study, arm: Arm, group: str, n: int) -> float | None:
    """p^n, of the false steps that reach the inspectors. Where each lens was measured alone, their product instead."""
    false = [trial for trial in study.trials[arm.label, group] if not trial.case.true]
    if not _inspected_false(false) or not any(study.plan.counts):
        return None

    def first_passes(series: Arm) -> float:
        return fmean(_chances(_inspected_false(study.trials[series.label, group]), lambda hearing: hearing.passed > 0))

    alone = {
        other.settings["lenses"][0]: first_passes(other)
        for other in study.plan.arms
        if len(other.settings["lenses"]) == 1
        and _has_calculator(other) == _has_calculator(arm)
        and _inspected_false(study.trials[other.label, group])
    }
    lenses = arm.settings["lenses"]
    passes = (
        prod(alone[lens] for lens in islice(cycle(lenses), n))
        if alone.keys() >= set(lenses)
        else first_passes(arm) ** n
    )
    return fmean(shares(false, lambda r: r.hearings[0].accepted if r.hearings[0].screened else passes).values())


def _pairs(trials: Sequence[Trial]) -> list[Pair]:
    heard = [trial for trial in trials if trial.record.hearings[0].second is not None]
    first, both = (
        _chances(heard, lambda hearing: hearing.passed > 0),
        _chances(heard, lambda hearing: hearing.passed > 1),
    )
    return list(map(Pair, first, _chances(heard, lambda hearing: bool(hearing.second)), both))
