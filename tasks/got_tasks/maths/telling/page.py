"""The steps of a proof as a tree, and the page on which its paragraphs are written."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from got_tasks.maths.kernel.check import premises_of
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import Move
from got_tasks.maths.telling.words import sentence
from got_tasks.maths.telling.working import Working
from got_tools.notation import Node


@dataclass(eq=False)
class Step:
    number: int
    technique: str
    text: str  # As it tells itself.
    goal: Goal
    move: Move | None  # None where the calculator did not check it, so that nothing may be said in its name.
    premises: list["Step"]
    claim: Node

    @cached_property
    def sides(self) -> list["Step"]:
        return self._of(premises_of(self.goal, self.move).sides) if self.move else []

    @cached_property
    def parts(self) -> list["Step"]:
        return self._of(premises_of(self.goal, self.move).parts) if self.move else self.premises

    def _of(self, goals: Iterable[Goal]) -> list["Step"]:
        steps = {premise.goal.text: premise for premise in self.premises}
        return [steps[goal.text] for goal in goals]

    def walk(self) -> Iterator["Step"]:
        """Each step once, though several may rest on it."""
        seen, waiting = {self}, [self]
        while waiting:
            yield (step := waiting.pop())
            waiting += [premise for premise in step.premises if premise not in seen]
            seen.update(step.premises)


@dataclass
class Paragraph:
    title: str
    depth: int
    lines: list[str] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    chores: list[str] = field(default_factory=list)  # Hints that are worth giving only for want of others.
    is_fixed: bool = False  # It holds all of a case, whatever the techniques in it.
    is_opening: bool = False  # It only says what comes next.


_CHORES = ("Multiply out the brackets.", "Collect like terms.", "Expand the power of the bracket.")
#: Techniques whose names say what the search did, and not what the reader sees.
_TITLES = {"The value is forced": "Using the givens", "A part first": "Solving", "All the values first": "Solving"}
#: How a sentence opens if its first formula has just been stated.
_JUST_STATED = {
    "From {}, collecting": "Collecting",
    "From {}, get": "Get",
    "From {}, ": "So ",
    "Bring everything in {} to": "Bring everything to",
    "Factor the left side of {}": "Factor the left side",
    "Divide {} by": "Divide by",
    "Multiply {} by": "Multiply by",
    "Square both sides of {}": "Square both sides",
    "{} simplifies": "This simplifies",
    "{} rearranges": "This rearranges",
}


def _following(last: str, line: str) -> str:
    formula = re.search(r"(?<!and )(`[^`]+`)\.$", last)
    for long, short in _JUST_STATED.items() if formula else ():
        if formula and line.startswith(opening := long.format(formula[1])):
            return short + line.removeprefix(opening)
    return line


class Page:
    def __init__(
        self, teller: Callable[["Page", Step], None], *, decimals: bool, has_method: bool, in_decimals: bool
    ) -> None:
        self.in_decimals = in_decimals  # Whether the answer is wanted in them.
        self.has_method = has_method  # Whether the problem asks for one, which is then told as it was used.
        self.paragraphs: list[Paragraph] = []
        self.depth = 0
        self.told: set[int] = set()
        self._teller = teller
        self._decimals = decimals
        self._said: set[str] = set()
        self._labels: dict[Step, Node] = {}

    def working(self, goal: Goal) -> Working:
        return Working(goal, decimals=self._decimals)

    def open(self, title: str) -> None:
        """A new paragraph, unless the last has nothing in it yet or goes on with the same."""
        last, title = self.paragraphs[-1] if self.paragraphs else None, _TITLES.get(title, title)
        if last and last.depth == self.depth and last.is_fixed:
            return
        if last and last.depth == self.depth and (not last.lines or last.is_opening or last.title == title):
            last.title = title
        else:
            self.paragraphs.append(Paragraph(title, self.depth))

    def resume(self, title: str) -> None:
        """Goes on in the last paragraph, if it is at this depth."""
        if not self.paragraphs or self.paragraphs[-1].depth != self.depth:
            self.open(title)

    def say(self, *lines: str) -> None:
        for line in map(sentence, filter(None, lines)):
            is_repeated = line == self.last_line or (
                line.startswith("`") and line in (self._said if len(line) > 60 else self.paragraphs[-1].lines)
            )
            if not is_repeated:
                self._said.add(line)
                self.paragraphs[-1].lines.append(
                    _following(self.last_line, line) if self.paragraphs[-1].lines else line
                )
                self.paragraphs[-1].is_opening = False

    def introduce(self, line: str) -> None:
        """A line that the next technique's paragraph opens with."""
        is_opening = self.paragraphs[-1].is_opening or not self.paragraphs[-1].lines
        self.say(line)
        self.paragraphs[-1].is_opening = is_opening

    @property
    def last_line(self) -> str:
        return next((paragraph.lines[-1] for paragraph in reversed(self.paragraphs) if paragraph.lines), "")

    def label(self, step: Step) -> Node:
        """What the step's question was, before things were put into it."""
        return self._labels.get(step, step.goal.question)

    def go_on(self, step: Step, parts: Iterable[Step] | None = None) -> None:
        self.cover(step)
        for part in step.parts if parts is None else parts:
            self._labels[part] = self.label(step) if step.goal.verb == part.goal.verb else part.goal.question
            self.tell(part)

    def write(self, working: Working, *lines: str) -> None:
        """The notes of the working, and then the lines that rest on them."""
        self.say(*working.lines(), *lines)
        self.hint(*dict.fromkeys(working.ideas))

    def hint(self, *ideas: str) -> None:
        for idea in map(sentence, filter(None, ideas)):
            (self.paragraphs[-1].chores if idea in _CHORES else self.paragraphs[-1].hints).append(idea)

    def name(self, technique: str) -> None:
        """As a hint, where the paragraph has no better."""
        self.paragraphs[-1].chores += [sentence(technique)] * bool(technique)

    def cover(self, *steps: Step) -> None:
        self.paragraphs[-1].steps += [step.number for step in steps if step.number not in self.told]
        self.told.update(step.number for step in steps)

    def tell(self, step: Step, *, deeper: bool = False) -> None:
        self.depth += deeper
        try:
            self._teller(self, step)
        finally:
            self.depth -= deeper
