"""Plain text: a problem a line, unless the lines of a paragraph make sense only together."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice

from got.files.row import Row

_LONGEST_PARAGRAPH = 30
_NUMBERED = re.compile(r"(?:(?:problem|question|exercise) (\d{1,6})[.):]|(\d{1,6})[.)])\s+(?=\S)", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:[-+*/=]|\b(?:and|or|where|that|with|for|of|the|if))$")
_CONTINUING = re.compile(r"[+*/=]|(?:and|or|where|such|with|for|given|if|over|in)\b")

Line = tuple[int, str]


def text_rows(lines: Iterable[str], is_readable: Callable[[str], bool]) -> Iterator[Row]:
    stripped = ((number, line.strip()) for number, line in enumerate(lines, 1) if not line.startswith("#"))
    for is_filled, paragraph in groupby(stripped, key=lambda line: bool(line[1])):
        if is_filled:
            yield from _paragraph_rows(_unwrapped(paragraph), is_readable)


def _unwrapped(lines: Iterator[Line]) -> Iterator[Line]:
    """A line that plainly goes on is never solved without its end."""
    number, text = next(lines)
    for following in lines:
        if _UNFINISHED.search(text[-20:]) or _CONTINUING.match(following[1]):
            text += f"\n{following[1]}"
        else:
            yield number, text
            number, text = following
    yield number, text


def _paragraph_rows(paragraph: Iterator[Line], is_readable: Callable[[str], bool]) -> Iterator[Row]:
    start = list(islice(paragraph, _LONGEST_PARAGRAPH + 1))
    if 1 < len(start) <= _LONGEST_PARAGRAPH and not _NUMBERED.match(start[1][1]):
        whole = _row(start[0][0], "\n".join(text for _, text in start))
        if is_readable(whole.problem()) and not all(is_readable(_row(*line).problem()) for line in start):
            yield whole
            return
    yield from (_row(*line) for line in chain(start, paragraph))


def _row(number: int, text: str) -> Row:
    if numbered := _NUMBERED.match(text):
        return Row(f"line {number}", {"id": numbered[1] or numbered[2], "problem": text[numbered.end() :]})
    return Row(f"line {number}", {"problem": text})
