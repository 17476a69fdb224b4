"""What a reader makes of a text."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Reading:
    formal: str
    #: The reader added something, such as a domain or a range, so a contradiction may be its own fault.
    supplied: bool = False
    #: Other readings that the words allow, each with the doubt behind it. An answer stands only if they have it too.
    rivals: tuple[tuple[str, str], ...] = ()
    #: The task that a result names.
    label: str = "maths"

    @staticmethod
    def among(texts: Mapping[str, str], supplied: bool, label: str) -> "Reading":
        """`texts` has the reading that each doubt leads to, and the main one under the empty text."""
        rivals = {text: doubt for doubt, text in texts.items() if text != texts[""]}
        return Reading(texts[""], supplied, tuple((doubt, text) for text, doubt in rivals.items()), label)
