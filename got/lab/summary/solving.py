"""The figures of a run that solves problems."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from got.lab.advice import advise_by_answers, mark_best, set_error_rates, set_independent
from got.lab.arms import value_of
from got.lab.meter import Prices
from got.lab.records import Hearing, Record
from got.lab.rows import Advice, Part, Row
from got.lab.stats import Pair, mean_share
from got.lab.summary.measures import describe, measure, set_use
from got.lab.summary.studies import Measured, Study, Trial, shares

# From the reason, which folders of every release have.
_OUT_OF_BUDGET = re.compile(r"the limit of \d+ (?:calls|tokens) was reached|the time limit of \S+ s ran out")


def solving_figures(
    study: Study, group: str, prices: Prices | None, target: float
) -> tuple[list[Measured], list[Advice]]:
    measured = []
    for arm in study.plan.arms:
        row, trials = describe(study, arm, group), study.trials[arm.label, group]
        measured.append(measure(arm.label, row, trials, _is_right))
        _set_outcomes(row, trials)
        set_use(row, [trial.record.use for trial in trials], prices)
        _set_checker(row, trials)
    if study.plan.kind != "ablate":
        return measured, []
    series = [found for found in measured if not found.row.calculator]
    rows, arm = [found.row for found in series], study.plan.arms[0]
    heard = [_hearings(found.trials) for found in series if found.row.n] or [[]]
    set_independent(rows, [hearing.passed > 0 for hearing in heard[0] if not hearing.true])
    pairs = [Pair(h.passed > 0, h.second, h.passed > 1) for h in heard[-1] if h.second is not None]
    if any(found.row.calculator and found.row.n for found in measured):  # Prose, which the solver declines at n = 0.
        rows = [row for row in rows if row.n]
    lenses = value_of(arm, "lenses")
    advice = advise_by_answers(", ".join(lenses), rows, pairs, target, {**arm.settings, "lenses": lenses})
    return measured, mark_best([advice], advice)


def ran_out(record: Record) -> bool:
    return record.outcome == "unsolved" and bool(_OUT_OF_BUDGET.search(record.reason or ""))


def parts(found: Measured) -> Iterator[Part]:
    """Accuracy by subject and by level, where the problems have more than one."""
    for by in ("subject", "level"):
        names = sorted({getattr(trial.case, by) for trial in found.trials}, key=_in_order)
        for name in names if len(names) > 1 else ():
            trials = [trial for trial in found.trials if getattr(trial.case, by) == name]
            counts = Counter(trial.record.outcome for trial in trials)
            estimate = mean_share(list(shares(trials, _is_right).values()))
            figures = len(trials), counts["right"], counts["wrong"], estimate.value, estimate.ci
            yield Part(found.row.label, found.row.group, by, name or "not given", *figures)


def _in_order(name: str) -> tuple[bool, int, str]:
    """Level 10 comes after level 9."""
    return not name, len(re.split(r"\D", name)[0]), name


def _is_right(record: Record) -> bool:
    return record.outcome == "right"


def _hearings(trials: Sequence[Trial]) -> list[Hearing]:
    return [hearing for trial in trials for hearing in trial.record.hearings]


def _set_outcomes(row: Row, trials: Sequence[Trial]) -> None:
    records = [trial.record for trial in trials]
    counts = Counter(record.outcome for record in records)
    row.right, row.wrong, row.unsolved = counts["right"], counts["wrong"], counts["unsolved"]
    row.ungraded, row.unread, row.out_of_budget = counts["ungraded"], counts["unread"], sum(map(ran_out, records))
    if records:
        wrong = mean_share(list(shares(trials, lambda record: record.outcome == "wrong").values()))
        success = mean_share(list(shares(trials, lambda record: record.success_rate).values()))
        row.wrong_rate, row.wrong_rate_ci = wrong.value, wrong.ci
        row.success_rate, row.success_rate_ci = success.value, success.ci
    for depth in zip_longest(*(record.quality for record in records), fillvalue=(0, 0)):
        viable, proposed = map(sum, zip(*depth, strict=True))
        row.step_quality.append(viable / proposed if proposed else None)


def _set_checker(row: Row, trials: Sequence[Trial]) -> None:
    steps = _hearings(trials)
    set_error_rates(row, *([step.accepted for step in steps if step.true == true] for true in (False, True)))
    row.unclear = sum(step.unclear and not step.accepted for step in steps) if steps else None
    readings = [reading for trial in trials for reading in trial.record.readings]
    slips = [reading.accepted for reading in readings if not reading.true]
    losses = [not reading.accepted for reading in readings if reading.true]
    row.false_readings, row.true_readings = len(slips), len(losses)
    row.unlabelled_readings = sum(trial.record.unlabelled_readings for trial in trials)
    if slips:
        estimate = mean_share(slips)
        row.reading_false_accept, row.reading_false_accept_ci = estimate.value, estimate.ci
    if losses:
        estimate = mean_share(losses)
        row.reading_false_reject, row.reading_false_reject_ci = estimate.value, estimate.ci
