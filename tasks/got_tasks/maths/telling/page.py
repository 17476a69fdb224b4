"""The steps of a proof as a tree, and the page on which its paragraphs are written."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from got_tasks.maths.kernel.check import premises_of
from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.kernel.moves.move import Move
from got_tasks.maths.kernel.moves.rewrite import Compare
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

    def __post_init__(self) -> None:
        self.label = self.goal.question  # What its question was, before things were put into it.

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

    @property
    def is_checked(self) -> bool:
        """With all that it rests on."""
        return all(step.move for step in self.walk())

    @property
    def is_immediate(self) -> bool:
        """Shown with no idea of its own."""
        return all(isinstance(s.move, Compare | Decide | Evaluate) or s.move == By("parts") for s in self.walk())

    @property
    def finds_a_value(self) -> bool:
        return self.goal.verb == "find" and self.claim not in FINDINGS

    def uses(self, *means: type[Move] | str) -> bool:
        """Whether it rests on any of these moves or theorems."""
        return any((s.move.theorem if isinstance(s.move, By) else type(s.move)) in means for s in self.walk())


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


Teller = Callable[["Page", Step], None]
#: Each is called with the page, a step and its move.
TELLERS: dict[type[Move], Callable[..., None]] = {}
_Function = TypeVar("_Function", bound=Callable[..., None])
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


def telling(*moves: type[Move]) -> Callable[[_Function], _Function]:
    def enter(teller: _Function) -> _Function:
        TELLERS.update(dict.fromkeys(moves, teller))
        return teller

    return enter


def _following(last: str, line: str) -> str:
    if stated := re.search(r"(?<!and )(`[^`]+`)\.$", last):
        for long, short in _JUST_STATED.items():
            if line.startswith(opening := long.format(stated[1])):
                return short + line.removeprefix(opening)
    return line


@dataclass
class Page:
    teller: Teller
    decimals: bool  # Whether the problem is written in them.
    has_method: bool  # Whether the problem asks for one, which is then told as it was used.
    in_decimals: bool  # Whether the answer is wanted in them.
    paragraphs: list[Paragraph] = field(default_factory=list)
    depth: int = 0
    told: set[int] = field(default_factory=set)
    _said: set[str] = field(default_factory=set)

    def working(self, goal: Goal) -> Working:
        return Working(goal, decimals=self.decimals)

    def letters(self, step: Step) -> Working:
        return self.working(step.goal).in_letters()

    # Paragraphs

    def open(self, title: str) -> None:
        """A new paragraph, unless the last has nothing in it yet or goes on with the same."""
        title, last = _TITLES.get(title, title), self.paragraphs[-1] if self.paragraphs else None
        if not last or last.depth != self.depth:
            self.paragraphs.append(Paragraph(title, self.depth))
        elif not last.is_fixed and (not last.lines or last.is_opening or last.title == title):
            last.title = title
        elif not last.is_fixed:
            self.paragraphs.append(Paragraph(title, self.depth))

    def resume(self, title: str) -> None:
        """Goes on in the last paragraph, if it is at this depth."""
        if not self.paragraphs or self.paragraphs[-1].depth != self.depth:
            self.open(title)

    def open_case(self, title: str) -> None:
        self.paragraphs.append(Paragraph(title, self.depth, is_fixed=True))

    def begin(self, step: Step) -> None:
        """A paragraph under the name of the step's technique, which is its hint for want of a better."""
        self.open(step.technique)
        self.cover(step)
        self.name(step.technique)

    @contextmanager
    def deeper(self, by: int = 1) -> Iterator[None]:
        self.depth += by
        try:
            yield
        finally:
            self.depth -= by

    # Lines

    @property
    def last_line(self) -> str:
        return next((paragraph.lines[-1] for paragraph in reversed(self.paragraphs) if paragraph.lines), "")

    def ends_with(self, text: str) -> bool:
        return self.last_line.endswith(f"{text}.")

    def say(self, *lines: str) -> None:
        last = self.paragraphs[-1]
        for line in map(sentence, filter(None, lines)):
            is_repeated = line.startswith("`") and line in (self._said if len(line) > 60 else last.lines)
            if line != self.last_line and not is_repeated:
                self._said.add(line)
                last.lines.append(_following(self.last_line, line) if last.lines else line)
                last.is_opening = False

    def introduce(self, line: str) -> None:
        """A line that the next technique's paragraph opens with."""
        is_opening = self.paragraphs[-1].is_opening or not self.paragraphs[-1].lines
        self.say(line)
        self.paragraphs[-1].is_opening = is_opening

    def write(self, working: Working, *lines: str) -> None:
        """The notes of the working, and then the lines that rest on them."""
        self.say(*working.notes, *lines)
        self.hint(*working.ideas)
        working.notes.clear()

    def hint(self, *ideas: str) -> None:
        for idea in map(sentence, filter(None, ideas)):
            (self.paragraphs[-1].chores if idea in _CHORES else self.paragraphs[-1].hints).append(idea)

    def name(self, technique: str) -> None:
        """As a hint, where the paragraph has no better."""
        self.paragraphs[-1].chores += [sentence(technique)] * bool(technique)

    # Steps

    def tell(self, *steps: Step) -> None:
        for step in steps:
            self.teller(self, step)

    def cover(self, step: Step) -> None:
        if step.number not in self.told:
            self.paragraphs[-1].steps.append(step.number)
            self.told.add(step.number)

    def pass_over(self, *steps: Step) -> None:
        """The last paragraph stands for them, and for all that they rest on. What was not checked is still told."""
        for each in (each for step in steps for each in step.walk() if each.number not in self.told):
            self.cover(each) if each.move else self.tell(each)

    def go_on(self, step: Step, parts: Iterable[Step] | None = None) -> None:
        """To its parts. Whichever of its side conditions are still untold go without saying."""
        self.cover(step)
        self.pass_over(*step.sides)
        for part in step.parts if parts is None else parts:
            part.label = step.label if step.goal.verb == part.goal.verb else part.goal.question
            self.tell(part)
