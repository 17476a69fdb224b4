"""Which plots a summary calls for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from got.lab.reports.plots import Curve, Plot, Point, as_svg_file
from got.lab.reports.tables import marked, name_of
from got.lab.rows import Row, Summary

_N = re.compile(r"(?:^|,? )\(?n = \d+\)?")
_INSPECTORS = "inspectors, n"

Series = dict[str, list[Row]]


def figure_files(summary: Summary) -> dict[str, str]:
    """Each plot under a file name that is made of its number and its title."""
    return {
        f"{number}-{'-'.join(re.findall('[a-z0-9]+', plot.title.lower()))[:100]}.svg": as_svg_file(plot)
        for number, plot in enumerate(plots(summary), 1)
    }


def plots(summary: Summary) -> Iterator[Plot]:
    """Series with the calculator in front have plots of their own, or there would be too many lines to read."""
    sheets = defaultdict(list)
    for row in summary.rows:
        if row.accuracy is not None:
            sheets[row.group, summary.kind == "checker" and row.calculator].append(row)
    has_groups = len({row.group for row in summary.rows}) > 1
    for (group, is_screened), rows in sheets.items():
        for plot in _plots(summary, rows):
            title = f"{f'{group}: ' * has_groups}{plot.title}{', with the calculator in front' * is_screened}"
            if curves := [curve for curve in plot.curves if curve.points]:
                yield plot._replace(title=marked(title, rows), curves=curves)


def _plots(summary: Summary, rows: Sequence[Row]) -> Iterator[Plot]:
    series, is_checker = _series(summary, rows), summary.kind == "checker"
    swept = {name: found for name, found in series.items() if len(found) > 1 or summary.kind != "bench"}
    counts = sorted({row.n for found in swept.values() for row in found if row.n is not None})
    measure, cost = _cost(rows)
    cost = f"{cost} for one {'step' if is_checker else 'problem'}"

    def against_n(title: str, name: str, place: Callable[[Row, float], Point]) -> Plot:
        curves = _curves(swept, lambda row: place(row, row.n or 0))
        levelled = curves if is_checker else [_level(curve, counts, series) for curve in curves]
        return Plot(f"{title} against n", _INSPECTORS, name, levelled, counts)

    def against_cost(title: str, name: str, place: Callable[[Row, float], Point]) -> Plot:
        return Plot(f"{title} against cost", cost, name, _curves(series, lambda r: place(r, getattr(r, measure) or 0)))

    accuracy = "right verdicts" if is_checker else "accuracy"
    for draw in (against_n, against_cost) if counts else (against_cost,):
        yield draw("Accuracy", accuracy, lambda row, x: Point(x, row.accuracy or 0, row.ci))
    if all(row.wrong_rate is not None for row in rows):
        draw = against_n if counts else against_cost
        yield draw(
            "Wrong answers", "problems answered wrongly", lambda r, x: Point(x, r.wrong_rate or 0, r.wrong_rate_ci)
        )
    if summary.kind != "bench":
        yield from _errors(
            {name: found for name, found in series.items() if is_checker or not found[0].calculator}, counts
        )


def _series(summary: Summary, rows: Sequence[Row]) -> Series:
    """Rows that differ in nothing but n are joined."""
    series = defaultdict(list)
    for row in rows:
        name = name_of(row, summary.rows)
        series[(_N.sub("", name).strip(", ") or "inspectors alone") if row.n is not None else name].append(row)
    return {name if len(found) > 1 else name_of(found[0], summary.rows): found for name, found in series.items()}


def _curves(series: Series, place: Callable[[Row], Point]) -> list[Curve]:
    return [Curve(name, list(map(place, rows)), colour) for colour, (name, rows) in enumerate(series.items())]


def _level(curve: Curve, counts: Sequence[int], series: Series) -> Curve:
    """The calculator's row is for no n in particular, so it is a level line."""
    [row, *others] = series[curve.name]
    if others or not row.calculator:
        return curve
    return curve._replace(points=[Point(n, curve.points[0].y) for n in (counts[0], counts[-1])], dashed=True)


def _cost(rows: Sequence[Row]) -> tuple[str, str]:
    if all(row.cost is not None for row in rows) and any(row.cost for row in rows):
        return "cost", "dollars"
    return ("calls", "model calls") if any(row.calls for row in rows) else ("seconds", "seconds")


def _errors(series: Series, counts: Sequence[int]) -> Iterator[Plot]:
    accepts, rejects, readings = [], [], []
    for colour, (name, rows) in enumerate(series.items()):
        predicted = [Point(row.n or 0, row.independent) for row in rows if row.independent is not None]
        accepts += [
            Curve(name, _rates(rows, "false_accept"), colour),
            Curve(f"{name}, if independent (pⁿ)", predicted, colour, dashed=True),
        ]
        rejects.append(Curve(name, _rates(rows, "false_reject"), colour))
        readings += [
            Curve(f"{name}: false readings accepted", _rates(rows, "reading_false_accept"), 2 * colour),
            Curve(f"{name}: true readings rejected", _rates(rows, "reading_false_reject"), 2 * colour + 1),
        ]
    yield Plot("False accepts against n", _INSPECTORS, "false steps accepted (log scale)", accepts, counts, log=True)
    yield Plot("False rejects against n", _INSPECTORS, "true steps rejected", rejects, counts)
    yield Plot("Errors on readings against n", _INSPECTORS, "readings", readings, counts)


def _rates(rows: Sequence[Row], rate: str) -> list[Point]:
    return [Point(r.n or 0, getattr(r, rate), getattr(r, f"{rate}_ci")) for r in rows if getattr(r, rate) is not None]
