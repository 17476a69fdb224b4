"""Equations and systems over the reals and complexes, and coordinate geometry."""

from got_tasks.maths.rules.equations import (
    asked as asked,
    functional as functional,
    lists as lists,
    one_unknown as one_unknown,
    parameters as parameters,
    scalars as scalars,
    symmetric as symmetric,
    systems as systems,
)
