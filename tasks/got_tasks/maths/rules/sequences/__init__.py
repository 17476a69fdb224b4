"""Recurrences, and statements about every integer."""
