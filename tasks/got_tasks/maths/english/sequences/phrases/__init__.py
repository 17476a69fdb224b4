"""The phrases of sequence problems. Each means items, or a part of one: see `reader.items`."""

from got_tasks.maths.english.sequences.phrases import (
    functions,
    indices,
    integers,
    joining,
    limits,
    questions,
    rules,
    searches,
    sequences,
    statements,
    terms,
)
from got_tasks.prose import SHARED, Lexicon

_PARTS = (sequences, functions, terms, integers, rules, indices, statements, joining, questions, limits, searches)
LEXICON = Lexicon(SHARED, *(part.LEXICON for part in _PARTS))
