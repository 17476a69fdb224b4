"""Every phrase that the reader knows. A category means the same wherever phrases are added to it."""

from got_tasks.maths.english.general import (
    algebra,
    arithmetic,
    clauses,
    counting,
    geometry,
    kinds,
    questions,
    roots,
    solutions,
    values,
)
from got_tasks.maths.english.sequences import phrases
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.phrases import numbers

_GENERAL = (numbers, kinds, values, clauses, questions, geometry, counting, algebra, arithmetic, solutions, roots)
LEXICON = Lexicon(*(part.LEXICON for part in _GENERAL), phrases.LEXICON)
