"""What a solve returns: its outcome, with the ways to show it and to open a saved one."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from got.outcome import (
    CALCULATOR as CALCULATOR,
    FORMAT as FORMAT,
    READING as READING,
    STATING as STATING,
    DerivedStep as DerivedStep,
    Graph as Graph,
    Outcome,
    Paragraph as Paragraph,
    Status as Status,
    Usage as Usage,
)

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage


@dataclass(frozen=True)
class Result(Outcome):
    def hints(self, count: int | None = None) -> list[str]:
        """The first ideas of the derivation, without the answer. Formulas stand between backticks."""
        from got.views.hints import hints

        return hints(self, count)

    @property
    def graph(self) -> Graph:
        """Goals and crossroads of every round; for a saved result, those of its steps."""
        from got.views.graphs import whole_graph

        return whole_graph(self)

    @cached_property
    def messages(self) -> "list[AIMessage]":
        """The reply in a conversation. LangGraph adds it to the state's key of this name."""
        from langchain_core.messages import AIMessage

        return [AIMessage(self.to_markdown(), id=str(uuid4()), response_metadata={"result": self.to_dict()})]

    def to_markdown(self) -> str:
        from got.views.markdown import markdown

        return markdown(self)

    def to_mermaid(self) -> str:
        from got.views.mermaid import mermaid

        return mermaid(self)

    def to_html(self) -> str:
        """A whole page, which works offline."""
        from got.views.page import page

        return page(self)

    def _repr_html_(self) -> str:
        from got.views.page import fragment

        return fragment(self)

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> "Result":
        """Open a saved result, without checking its steps. Raises `ValueError` if it is none."""
        from got.stored.saved import saved_fields

        return cls(**saved_fields(saved))
