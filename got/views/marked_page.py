"""A marked solution as a page."""

from html import escape

from got.verifying.findings import Findings
from got.verifying.work import DISPLAY
from got.views import marking, wording
from got.views.mathml import plain, statement
from got.views.page import page_parts


def page(verification: Findings) -> str:
    return "".join(page_parts(verification.problem or "A marked solution", [article(verification)]))


def article(verification: Findings, label: str | None = None) -> str:
    heading = "" if label is None else f"<b>{plain(label)}</b> "
    answer = verification.answer.text if verification.answer and not verification.steps else ""
    facts = f"<dt>Answer</dt><dd>{statement(answer)}</dd>" * bool(answer) + "".join(
        f"<dt>{name}</dt><dd>{_badge(fact) if name == 'Verdict' else _with_code(fact)}</dd>"
        for name, fact in marking.facts(verification)
    )
    steps = "".join(_step(verification, place) for place in range(len(verification.steps)))
    return (
        f'<article class="{"entry" * bool(label)}"><p class="problem">{heading}{statement(verification.problem)}</p>'
        f'<dl>{facts}</dl><section class="steps"><ol class="numbered">{steps}</ol></section></article>\n'
    )


def _step(verification: Findings, place: int) -> str:
    step, note = verification.steps[place], marking.note(verification, place)
    remark = f'<p class="note {step.verdict}">{_with_code(note)}</p>' * bool(note)
    kind = "first-error" * (place == verification.first_error)
    lines = DISPLAY.sub(lambda display: f"\n{' '.join(display[0].split())}\n", step.text).splitlines()
    body = "".join(f"<p>{statement(line)}</p>" for line in lines if line.strip())
    return f'<li class="{kind}">{body}{remark}</li>'


def _with_code(text: str) -> str:
    """A reason quotes formulas as their writer spelled them, in LaTeX or not."""
    return "".join(
        escape(part)
        if not is_formula
        else statement(f"\\({part}\\)")
        if "\\" in part
        else f"<code>{escape(part)}</code>"
        for part, is_formula in wording.spans(text)
    )


def _badge(verdict: str) -> str:
    return f'<span class="status {verdict}">{verdict}</span>'
