"""What a rule in a worker sends back."""

from collections.abc import Sequence
from typing import NamedTuple


class Offer(NamedTuple):
    """A proposal for the goal the rule was given or, with `fact`, for that side goal.

    A `fact` with no move is left to the rules; later rules find its claim among the conditions.
    """

    technique: str = ""
    move: str = ""
    premises: Sequence[str] = ()
    claim: str | None = None
    fact: str | None = None
