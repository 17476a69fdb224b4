"""Reads a puzzle. Every word must belong to a phrase, and a statement with two meanings is declined."""

from got_tasks.knights.reader.puzzle import read as read
from got_tasks.knights.reader.vocabulary import in_usual_words as in_usual_words
