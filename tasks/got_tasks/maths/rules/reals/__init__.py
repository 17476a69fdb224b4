"""Inequalities, least and greatest values, and equations with logarithms, exponentials and angles."""
