"""The plain wordings of any subject."""

from functools import lru_cache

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
from got_tasks.maths.english.general.assembly import assembled
from got_tasks.maths.english.general.spelling import spelled_out
from got_tasks.maths.english.reading import Reading
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.phrases import numbers

_LEXICON = Lexicon(
    *(
        module.LEXICON
        for module in (
            numbers,
            kinds,
            values,
            clauses,
            questions,
            geometry,
            counting,
            algebra,
            arithmetic,
            solutions,
            roots,
        )
    )
)


def _statements(reading: Reading) -> frozenset[str]:
    """The order of the givens does not matter."""
    return frozenset(reading.formal.split("; "))


@lru_cache(maxsize=64)
def read(text: str) -> Reading:
    spelled = spelled_out(text)
    return _LEXICON.read(spelled.text, "PROBLEM", lambda items: assembled(items, spelled), _statements)
