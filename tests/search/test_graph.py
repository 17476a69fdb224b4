from random import Random

import networkx as nx
import pytest

from got import Fact, GraphOfThought, Proposal
from got.search.graph import Crossroad, Graph
from support.toy import Toy

FIGURE_2 = {
    "A": ["BC", "DE", "F"],
    "B": ["23"],
    "C": ["12"],
    "D": ["CG"],
    "E": ["FH"],
    "F": ["5"],
    "G": ["1I"],
    **{condition: [""] for condition in "12345"},
}


def path(result):
    return [step.goal for step in result.steps]


def test_the_papers_toy_graph_has_its_two_paths_and_no_third():
    assert path(GraphOfThought(task=Toy(FIGURE_2)).invoke("A")) == [*"23B1CA"]
    first, second = ("A", ("B", "C")), ("A", ("F",))
    assert path(GraphOfThought(task=Toy(FIGURE_2, [first])).invoke("A")) == [*"5FA"]
    neither = GraphOfThought(task=Toy(FIGURE_2, [first, second])).invoke("A")
    assert (neither.status, neither.answer) == ("unsolved", None)
    assert set(path(neither)) == set("1235BCF")


def test_a_shared_subgoal_is_one_node_worked_once():
    task = Toy({"A": ["BC"], "B": ["D"], "C": ["D"], "D": [""]})
    [graph] = GraphOfThought(task=task).invoke("A").rounds
    assert task.expanded.count("D") == task.checked.count("D") == 1
    assert graph.in_degree("D") == 2
    assert nx.is_bipartite(graph)


def test_nothing_justifies_itself():
    result = GraphOfThought(task=Toy({"A": ["B", "A"], "B": ["A"]})).invoke("A")
    assert (result.status, result.steps) == ("unsolved", ())


def test_the_search_stops_once_the_root_is_a_condition():
    task = Toy({"A": ["", "B"], "B": [""]})
    assert GraphOfThought(task=task).invoke("A").status == "proved"
    assert task.expanded == ["A"]


def test_a_goal_is_live_only_while_an_open_path_reaches_it():
    graph = Graph("A", {})
    needs_b, needs_c = Crossroad(1, "A", Proposal("m", ("B",)), ""), Crossroad(2, "B", Proposal("m", ("C",)), "")
    graph.add_crossroad(needs_b)
    graph.add_crossroad(needs_c)
    assert graph.is_live("C")
    graph.close(needs_b, "refuted")
    assert not graph.is_live("C")
    graph.add_crossroad(Crossroad(3, "A", Proposal("other", ("B",)), ""))
    assert graph.is_live("C")


def test_a_fact_joins_the_conditions_and_the_next_round_sees_it():
    class Lemma(Toy):
        def rules(self, problem, goal, conditions):
            yield Proposal("use", ("L",), "holds") if "L" in conditions else Fact("L", Proposal("see", (), "holds"))

    result = GraphOfThought(task=Lemma()).invoke("A")
    assert [(step.goal, step.round) for step in result.steps] == [("L", 1), ("A", 2)]
    assert GraphOfThought(task=Lemma(), rounds=1).invoke("A").status == "unsolved"


def naive_fixpoint(crossroads, blocked):
    known = set()
    while new := {
        goal
        for goal, ways in crossroads.items()
        if goal not in known and any(set(way) <= known and (goal, way) not in blocked for way in ways)
    }:
        known |= new
    return known


@pytest.mark.parametrize("seed", range(5))
def test_the_update_agrees_with_a_naive_fixpoint_on_random_graphs_with_cycles(seed):
    rng = Random(seed)
    outcomes = set()
    for _ in range(60):
        goals = [f"g{i}" for i in range(rng.randint(2, 14))]
        crossroads = {
            goal: [tuple(rng.choices(goals, k=rng.choice([0, 1, 1, 2, 2, 3]))) for _ in range(rng.randint(0, 3))]
            for goal in goals
        }
        blocked = {(goal, way) for goal, ways in crossroads.items() for way in ways if rng.random() < 0.15}
        known = naive_fixpoint(crossroads, blocked)
        result = GraphOfThought(task=Toy(crossroads, blocked)).invoke("g0")
        assert (result.status == "proved") == ("g0" in known)
        assert set(path(result)) <= known
        assert all(premise < step.number for step in result.steps for premise in step.premises)
        outcomes.add(result.status)
    assert outcomes == {"proved", "unsolved"}


@pytest.mark.parametrize("seed", range(30))
def test_liveness_is_reachability_through_open_crossroads(seed):
    rng, graph, established = Random(seed), Graph("0", {}), set()
    for number in range(80):
        premises = tuple(str(rng.randrange(25)) for _ in range(rng.randint(1, 3)))
        graph.add_crossroad(Crossroad(number, rng.choice(list(graph.places)), Proposal("", premises), "test"))
        chosen = rng.choice(graph.open_crossroads())
        if rng.random() < 0.4:
            graph.close(chosen, "refuted")
        elif rng.random() < 0.2 and chosen.goal not in {"0", *established}:
            graph.establish(chosen, "holds")
            established.add(chosen.goal)
        reached = {"0"}
        for _ in graph.places:
            reached |= {p for c in graph.open_crossroads() if c.goal in reached for p in c.proposal.premises}
            reached -= established
        asked = rng.sample(list(graph.places), len(graph.places) // 2)
        assert [graph.is_live(goal) for goal in asked] == [goal in reached for goal in asked]
