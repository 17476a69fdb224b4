"""Inequalities, least and greatest values, and equations with logarithms, exponentials and angles."""

from got_tasks.maths.rules.reals import (
    bounds as bounds,
    extremes as extremes,
    last_resort as last_resort,
    solution_sets as solution_sets,
    transcendental as transcendental,
)
