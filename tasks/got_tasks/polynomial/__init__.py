"""Polynomial, rational and radical equations, and questions about their solutions."""

from got_tasks.polynomial.task import Polynomial

__all__ = ["Polynomial"]
