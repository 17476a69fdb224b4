"""A result as Markdown, with its formulas in LaTeX."""

import re

from got.result import Result
from got.views import wording

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=//)|(?<=www)\.")


def markdown(result: Result) -> str:
    blocks = [f"**Problem.** {escaped(result.problem)}"]
    if result.reading:
        blocks.append(f"**{wording.reading_title(result)}.** {_prose(result, wording.as_formula(result.reading))}")
    if result.steps:
        blocks.append(f"**{wording.steps_title(result)}.**")
    blocks += [
        f"{step.number}. **{escaped(wording.technique(step))}.** {_prose(result, step.text)} "
        f"*({escaped(wording.provenance(step))})*"
        for step in result.steps
    ]
    if answer := wording.answer(result):
        blocks.append(f"**Answer.** {_prose(result, answer)}")
    blocks.append(f"**Status.** {result.status} ({_prose(result, wording.meaning(result))})")
    return "\n\n".join(blocks) + "\n"


def escaped(text: str) -> str:
    return _escaped(wording.clean(text))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _prose(result: Result, text: str) -> str:
    return "".join(_formula(result, part) if is_formula else _escaped(part) for part, is_formula in wording.spans(text))


def _formula(result: Result, formula: str) -> str:
    latex = wording.typeset(result, formula, "latex")
    if not latex or re.search(r"[$`]|\]\(", latex):
        return _escaped(formula)
    # Where mathematics is not rendered, `<` could open a tag.
    return "$" + wording.clean(latex.replace("<", r"\lt ").replace(">", r"\gt ")) + "$"
