"""Reads JSON Lines, JSON, CSV, Parquet and plain text as people really save them. Only the commands use it."""

from got.files.reading import read_rows as read_rows
from got.files.row import Row as Row
