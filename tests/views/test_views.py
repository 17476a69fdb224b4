import io
import re
from collections import Counter
from dataclasses import replace
from html.parser import HTMLParser

import networkx as nx
import pytest
from markdown_it import MarkdownIt

from got import GraphOfThought, Result
from got.result import DerivedStep, Paragraph
from got.views import progress
from got.views.page import file_entry
from got.views.terminal import Terminal
from got_tasks.game24 import Game24
from support.scripted import proposing

HOSTILE = (
    '"><script>x()</script> [a](http://a.test) ![b](c) $d$ **e** [bold]f \x1b[2J\u202e\ud800 `<img src=x>` %%{i}%%'
)
REPLIES = {"24 from 2 3 4": f"STEP: {HOSTILE}\nSTEP: 2 + [12 from 3 4]\nSTEP: 2 * [12 from 3 4]"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.classes, self.text = set(), set(), Counter(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)
        self.classes[dict(attrs).get("class")] += 1

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def searched():
    model = proposing({**REPLIES, "12 from 3 4": "STEP: 3 * 4"})
    return GraphOfThought(llm=model, rules=False).invoke("2 3 4")


@pytest.fixture(scope="module")
def hostile(searched):
    step = DerivedStep(1, HOSTILE, HOSTILE, HOSTILE, HOSTILE, (), HOSTILE, HOSTILE, (HOSTILE,))
    saved = Result(HOSTILE, "inspected", HOSTILE, HOSTILE, "game24", HOSTILE, (step,))
    return [searched, saved, replace(saved, status="unsolved", task="gone")]


def test_the_graph_marks_the_winning_path_and_keeps_rejections(searched):
    graph = searched.graph
    assert nx.is_bipartite(graph)
    winning = [data.get("move", node) for node, data in graph.nodes(data=True) if data["winning"]]
    assert sorted(winning) == ["12 from 3 4", "2 * [12 from 3 4]", "24 from 2 3 4", "3 * 4"]
    assert sorted(state for _, state in graph.nodes(data="state") if state) == [
        "passed",
        "passed",
        "refused",
        "refuted",
    ]


def test_a_saved_result_has_the_winning_part_of_the_graph(searched):
    whole = searched.graph
    winning = whole.subgraph(node for node, wins in whole.nodes(data="winning") if wins)
    assert nx.is_isomorphic(Result.from_dict(searched.to_dict()).graph, winning, lambda a, b: a["step"] == b["step"])


def test_the_page_typesets_and_shows_why_a_step_was_rejected(searched):
    page = Page(searched.to_html())
    assert "math" in page.tags and "2 + 12 is 14, not 24" in page.text and page.classes["winning"] == 4


def test_the_page_shows_each_round():
    result = GraphOfThought(llm=proposing({"24 from 4 6": "STEP: 4 + 6"}), rules=False, rounds=2, fallback=False)
    assert Page(result.invoke("4 6").to_html()).classes["round"] == 2


def test_a_large_graph_is_an_outline_with_every_node():
    result = GraphOfThought().invoke("Make 9973 from 2 3 5 7 11")
    page = Page(result.to_html())
    assert len(result.graph) > 500 and "checked" in page.attributes
    assert page.classes["winning"] + page.classes["aside"] >= len(result.graph)
    assert "more nodes are not drawn" in result.to_mermaid() and len(result.to_mermaid()) < 50_000


def test_a_long_chain_is_drawn_whole():
    steps = tuple(DerivedStep(n, "t", "", f"g{n}", "m", (n - 1,) * (n > 1), "c", "model", ()) for n in range(1, 700))
    assert Page(Result("p", "unchecked", "1", steps=steps).to_html()).classes["crossroad"] == len(steps) + 1


def test_text_stays_text_in_pages(hostile):
    for result in hostile:
        for html in (result.to_html(), result._repr_html_()):
            page = Page(html.encode().decode())
            assert not page.tags & {"script", "img", "a", "link"} and not page.attributes & {"src", "href"}
            assert "<script>x()</script>" in page.text and "url(" not in html


def test_text_stays_text_inside_a_typeset_formula(hostile, monkeypatch):
    monkeypatch.setattr(Game24, "typeset", lambda *_: r"\href{http://a.test}{x} \text{<img src=x>}")
    for page in (Page(hostile[1].to_html()), Page(MarkdownIt().render(hostile[1].to_markdown()))):
        assert "img" not in page.tags and "href" not in page.attributes


def test_text_stays_text_in_markdown(hostile):
    page = Page(MarkdownIt().render(hostile[1].to_markdown()))
    assert page.tags == {"p", "strong", "em", "ol", "li"}
    assert "<script>x()</script> [a](http://a.test) ![b](c) $d$ **e**" in page.text


def test_a_telling_stays_text_and_its_tables_are_tables(hostile):
    told = replace(hostile[1], telling=(Paragraph(HOSTILE, f"{HOSTILE}\n`1`\t{HOSTILE}\na|b\tc", (1,), HOSTILE, 1),))
    for html in (told.to_html(), MarkdownIt().enable("table").render(told.to_markdown())):
        page = Page(html)
        assert {"table", "td"} <= page.tags and not page.tags & {"script", "img", "a"} and "a|b" in page.text


def test_a_statement_is_typeset_and_a_price_is_not():
    result = Result(r"A pen costs $3 and a pad $4. Find $\frac{x}{2}$ if <math>x < 3</math>.", "error", reason="no")
    assert r"costs \$3 and a pad \$4. Find $\frac{x}{2}$ if $x \lt 3$." in result.to_markdown()
    page = Page(result.to_html())
    assert "mfrac" in page.tags and "costs $3 and a pad $4" in page.text


def test_a_statement_cannot_link():
    result = Result(r"$\href{http://a.test}{x}$ and $\text{<img src=x>}$", "error", reason="no")
    for page in (Page(result.to_html()), Page(MarkdownIt().render(result.to_markdown()))):
        assert not page.tags & {"img", "a"} and "href" not in page.attributes


def test_a_worksheet_folds_away_only_the_graph(searched):
    solution, _, folded = file_entry("1", searched).partition("<details")
    assert 'class="steps"' in solution and 'class="answer"' in solution and 'class="graph"' in folded


def test_markdown_has_latex(searched):
    assert r"**Answer.** $2 \times (3 \times 4) = 24$" in searched.to_markdown()


def test_text_stays_text_in_mermaid(hostile):
    label = r'"(?:[^"<>`%$#;\[\]\n]|#\d+;|<br>)*"'
    line = rf"n\d+(?:\(\[{label}\]\)|\{{\{{{label}\}}\}})(?::::\w+)?|n\d+ (?:-->|==>) n\d+|classDef .*"
    for result in hostile:
        first, *rest = result.to_mermaid().splitlines()
        assert first == "flowchart TD" and all(re.fullmatch(line, text.strip()) for text in rest)


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_text_stays_text_in_the_terminal(hostile, encoding, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    Terminal(stream).show(hostile[1], HOSTILE)
    shown = stream.buffer.getvalue().decode(encoding)
    assert "[bold]f" in shown and shown.replace("\n", "").isprintable()


def test_live_progress_follows_the_search():
    watcher = progress.SearchProgress()
    solver = GraphOfThought(llm=proposing({"24 from 4 6": f"STEP: {HOSTILE}"}), rules=False, rounds=1, fallback=False)
    solver.invoke("4 6", {"callbacks": [watcher]})
    tally, latest = watcher.__rich__().plain.split("\n")
    assert tally.endswith("round 1, calls 1, proposed 1, rejected 1, established 0")
    assert latest.startswith("refused:") and latest.isprintable()


def test_only_a_long_file_shows_progress(monkeypatch):
    now, log = [0.0], io.StringIO()
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    shown = progress.FileProgress(log, lambda: 9)
    for done, now[0] in enumerate([0.5, 2.0, 3.0, 13.0], 1):
        shown.update(Counter(proved=done))
    assert log.getvalue() == "2 of 9 problems: 2 proved\n4 of 9 problems: 4 proved\n"
