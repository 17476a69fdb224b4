"""From what was measured to the n to use: by the answers where problems were solved, and otherwise by the steps."""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from got.lab.rows import Advice, Row
from got.lab.stats import Estimate, Pair, correlation, mean_share
from got.lab.wording import dollars, percent, with_interval

_AS_ACCURATE = 0.02  # A gain in accuracy that is not worth more inspectors.
_ROUNDING = 1e-9
_SET_BY_THE_ARMS = ("rules", "calculator", "inspectors")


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


def advise_by_answers(
    series: str, rows: Sequence[Row], pairs: Sequence[Pair], target: float, settings: Mapping[str, Any]
) -> Advice:
    """Of the rows whose wrong answers are within the target, the cheapest that is as accurate as the best."""
    advice = Advice(series, correlation(pairs), target, None, False, "")
    useful = [row for row in rows if row.right]
    safe = [row for row in useful if (row.wrong_rate or 0) <= target + _ROUNDING]
    if safe:
        enough = max(row.accuracy or 0 for row in safe) - _AS_ACCURATE - _ROUNDING
        row = min(
            (row for row in safe if (row.accuracy or 0) >= enough), key=lambda row: (row.cost or row.calls, row.n)
        )
        confirmed = bool(row.wrong_rate_ci and row.wrong_rate_ci[1] <= target)
        advice = replace(advice, recommended_n=row.n, confirmed=confirmed)
        verdict = f"Use n = {row.n} to keep wrong answers within {percent(target)}: {_answers(row)}{_cost(row)}."
        verdict += "" if confirmed else " The interval reaches past the target: more problems would confirm it."
    elif useful:
        row = min(useful, key=lambda row: (row.wrong_rate, -(row.accuracy or 0), row.n))
        verdict = f"No n up to {rows[-1].n} gives right answers with wrong ones within {percent(target)}. "
        verdict += f"At n = {row.n}, {_answers(row)}{_cost(row)}."
    else:
        return replace(advice, text="No n can be recommended: none gave a right answer.")
    text = f"{verdict} {_agreement(advice.correlation, pairs)}"
    return replace(advice, text=text, closest_n=row.n, options=_options(row, settings))


def advise_by_steps(
    series: str, rows: Sequence[Row], pairs: Sequence[Pair], target: float, settings: Mapping[str, Any]
) -> Advice:
    """The smallest n whose false accepts are within the target."""
    measured = [row for row in rows if row.false_accept is not None]
    useful = [row for row in measured if _beats_chance(row) or row.false_accept == target == 1]
    chosen = next((row for row in useful if (row.false_accept or 0) <= target), None)
    confirmed = bool(chosen and chosen.false_accept_ci and chosen.false_accept_ci[1] <= target)
    phi = correlation(pairs)
    verdict = _recommend(chosen, target, confirmed=confirmed) if chosen else _decline(measured, target)
    advice = Advice(series, phi, target, chosen.n if chosen else None, confirmed, f"{verdict} {_agreement(phi, pairs)}")
    closest = chosen or min(useful, key=lambda row: row.false_accept or 0, default=None)
    return replace(advice, closest_n=closest.n, options=_options(closest, settings)) if closest else advice


def mark_best(advice: Sequence[Advice], best: Advice | None) -> list[Advice]:
    return [replace(one, best=one is best and one.options is not None) for one in advice]


def _options(row: Row, settings: Mapping[str, Any]) -> str:
    """For `got solve`, whose rules and calculator stay on."""
    words = ["-n", str(row.n)]
    for name, value in settings.items():
        if name not in _SET_BY_THE_ARMS:
            text = ",".join(value) if name == "lenses" else value if isinstance(value, str) else json.dumps(value)
            words += ["--set", f"{name}={text}"]
    return shlex.join(words)


def _beats_chance(row: Row) -> bool:
    """Inspectors who reject everything meet any target. True steps must pass clearly more often than false ones."""
    if not (row.false_accept_ci and row.false_reject_ci):
        return False
    return 1 - row.false_reject_ci[1] > row.false_accept_ci[1]


def _recommend(row: Row, target: float, *, confirmed: bool) -> str:
    doubt = (
        "" if confirmed else f" The interval reaches past the target: {row.false_steps} false steps cannot confirm it."
    )
    return f"Use n = {row.n} to accept at most {percent(target)} of false steps: {_rates(row)}{_cost(row)}.{doubt}"


def _decline(rows: Sequence[Row], target: float) -> str:
    if not rows:
        return "No false step came before the Checker, so no n can be recommended."
    best = min(rows, key=lambda row: row.false_accept or 0)
    if not best.true_steps:
        verdict = "No true step came before the Checker, so no n can be recommended."
    elif (best.false_accept or 0) <= target:
        verdict = "No n can be recommended: true steps do not pass clearly more often than false ones."
    else:
        verdict = f"No n up to {rows[-1].n} reaches the target of {percent(target)}."
    return f"{verdict} At n = {best.n}, {_rates(best)}."


def _cost(row: Row) -> str:
    price = "" if row.cost is None else f" and {dollars(row.cost)}"
    return "" if row.calls is None else f", at {row.calls:.1f} calls{price} a {'problem' if row.method else 'step'}"


def _answers(row: Row) -> str:
    wrong = with_interval(row.wrong_rate, row.wrong_rate_ci)
    return f"{row.right} of {row.cases} answers are right and {row.wrong} wrong, which is {wrong}"


def _rates(row: Row) -> str:
    accepts = with_interval(row.false_accept, row.false_accept_ci)
    return f"the Checker accepts {accepts} of false steps and rejects {percent(row.false_reject)} of true ones"


def _agreement(phi: Estimate | None, pairs: Sequence[Pair]) -> str:
    if phi is None:
        why = (
            "one of the first two inspectors never varies on false steps" if pairs else "it needs false steps and n ≥ 2"
        )
        return f"The correlation is not measured: {why}."
    interval = f" [{phi.ci[0]:z.2f}, {phi.ci[1]:z.2f}]" if phi.ci else ", on too few steps for an interval"
    return f"The correlation between two inspectors on false steps is {phi.value:z.2f}{interval}; pⁿ takes it to be 0."
