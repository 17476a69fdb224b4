"""The phrases that equations and sequences share."""

from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.phrases import asking, numbers, properties, values

SHARED = Lexicon(numbers.LEXICON, values.LEXICON, properties.LEXICON, asking.LEXICON)
