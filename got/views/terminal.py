"""A result in the terminal: how the problem was read, the steps, the answer and its status."""

import textwrap
from typing import TextIO

from rich.console import Console
from rich.text import Text

from got.result import Result
from got.views import wording

_COLOURS = {"proved": "green", "impossible": "green", "inspected": "yellow", "unchecked": "yellow"}
_WIDEST = 110
_GLUE = "\x00"  # Stands for the spaces of a formula while lines are broken. Cleaned text has none.


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self._console = Console(file=stream, soft_wrap=True, highlight=False)
        self._stream = stream

    def show(self, result: Result, label: str | None = None) -> None:
        """A result from a file has a label, and is headed by its problem."""
        lines = []
        if label is not None:
            problem = wording.shortened(result.problem, 400)
            lines.append(Text.assemble((f"[{wording.clean(label)}] ", "bold cyan"), problem))
        if result.reading:
            reading = "; ".join(self._formula(result, part) for part in wording.clean(result.reading).split("; "))
            lines += [self._labelled("Read as", reading + " (a model's translation)" * result.translated), Text()]
        if result.steps and result.status == "unsolved":
            lines.append(Text(wording.steps_title(result), "bold"))
        for step in result.steps:
            number = f"{step.number:>{len(str(len(result.steps)))}}. "
            heading = (number + wording.technique(step), "bold"), (f"  ({wording.provenance(step)})", "dim")
            body = self._wrapped(self._typeset(result, step.text), " " * len(number))
            lines += [Text.assemble(*heading), Text(" " * len(number) + body), Text()]
        if answer := wording.answer(result):
            lines.append(self._labelled("Answer", self._typeset(result, answer), "bold"))
        status = self._labelled("Status", f"{result.status} ({self._typeset(result, wording.meaning(result))})")
        status.highlight_regex(rf"(?<=^Status   ){result.status}", f"bold {_COLOURS.get(result.status, 'red')}")
        lines.append(status)
        if cost := wording.cost(result):
            lines.append(self._labelled("Cost", cost))
        self._write(Text("\n").join(lines if label is None else [*lines, Text()]))

    def _labelled(self, label: str, text: str, style: str = "") -> Text:
        return Text.assemble((f"{label:<9}", "bold"), (self._wrapped(text, " " * 9), style))

    def _typeset(self, result: Result, text: str) -> str:
        return "".join(self._formula(result, part) if is_formula else part for part, is_formula in wording.spans(text))

    def _formula(self, result: Result, formula: str) -> str:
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
