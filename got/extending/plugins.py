"""Proposers and inspectors that users add: each a plain function or a Runnable of one argument."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from langchain_core.runnables import Runnable, RunnableConfig

from got.search.knowledge import Attempt
from got.steps import Fact, Problem, Proposal, Step, Verdict


class ProposalRequest(NamedTuple):
    problem: Problem
    goal: str
    conditions: Mapping[str, str]  # From goal to claim.
    tried: tuple[Attempt, ...]


class InspectionRequest(NamedTuple):
    problem: Problem
    step: Step


Proposer = Callable[[ProposalRequest], Iterable[Proposal | Fact] | Proposal | Fact | None] | Runnable[Any, Any]
#: False rejects the step, True passes it, and None has no opinion. Passing never makes a step `proved`.
Inspector = Callable[[InspectionRequest], bool | Verdict | None] | Runnable[Any, Any]


def run_plugin(plugin: Callable[[Any], Any] | Runnable[Any, Any], request: object, config: RunnableConfig) -> Any:
    return plugin.invoke(request, config) if isinstance(plugin, Runnable) else plugin(request)


def offers_of(proposer: Proposer, request: ProposalRequest, config: RunnableConfig) -> Iterator[Proposal | Fact]:
    returned = run_plugin(proposer, request, config) or ()
    for offer in returned if isinstance(returned, Iterable) else [returned]:
        if not isinstance(offer, Proposal | Fact):
            raise TypeError(f"a proposer returns Proposals or Facts, not {type(offer).__name__}")
        yield offer


def name_of(plugin: object) -> str:
    return plugin.get_name() if isinstance(plugin, Runnable) else getattr(plugin, "__name__", type(plugin).__name__)
