import csv
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from got.lab.reports.formats import as_csv, as_markdown, print_text
from got.lab.reports.page import as_html
from got.lab.rows import Row, Summary


@pytest.mark.parametrize("mode", ["", "--checker-only"])
def test_every_table_and_plot_says_simulated(got, mode):
    _, text, _ = got(f"ablate -n 0,1,2 --limit 3 --prices 1,2 --out run --html page.html {mode}")
    page = Path("page.html").read_text(encoding="utf-8")
    plots = [ElementTree.fromstring(svg).find("title").text for svg in re.findall(r"<svg.*?</svg>", page, re.DOTALL)]
    assert plots[:2] == ["Accuracy against n (simulated)", "Accuracy against cost (simulated)"]
    titles = re.findall(r"<h2>(.*)</h2>", page)
    assert len(titles) == page.count("<table>") > 1
    assert all(title.endswith("(simulated)") for title in plots + titles)
    assert text.count("(simulated)") == got("report run --format markdown")[1].count("(simulated)") == len(titles) + 1
    assert {row["simulated"] for row in csv.DictReader(io.StringIO(got("report run --format csv")[1]))} == {"True"}


def hostile(label):
    rows = [Row(label, simulated=False, model=label, cases=1, accuracy=1.0, ci=(0.2, 1.0), calls=2.0)]
    return Summary("bench", label, rows, [], [label])


@pytest.mark.parametrize("label", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " \r=1", "a;=1"])
def test_a_spreadsheet_runs_no_cell(label):
    [row] = csv.DictReader(io.StringIO(as_csv(hostile(label))))
    assert not re.search(r"(^|;)\s*[=+\-@]", row["label"] + ";" + row["model"])
    assert (row["ci_low"], row["calls"]) == ("0.2", "2.0")


def test_names_stay_text():
    summary = hostile("<script>x</script> | [a](b) [bold]\x1b[2J")
    assert "<script>" not in as_html(summary)
    assert r"\<script\>x\</script\> \| [a]\(b)" in as_markdown(summary)
    text = io.StringIO()
    print_text(summary, text)
    assert "[bold]" in text.getvalue()
    assert "\x1b" not in text.getvalue()


def test_a_simulated_row_is_marked_among_real_ones():
    rows = [Row("real", simulated=False, accuracy=0.5), Row("oracle", simulated=True, accuracy=0.5)]
    markdown = as_markdown(Summary("bench", "Both", rows, [], []))
    assert "Accuracy (partly simulated)" in markdown
    assert "| oracle (simulated) |" in markdown
    assert "| real |" in markdown
