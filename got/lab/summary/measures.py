"""The figures that rows of every kind have."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean, stdev

from got.lab.arms import setting_of, uses_calculator, value_of
from got.lab.meter import Prices
from got.lab.plan import Arm, Published
from got.lab.recording import total
from got.lab.records import Record, Use
from got.lab.rows import Row
from got.lab.stats import mean_share
from got.lab.summary.studies import Measured, Study, Trial, shares


def describe(study: Study, arm: Arm, group: str) -> Row:
    published = arm.published.get(group, Published())
    return Row(
        label=arm.label,
        simulated=study.plan.is_simulated(arm),
        group=group,
        method=arm.method,
        model=arm.model,
        inspector_model=arm.inspector_model,
        setting=setting_of(arm),
        n=value_of(arm, "inspectors") if arm.models else None,
        calculator=uses_calculator(arm),
        failed=sum((failure.arm, where) == (arm.label, group) for where, failure in study.failures),
        published_accuracy=published.accuracy,
        published_success_rate=published.success_rate,
        published_calls=published.calls,
    )


def measure(name: str, row: Row, trials: list[Trial], is_right: Callable[[Record], bool]) -> Measured:
    """Sets the row's accuracy."""
    right, repeats = shares(trials, is_right), defaultdict(list)
    for trial in trials:
        repeats[trial.repeat].append(is_right(trial.record))
    row.cases, row.repeats = len(trials), max(len(repeats), 1)
    if trials:
        estimate = mean_share(list(right.values()))
        row.accuracy, row.ci = estimate.value, estimate.ci
    if len(repeats) > 1:
        row.accuracy_sd = stdev(map(fmean, repeats.values()))
    return Measured(name, row, trials, right)


def set_use(row: Row, uses: Sequence[Use], prices: Prices | None) -> None:
    if not uses:
        return
    used, size = total(uses), len(uses)
    row.calls, row.seconds = used.calls / size, used.seconds / size
    if used.input_tokens is not None and used.output_tokens is not None:
        row.input_tokens, row.output_tokens = used.input_tokens / size, used.output_tokens / size
        row.cost = prices.cost(row.input_tokens, row.output_tokens) if prices else None
