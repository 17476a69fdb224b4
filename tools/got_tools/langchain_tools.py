"""The calculator's operations as LangChain tools. Bad input comes back as a message that says what to mend."""

from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException
from pydantic import ConfigDict, Field, create_model

from got_tools import workers
from got_tools.errors import CalculatorError
from got_tools.requests import OPERATIONS

_LONGEST_ARGUMENT = 20_000
_LONGEST_REPLY = 20_000
_FORMULA = "An expression or equation in plain notation or LaTeX, such as"


def build_tools() -> list[BaseTool]:
    return [
        _tool(
            "evaluate",
            "Works out an expression exactly, with fractions, radicals, factorials and finite sums.",
            formula=f"{_FORMULA} '2^100/6 + sqrt(8)' or 'sum(k^2, k, 1, 50)'.",
        ),
        _tool(
            "substitute",
            "Puts values into an expression or equation, and works out the result exactly.",
            formula=f"{_FORMULA} 'x^3 - x*y'.",
            values="Equations separated by semicolons, such as 'x = 5/2; y = 3' or 'a(n) = n*b(n)'.",
        ),
        _tool(
            "factor",
            "Factors a polynomial or a rational expression over the rationals.",
            formula=f"{_FORMULA} 'x^4 - 5*x^2 + 4'.",
        ),
        _tool(
            "roots",
            "Lists all complex roots of a polynomial with rational coefficients, each as often as it occurs. "
            "CRootOf(p, k) stands for a root without simple radicals; real roots come first, ascending from k = 0.",
            equation="A polynomial equation in one unknown, of degree 200 at most, such as 'x^3 - 7*x + 6 = 0'.",
        ),
        _tool(
            "shift_index",
            "Replaces the index n by n + distance throughout a recurrence.",
            formula=f"{_FORMULA} 'a(n + 1) = n*a(n) + 1'.",
            distance="A whole number, such as '1' or '-2'.",
        ),
        _tool(
            "simplify",
            "Gathers terms and cancels common factors, on each side of an equation separately.",
            formula=f"{_FORMULA} '(n^2 - 1)/(n + 1)'.",
        ),
        _tool(
            "check_closed_form",
            "Checks that a formula gives a sequence's initial values and satisfies its recurrence for every index. "
            "The reply begins with Holds, Wrong or Undecided.",
            recurrence="One equation, such as 'a(n + 1) = 2*a(n) + 1'.",
            initial_values="Equations separated by semicolons, such as 'a(1) = 1; a(2) = 3'.",
            formula="The closed form, such as 'a(n) = 2^n - 1'.",
        ),
    ]


def _tool(name: str, description: str, **arguments: str) -> BaseTool:
    """`arguments` describes the worker function's parameters, in order."""
    fields: dict[str, Any] = {
        argument: (str, Field(description=meaning, max_length=_LONGEST_ARGUMENT))
        for argument, meaning in arguments.items()
    }

    def run(*single: str, **given: str) -> str:
        try:
            reply: str = workers.call(f"{OPERATIONS}:{name}", *single or [given[argument] for argument in arguments])
        except CalculatorError as error:
            raise ToolException(f"Error: {error}") from None
        if len(reply) > _LONGEST_REPLY:
            raise ToolException(f"Error: the result has {len(reply):,} characters, and the limit is {_LONGEST_REPLY:,}")
        return reply

    return StructuredTool(
        name=name,
        description=description,
        args_schema=create_model(name, __config__=ConfigDict(coerce_numbers_to_str=True), **fields),
        func=run,
        handle_tool_error=True,
        handle_validation_error=_what_to_mend,
    )


def _what_to_mend(error: Any) -> str:
    faults = error.errors()
    return "Error: " + "; ".join(f"`{'.'.join(map(str, fault['loc']))}`: {fault['msg']}" for fault in faults)
