"""One round's graph of goals and crossroads.

Invariants:
- It is bipartite. Edges run from a goal to its crossroads, and from a crossroad to its premises.
- A crossroad's `waiting` counts its distinct premises that are not conditions. It is ready at zero,
  so a cycle never fires and nothing justifies itself.
- A goal is live while an open path reaches it from the root or from a fact. Only live goals get work.
- `_live` spares the walk to the root. Each goal in it is the root, a fact, or has an open parent in it.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import networkx as nx

from got.steps import Proposal


class Crossroad(NamedTuple):
    """An AND node. In the graph it is its number, which is unique across rounds."""

    number: int
    goal: str
    proposal: Proposal
    proposer: str


@dataclass(frozen=True, slots=True)
class Place:
    """Where a goal was first reached: how deep, and by passing over how many earlier proposals."""

    depth: int = 0
    rank: int = 0


class Graph:
    def __init__(self, root: str, claims: Mapping[str, str]) -> None:
        """`claims` are those of the conditions that earlier rounds left."""
        self.root = root
        self.digraph: nx.DiGraph[Hashable] = nx.DiGraph()
        self.places: dict[str, Place] = {}
        self.facts: set[str] = set()
        self._claims = dict(claims)
        self._open: dict[Hashable, Crossroad] = {}
        self._waiting: dict[Hashable, int] = {}
        self._ready: list[Crossroad] = []
        self._live: set[str] = set()
        self._add_goal(root, Place())
        self.digraph.nodes[root]["root"] = True

    def _add_goal(self, goal: str, place: Place) -> None:
        if goal not in self.places:
            self.digraph.add_node(goal, kind="goal", claim=self._claims.get(goal))
        if goal not in self.places or place.depth < self.places[goal].depth:
            self.places[goal] = place

    def add_fact(self, goal: str, place: Place) -> None:
        self._add_goal(goal, place)
        self.facts.add(goal)
        self.digraph.nodes[goal]["fact"] = True

    def add_crossroad(self, crossroad: Crossroad, rank: int = 0) -> None:
        number, goal, proposal, proposer = crossroad
        self.digraph.add_node(
            number, kind="crossroad", move=proposal.move, technique=proposal.technique, proposer=proposer, state="open"
        )
        self.digraph.add_edge(goal, number)
        here = self.places[goal]
        for premise in proposal.premises:
            self._add_goal(premise, Place(here.depth + 1, here.rank + rank))
            self.digraph.add_edge(number, premise)
        self._open[number] = crossroad
        self._waiting[number] = len({premise for premise in proposal.premises if premise not in self._claims})
        if not self._waiting[number]:
            self._ready.append(crossroad)

    def establish(self, crossroad: Crossroad, claim: str) -> None:
        """The crossroad passed the Checker, so its goal is a condition."""
        self.close(crossroad, "passed")
        self._doubt([crossroad.goal])
        self._claims[crossroad.goal] = self.digraph.nodes[crossroad.goal]["claim"] = claim
        for number in self.digraph.predecessors(crossroad.goal):
            self._waiting[number] -= 1
            if not self._waiting[number] and number in self._open:
                self._ready.append(self._open[number])

    def close(self, crossroad: Crossroad, state: str, reason: str = "") -> None:
        del self._open[crossroad.number]
        self.digraph.nodes[crossroad.number].update(state=state, reason=reason)
        self._doubt(crossroad.proposal.premises)

    def _doubt(self, goals: Iterable[str]) -> None:
        """These goals, and all below them, may have lost their open path."""
        doubtful = list(goals)
        while doubtful:
            if (goal := doubtful.pop()) in self._live:
                self._live.remove(goal)
                below = (self._open[number] for number in self.digraph.successors(goal) if number in self._open)
                doubtful += (premise for crossroad in below for premise in crossroad.proposal.premises)

    def is_condition(self, goal: str) -> bool:
        return goal in self._claims

    def is_live(self, goal: str) -> bool:
        seen, unvisited = {goal}, [goal]
        while unvisited:
            if (goal := unvisited.pop()) in self._claims:
                continue
            parents = set(self._open_parents(goal))
            if goal == self.root or goal in self.facts or not self._live.isdisjoint(parents):
                self._live.add(goal)
                return True
            unvisited += parents - seen
            seen |= parents
        return False

    def _open_parents(self, goal: str) -> Iterator[str]:
        return (self._open[number].goal for number in self.digraph.predecessors(goal) if number in self._open)

    def firing(self) -> list[Crossroad]:
        """The first ready crossroad of each live goal. The others wait: their goal may need them yet."""
        self._ready = [c for c in self._ready if c.number in self._open and c.goal not in self._claims]
        first: dict[str, Crossroad] = {}
        for crossroad in self._ready:
            if crossroad.goal not in first and self.is_live(crossroad.goal):
                first[crossroad.goal] = crossroad
        return list(first.values())

    def open_crossroads(self) -> list[Crossroad]:
        return list(self._open.values())
