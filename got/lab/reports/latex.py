"""A report's tables for a paper. They need the package booktabs."""

import re
from collections.abc import Sequence

from got.lab.reports.tables import Table, marked, notes, tables
from got.lab.rows import Summary
from got.views.wording import clean

_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        **{sign: f"{{{sign}}}" for sign in "[]*"},  # After a line's end they would be its options.
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "|": r"\textbar{}",
        "<": r"$<$",
        ">": r"$>$",
        "ⁿ": "$^n$",
        "–": "--",
    }
)


def as_latex(summary: Summary) -> str:
    said = [marked(summary.title, summary.rows), *notes(summary), r"Needs \usepackage{booktabs}."]
    comments = "\n".join(f"% {_escaped(line)}" for line in said[:-1]) + f"\n% {said[-1]}"
    return "\n\n".join([comments, *map(_table, tables(summary))]) + "\n"


def _table(table: Table) -> str:
    has_intervals = any("[" in cell for line in table.lines for cell in line[table.labels :])
    caption = f"{table.title}.{' Brackets hold 95% intervals.' * has_intervals}"
    alignment = "l" * table.labels + "r" * (len(table.headings) - table.labels)
    return "\n".join(
        [
            r"\begin{table}[htbp]",
            r"\centering\footnotesize\setlength{\tabcolsep}{3pt}",
            rf"\caption{{{_escaped(caption)}}}",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            _line(table.headings),
            r"\midrule",
            *map(_line, table.lines),
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
        ]
    )


def _line(cells: Sequence[str]) -> str:
    return re.sub(r"(?<![\w-])-(?=\d)", "$-$", " & ".join(map(_escaped, cells))) + r" \\"


def _escaped(text: str) -> str:
    return clean(text).translate(_ESCAPES)
