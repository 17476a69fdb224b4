"""The phrases of sequence problems. Each means items, or a part of one: see `items`."""

from got_tasks.maths.english.sequences.phrases import (
    functions,
    indices,
    joining,
    limits,
    questions,
    rules,
    searches,
    sequences,
    statements,
    terms,
)
from got_tasks.prose import Lexicon

_PARTS = (sequences, functions, terms, rules, indices, statements, joining, questions, limits, searches)
LEXICON = Lexicon(*(part.LEXICON for part in _PARTS))
