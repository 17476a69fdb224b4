"""What the methods to compare with have in common: they have no rules, so they need a model."""

from typing import Self

from pydantic import model_validator

from got.calling.method import Method


class Baseline(Method):
    @model_validator(mode="after")
    def _require_model(self) -> Self:
        if self.llm is None:
            raise ValueError("this method needs a model: give --model, or llm= in Python")
        return self
