"""What a reader makes of a text."""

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
