"""CSV and its relatives. The header is the first line that names a wanted column, and it decides the delimiter."""

import csv
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from got.files.row import Row, column_name, named_row

_DELIMITERS = ",;\t|"


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def find_header(head: Sequence[str], wanted: Collection[str]) -> Header | None:
    """A title such as `Problems` looks like a header of one column, so a wider header below it comes first."""
    headers = []
    for number, line in enumerate(head, 1):
        readings = []
        for delimiter in _DELIMITERS:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                readings.append(Header(number, delimiter, [column_name(cell) for cell in cells]))
        named = [header for header in readings if any(name in wanted for name in header.names)]
        headers += sorted(named, key=lambda header: -len(header.names))[:1]
    return max(headers, key=lambda header: ("id" in header.names, sum(map(bool, header.names)) > 1), default=None)


def table_rows(header: Header, lines: Iterable[str]) -> Iterator[Row]:
    for number, cells in _records(islice(enumerate(lines, 1), header.line, None), header):
        place = f"line {number}"
        if cells is None:
            yield Row(place, fault="its quotation marks do not pair up, or a cell is too long")
        elif any(cells) and [column_name(cell) for cell in cells] != header.names:
            yield _row(place, header, cells)


def _row(place: str, header: Header, cells: list[str]) -> Row:
    width = max(i for i, name in enumerate(header.names, 1) if name)
    if any(cells[width:]):  # Dropping them would solve a shorter problem than the one that was written.
        advice = f"put quotation marks around text that holds {header.delimiter!r}"
        return Row(place, fault=f"it has more cells than the header: {advice}")
    padded = [*cells, *[""] * width]
    named = [(name, cell) for name, cell in zip(header.names, padded, strict=False) if name]
    return named_row(place, [(name, cell or None if name == "id" else cell) for name, cell in named])


def _records(lines: Iterator[tuple[int, str]], header: Header) -> Iterator[tuple[int, list[str] | None]]:
    """A record with an unclosed quotation mark is None, and the lines that it swallowed are read again."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(lines, None)):
            taken.append(line)
            yield line[1]

    delimiter = header.delimiter if len(header.names) > 1 else "\x1f"  # A lone column's commas are its text.
    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True))
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield taken[0][0], None
        else:
            yield taken[0][0], [cell.strip() for cell in cells]
