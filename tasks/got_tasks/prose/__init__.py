"""The compositional reader: text is cut into words and formulas, which phrases from a lexicon must cover entirely."""

from got_tasks.prose.definitions import (
    imaginary_unit as imaginary_unit,
    in_lowest_terms as in_lowest_terms,
    inline_functions as inline_functions,
)
from got_tasks.prose.dots import expand_dots as expand_dots
from got_tasks.prose.lexicon import Lexicon as Lexicon
from got_tasks.prose.phrases import SHARED as SHARED
from got_tasks.prose.trees import IT as IT, about as about
