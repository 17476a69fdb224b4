"""Equations and systems over the reals and complexes, and coordinate geometry."""
