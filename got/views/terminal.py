"""A result in the terminal: how the problem was read, the steps, the answer and its status."""

import textwrap
from itertools import zip_longest
from typing import TextIO

from rich.console import Console
from rich.text import Text

from got.outcome import Outcome
from got.verifying.findings import Findings
from got.views import marking, wording
from got.views.hints import hint_lines

_COLOURS = {"proved": "green", "impossible": "green", "inspected": "yellow", "unchecked": "yellow"}
_COLOURS |= {"right": "green", "undecided": "yellow"}
_IN_ASCII = str.maketrans({"≡": "==", "≢": "=/=", "±": "+/-", "≈": "~", "×": "x", "…": "...", "°": " degrees"})
_WIDEST = 110
_GLUE = "\x00"  # Stands for the spaces of a formula while lines are broken. Cleaned text has none.


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self._console = Console(file=stream, soft_wrap=True, highlight=False)
        self._stream = stream

    def show(self, result: Outcome, label: str | None = None) -> None:
        """A result from a file has a label, and is headed by its problem."""
        lines = self._opening(result, label)
        if result.steps and result.status == "unsolved":
            lines.append(Text(wording.steps_title(result), "bold"))
        for place, section in enumerate(wording.sections(result), 1):
            number = "" if result.telling else f"{place:>{len(str(len(result.steps)))}}. "
            lines += self._section(result, section, number)
        if answer := wording.answer(result):
            lines.append(self._labelled("Answer", self._typeset(result, answer), "bold"))
        status = self._labelled("Status", f"{result.status} ({self._typeset(result, wording.meaning(result))})")
        status.highlight_regex(rf"(?<=^Status   ){result.status}", f"bold {_COLOURS.get(result.status, 'red')}")
        lines.append(status)
        if advice := wording.advice(result):
            lines.append(self._labelled("Advice", advice))
        if cost := wording.cost(result):
            lines.append(self._labelled("Cost", cost))
        self._write(Text("\n").join(lines if label is None else [*lines, Text()]))

    def show_hints(self, result: Outcome, count: int, label: str | None = None) -> None:
        lines = self._opening(result, label)
        lines += [self._labelled(name, self._typeset(result, text)) for name, text in hint_lines(result, count)]
        self._write(Text("\n").join(lines if label is None else [*lines, Text()]))

    def show_verification(self, verification: Findings, label: str | None = None) -> None:
        heading = wording.shortened(verification.problem, 400)
        lines = [] if label is None else [Text.assemble((f"[{wording.clean(label)}] ", "bold cyan"), heading)]
        for place, step in enumerate(verification.steps):
            margin = f"{'>' if place == verification.first_error else ' '}{place + 1:>3}. "
            lines.append(Text(margin + self._wrapped(wording.clean(step.text), " " * len(margin))))
            if note := marking.note(verification, place):
                colour = _COLOURS.get(step.verdict, "bold red")
                lines.append(Text(" " * len(margin) + self._wrapped(self._plain(note), " " * len(margin)), colour))
        lines += [Text()] * bool(verification.steps)
        for name, fact in marking.facts(verification):
            style = f"bold {_COLOURS.get(fact, 'red')}" * (name == "Verdict")
            lines.append(self._labelled(name, self._plain(wording.clean(fact)), style))
        self._write(Text("\n").join(lines if label is None else [*lines, Text()]))

    def _opening(self, result: Outcome, label: str | None) -> list[Text]:
        lines = []
        if label is not None:
            problem = wording.shortened(result.problem, 400)
            lines.append(Text.assemble((f"[{wording.clean(label)}] ", "bold cyan"), problem))
        if result.reading:
            reading = "; ".join(self._formula(result, part) for part in wording.clean(result.reading).split("; "))
            lines += [self._labelled("Read as", reading + " (a model's translation)" * result.translated), Text()]
        return lines

    def _section(self, result: Outcome, section: wording.Section, number: str) -> list[Text]:
        margin = "   " * section.depth
        indent = margin + " " * max(len(number), 3)
        credit = f"  ({section.provenance})" * bool(section.provenance)
        lines = [Text.assemble(margin, (number + section.title, "bold"), (credit, "dim"))] if section.title else []
        for block in section.blocks:
            rows = [[self._typeset(result, cell) for cell in row] for row in block]
            widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
            for row in rows:
                padded = (_GLUE * 3).join(cell.ljust(width, _GLUE) for cell, width in zip(row, widths, strict=False))
                lines.append(Text(indent + self._wrapped(_GLUE * 2 * (len(row) > 1) + padded.rstrip(_GLUE), indent)))
        return [*lines, Text()] if section.blocks else lines

    def _labelled(self, label: str, text: str, style: str = "") -> Text:
        return Text.assemble((f"{label:<9}", "bold"), (self._wrapped(text, " " * 9), style))

    def _typeset(self, result: Outcome, text: str) -> str:
        parts = wording.spans(text)
        return "".join(self._formula(result, part) if is_formula else self._plain(part) for part, is_formula in parts)

    def _plain(self, text: str) -> str:
        return text if self._encodable(text) == text else text.translate(_IN_ASCII)

    def _formula(self, result: Outcome, formula: str) -> str:
        """In the plain notation where the terminal lacks a symbol. A short one is kept on one line."""
        shown = wording.clean(wording.typeset(result, formula, "text") or formula)
        shown = shown if self._encodable(shown) == shown else formula
        return shown.replace(" ", _GLUE) if len(shown) < self._width() * 0.7 else shown

    def _width(self) -> int:
        return min(self._console.width, _WIDEST) if self._stream.isatty() else _WIDEST

    def _wrapped(self, text: str, indent: str) -> str:
        width = max(self._width() - len(indent), 20)
        lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
        return f"\n{indent}".join(lines).replace(_GLUE, " ")

    def _encodable(self, text: str) -> str:
        return text.encode(self._console.encoding, "backslashreplace").decode(self._console.encoding)

    def _write(self, text: Text) -> None:
        with self._console.capture() as captured:  # Rich would take a closed pipe for a reason to exit by itself.
            self._console.print(text)
        print(self._encodable(captured.get()), end="", file=self._stream, flush=True)
