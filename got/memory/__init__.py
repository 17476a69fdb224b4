"""A state machine learned from past searches: which steps led to answers, and which states led nowhere."""

from got.memory.experiments import degraded_copy, learn_exhaustively
from got.memory.store import Memory, UnusableMemory

__all__ = ["Memory", "UnusableMemory", "degraded_copy", "learn_exhaustively"]
