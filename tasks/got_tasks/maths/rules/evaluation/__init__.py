"""Exact evaluation and simplification."""

from got_tasks.maths.rules.evaluation import computing as computing, forms as forms
