"""Every phrase that the reader knows. A category means the same wherever phrases are added to it."""

from got_tasks.maths.english.general import (
    algebra,
    arithmetic,
    clauses,
    counting,
    digits,
    forms,
    geometry,
    graphs,
    groups,
    kinds,
    questions,
    roots,
    solutions,
    totals,
    triangles,
    unnamed,
    values,
)
from got_tasks.maths.english.sequences import phrases
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.phrases import numbers

_WORDS = (numbers, kinds, digits, values, totals, groups, clauses, questions, forms)
_SUBJECTS = (arithmetic, unnamed, algebra, solutions, roots, geometry, graphs, triangles, counting, phrases)
LEXICON = Lexicon(*(part.LEXICON for part in (*_WORDS, *_SUBJECTS)))
