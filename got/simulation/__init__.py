"""Chat models of known accuracy, for experiments that need no real one. Whatever they measure is simulated."""

from got.simulation.model import SimulatedModel

__all__ = ["SimulatedModel"]
