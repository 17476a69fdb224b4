"""The formats without plots."""

import csv
import io
import json
import re
from typing import IO, Any

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from got.lab.reports.tables import Table, conclusions, findings, marked, notes, tables
from got.lab.rows import Summary
from got.views.wording import clean

_WIDTH_OF_A_FILE = 200


def print_text(summary: Summary, file: IO[str]) -> None:
    console = Console(file=file, width=None if file.isatty() else _WIDTH_OF_A_FILE, highlight=False)
    console.print(Text(clean(marked(summary.title, summary.rows)), "bold"))
    for table in tables(summary):
        console.print(Text(f"\n{table.title}", "bold"), _rich(table), sep="\n")
    console.print()
    for paragraph in findings(summary):
        console.print(Text(clean(paragraph), "bold"), soft_wrap=not file.isatty())
    for paragraph in notes(summary):
        style = "yellow" if "Warning: " in paragraph else "dim"
        console.print(Text(clean(paragraph), style), soft_wrap=not file.isatty())
    for paragraph in conclusions(summary):
        console.print(Text(clean(paragraph), "bold"), soft_wrap=True)  # Unbroken, to be copied.


def _rich(table: Table) -> RichTable:
    shown = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, heading in enumerate(table.headings):
        if position < table.labels:
            shown.add_column(heading, overflow="fold")
        else:  # Where the terminal is narrow, names wrap and figures do not.
            width = max(map(len, [*heading.split(), *(line[position] for line in table.lines)]))
            shown.add_column(heading, justify="right", width=width)
    for line in table.lines:
        shown.add_row(*(Text(clean(cell)) for cell in line))
    return shown


def as_markdown(summary: Summary) -> str:
    parts = [f"# {_escaped(marked(summary.title, summary.rows))}", *map(_escaped, findings(summary))]
    for table in tables(summary):
        rule = ["---" if position < table.labels else "---:" for position in range(len(table.headings))]
        lines = [table.headings, rule, *([_escaped(cell) for cell in line] for line in table.lines)]
        parts += [f"## {table.title}", "\n".join(f"| {' | '.join(line)} |" for line in lines)]
    return "\n\n".join([*parts, *map(_escaped, [*notes(summary), *conclusions(summary)])]) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_|<>&$~]|(?<=\])[(\[]", r"\\\g<0>", clean(text))


def as_json(summary: Summary) -> str:
    return json.dumps(summary.to_dict()) + "\n"


def as_csv(summary: Summary) -> str:
    """One line for each row, with the fields of the JSON."""
    rows = [_flat(row) for row in summary.to_dict()["rows"]]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in row.items():
        if name == "difference":
            parts = value or dict.fromkeys(("against", "value", "ci", "p"))
            flat |= _flat({f"{name}_{part}": parts[part] for part in parts})
        elif name.rpartition("_")[2] == "ci":
            flat[f"{name}_low"], flat[f"{name}_high"] = value or (None, None)
        elif isinstance(value, list):
            flat[name] = " ".join(f"{share or 0:.4f}" for share in value)
        else:
            flat[name] = _inert(value) if isinstance(value, str) else value
    return flat


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that begins with one of these signs, and may split cells at semicolons."""
    return re.sub(r"(^|;) *(?=[=+\-@＝＋－＠])", r"\1'", clean(text))
