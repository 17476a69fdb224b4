"""Reads JSON Lines, JSON, CSV and plain text as people really save them."""

from got.files.reading import read_rows
from got.files.row import Row

__all__ = ["Row", "read_rows"]
