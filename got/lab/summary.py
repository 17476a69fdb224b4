"""From a folder's records to its figures. Arms are never pooled, and neither are tasks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice, pairwise, zip_longest
from math import prod

from got.lab.advice import advise, set_error_rates, set_independent
from got.lab.arms import setting_of, uses_calculator, value_of
from got.lab.folder import Folder
from got.lab.meter import Limits, Prices
from got.lab.plan import Arm, Plan, Published, is_real
from got.lab.recording import total
from got.lab.records import Failure, Hearing, Record, StoredReply, Use
from got.lab.rows import Advice, Difference, Row, Summary
from got.lab.stats import Pair, mcnemar, mean_share, paired_difference

Measured = tuple[Row, list[Record]]


def summarise(folder: Folder, prices: Prices | None, target: float) -> Summary:
    plan = folder.plan
    records = {(record.arm, record.case): record for record in folder.read(Record)}
    failures = {(f.arm, f.case): f for f in folder.read(Failure) if (f.arm, f.case) not in records}
    groups = defaultdict(list)
    for case in plan.cases:
        groups[case.group].append(case.id)
    rows, advice = [], []
    for group, cases in groups.items():
        measured: list[Measured] = []
        for arm in plan.arms:
            row = _describe(plan, arm, group)
            row.failed = sum((arm.label, case) in failures for case in cases)
            measured.append((row, [records[arm.label, case] for case in cases if (arm.label, case) in records]))
        found, advised = (_checker if plan.kind == "checker" else _solving)(plan, measured, prices, target)
        rows += found
        advice += advised
    paid = [Limits(prices=prices).charge(reply) for reply in folder.read(StoredReply) if is_real(reply.model)]
    missing = len(plan.arms) * len(plan.cases) - len(records)
    notes = [*plan.notes, *_unfinished(missing, list(failures.values()))]
    cost = sum(spend.dollars for spend in paid) if prices else None
    return Summary(plan.kind, plan.title, rows, advice, notes, missing, len(paid), cost)


def _unfinished(missing: int, failures: Sequence[Failure]) -> list[str]:
    notes = [f"Unfinished: {missing} records are missing. The same command takes the run up again."] if missing else []
    if failures:
        notes.append(f"The provider failed on {len(failures)} of them, which no figure counts: {failures[-1].reason}")
    return notes


def _describe(plan: Plan, arm: Arm, group: str) -> Row:
    published = arm.published.get(group, Published())
    return Row(
        label=arm.label,
        simulated=plan.is_simulated(arm),
        group=group,
        method=arm.method,
        model=arm.model,
        inspector_model=arm.inspector_model,
        setting=setting_of(arm),
        n=value_of(arm, "inspectors") if arm.models else None,
        calculator=uses_calculator(arm),
        published_accuracy=published.accuracy,
        published_success_rate=published.success_rate,
        published_calls=published.calls,
    )


def _solving(
    plan: Plan, measured: list[Measured], prices: Prices | None, target: float
) -> tuple[list[Row], list[Advice]]:
    for row, records in measured:
        _set_outcomes(row, records)
        _set_use(row, [record.use for record in records], prices)
        _set_rates(row, [(hearing, hearing.accepted) for hearing in _hearings(records)])
    for (earlier, before), (row, after) in pairwise(measured):
        if plan.kind == "ablate" or earlier.setting == row.setting:
            row.difference = _difference(earlier.label, before, after)
    rows = [row for row, _ in measured]
    if plan.kind != "ablate":
        return rows, []
    series = [row for row in rows if not row.calculator]
    heard = [_hearings(records) for row, records in measured if row.n and not row.calculator] or [[]]
    set_independent(series, [hearing.passed > 0 for hearing in heard[0] if not hearing.true])
    return rows, [advise(", ".join(value_of(plan.arms[0], "lenses")), series, _pairs(heard[-1]), target)]


def _checker(
    plan: Plan, measured: list[Measured], prices: Prices | None, target: float
) -> tuple[list[Row], list[Advice]]:
    rows, advice = [], []
    for described, records in measured:
        series = [replace(described, n=n, method=None, setting=None, calculator=False) for n in plan.counts]
        hearings = _hearings(records)
        for row, n in zip(series, plan.counts, strict=True):
            _set_accuracy(row, [(hearing.passed >= n) == hearing.true for hearing in hearings])
            _set_use(row, [total(record.use_by_inspector[:n]) for record in records], prices)
            _set_rates(row, [(hearing, hearing.passed >= n) for hearing in hearings])
        set_independent(series, [hearing.passed > 0 for hearing in hearings if not hearing.true and max(plan.counts)])
        rows += series
        advice.append(advise(described.label, series, _pairs(hearings), target))
    _multiply_lenses(plan, rows)
    return rows, advice


def _multiply_lenses(plan: Plan, rows: Sequence[Row]) -> None:
    """Each lens has its own p. Where they were all measured alone, their product takes the place of p^n."""
    lenses = {arm.label: arm.settings["lenses"] for arm in plan.arms}
    alone = {
        lenses[r.label][0]: r.independent ** (1 / r.n)
        for r in rows
        if r.n and r.independent is not None and len(lenses[r.label]) == 1
    }
    for row in rows:
        if alone.keys() >= set(lenses[row.label]):
            row.independent = prod(alone[lens] for lens in islice(cycle(lenses[row.label]), row.n))


def _hearings(records: Sequence[Record]) -> list[Hearing]:
    return [hearing for record in records for hearing in record.hearings]


def _pairs(hearings: Sequence[Hearing]) -> list[Pair]:
    return [Pair(h.passed > 0, h.second, h.passed > 1) for h in hearings if h.second is not None]


def _set_rates(row: Row, verdicts: Sequence[tuple[Hearing, bool]]) -> None:
    set_error_rates(row, *([accepted for h, accepted in verdicts if h.true == true] for true in (False, True)))
    row.unclear = sum(hearing.unclear and not accepted for hearing, accepted in verdicts) if verdicts else None


def _set_accuracy(row: Row, rights: Sequence[bool]) -> None:
    row.cases = len(rights)
    if rights:
        estimate = mean_share(rights)
        row.accuracy, row.ci = estimate.value, estimate.ci


def _set_outcomes(row: Row, records: Sequence[Record]) -> None:
    counts = Counter(record.outcome for record in records)
    row.right, row.wrong, row.unsolved = counts["right"], counts["wrong"], counts["unsolved"]
    row.ungraded, row.unread = counts["ungraded"], counts["unread"]
    _set_accuracy(row, [record.outcome == "right" for record in records])
    if records:
        estimate = mean_share([record.success_rate for record in records])
        row.success_rate, row.success_rate_ci = estimate.value, estimate.ci
    for depth in zip_longest(*(record.quality for record in records), fillvalue=(0, 0)):
        viable, proposed = map(sum, zip(*depth, strict=True))
        row.step_quality.append(viable / proposed if proposed else None)


def _set_use(row: Row, uses: Sequence[Use], prices: Prices | None) -> None:
    if not uses:
        return
    used, size = total(uses), len(uses)
    row.calls, row.seconds = used.calls / size, used.seconds / size
    if used.input_tokens is not None and used.output_tokens is not None:
        row.input_tokens, row.output_tokens = used.input_tokens / size, used.output_tokens / size
        row.cost = prices.cost(row.input_tokens, row.output_tokens) if prices else None


def _difference(against: str, before: Sequence[Record], after: Sequence[Record]) -> Difference | None:
    was_right = {record.case: record.outcome == "right" for record in before}
    pairs = [(was_right[record.case], record.outcome == "right") for record in after if record.case in was_right]
    if not pairs:
        return None
    estimate = paired_difference(pairs)
    return Difference(against, estimate.value, estimate.ci, mcnemar(pairs))
