"""Plots as SVG, so that a page is one small file that needs neither scripts nor a plotting library."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from got.lab.stats import Interval
from got.views.wording import clean

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#666666")  # Okabe and Ito's, and grey.
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 560, 72, 535, 45, 300
_LEGEND_TOP, _LEGEND_LINE = 365, 19
_MOST_DECADES = 5
_DODGE = 5  # Between the series at one n, so that their intervals do not hide each other.


class Point(NamedTuple):
    x: float
    y: float
    ci: Interval | None = None


class Curve(NamedTuple):
    name: str
    points: Sequence[Point]
    colour: int
    dashed: bool = False


class Plot(NamedTuple):
    """The vertical axis is a share, up to 100%."""

    title: str
    x_name: str
    y_name: str
    curves: Sequence[Curve]
    x_ticks: Sequence[float] = ()
    log: bool = False


class _Frame(NamedTuple):
    most: float  # On the horizontal axis.
    decades: int  # On a vertical axis that is logarithmic, and otherwise 0.

    def x(self, value: float) -> float:
        return _LEFT + 20 + (_RIGHT - _LEFT - 40) * value / self.most

    def y(self, share: float) -> float:
        if self.decades:
            share = 0 if self.is_below(share) else 1 + math.log10(share) / self.decades
        return _BOTTOM - (_BOTTOM - _TOP) * share

    def is_below(self, share: float) -> bool:
        return self.decades > 0 and share < 10**-self.decades


def as_svg_file(plot: Plot) -> str:
    """By itself it has no page to give it a size, a font or a colour."""
    size = f'width="{_WIDTH}" height="{_height(plot)}"'
    looks = 'font-family="Helvetica, Arial, sans-serif" color="#000" style="background: #fff"'
    return as_svg(plot).replace("<svg ", f'<svg xmlns="http://www.w3.org/2000/svg" {size} {looks} ', 1) + "\n"


def as_svg(plot: Plot) -> str:
    ticks = plot.x_ticks or _ticks(max(point.x for curve in plot.curves for point in curve.points))
    frame = _frame(plot, ticks)
    parts = [
        f'<svg viewBox="0 0 {_WIDTH} {_height(plot)}" role="img" font-size="13" fill="currentColor">',
        f"<title>{escape(clean(plot.title))}</title>",
        _text(_WIDTH / 2, 20, plot.title, "middle", 'font-weight="bold" font-size="15"'),
        *_axes(plot, frame, ticks),
    ]
    colours = sorted({curve.colour for curve in plot.curves})
    for position, curve in enumerate(plot.curves):
        place = colours.index(curve.colour) - (len(colours) - 1) / 2
        shift = place * min(_DODGE, 30 / len(colours)) if plot.x_ticks else 0
        parts += _curve(curve, frame, shift, _LEGEND_TOP + _LEGEND_LINE * position)
    if any(frame.is_below(point.y) for curve in plot.curves for point in curve.points):
        note = "What is 0, or below the axis, is drawn on it. A hollow mark is a measured 0."
        parts.append(_text(_LEFT, _LEGEND_TOP + _LEGEND_LINE * len(plot.curves), note, "start", 'font-size="11"'))
    return "\n".join([*parts, "</svg>"])


def _height(plot: Plot) -> int:
    return _LEGEND_TOP + _LEGEND_LINE * (len(plot.curves) + plot.log)


def _frame(plot: Plot, ticks: Sequence[float]) -> _Frame:
    """A logarithmic axis reaches below every share but 0, so that a 0 on its edge is not taken for one of them."""
    points = [point for curve in plot.curves for point in curve.points]
    shares = [share for point in points for share in (point.y, *(point.ci or ())) if share > 0]
    decades = min(math.floor(-math.log10(min(shares, default=1))) + 1, _MOST_DECADES)
    return _Frame(ticks[-1] or 1, decades if plot.log else 0)


def _ticks(most: float) -> list[float]:
    unit = 10 ** math.floor(math.log10(most / 5)) if most > 0 else 1
    step = next(unit * size for size in (1, 2, 5, 10, 20) if unit * size * 5 >= most)
    return [step * i for i in range(max(math.ceil(most / step), 1) + 1)]


def _axes(plot: Plot, frame: _Frame, ticks: Sequence[float]) -> Iterator[str]:
    for share in _levels(frame.decades):
        yield f'<path d="M{_LEFT} {frame.y(share):.1f}H{_RIGHT}" stroke="#888" stroke-opacity=".27"/>'
        yield _text(_LEFT - 6, frame.y(share) + 4, f"{100 * share:g}%", "end")
    for tick in ticks:
        yield _text(frame.x(tick), _BOTTOM + 19, f"{tick:,.8f}".rstrip("0").rstrip("."), "middle")
    yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 39, plot.x_name, "middle")
    yield _text(-(_TOP + _BOTTOM) / 2, 13, plot.y_name, "middle", 'transform="rotate(-90)"')


def _levels(decades: int) -> list[float]:
    if not decades:
        return [0, 0.2, 0.4, 0.6, 0.8, 1]
    return [1, *(size / 10**power for power in range(1, decades + 1) for size in ((1, 2, 5) if decades < 3 else (1,)))]


def _curve(curve: Curve, frame: _Frame, shift: float, legend_y: float) -> Iterator[str]:
    colour, lap = _COLOURS[curve.colour % len(_COLOURS)], curve.colour // len(_COLOURS)
    dashes = 'stroke-dasharray="5 4"' if curve.dashed else ""
    marks = [(frame.x(point.x) + shift, frame.y(point.y), frame.is_below(point.y)) for point in curve.points]
    yield f'<g stroke="{colour}" stroke-width="1.8" fill="{colour}">'
    yield f'<polyline points="{" ".join(f"{x:.1f},{y:.1f}" for x, y, _ in marks)}" fill="none" {dashes}/>'
    if len(curve.points) > 1:
        yield f'<path d="M{_LEFT} {legend_y - 4}h26" {dashes}/>'
    for point, (x, _, _) in zip(curve.points, marks, strict=True):
        if point.ci:
            low, high = map(frame.y, point.ci)
            yield f'<path d="M{x - 3:.1f} {low:.1f}h6m-3 0V{high:.1f}m-3 0h6" fill="none" opacity=".6"/>'
    for x, y, is_hollow in () if curve.dashed else [*marks, (_LEFT + 13, legend_y - 4, False)]:
        shape = f'width="7" height="7" rx="{0 if lap % 2 else 4}" fill="{"#fff" if is_hollow else colour}"'
        yield f'<rect x="{x - 3.5:.1f}" y="{y - 3.5:.1f}" {shape}/>'
    yield "</g>"
    yield _text(_LEFT + 34, legend_y, curve.name, "start")


def _text(x: float, y: float, text: str, anchor: str, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(clean(text))}</text>'
