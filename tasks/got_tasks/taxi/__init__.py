"""Gymnasium's Taxi: fetch a passenger and deliver them. A plan is checked by playing it."""

from got_tasks.taxi.reader import SCENARIOS
from got_tasks.taxi.task import Taxi

__all__ = ["SCENARIOS", "Taxi"]
