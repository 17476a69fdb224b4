"""The calculator: one notation, and exact algebra in workers that can be killed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

__all__ = ["calculator_tools"]


def calculator_tools() -> "list[BaseTool]":
    """The LangChain tools evaluate, substitute, factor, roots, shift_index, simplify and check_closed_form."""
    from got_tools.langchain_tools import build_tools  # Here, so that workers need not import LangChain.

    return build_tools()
