"""What a report says, whatever its format."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from got.lab.rows import Row, Summary
from got.lab.wording import ABSENT, dollars, number, percent, with_interval

Columns = dict[str, Callable[[Row], str]]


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
    "change from the row above": _change,
    "published": lambda row: percent(row.published_accuracy),
}
_OUTCOMES: Columns = {
    "problems": lambda row: number(row.cases),
    "right": lambda row: number(row.right),
    "wrong": lambda row: number(row.wrong),
    "unsolved": lambda row: number(row.unsolved),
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
_UNCLEAR: Columns = {"unclear verdicts": lambda row: number(row.unclear or None)}


def marked(title: str, rows: Sequence[Row]) -> str:
    if not any(row.simulated for row in rows):
        return title
    return f"{title} ({'simulated' if all(row.simulated for row in rows) else 'partly simulated'})"


def name_of(row: Row, rows: Sequence[Row]) -> str:
    """Among real rows, each simulated one says that it is."""
    is_odd = row.simulated and "simulated" not in row.label and not all(other.simulated for other in rows)
    return f"{row.label} (simulated)" if is_odd else row.label


def tables(summary: Summary) -> list[Table]:
    rows = summary.rows
    if summary.kind == "checker":
        wanted = {"The Checker's errors": _ERRORS, "For one step": _USE | _UNCLEAR}
    else:
        wanted = {"Accuracy": _ACCURACY, "Outcomes": _OUTCOMES}
        if any(row.step_quality or row.published_success_rate or row.success_rate != row.accuracy for row in rows):
            wanted["Every answer and step"] = _ANSWERS
        if any(row.false_steps or row.true_steps for row in rows):
            wanted["The Checker's errors"] = _ERRORS
        wanted["For one problem"] = _USE | _UNCLEAR
    labels = dict.fromkeys(wanted, _labels(summary))
    if summary.kind == "bench":
        labels["Accuracy"] = labels["Accuracy"] | {"setting": lambda row: row.setting or ""}
    return [_table(marked(title, rows), labels[title], columns, rows) for title, columns in wanted.items()]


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
    return [f"{mark}{f'{a.series}: ' if len(summary.advice) > 1 else ''}{a.text}" for a in summary.advice]


def notes(summary: Summary) -> list[str]:
    said = [*summary.notes, "Brackets hold 95% intervals."]
    if summary.paid_calls:
        price = "" if summary.paid_cost is None else f" ({dollars(summary.paid_cost)})"
        said.append(f"The run paid for {summary.paid_calls:,} calls{price}. Each row counts what it would use alone.")
    return said
