"""The compositional reader: text is cut into words and formulas, which phrases from a lexicon must cover entirely."""

from got_tasks.prose.definitions import imaginary_unit, in_lowest_terms, inline_functions
from got_tasks.prose.dots import expand_dots
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.phrases import SHARED
from got_tasks.prose.trees import IT, about

__all__ = [
    "IT",
    "SHARED",
    "Lexicon",
    "about",
    "expand_dots",
    "imaginary_unit",
    "in_lowest_terms",
    "inline_functions",
]
