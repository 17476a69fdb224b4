"""Seeded noise through the language and the evaluator. GOT_FUZZ multiplies the number of cases."""

import os

import pytest

from got_tools import workers

SCALE = int(os.environ.get("GOT_FUZZ", "1"))
TRIALS = {"closed_formula": 300, "normal_form": 60, "decision": 60, "enumeration": 40, "damaged_text": 300}


@pytest.mark.parametrize("batch", range(SCALE))
@pytest.mark.parametrize(("trial", "count"), TRIALS.items())
def test_random_formulas(trial, count, batch):
    compared, faults = workers.call("support.fuzzing:run", trial, batch * count, count)
    assert faults == []
    assert compared >= count // 20
