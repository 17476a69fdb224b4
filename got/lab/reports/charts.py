"""Which plots a summary calls for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from got.lab.reports.plots import Curve, Plot, Point
from got.lab.reports.tables import marked, name_of
from got.lab.rows import Row, Summary

_N = re.compile(r"(?:^|,? )\(?n = \d+\)?")


def plots(summary: Summary) -> Iterator[Plot]:
    groups = dict.fromkeys(row.group for row in summary.rows)
    for group in groups:
        rows = [row for row in summary.rows if row.group == group and row.accuracy is not None]
        for plot in _plots(summary, rows) if rows else ():
            curves = [curve for curve in plot.curves if curve.points]
            title = f"{group}: {plot.title}" if len(groups) > 1 else plot.title
            if curves:
                yield plot._replace(title=marked(title, rows), curves=curves)


def _plots(summary: Summary, rows: Sequence[Row]) -> Iterator[Plot]:
    series = _series(summary, rows)
    swept = {name: found for name, found in series.items() if len(found) > 1 or summary.kind != "bench"}
    counts = sorted({row.n for found in swept.values() for row in found if row.n is not None})
    accuracy = "right verdicts" if summary.kind == "checker" else "accuracy"
    if counts:
        curves = _curves(swept, lambda row: Point(row.n or 0, row.accuracy or 0, row.ci))
        yield Plot("Accuracy against n", "inspectors, n", accuracy, [_level(c, counts, series) for c in curves], counts)
    measure, name = _cost(rows)
    name = f"{name} for one {'step' if summary.kind == 'checker' else 'problem'}"
    curves = _curves(series, lambda row: Point(getattr(row, measure) or 0, row.accuracy or 0, row.ci))
    yield Plot("Accuracy against cost", name, accuracy, curves)
    if summary.kind != "bench":
        yield from _errors({name: found for name, found in series.items() if not found[0].calculator}, counts)


def _series(summary: Summary, rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Rows that differ in nothing but n are joined."""
    series = defaultdict(list)
    for row in rows:
        name = name_of(row, summary.rows)
        series[(_N.sub("", name).strip(", ") or "inspectors alone") if row.n is not None else name].append(row)
    return {name if len(found) > 1 else name_of(found[0], summary.rows): found for name, found in series.items()}


def _curves(series: dict[str, list[Row]], place: Callable[[Row], Point]) -> list[Curve]:
    return [Curve(name, list(map(place, rows)), colour) for colour, (name, rows) in enumerate(series.items())]


def _level(curve: Curve, counts: Sequence[int], series: dict[str, list[Row]]) -> Curve:
    """The calculator's row has no n, so it is a level line."""
    [row, *others] = series[curve.name]
    if others or not row.calculator:
        return curve
    return curve._replace(points=[Point(n, curve.points[0].y) for n in (counts[0], counts[-1])], dashed=True)


def _cost(rows: Sequence[Row]) -> tuple[str, str]:
    if all(row.cost is not None for row in rows) and any(row.cost for row in rows):
        return "cost", "dollars"
    return ("calls", "model calls") if any(row.calls for row in rows) else ("seconds", "seconds")


def _errors(series: dict[str, list[Row]], counts: Sequence[int]) -> Iterator[Plot]:
    accepts, rejects = [], []
    for colour, (name, rows) in enumerate(series.items()):
        observed = [Point(r.n or 0, r.false_accept, r.false_accept_ci) for r in rows if r.false_accept is not None]
        predicted = [Point(r.n or 0, r.independent) for r in rows if r.independent is not None]
        accepts += [
            Curve(name, observed, colour),
            Curve(f"{name}, if independent (pⁿ)", predicted, colour, dashed=True),
        ]
        lost = [Point(r.n or 0, r.false_reject, r.false_reject_ci) for r in rows if r.false_reject is not None]
        rejects.append(Curve(name, lost, colour))
    yield Plot("False accepts against n", "inspectors, n", "false steps accepted", accepts, counts)
    yield Plot("False rejects against n", "inspectors, n", "true steps rejected", rejects, counts)
