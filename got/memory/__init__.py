"""A state machine learned from past searches: which steps led to answers, and which states led nowhere."""

from got.memory.experiments import degraded_copy, learn_exhaustively
from got.memory.store import Memory

__all__ = ["Memory", "degraded_copy", "learn_exhaustively"]
