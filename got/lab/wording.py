"""Figures as people read them."""

from got.lab.stats import Interval

ABSENT = "–"


def percent(share: float | None) -> str:
    if share is None:
        return ABSENT
    return "<0.1%" if 0 < share < 0.0005 else f"{100 * share:.1f}%"


def with_interval(share: float | None, interval: Interval | None) -> str:
    return f"{percent(share)} [{100 * interval[0]:.1f}, {100 * interval[1]:.1f}]" if interval else percent(share)


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def dollars(amount: float | None) -> str:
    if amount is None:
        return ABSENT
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.6f}".rstrip("0").ljust(5, "0")


def number(value: float | None, places: int = 0) -> str:
    return ABSENT if value is None else f"{value:,.{places}f}"


def problems(count: int) -> str:
    return "1 problem" if count == 1 else f"{count} problems"
