"""What a report says, whatever its format."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from got.lab.rows import Row, Summary
from got.lab.wording import ABSENT, dollars, number, p_value, percent, with_interval
from got.search.lenses import MIXED

Columns = dict[str, Callable[[Row], str]]

_CHANGE = "change from the row above"
_MOST_TRUE_STEPS = 0.5


class Table(NamedTuple):
    title: str
    headings: list[str]
    lines: list[list[str]]
    labels: int  # How many columns hold words. The rest hold figures.


def _change(row: Row) -> str:
    if not (row.difference and row.difference.ci):
        return ABSENT
    low, high = row.difference.ci
    return f"{100 * row.difference.value:+.1f} [{100 * low:+.1f}, {100 * high:+.1f}]"


def _quality(row: Row) -> str:
    return ", ".join(map(percent, row.step_quality)) or ABSENT


_ACCURACY: Columns = {
    "accuracy": lambda row: with_interval(row.accuracy, row.ci),
    "s.d. of repeats": lambda row: number(row.accuracy_sd and 100 * row.accuracy_sd, 1),
    _CHANGE: _change,
    "p": lambda row: p_value(row.difference.p) if row.difference else ABSENT,
    "published": lambda row: percent(row.published_accuracy),
}
_OUTCOMES: Columns = {
    "problems": lambda row: number(row.cases),
    "right": lambda row: number(row.right),
    "wrong": lambda row: number(row.wrong),
    "unsolved": lambda row: number(row.unsolved),
    "out of budget": lambda row: number(row.out_of_budget or None),
    "ungraded": lambda row: number(row.ungraded or None),
    "unread": lambda row: number(row.unread or None),
    "provider failed": lambda row: number(row.failed or None),
}
_ANSWERS: Columns = {
    "average success rate": lambda row: with_interval(row.success_rate, row.success_rate_ci),
    "published": lambda row: percent(row.published_success_rate),
    "viable steps, by depth": _quality,
}
_USE: Columns = {
    "calls": lambda row: number(row.calls, 1),
    "published calls": lambda row: number(row.published_calls, 1),
    "tokens in": lambda row: number(row.input_tokens),
    "tokens out": lambda row: number(row.output_tokens),
    "cost": lambda row: dollars(row.cost),
    "seconds": lambda row: number(row.seconds, 2),
}
_ERRORS: Columns = {
    "false accepts": lambda row: with_interval(row.false_accept, row.false_accept_ci),
    "pⁿ": lambda row: percent(row.independent),
    "false rejects": lambda row: with_interval(row.false_reject, row.false_reject_ci),
    "steps false/true": lambda row: f"{row.false_steps}/{row.true_steps}",
}
_READINGS: Columns = {
    "false accepts": lambda row: with_interval(row.reading_false_accept, row.reading_false_accept_ci),
    "false rejects": lambda row: with_interval(row.reading_false_reject, row.reading_false_reject_ci),
    "readings false/true": lambda row: f"{row.false_readings}/{row.true_readings}",
    "unlabelled": lambda row: number(row.unlabelled_readings or None),
}
_UNCLEAR: Columns = {
    "unclear verdicts": lambda row: number(row.unclear or None),
    "decided by calculator": lambda row: number(row.screened),
}


def marked(title: str, rows: Sequence[Row]) -> str:
    if not any(row.simulated for row in rows):
        return title
    return f"{title} ({'simulated' if all(row.simulated for row in rows) else 'partly simulated'})"


def name_of(row: Row, rows: Sequence[Row]) -> str:
    """Among real rows, each simulated one says that it is."""
    is_odd = row.simulated and "simulated" not in row.label and not all(other.simulated for other in rows)
    return f"{row.label} (simulated)" if is_odd else row.label


def tables(summary: Summary) -> list[Table]:
    wanted = _wanted(summary)
    labels = dict.fromkeys(wanted, _labels(summary))
    if summary.kind == "bench":
        labels["Accuracy"] = labels["Accuracy"] | {"setting": lambda row: row.setting or ""}
    found = [
        _table(marked(title, summary.rows), labels[title], columns, summary.rows) for title, columns in wanted.items()
    ]
    return [*found, *_by_parts(summary)]


def _wanted(summary: Summary) -> dict[str, Columns]:
    rows, change = summary.rows, "change from the baseline" if summary.baseline else _CHANGE
    accuracy = {change if name == _CHANGE else name: cell for name, cell in _ACCURACY.items()}
    if summary.kind == "checker":
        verdicts = {"Right verdicts": accuracy} if summary.baseline or any(row.repeats > 1 for row in rows) else {}
        return {"The Checker's errors": _ERRORS, **verdicts, "For one step": _USE | _UNCLEAR}
    wanted = {"Accuracy": accuracy, "Outcomes": _OUTCOMES}
    if any(row.step_quality or row.published_success_rate or row.success_rate != row.accuracy for row in rows):
        wanted["Every answer and step"] = _ANSWERS
    if any(row.false_readings or row.true_readings or row.unlabelled_readings for row in rows):
        wanted["The Checker's errors on readings"] = _READINGS
    if any(row.false_steps or row.true_steps for row in rows):
        wanted["The Checker's errors on steps"] = _ERRORS
    return wanted | {"For one problem": _USE | _UNCLEAR}


def _by_parts(summary: Summary) -> Iterator[Table]:
    names = {(row.group, row.label): [cell(row) for cell in _labels(summary).values()] for row in summary.rows}
    for by in dict.fromkeys(part.by for part in summary.parts):
        parts = [part for part in summary.parts if part.by == by]
        order = list(dict.fromkeys(part.name for part in parts))
        lines = [
            [p.name, *names[p.group, p.label], number(p.cases), number(p.wrong), with_interval(p.accuracy, p.ci)]
            for p in sorted(parts, key=lambda part: order.index(part.name))
        ]
        labels = [by, *_labels(summary)]
        title = marked(f"Accuracy by {by}", summary.rows)
        yield Table(title, [*labels, "problems", "wrong", "accuracy"], lines, len(labels))


def _labels(summary: Summary) -> Columns:
    rows = summary.rows
    if summary.kind == "checker":
        return {"series": lambda row: name_of(row, rows), "n": lambda row: str(row.n)}
    labels: Columns = {"problems from": lambda row: row.group} if len({row.group for row in rows}) > 1 else {}
    return labels | {"arm": lambda row: name_of(row, rows)}


def _table(title: str, labels: Columns, columns: Columns, rows: Sequence[Row]) -> Table:
    shown = labels | {name: cell for name, cell in columns.items() if any(cell(row) != ABSENT for row in rows)}
    return Table(title, list(shown), [[cell(row) for cell in shown.values()] for row in rows], len(labels))


def findings(summary: Summary) -> list[str]:
    mark = "Simulated. " if summary.simulated else ""
    said = [f"{f'{a.series}: ' if len(summary.advice) > 1 else ''}{a.text}" for a in summary.advice]
    said += [
        f"{f'{row.run}: ' if row.run else ''}The default, three mixed inspectors, rejects "
        f"{percent(row.false_reject)} of true steps with this model."
        for row in summary.rows
        if _is_default(row, summary) and (row.false_reject or 0) >= _MOST_TRUE_STEPS
    ]
    return [f"{mark}{finding}" for finding in said]


def _is_default(row: Row, summary: Summary) -> bool:
    series = [row.label] if summary.kind == "checker" else [a.series for a in summary.advice if a.run == row.run]
    return (
        row.n == len(MIXED)
        and not row.calculator
        and any(name.endswith(("mixed", ", ".join(MIXED))) for name in series)
    )


def conclusions(summary: Summary) -> list[str]:
    """The report's last lines: for each run, the options to give `got solve`."""
    said, mark = [], f"{'Simulated. ' * summary.simulated}{'Unfinished, so provisional. ' * bool(summary.missing)}"
    for run in dict.fromkeys(advice.run for advice in summary.advice):
        best = next((advice for advice in summary.advice if advice.run == run and advice.best), None)
        if best is None:
            text = "This run supports no choice of options: try more cases, or a stronger --model or --inspector-model."
        elif best.recommended_n is None:
            text = f"Nothing met the target. The options that came closest: {best.options}"
        else:
            text = f"Options to use: {best.options}"
        said.append(f"{mark}{f'{run}: ' if run else ''}{text}")
    return said


def notes(summary: Summary) -> list[str]:
    said = [*summary.notes, "Brackets hold 95% intervals."]
    if summary.baseline:
        said.append(f"The baseline is {summary.baseline}. Changes are in points, on the cases that both rows finished.")
    if (repeats := max(row.repeats for row in summary.rows)) > 1:
        said.append(f"There are {repeats} repeats. Counts are their totals; intervals and p count each case once.")
    if summary.paid_calls:
        price = "" if summary.paid_cost is None else f" ({dollars(summary.paid_cost)})"
        said.append(f"The run paid for {summary.paid_calls:,} calls{price}. Each row counts what it would use alone.")
    return said
