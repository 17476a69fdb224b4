"""A verifier as an agent's tool, and as an evaluator."""

from collections.abc import Callable, Mapping
from typing import Any

from langchain_core.messages import convert_to_messages
from langchain_core.runnables import Runnable
from langchain_core.tools import BaseTool
from pydantic import BaseModel, ConfigDict, Field

from got.calling.tool import Report, tool_of
from got.verifying.verification import Verification

DESCRIPTION = (
    "Checks somebody's answer to a mathematics problem, or their written solution. Replies right, wrong or undecided, "
    "with the reason and the first wrong step. Undecided means that nothing was shown either way."
)
_SCORES = {"right": 1, "wrong": 0, "undecided": None}

AnyVerifier = Runnable[Any, Verification]


class Arguments(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    problem: str | None = Field(default=None, description="The whole problem. An answer needs it, or `expected`.")
    answer: str | None = Field(default=None, description="The final answer to check, such as 'x = 2 or x = 3'.")
    solution: str | None = Field(default=None, description="The written working to check, one step a line.")
    expected: str | None = Field(default=None, description="The right answer, if it is known.")


def verifier_tool(verifier: AnyVerifier, name: str | None, description: str | None) -> BaseTool:
    return tool_of(
        verifier,
        _report,
        name=name or "verify_work",
        description=description or DESCRIPTION,
        arguments=Arguments,
        usage="give `problem`, and `answer` or `solution`, each as a string.",
    )


def _report(found: Verification) -> Report:
    lines = [f"Error: {found.reason}"] if found.error else [f"Verdict: {found.verdict}", f"Reason: {found.reason}"]
    if found.checked_by:
        lines.append(f"Checked by: {', '.join(found.checked_by)}")
    return "\n".join(lines), found.to_dict()


def evaluator(verifier: AnyVerifier, key: str) -> Callable[..., dict[str, Any]]:
    def verified(
        inputs: Mapping[str, Any], outputs: Mapping[str, Any], reference_outputs: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        work = {name: outputs[name] for name in ("answer", "solution", "steps") if name in outputs}
        found = verifier.invoke(
            {
                "problem": _field(inputs, "problem", "question", "messages"),
                "expected": _field(reference_outputs or {}, "expected", "answer"),
                **(work or {"solution": _reply(outputs)}),
            }
        )
        return {"key": key, "score": _SCORES[found.verdict], "comment": found.reason}

    return verified


def _field(row: Mapping[str, Any], *names: str) -> Any:
    """The first of these, or else the row's only value."""
    only = next(iter(row.values())) if len(row) == 1 else None
    return next((row[name] for name in names if name in row), only)


def _reply(outputs: Mapping[str, Any]) -> Any:
    return convert_to_messages(outputs["messages"])[-1] if outputs.get("messages") else _field(outputs, "output")
