"""Equations, as the maths task solves them, under the label that they were released with."""

from got_tasks.maths.english import read_equations
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.released import Released


class Polynomial(Released):
    name = "polynomial"

    def reading(self, text: str) -> Reading:
        return read_equations(text)
