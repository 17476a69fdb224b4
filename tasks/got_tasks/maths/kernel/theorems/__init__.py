"""The theorems, one file a subject. Each is trusted, so each has a test that tries it on numbers."""

from importlib import import_module

from got_tasks.maths.kernel.theorems.table import THEOREMS, Instance as Instance, Theorem
from got_tools.errors import Refuted

SUBJECTS = [
    "logic",
    "algebra",
    "integers",
    "counting",
    "sums",
    "sequences",
    "far_terms",
    "inequalities",
]
for _subject in SUBJECTS:
    import_module(f"{__name__}.{_subject}")


def theorem_named(name: str) -> Theorem:
    if name not in THEOREMS:
        raise Refuted(f"there is no theorem {name[:40]!r}; the theorems are {', '.join(sorted(THEOREMS))}")
    return THEOREMS[name]
