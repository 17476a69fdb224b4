"""The graph as nested lists, which the page's style draws as in the paper's figures or, when large, as an outline.

The browser does the layout, so typeset formulas fit their ovals. A goal that several crossroads share is drawn
in full once, and elsewhere as a reference to its tag.
"""

from collections import deque
from collections.abc import Hashable

from got.outcome import Graph, Outcome
from got.views import wording
from got.views.graphs import REJECTED, news, round_graphs
from got.views.mathml import formula, plain, prose

_MOST_BRANCHES_IN_A_FIGURE = 4
_MOST_NODES_UNFOLDED = 60
_DEEPEST_NESTING = 80  # Anything deeper starts a tree of its own: browsers limit nesting.
_LONGEST_LABEL = 400

_LEGEND = (
    '<p class="legend"><span class="goal root">goal</span> <span class="goal">intermediate goal</span> '
    '<span class="goal condition">condition</span> <span class="crossroad">crossroad</span> '
    '<span class="crossroad rejected">rejected</span> <span class="path">winning path</span></p>'
)


def figure(result: Outcome) -> str:
    trees = [_Tree(result, graph) for graph in round_graphs(result)]
    if not trees:
        return ""
    is_wide = max(tree.branches() for tree in trees) > _MOST_BRANCHES_IN_A_FIGURE
    switches = f'<label><input type="checkbox" class="as-outline"{" checked" * is_wide}> outline</label>'
    if result.status != "unsolved":
        switches += '<label><input type="checkbox" class="only-winning"> winning path only</label>'
    rounds = "".join(
        f'<details class="round" open><summary>Round {number} <small>{tree.summary()}</small></summary>'
        f'<div class="canvas">{tree.html()}</div></details>'
        for number, tree in enumerate(trees, 1)
    )
    return f'<section class="graph"><h2>Graph {switches}</h2>{_LEGEND}{rounds}</section>'


class _Tree:
    def __init__(self, result: Outcome, graph: Graph) -> None:
        self._result = result
        self._graph = graph
        self._nodes = graph.nodes
        self._roots: list[Hashable] = []
        self._parents: dict[Hashable, Hashable] = {}  # Under which node each is drawn in full.
        self._tags = {node: f"G{i}" for i, node in enumerate((n for n in graph if graph.in_degree(n) > 1), 1)}
        goals = [node for node in graph if self._nodes[node]["kind"] == "goal"]
        for goal in sorted(goals, key=lambda goal: (not self._nodes[goal].get("root"), graph.in_degree(goal) > 0)):
            if goal not in self._parents:
                self._grow(goal)
        self._top = str(self._roots[0])

    def _grow(self, root: Hashable) -> None:
        """Breadth first, except that the winning path claims its nodes before any other."""
        self._roots.append(root)
        self._parents[root] = None
        waiting = deque([(root, 0)])
        while waiting:
            node, depth = waiting.popleft()
            for child in self._graph.successors(node):
                if child not in self._parents and depth + 1 < _DEEPEST_NESTING:
                    self._parents[child] = node
                    (waiting.appendleft if self._nodes[child]["winning"] else waiting.append)((child, depth + 1))

    def branches(self) -> int:
        return 1 + sum(max(self._graph.out_degree(node) - 1, 0) for node in self._graph)

    def summary(self) -> str:
        states = [data["state"] for data in self._nodes.values() if data["kind"] == "crossroad"]
        counts = {"goal": len(self._graph) - len(states), "crossroad": len(states)}
        parts = [f"{count} {name}{'s' * (count != 1)}" for name, count in counts.items()]
        return ", ".join([*parts, f"{states.count('passed')} passed", f"{sum(s in REJECTED for s in states)} rejected"])

    def html(self) -> str:
        return "".join(f'<ul class="tree">{self._item(root, None, self._top, 0)}</ul>' for root in self._roots)

    def _item(self, node: Hashable, parent: Hashable, context: str, depth: int) -> str:
        data = self._nodes[node]
        is_here = self._parents[node] == parent
        label = self._goal(node, context, is_here) if data["kind"] == "goal" else self._crossroad(node)
        context = str(node) if data["kind"] == "goal" else context
        children = sorted(self._graph.successors(node) if is_here else (), key=lambda n: not self._nodes[n]["winning"])
        wins = data["winning"] and (parent is None or self._nodes[parent]["winning"])
        if children:
            is_open = wins or not depth or len(self._graph) <= _MOST_NODES_UNFOLDED or data["kind"] == "crossroad"
            items = "".join(self._item(child, node, context, depth + 1) for child in children)
            label = f"<details{' open' * is_open}><summary>{label}</summary><ul>{items}</ul></details>"
        return f'<li class="{"winning" if wins else "aside"}">{label}</li>'

    def _goal(self, goal: Hashable, context: str, is_here: bool) -> str:
        data = self._nodes[goal]
        notes = [
            "fact" if data.get("fact") and not data.get("root") else "",
            self._tags.get(goal, "") if is_here else f"see {self._tags.get(goal, 'below')}",
            f"step {data['step']}" if data["step"] else "",
        ]
        kinds = {"goal": True, "root": data.get("root"), "condition": data["claim"] is not None, "again": not is_here}
        asked = "".join(f"<span>{self._formula(statement)}</span>" for statement in news(str(goal), context))
        claim = f'<span class="claim">{self._formula(data["claim"])}</span>' if data["claim"] is not None else ""
        note = f"<small>{', '.join(filter(None, notes))}</small>" if any(notes) else ""
        classes = " ".join(kind for kind, applies in kinds.items() if applies)
        return (
            f'<span class="{classes}" title="{plain(wording.shortened(str(goal), 1000))}">{asked}{claim}{note}</span>'
        )

    def _crossroad(self, crossroad: Hashable) -> str:
        data = self._nodes[crossroad]
        move, is_rejected = wording.shortened(data["move"], _LONGEST_LABEL), data["state"] in REJECTED
        # A step of the derivation is written out beside the graph. Any other move is seen only here.
        lines = [f"<b>{plain(data['technique'])}</b>"] if data["technique"] else []
        if not (lines and data["step"]) and move != data["technique"]:
            lines.append(f"<span>{plain(move)}</span>")
        if is_rejected:
            reason = prose(self._result, wording.shortened(data["reason"], _LONGEST_LABEL))
            lines.append(f"<small>{data['state']}: {reason}</small>")
        title = plain(f"{move} (proposed by {data['proposer']})")
        return f'<span class="crossroad{" rejected" * is_rejected}" title="{title}">{"".join(lines)}</span>'

    def _formula(self, text: str) -> str:
        if len(text) > _LONGEST_LABEL:
            return plain(wording.shortened(text, _LONGEST_LABEL))
        return formula(self._result, text)
