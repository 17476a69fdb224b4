"""Sequences, as the maths task solves them, under the label that they were released with."""

from random import Random

from got.extending.grading import Example
from got_tasks.maths.english import read_sequence
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.released import Released
from got_tasks.recurrence import problems


class Recurrence(Released):
    name = "recurrence"

    def reading(self, text: str) -> Reading:
        return read_sequence(text)

    def generate(self, rng: Random) -> Example:
        return problems.generate(rng)
