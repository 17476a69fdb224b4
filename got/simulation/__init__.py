"""Chat models of known accuracy, for experiments that need no real one. Whatever they measure is simulated."""
