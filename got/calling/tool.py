"""A solver, or any other Runnable with a report, as an agent's tool."""

from collections.abc import Callable
from typing import Any, TypeVar

from langchain_core.runnables import Runnable
from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel, Field

from got.dialogue.replies import shorten
from got.result import READING, Result

Out = TypeVar("Out")
Report = tuple[str, dict[str, Any]]  # The reply to the model, and the artifact.

_DESCRIPTION = (
    "Solves a mathematics problem and checks every step: equations, sequences and recurrences, number and logic "
    "puzzles. Replies with the answer, the derivation, and a status that says how far to trust them."
)
_MEANINGS = {
    "proved": "every step was checked exactly",
    "impossible": "it is proved that there is no answer",
    "inspected": "some of it was checked only by a language model",
    "unchecked": "some of it was not checked",
    "unsolved": "there is no answer to report",
    "error": "the problem could not be read; restate it with plain formulas and one question, and call again",
}
_MOST_STEPS = 20


class Arguments(BaseModel):
    problem: str = Field(
        description="One whole problem with all its givens and its question, in words, plain formulas or LaTeX. "
        "For example: 'Solve x^3 - 7x + 6 = 0', 'a(1) = 2, a(n+1) = 3*a(n) - 1. Find a(n).', 'Make 24 from 3 3 8 8'."
    )


def tool_of(
    runnable: Runnable[Any, Out],
    report: Callable[[Out], Report],
    *,
    name: str,
    description: str,
    arguments: type[BaseModel],
    usage: str,
) -> BaseTool:
    """`usage` is the reply to arguments that do not fit."""

    def named(first: tuple[Any, ...], rest: dict[str, Any]) -> dict[str, Any]:
        """A tool that is called with a text alone passes it by position."""
        return dict(zip(arguments.model_fields, first, strict=False), **rest)

    def call(*first: Any, **rest: Any) -> Report:
        return report(runnable.invoke(named(first, rest)))

    async def acall(*first: Any, **rest: Any) -> Report:
        return report(await runnable.ainvoke(named(first, rest)))

    return StructuredTool(
        name=name,
        description=description,
        args_schema=arguments,
        func=call,
        coroutine=acall,
        response_format="content_and_artifact",
        handle_validation_error=f"Error: {usage}",
    )


def solver_tool(solver: Runnable[Any, Result], name: str | None, description: str | None) -> BaseTool:
    return tool_of(
        solver,
        _report,
        name=name or "solve_problem",
        description=description or _DESCRIPTION,
        arguments=Arguments,
        usage="give one argument, `problem`, which is the whole problem as a string.",
    )


def _report(result: Result) -> Report:
    facts = {
        "Status": f"{result.status} ({_MEANINGS[result.status]})",
        "Answer": result.answer,
        "Option": result.choice,
        "Not checked exactly": ", ".join(f"step {x}" if x != READING else "the reading" for x in result.rests_on)
        or None,
        "Reason": result.reason,
        "Read as": result.reading and shorten(result.reading, 1000),
    }
    lines = [f"{label}: {value}" for label, value in facts.items() if value is not None]
    if result.telling:
        told = [shorten(f"{part.title}: {part.text}", 500) for part in result.telling[:_MOST_STEPS]]
        left = len(result.telling) - len(told)
        return "\n".join([*lines, *told, *[f"({left} more paragraphs)"] * bool(left)]), result.to_dict()
    if len(result.steps) > _MOST_STEPS:
        lines.append(f"The last {_MOST_STEPS} of {len(result.steps)} steps:")
    lines += [f"{step.number}. {shorten(step.text, 500)}" for step in result.steps[-_MOST_STEPS:]]
    return "\n".join(lines), result.to_dict()
