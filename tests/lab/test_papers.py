"""Repeats, several runs in one report, baselines, and the files that go into a paper."""

from pathlib import Path
from statistics import stdev
from xml.etree import ElementTree

import pytest

from got.lab.reports.latex import as_latex
from got.lab.reports.plots import Curve, Plot, Point, as_svg
from got.lab.rows import Row, Summary
from got.lab.stats import mcnemar, wilson
from support.runs import checking, inspector, lines
from support.server import Server

QUICK = "bench --task game24 --method io --limit 12"


def test_repeats_draw_afresh_and_do_not_narrow_the_interval(summary):
    [row] = summary(f"{QUICK} --repeats 3 --out run")["rows"]
    rights = [record["outcome"] == "right" for record in lines("run", "records")]
    repeats = [rights[start : start + 12] for start in (0, 12, 24)]
    assert repeats[0] != repeats[1]
    assert (row["cases"], row["repeats"], row["right"]) == (36, 3, sum(rights))
    assert row["accuracy_sd"] == pytest.approx(stdev(sum(repeat) / 12 for repeat in repeats))
    assert row["ci"] == pytest.approx(wilson(sum(rights) / 3, 12))


def test_a_repeat_of_a_paid_run_pays_for_new_samples_only(got, summary):
    with Server(inspector) as server:
        once = summary(checking(server, "once"))
        twice = summary(checking(server, "twice"), "--repeats=2", "--reuse=once")
    assert len(server.requests) == 2 * once["paid_calls"]
    assert [row["false_accept_ci"] for row in twice["rows"]] == [row["false_accept_ci"] for row in once["rows"]]


def test_seeds_are_pooled_and_other_runs_stand_apart(got, summary):
    [a], [b] = (summary(f"{QUICK} --seed {seed} --out seed-{seed}")["rows"] for seed in (0, 1))
    summary(f"{QUICK} --model simulated:accuracy=1 --out strong")
    pooled, strong = summary("report seed-0 seed-1 strong --baseline seed-0,io")["rows"]
    assert (pooled["label"], pooled["repeats"], pooled["right"]) == ("seed-0, io", 2, a["right"] + b["right"])
    assert (strong["run"], strong["accuracy"], strong["difference"]["against"]) == ("strong", 1, "seed-0, io")
    assert "named twice" in got("report strong strong")[2]
    summary("ablate --checker-only --limit 1 --out steps")
    assert "one kind" in got("report strong steps")[2]


def test_differences_from_a_baseline(got, summary):
    rows = summary("ablate -n 0,1,2 --limit 4 --slips 0.8 --baseline n=1 --out run")["rows"]
    assert [row["difference"] and row["difference"]["against"] for row in rows] == ["n = 1", None, "n = 1", "n = 1"]
    right = {
        label: [r["outcome"] == "right" for r in lines("run", "records") if r["arm"] == label]
        for label in ("n = 1", "with calculator")
    }
    assert rows[-1]["difference"]["p"] == mcnemar(list(zip(*right.values(), strict=True))) < 1
    assert "| change from the baseline | p |" in got("report run --baseline n=0 --format markdown")[1]
    code, _, err = got("ablate -n 0,1 --baseline n=7 --out other")
    assert (code, Path("other").exists()) == (2, False)
    assert "n = 0; n = 1; with calculator" in err


def test_figure_files_and_tables(got):
    assert got("ablate -n 0,2 --limit 2 --figures paper")[0] == 0
    figures = sorted(Path("paper").glob("*.svg"))
    assert {"3-wrong-answers-against-n-simulated", "4-false-accepts-against-n-simulated"} < {f.stem for f in figures}
    assert {ElementTree.fromstring(f.read_bytes()).tag for f in figures} == {"{http://www.w3.org/2000/svg}svg"}
    tables = Path("paper/tables.tex").read_text("utf-8")
    assert tables.count(r"\begin{tabular}") == tables.count("(simulated).") == 4
    assert tables.isascii()


def test_on_a_log_axis_powers_fall_in_even_steps_and_zero_is_on_the_edge():
    points = [Point(n, 0.2**n) for n in range(4)]
    svg = ElementTree.fromstring(as_svg(Plot("", "", "", [Curve("", [*points, Point(4, 0)], 0)], range(5), log=True)))
    heights = [float(pair.split(",")[1]) for pair in svg.find("g/polyline").get("points").split()]
    assert heights[1] - heights[0] == pytest.approx(heights[3] - heights[2], abs=0.2)
    assert heights[3] < heights[4] == 300


def test_names_stay_text_in_latex():
    name = "[a_b] \\input{x} 5% ^^5c\n\\relax"
    text = as_latex(Summary("bench", name, [Row(name, simulated=False, accuracy=0.5)], [], [name]))
    assert r"{[}a\_b{]} \textbackslash{}input\{x\} 5\% " in text
    assert not any(command in text for command in ("\\input", "\\relax", "^^"))
