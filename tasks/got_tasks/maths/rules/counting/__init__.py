"""Counting and probability."""

from got_tasks.maths.rules.counting import formulas as formulas, spaces as spaces
