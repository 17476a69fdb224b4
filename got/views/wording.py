"""What every view says about a result, before it is laid out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, get_args

from got.clock import is_out_of_time
from got.dialogue.replies import shorten
from got.extending.registry import find_task, task_names
from got.outcome import CALCULATOR, READING, DerivedStep, Outcome, Paragraph, Status
from got.task import Style

# Control characters, lone surrogates, and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"`([^`]+)`")
_PART = re.compile(r"\((?:[a-h1-8]|[iv]+)\) (?=[\w({|-])")  # The label that opens the reading of a part.
_LONGEST_TYPESET = 5000

_MEANINGS = {
    "proved": "the calculator checked every step",
    "impossible": "the calculator checked every step of the proof that there is no answer",
    "inspected": "not a proof: a step, or the reading of the problem, rests on model inspectors",
    "unchecked": "not a proof: some of a model's work had no check",
}
_PROPOSERS = {"rules": "", "model": "proposed by the model", "memory": "remembered"}


class Span(NamedTuple):
    text: str
    is_formula: bool


class Section(NamedTuple):
    """A paragraph of the telling or, where there is none, a step."""

    title: str
    provenance: str
    blocks: list[list[list[str]]]  # Each is a table. A line of text is a table of one cell.
    depth: int = 0


def sections(result: Outcome) -> list[Section]:
    if not result.telling:
        return [Section(technique(step), provenance(step), [[[step.text]]]) for step in result.steps]
    return [
        Section(shortened(part.title, 200), _covering(result, part), _blocks(part.text), min(max(part.depth, 0), 6))
        for part in result.telling
    ]


def _blocks(text: str) -> list[list[list[str]]]:
    blocks = []
    for is_table, group in groupby((line.split("\t") for line in text.split("\n") if line), lambda row: len(row) > 1):
        rows = list(group)
        blocks += [rows] if is_table else [[row] for row in rows]
    return blocks


def _covering(result: Outcome, paragraph: Paragraph) -> str:
    steps = [step for step in result.steps if step.number in paragraph.steps]
    if not steps:
        return ""
    numbers = [step.number for step in steps]
    is_run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    named = f"{numbers[0]} to {numbers[-1]}" if is_run else _listed(list(map(str, numbers)))
    return _credits(f"step{'s' * (len(steps) > 1)} {named}", steps, result.checkers(paragraph))


def clean(text: str) -> str:
    """One line that a terminal or a page cannot take for a command."""
    return " ".join(_UNSAFE.sub("", text).split())


def shortened(text: str, length: int) -> str:
    return shorten(clean(text), length)


def spans(text: str) -> Iterator[Span]:
    """Prose, and the formulas that stand between backticks."""
    for position, part in enumerate(_FORMULA.split(clean(text))):
        if part:
            yield Span(part, position % 2 == 1)


def typeset(result: Outcome, formula: str, style: Style) -> str | None:
    """None where the result's task cannot, is not installed, or has no time left."""
    if result.task not in task_names() or len(formula) > _LONGEST_TYPESET or is_out_of_time():
        return None
    label = _PART.match(formula)
    shown = find_task(result.task).typeset(formula[label.end() :] if label else formula, style)
    if shown and label:
        return (rf"\text{{{label[0]}}}" if style == "latex" else label[0]) + shown
    return shown


def as_formula(text: str) -> str:
    return text if "`" in text else f"`{text}`"


def answer(result: Outcome) -> str | None:
    """With formulas between backticks. None where the result claims nothing."""
    if result.status in ("unsolved", "error"):
        return None
    if result.answer is None:
        return f"There is none: {result.reason}" if result.reason else "There is none."
    return (result.shown or as_formula(result.answer)) + (f", which is ({result.choice})" if result.choice else "")


def advice(result: Outcome) -> str:
    """For a problem that was read, and that the rules alone did not solve."""
    is_stuck = result.status == "unsolved" and "the rules found no derivation" in (result.reason or "")
    return "It was understood, so rewording will not help. With --model, a model proposes steps too." * is_stuck


def meaning(result: Outcome) -> str:
    """What its status says about this result."""
    if result.status in ("inspected", "unchecked") and result.rests_on:
        return f"not a proof: {reliance(result)}"
    return _MEANINGS.get(result.status) or result.reason or ""


def reliance(result: Outcome) -> str:
    """What the calculator did not check, and who did."""
    numbers = [str(part) for part in result.rests_on if part != READING]
    parts = ["a model's reading of the problem"] * result.translated
    parts += [f"step{'s' * (len(numbers) > 1)} {_listed(numbers)}"] * bool(numbers)
    checked = "which only inspectors checked" if result.status == "inspected" else "not all of which had a check"
    if result.status != "inspected" and len(result.rests_on) == 1:
        checked = "which had no check"
    others = f"; the calculator checked every {'other ' * bool(numbers)}step" * (len(numbers) < len(result.steps))
    return f"it rests on {' and on '.join(parts)}, {checked}{others}"


def reading_title(result: Outcome) -> str:
    return "A model read it as" if result.translated else "Read as"


def steps_title(result: Outcome) -> str:
    return "Established" if result.status == "unsolved" else "Derivation"


def technique(step: DerivedStep) -> str:
    name = shortened(step.technique, 60)
    return name[:1].upper() + name[1:] if re.match(r"[^\W\d]{2}", name) else name or "Step"


def provenance(step: DerivedStep) -> str:
    """What the step rests on, who proposed it and who checked it."""
    premises = [str(number) for number in sorted(set(step.premises))]
    source = f"from step{'s' * (len(premises) > 1)} {_listed(premises)}" if premises else ""
    return _credits(source, [step], step.checked_by)


def _credits(opening: str, steps: Sequence[DerivedStep], checked_by: Sequence[str]) -> str:
    checkers = [f"the {name}" if name == CALCULATOR else name for name in checked_by]
    parts = [
        opening,
        *dict.fromkeys(_PROPOSERS.get(step.proposed_by, f"proposed by {step.proposed_by}") for step in steps),
        f"checked by {_listed(checkers)}" if checkers else "not checked",
    ]
    return clean("; ".join(filter(None, parts)))


def cost(result: Outcome) -> str:
    """Empty where no model was called."""
    usage = result.usage
    if not usage.calls:
        return ""
    tokens = (usage.input_tokens or 0) + (usage.output_tokens or 0)
    calls = f"{usage.calls} model call{'s' * (usage.calls > 1)}"
    return ", ".join([calls, *([f"{tokens:,} tokens"] if tokens else []), f"{usage.seconds:.1f} s"])


def tally(statuses: Counter[str], total: int | None = None) -> str:
    done = f"{statuses.total():,}" + ("" if total is None else f" of {total:,}")
    order = dict.fromkeys(["right", "wrong", "undecided", *get_args(Status)])
    counts = ", ".join(f"{statuses[status]:,} {status}" for status in order if statuses[status])
    return f"{done} problem{'s' * ((total or statuses.total()) != 1)}: {counts}"


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
