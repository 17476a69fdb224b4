"""Sums, products and limits."""
