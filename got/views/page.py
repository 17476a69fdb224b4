"""One self-contained page: no script, and nothing to fetch."""

from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files

from got.outcome import Outcome
from got.views import wording
from got.views.figure import figure
from got.views.mathml import plain, prose, statement, statements

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_SHEETS = {"questions": "questions alone", "key": "an answer key", "solutions": "full solutions"}


def page(result: Outcome) -> str:
    return "".join(page_parts(result.problem, [article(result)]))


def page_parts(title: str, body: Iterable[str]) -> Iterator[str]:
    yield (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{plain(wording.shortened(title, 80))}</title>\n{_style()}</head>\n<body class="got">\n'
    )
    yield from body
    yield "</body></html>\n"


def fragment(result: Outcome) -> str:
    return in_notebook(article(result))


def in_notebook(body: str) -> str:
    """A notebook's MathJax must not take a problem's dollar signs for commands."""
    return f'<div class="got tex2jax_ignore mathjax_ignore">{_style()}{body}</div>'


def _style() -> str:
    return f"<style>\n{files(__package__).joinpath('page.css').read_text(encoding='utf-8')}</style>"


def article(result: Outcome) -> str:
    problem = f'<p class="problem">{statement(result.problem, result)}</p>'
    return f'<article>{problem}{_facts(result)}<div class="beside">{_steps(result)}{figure(result)}</div></article>\n'


def _facts(result: Outcome) -> str:
    answer = wording.answer(result)
    facts = [
        ("worked", wording.reading_title(result), statements(result, result.reading) if result.reading else ""),
        ("key", "Answer", f'<span class="answer">{prose(result, answer)}</span>' if answer else ""),
        ("key", "Status", f"{_badge(result)} {prose(result, wording.meaning(result))}"),
        ("worked", "Advice", wording.advice(result)),
        ("worked", "Cost", wording.cost(result)),
    ]
    rows = [f'<dt class="{kind}">{name}</dt><dd class="{kind}">{fact}</dd>' for kind, name, fact in facts if fact]
    return f"<dl>{''.join(rows)}</dl>"


def _steps(result: Outcome) -> str:
    items = "".join(
        f'<li class="depth-{section.depth}"><b>{plain(section.title)}</b> <small>{plain(section.provenance)}</small>'
        f"{''.join(_block(result, block) for block in section.blocks)}</li>"
        for section in wording.sections(result)
    )
    listed = f'<ol class="{"told" if result.telling else "numbered"}">{items}</ol>'
    return f'<section class="steps"><h2>{wording.steps_title(result)}</h2>{listed}</section>' if items else ""


def _block(result: Outcome, block: list[list[str]]) -> str:
    if len(block[0]) == 1:
        return f"<p>{prose(result, block[0][0])}</p>"
    rows = ("".join(f"<td>{prose(result, cell)}</td>" for cell in row) for row in block)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _badge(result: Outcome) -> str:
    return f'<span class="status {plain(result.status)}">{plain(result.status)}</span>'


def file_heading(name: str, statuses: Counter[str]) -> str:
    """With the choice of what the worksheet shows, and so of what is printed."""
    choices = " ".join(
        f'<label><input type="radio" name="sheet" id="{sheet}"{" checked" * (sheet == "solutions")}> {title}</label>'
        for sheet, title in _SHEETS.items()
    )
    return (
        f'<h1>{plain(name)}</h1><p class="sheets">Show and print: {choices}</p>'
        f'<p class="key tally">{wording.tally(statuses)}</p>\n'
    )


def file_entry(label: str, result: Outcome) -> str:
    """One result among many."""
    problem = (
        f'<p class="problem"><b>{plain(label)}</b> <span class="asked">{statement(result.problem, result)}</span></p>'
    )
    graph = f'<details class="worked"><summary>Graph</summary>{figure(result)}</details>' if result.steps else ""
    return f'<article class="entry">{problem}{_facts(result)}{_steps(result)}{graph}</article>\n'
