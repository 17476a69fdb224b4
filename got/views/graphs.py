"""A result's graphs, with the winning path marked."""

from collections.abc import Hashable

import networkx as nx

from got.outcome import Graph, Outcome

REJECTED = ("refuted", "refused", "unanswered")


def whole_graph(result: Outcome) -> Graph:
    """Every round in one graph. A node's `round` is the first that it appeared in."""
    whole: Graph = nx.DiGraph()
    for graph in round_graphs(result):
        whole.add_nodes_from(
            (node, {**data, "round": whole.nodes.get(node, data)["round"]}) for node, data in graph.nodes(data=True)
        )
        whole.add_edges_from(graph.edges)
    return whole


def round_graphs(result: Outcome) -> list[Graph]:
    """Copies, whose nodes also have `round`, `winning`, and the number of their `step` or None."""
    graphs = [graph.copy() for graph in result.rounds] or ([_from_steps(result)] if result.steps else [])
    numbers: dict[Hashable, int] = {step.goal: step.number for step in result.steps}
    for number, graph in enumerate(graphs, 1):
        for node, data in graph.nodes(data=True):
            goal = node if data["kind"] == "goal" else next(graph.predecessors(node))
            is_settled = data["claim"] is not None if data["kind"] == "goal" else data["state"] == "passed"
            data["step"] = numbers.get(goal) if is_settled else None
            data["winning"] = result.status != "unsolved" and goal in numbers and (is_settled or node == goal)
            data.setdefault("round", number)
    return graphs


def _from_steps(result: Outcome) -> Graph:
    """A saved result keeps its derivation, and not the search around it."""
    graph: Graph = nx.DiGraph()
    goals = {step.number: step.goal for step in result.steps}
    for step in result.steps:
        graph.add_node(step.goal, kind="goal", claim=step.claim, round=step.round)
        graph.add_node(step.number, kind="crossroad", move=step.move, technique=step.technique, round=step.round)
        graph.nodes[step.number].update(proposer=step.proposed_by, state="passed", reason="")
        graph.add_edge(step.goal, step.number)
        graph.add_edges_from((step.number, goals[premise]) for premise in step.premises if premise in goals)
    graph.nodes[result.steps[-1].goal]["root"] = result.status != "unsolved"
    return graph


def news(goal: str, context: str) -> list[str]:
    """A goal restates all that it stands under. These are its statements that `context` does not have."""
    statements, known = goal.split("; "), set(context.split("; "))
    return [statement for statement in statements[:-1] if statement not in known] + statements[-1:]
