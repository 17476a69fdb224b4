"""A report as one HTML file, which loads nothing."""

from collections.abc import Sequence
from html import escape

from got.lab.reports.charts import plots
from got.lab.reports.plots import as_svg
from got.lab.reports.tables import Table, conclusions, findings, marked, notes, tables
from got.lab.rows import Summary
from got.views.wording import clean

_HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; overflow-wrap: anywhere }
h2 { font-size: 1.1rem; margin: 2rem 0 .3rem }
.finding { border-left: 4px solid #0072b2; background: #0072b214; padding: .6rem .9rem }
.note { opacity: .75; margin: .4rem 0 }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(28rem, 100%), 1fr)); gap: 1.5rem;
  align-items: start; margin-top: 2rem }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .8rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap }
.label { text-align: left }
</style>"""


def as_html(summary: Summary) -> str:
    title = _safe(marked(summary.title, summary.rows))
    parts = [
        _HEAD,
        f"<title>{title}</title>\n<h1>{title}</h1>",
        *(f'<p class="finding">{_safe(finding)}</p>' for finding in findings(summary)),
        *(f'<p class="note">{_safe(note)}</p>' for note in notes(summary)),
        '<div class="plots">',
        *map(as_svg, plots(summary)),
        "</div>",
        *map(_table, tables(summary)),
        *(f'<p class="finding">{_safe(conclusion)}</p>' for conclusion in conclusions(summary)),
    ]
    return "\n".join([*parts, "</html>\n"])


def _table(table: Table) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        kinds = (' class="label"' * (position < table.labels) for position in range(len(cells)))
        return f"<tr>{''.join(f'<{tag}{k}>{_safe(cell)}</{tag}>' for k, cell in zip(kinds, cells, strict=True))}</tr>"

    lines = "\n".join([line(table.headings, "th"), *(line(cells, "td") for cells in table.lines)])
    return f'<h2>{_safe(table.title)}</h2>\n<div class="scroll"><table>\n{lines}\n</table></div>'


def _safe(text: str) -> str:
    return escape(clean(text))
