"""The theorems, one file a subject. Each is trusted, so each has a test that tries it on numbers."""

from importlib import import_module

from got_tasks.maths.kernel.theorems.table import THEOREMS as THEOREMS

for _subject in ("logic", "algebra", "integers", "counting", "sums", "sequences", "far_terms", "inequalities"):
    import_module(f"{__name__}.{_subject}")
