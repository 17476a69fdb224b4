"""A result as Markdown, with its formulas in LaTeX."""

import re

from got.outcome import Outcome
from got.views import wording
from got.views.hints import hint_lines
from got.views.statements import statement_spans

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=//)|(?<=www)\.")
# What would end the formula, or make a link or a macro.
_ACTIVE = re.compile(r"[$`@]|\]\(|://|www\.|\\$|\\(?:href|url|include|html|[egx]?def|(?:re)?newcommand|require|style)")


def markdown(result: Outcome) -> str:
    blocks = [f"**Problem.** {statement(result.problem, result)}"]
    if result.reading:
        parts = [_prose(result, wording.as_formula(part)) for part in re.split(r"; (?=\(\w+\) )", result.reading)]
        blocks.append(f"**{wording.reading_title(result)}.** {'; '.join(parts)}")
    if result.steps:
        blocks.append(f"**{wording.steps_title(result)}.**")
    for place, section in enumerate(wording.sections(result), 1):
        blocks.append(_section(result, section, "" if result.telling else f"{place}. "))
    if answer := wording.answer(result):
        blocks.append(f"**Answer.** {_prose(result, answer)}")
    blocks.append(f"**Status.** {result.status} ({_prose(result, wording.meaning(result))})")
    return "\n\n".join(blocks) + "\n"


def markdown_hints(result: Outcome, count: int) -> str:
    lines = [f"**{name}.** {_prose(result, text)}" for name, text in hint_lines(result, count)]
    return "\n\n".join([f"**Problem.** {statement(result.problem, result)}", *lines]) + "\n"


def _section(result: Outcome, section: wording.Section, number: str) -> str:
    blocks = [_block(result, block) for block in section.blocks] or [""]
    if blocks[0].startswith("|"):
        blocks.insert(0, "")
    if blocks[-1].startswith("|"):
        blocks.append("")
    blocks[0] = number + f"**{escaped(section.title)}.** " * bool(section.title) + blocks[0]
    blocks[-1] += f" *({escaped(section.provenance)})*" * bool(section.provenance)
    lines = "\n\n".join(filter(None, map(str.strip, blocks))).split("\n")
    return "\n".join(("> " * section.depth + line).rstrip() for line in lines)


def _block(result: Outcome, block: list[list[str]]) -> str:
    if len(block[0]) == 1:
        return _prose(result, block[0][0])
    rows = [[re.sub(r"(?<!\\)\|", r"\\vert ", _prose(result, cell)) for cell in row] for row in block]
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def statement(text: str, result: Outcome | None = None) -> str:
    """A problem, whose own LaTeX is kept."""
    return "".join(
        (is_latex and _mathematics(part)) or _escaped(f"${part}$" if is_latex else part)
        for part, is_latex in statement_spans(text, result)
    )


def escaped(text: str) -> str:
    return _escaped(wording.clean(text))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _prose(result: Outcome, text: str) -> str:
    return "".join(_formula(result, part) if is_formula else _escaped(part) for part, is_formula in wording.spans(text))


def _formula(result: Outcome, formula: str) -> str:
    return _mathematics(wording.typeset(result, formula, "latex") or "") or _escaped(formula)


def _mathematics(latex: str) -> str | None:
    if not latex.strip() or _ACTIVE.search(latex):
        return None
    # Where mathematics is not rendered, `<` could open a tag.
    return "$" + wording.clean(latex.replace("<", r"\lt ").replace(">", r"\gt ")) + "$"
