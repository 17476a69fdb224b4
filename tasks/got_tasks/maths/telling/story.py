"""A derivation from its root down, which is the order in which a person writes."""

from collections.abc import Sequence
from typing import Any


def tell(rows: Sequence[Sequence[Any]]) -> list[Any]:
    return [(row[0], row[1], [place], "", 0) for place, row in reversed(list(enumerate(rows, 1)))]
