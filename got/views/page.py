"""One self-contained page: no script, and nothing to fetch."""

from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files

from got.result import Result
from got.views import wording
from got.views.figure import figure
from got.views.mathml import plain, prose, statements

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(result: Result) -> str:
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


def fragment(result: Result) -> str:
    """For a notebook, whose MathJax must not take a problem's dollar signs for commands."""
    return f'<div class="got tex2jax_ignore mathjax_ignore">{_style()}{article(result)}</div>'


def _style() -> str:
    return f"<style>\n{files(__package__).joinpath('page.css').read_text(encoding='utf-8')}</style>"


def article(result: Result) -> str:
    answer = wording.answer(result)
    facts = {
        wording.reading_title(result): statements(result, result.reading) if result.reading else "",
        "Answer": f'<span class="answer">{prose(result, answer)}</span>' if answer else "",
        "Status": f"{_badge(result)} {prose(result, wording.meaning(result))}",
        "Cost": wording.cost(result),
    }
    listed = "".join(f"<dt>{name}</dt><dd>{fact}</dd>" for name, fact in facts.items() if fact)
    problem = f'<p class="problem">{plain(wording.shortened(result.problem, 20_000))}</p>'
    return f'<article>{problem}<dl>{listed}</dl><div class="beside">{_steps(result)}{figure(result)}</div></article>\n'


def _steps(result: Result) -> str:
    items = "".join(
        f"<li><b>{plain(wording.technique(step))}</b><p>{prose(result, step.text)}</p>"
        f"<small>{plain(wording.provenance(step))}</small></li>"
        for step in result.steps
    )
    return f'<section class="steps"><h2>{wording.steps_title(result)}</h2><ol>{items}</ol></section>' if items else ""


def _badge(result: Result) -> str:
    return f'<span class="status {plain(result.status)}">{plain(result.status)}</span>'


def file_heading(name: str, statuses: Counter[str]) -> str:
    return f"<h1>{plain(name)}</h1><p>{wording.tally(statuses)}</p>\n"


def file_entry(label: str, result: Result) -> str:
    """One result among many, folded to a line."""
    line = f"{_badge(result)} <b>{plain(label)}</b> {plain(wording.shortened(result.problem, 160))}"
    return f'<details class="entry"><summary>{line}</summary>{article(result)}</details>\n'
