"""From the verdicts on true and false steps to the Checker's error rates, and to the n to use."""

from collections.abc import Sequence

from got.lab.rows import Advice, Row
from got.lab.stats import Estimate, Pair, correlation, mean_share
from got.lab.wording import dollars, percent, with_interval


def set_error_rates(row: Row, accepted_false: Sequence[float], accepted_true: Sequence[float]) -> None:
    """Each step is given as its chance of being accepted."""
    row.false_steps, row.true_steps = len(accepted_false), len(accepted_true)
    if accepted_false:
        estimate = mean_share(accepted_false)
        row.false_accept, row.false_accept_ci = estimate.value, estimate.ci
    if accepted_true:
        estimate = mean_share([1 - chance for chance in accepted_true])
        row.false_reject, row.false_reject_ci = estimate.value, estimate.ci


def set_independent(rows: Sequence[Row], first_votes: Sequence[float]) -> None:
    """The paper's prediction, from how often the first inspector accepts a false step."""
    for row in rows if first_votes else ():
        row.independent = mean_share(first_votes).value ** (row.n or 0)


def advise(series: str, rows: Sequence[Row], pairs: Sequence[Pair], target: float) -> Advice:
    measured = [row for row in rows if row.false_accept is not None]
    chosen = next((row for row in measured if (row.false_accept or 0) <= target and _beats_chance(row)), None)
    confirmed = bool(chosen and chosen.false_accept_ci and chosen.false_accept_ci[1] <= target)
    phi = correlation(pairs)
    verdict = _recommend(chosen, target, confirmed=confirmed) if chosen else _decline(measured, target)
    return Advice(series, phi, target, chosen.n if chosen else None, confirmed, f"{verdict} {_agreement(phi, pairs)}")


def _beats_chance(row: Row) -> bool:
    """Inspectors who reject everything meet any target. True steps must pass clearly more often than false ones."""
    if not (row.false_accept_ci and row.false_reject_ci):
        return False
    return 1 - row.false_reject_ci[1] > row.false_accept_ci[1] or row.false_accept == 1


def _recommend(row: Row, target: float, *, confirmed: bool) -> str:
    price = "" if row.cost is None else f" and {dollars(row.cost)}"
    cost = "" if row.calls is None else f", at {row.calls:.1f} calls{price} a {'problem' if row.method else 'step'}"
    doubt = (
        "" if confirmed else f" The interval reaches past the target: {row.false_steps} false steps cannot confirm it."
    )
    return f"Use n = {row.n} to accept at most {percent(target)} of false steps: {_rates(row)}{cost}.{doubt}"


def _decline(rows: Sequence[Row], target: float) -> str:
    if not rows:
        return "No false step came before the Checker, so no n can be recommended."
    best = min(rows, key=lambda row: row.false_accept or 0)
    if (best.false_accept or 0) <= target:
        verdict = "No n can be recommended: true steps do not pass clearly more often than false ones."
    else:
        verdict = f"No n up to {rows[-1].n} reaches the target of {percent(target)}."
    return f"{verdict} At n = {best.n}, {_rates(best)}."


def _rates(row: Row) -> str:
    accepts = with_interval(row.false_accept, row.false_accept_ci)
    answers = "" if row.wrong is None else f", with {row.right} right and {row.wrong} wrong answers in {row.cases}"
    return f"the Checker accepts {accepts} of false steps and rejects {percent(row.false_reject)} of true ones{answers}"


def _agreement(phi: Estimate | None, pairs: Sequence[Pair]) -> str:
    if phi is None:
        why = (
            "one of the first two inspectors never varies on false steps" if pairs else "it needs false steps and n ≥ 2"
        )
        return f"The correlation is not measured: {why}."
    interval = f" [{phi.ci[0]:.2f}, {phi.ci[1]:.2f}]" if phi.ci else ", on too few steps for an interval"
    return f"The correlation between two inspectors on false steps is {phi.value:.2f}{interval}; pⁿ takes it to be 0."
