"""Number theory."""

from got_tasks.maths.rules.integers import (
    bounds as bounds,
    congruences as congruences,
    divisibility as divisibility,
    extremes as extremes,
    surds as surds,
)
