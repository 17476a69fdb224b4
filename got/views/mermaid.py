"""A result's graph as a Mermaid flowchart."""

import re
from collections.abc import Mapping
from typing import Any

from got.outcome import Outcome
from got.views import wording
from got.views.graphs import REJECTED, news, whole_graph

_MOST_NODES = 200  # Mermaid refuses a diagram of 50,000 characters or 500 edges.
_LONGEST_LINE = 90
_STYLES = (
    "classDef root stroke:#c62828,stroke-width:3px",
    "classDef condition stroke:#1565c0,fill:#eef5fd,color:#1f2328",
    "classDef rejected stroke:#c62828,color:#c62828,stroke-dasharray:4",
)


def mermaid(result: Outcome) -> str:
    graph = whole_graph(result)
    root = next((str(node) for node in graph if graph.nodes[node].get("root")), "")
    kept = sorted(graph, key=lambda node: not graph.nodes[node]["winning"])[:_MOST_NODES]
    names = {node: f"n{number}" for number, node in enumerate(kept)}
    lines = [name + _shape(result, str(node), graph.nodes[node], root) for node, name in names.items()]
    for tail, head in graph.edges:
        if tail in names and head in names:
            arrow = "==>" if graph.nodes[tail]["winning"] and graph.nodes[head]["winning"] else "-->"
            lines.append(f"{names[tail]} {arrow} {names[head]}")
    if len(kept) < len(graph):
        lines.append(f'more["{len(graph) - len(kept)} more nodes are not drawn"]')
    if not kept:
        lines.append(f"none[{_label(result.status, result.reason or result.answer or '')}]")
    return "flowchart TD\n" + "".join(f"    {line}\n" for line in (*lines, *_STYLES))


def _shape(result: Outcome, node: str, data: Mapping[str, Any], root: str) -> str:
    if data["kind"] == "crossroad":
        if data["state"] in REJECTED:
            return "{{" + _label(data["move"], f"{data['state']}: {data['reason']}") + "}}:::rejected"
        return "{{" + _label(data["move"]) + "}}"
    formulas = [*news(node, root), *([] if data["claim"] is None else [data["claim"]])]
    style = ":::root" if node == root else "" if data["claim"] is None else ":::condition"
    return f"([{_label(*(wording.typeset(result, text, 'text') or text for text in formulas))}]){style}"


def _label(*lines: str) -> str:
    """Every sign that Mermaid or HTML could act on is written as its character code."""
    cut = (wording.shortened(line, _LONGEST_LINE) for line in lines)
    coded = (re.sub(r"[^\w ,=+/()\-\x80-\U0010ffff]|_", lambda sign: f"#{ord(sign[0])};", line) for line in cut)
    return f'"{"<br>".join(coded)} "'
