"""Text and formulas as HTML. Browsers typeset MathML themselves, so a page needs no script."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from got.outcome import Outcome
from got.views import wording
from got.views.statements import statement_spans

_ATTRIBUTES = {
    "mathvariant",
    "stretchy",
    "fence",
    "form",
    "width",
    "linethickness",
    "columnalign",
    "minsize",
    "maxsize",
}


def plain(text: str) -> str:
    return escape(wording.clean(text))


def prose(result: Outcome, text: str) -> str:
    """Text whose formulas stand between backticks."""
    return "".join(statements(result, part) if is_formula else escape(part) for part, is_formula in wording.spans(text))


def statement(text: str, result: Outcome | None = None) -> str:
    """A problem, with its own LaTeX typeset."""
    return "".join(_typeset(part) if is_latex else escape(part) for part, is_latex in statement_spans(text, result))


def _typeset(latex: str) -> str:
    """Options and lists are spaced by \\qquad, where a line may break."""
    if "{aligned}" in latex:  # The library knows no such environment.
        latex = latex.replace("&", "").replace(r"\begin{aligned}", r"\begin{array}{l}").replace("{aligned}", "{array}")
    pieces = [latex] if "\\begin" in latex or "\\left" in latex else re.split(r"\\qquad(?![a-z])", latex)
    written = [_mathml(piece) for piece in pieces if piece.strip()]
    return f'<span class="formula">{" &emsp;".join(filter(None, written)) if all(written) else escape(latex)}</span>'


def statements(result: Outcome, text: str) -> str:
    """Each statement by itself, because a line cannot break inside MathML."""
    return "; ".join(formula(result, statement) for statement in text.split("; "))


def formula(result: Outcome, text: str) -> str:
    text = wording.clean(text)
    latex = wording.typeset(result, text, "latex")
    return f'<span class="formula">{(latex and _mathml(latex)) or escape(text)}</span>'


@lru_cache(maxsize=1024)
def _mathml(latex: str) -> str | None:
    try:
        return _written(convert_to_element(latex))
    except Exception:  # The library's errors share no base class. The formula is then shown as it stands.
        return None


def _written(element: Element) -> str:
    """The library's own writer unescapes text, so it could turn text into markup."""
    tag = element.tag if element.tag.startswith("m") else "mrow"
    tag = "mo" if unescape(element.text or "") == ":" else tag  # The library takes it for a name, with no spacing.
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items() if name in _ATTRIBUTES)
    return f"<{tag}{attributes}>{escape(unescape(element.text or ''))}{''.join(map(_written, element))}</{tag}>"
