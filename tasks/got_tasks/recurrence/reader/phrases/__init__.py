"""The phrases of sequence problems."""

from got_tasks.prose import SHARED, Lexicon
from got_tasks.recurrence.reader.phrases import givens, questions, rules, sequences, terms

LEXICON = Lexicon(SHARED, sequences.LEXICON, terms.LEXICON, rules.LEXICON, givens.LEXICON, questions.LEXICON)
