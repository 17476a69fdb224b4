"""Rounds: build the graph, update the conditions, look for the path, and start again from what is known."""

from langchain_core.runnables import RunnableConfig

from got.calling.stage import Stage, announce
from got.errors import OutOfBudget
from got.limits import noting_limits
from got.search.build import BUILD
from got.search.state import Search
from got.search.update import UPDATE


def search_in_rounds(search: Search, config: RunnableConfig) -> Search:
    try:
        with noting_limits(search.limits_met):
            _run_rounds(search, config)
    except OutOfBudget as error:
        search.out_of_time = str(error)
    return search


def _run_rounds(search: Search, config: RunnableConfig) -> None:
    for _ in range(search.settings.rounds):
        known = len(search.knowledge.conditions)
        search.begin_round()
        announce("round", config, round=search.round)
        while not search.is_solved and BUILD.invoke(search, config):
            UPDATE.invoke(search, config)
        if search.is_solved:
            return
        _note_open_crossroads(search)
        if not _another_round_could_help(search, known):
            return


def _note_open_crossroads(search: Search) -> None:
    for crossroad in search.graph.open_crossroads():
        if not search.graph.is_condition(crossroad.goal):
            search.knowledge.record(crossroad.goal, crossroad.proposal, "exhausted", "what it needs was not found")


def _another_round_could_help(search: Search, known: int) -> bool:
    """A model may answer differently each time. Rules do so only when they have a new fact to go on."""
    door = search.session.door
    if door.has_proposer:
        return door.spent is None
    return not search.graph.facts.isdisjoint(list(search.knowledge.conditions)[known:])


SEARCH = Stage("search", search_in_rounds)
