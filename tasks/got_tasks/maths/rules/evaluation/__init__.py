"""Exact evaluation and simplification."""
