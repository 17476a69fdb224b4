"""Plots as inline SVG, so that a page is one small file that needs neither scripts nor a plotting library."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from got.lab.stats import Interval
from got.views.wording import clean

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#666666")  # Okabe and Ito's, and grey.
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 560, 60, 535, 45, 300
_LEGEND_TOP, _LEGEND_LINE = 365, 19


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
    title: str
    x_name: str
    y_name: str
    curves: Sequence[Curve]
    x_ticks: Sequence[float] = ()


def as_svg(plot: Plot) -> str:
    """The vertical axis is a share, from 0 to 100%."""
    ticks = plot.x_ticks or _ticks(max(point.x for curve in plot.curves for point in curve.points))
    height = _LEGEND_TOP + _LEGEND_LINE * len(plot.curves)
    parts = [
        f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" font-size="13" fill="currentColor">',
        f"<title>{escape(clean(plot.title))}</title>",
        _text(_WIDTH / 2, 20, plot.title, "middle", 'font-weight="bold" font-size="15"'),
        *_axes(plot, ticks),
    ]
    for position, curve in enumerate(plot.curves):
        parts += _curve(curve, ticks[-1] or 1, _LEGEND_TOP + _LEGEND_LINE * position)
    return "\n".join([*parts, "</svg>"])


def _ticks(most: float) -> list[float]:
    unit = 10 ** math.floor(math.log10(most / 5)) if most > 0 else 1
    step = next(unit * size for size in (1, 2, 5, 10, 20) if unit * size * 5 >= most)
    return [step * i for i in range(max(math.ceil(most / step), 1) + 1)]


def _x(value: float, most: float) -> float:
    return _LEFT + 15 + (_RIGHT - _LEFT - 30) * value / most


def _y(share: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * share


def _axes(plot: Plot, ticks: Sequence[float]) -> Iterator[str]:
    for share in (0, 0.2, 0.4, 0.6, 0.8, 1):
        yield f'<path d="M{_LEFT} {_y(share):.1f}H{_RIGHT}" stroke="#8884"/>'
        yield _text(_LEFT - 6, _y(share) + 4, f"{share:.0%}", "end")
    for tick in ticks:
        yield _text(_x(tick, ticks[-1] or 1), _BOTTOM + 19, f"{tick:,.8f}".rstrip("0").rstrip("."), "middle")
    yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 39, plot.x_name, "middle")
    yield _text(-(_TOP + _BOTTOM) / 2, 13, plot.y_name, "middle", 'transform="rotate(-90)"')


def _curve(curve: Curve, most: float, legend_y: float) -> Iterator[str]:
    colour, lap = _COLOURS[curve.colour % len(_COLOURS)], curve.colour // len(_COLOURS)
    dashes = 'stroke-dasharray="5 4"' if curve.dashed else ""
    yield f'<g stroke="{colour}" stroke-width="1.8" fill="{colour}">'
    line = " ".join(f"{_x(point.x, most):.1f},{_y(point.y):.1f}" for point in curve.points)
    yield f'<polyline points="{line}" fill="none" {dashes}/>'
    if len(curve.points) > 1:
        yield f'<path d="M{_LEFT} {legend_y - 4}h26" {dashes}/>'
    for point in curve.points:
        if point.ci:
            left, (low, high) = _x(point.x, most) - 3, map(_y, point.ci)
            yield f'<path d="M{left:.1f} {low:.1f}h6m-3 0V{high:.1f}m-3 0h6" fill="none" opacity=".6"/>'
    marks = [(_x(point.x, most), _y(point.y)) for point in curve.points]
    for x, y in () if curve.dashed else [*marks, (_LEFT + 13, legend_y - 4)]:
        yield f'<rect x="{x - 3.5:.1f}" y="{y - 3.5:.1f}" width="7" height="7" rx="{0 if lap % 2 else 4}"/>'
    yield "</g>"
    yield _text(_LEFT + 34, legend_y, curve.name, "start")


def _text(x: float, y: float, text: str, anchor: str, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(clean(text))}</text>'
