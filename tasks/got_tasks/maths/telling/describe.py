"""The telling as the calling process sees it. The working is written in a worker."""

import re
from collections.abc import Callable, Iterator, Sequence

from got.errors import OutOfBudget
from got.result import CALCULATOR, DerivedStep, Paragraph
from got.steps import Answer, Problem, Step
from got_tasks.algebra_task import in_worker
from got_tasks.maths.choosing import choose
from got_tasks.maths.paper import paper, technique_asked
from got_tasks.maths.telling.shown import wants_decimals
from got_tools.errors import CalculatorError
from got_tools.notation import show
from got_tools.notation.numbers import literal

_DECIMAL = re.compile(r"(?<![\d.])\d{1,20}\.\d{1,20}")
_REPEATING = re.compile(r"\.\$?(\d{0,20})\\(?:overline|bar) ?\{?(\d{1,20})")
_VERDICTS = {"True": "This is shown", "impossible": "This is impossible", "ambiguous": "This has several answers"}


def describe(step: Step) -> str:
    """One step on its own."""
    verb, _, arguments = step.move.partition(" ")
    move = f"{verb} `{arguments}`" if arguments and "`" not in arguments else step.move
    outcome = _VERDICTS.get(step.claim, f"This comes to `{step.claim}`")
    return f"`{step.goal}`. {outcome} (move: {move})."


def tell(problem: Problem, steps: Sequence[DerivedStep], answer: Callable[[], Answer]) -> list[Paragraph]:
    rows = [
        [step.technique, step.text, step.goal, step.move, step.premises, step.claim, CALCULATOR in step.checked_by]
        for step in steps
    ]
    asked = paper(problem.text)
    try:
        manner = bool(_DECIMAL.search(asked.question)), bool(asked.method), wants_decimals(problem.text)
        told = in_worker(f"{__package__}.story:tell", rows, *manner)
    except (CalculatorError, OutOfBudget):  # The proof stands without its telling.
        told = [(step.technique, step.text, [step.number], "", 0) for step in steps]
    paragraphs = [
        Paragraph(title, with_decimals(text, problem.text), tuple(numbers), hint, depth)
        for title, text, numbers, hint, depth in told
    ]
    return [*_repeating(problem.text, steps), *paragraphs, *_remarks(problem, steps, paragraphs, answer)]


def _repeating(text: str, steps: Sequence[DerivedStep]) -> Iterator[Paragraph]:
    """Where the reading has a fraction for a repeating decimal, how the one comes from the other."""
    lines = []
    for fixed, block in dict.fromkeys(_REPEATING.findall(text)):
        zeros, shift = "0" * len(fixed), 10 ** len(block)
        fraction = f"{int(block)}/{shift - 1}{zeros}"
        if steps and fraction in steps[-1].goal:
            left = f"{int(block)}/1{zeros}" if zeros else int(block)
            lines.append(f"If `x` = 0.{zeros}{block * 3}…, then `{shift}*x - x = {left}`, so `x = {fraction}`.")
    if lines:
        yield Paragraph("Repeating decimals", "\n".join(lines), hint="Shift the decimal by one block, and subtract.")


def with_decimals(text: str, source: str) -> str:
    """A goal spells 0.25 as 25/100. This spells it as the source does, which is read as the same tree."""
    for decimal in dict.fromkeys(_DECIMAL.findall(source)):
        text = re.sub(rf"(?<![\w/^.*]){show(literal(decimal))}(?![\d^.])", decimal, text)
    return text


def _remarks(
    problem: Problem, steps: Sequence[DerivedStep], told: Sequence[Paragraph], answer: Callable[[], Answer]
) -> Iterator[Paragraph]:
    asked = paper(problem.text)
    techniques = [*(step.technique for step in steps), *(paragraph.title for paragraph in told)]
    if not any(re.search(technique_asked(problem.text), name, re.IGNORECASE) for name in techniques):
        yield Paragraph("Another method", f"The problem asks for {asked.method}, which this derivation does not use.")
    if asked.options and (remark := choose(problem, answer()).remark):
        yield Paragraph("The options", remark)
