import random
import re

import pytest

from got.errors import Unread
from got_tasks.maths.english import read_sequence as read
from support.wordings import READINGS

TEXTS = [text for text, _ in READINGS]


def pieces(text):
    return re.findall(r"\\?[A-Za-z]+|\s+|.", text)


def garbled(rng):
    """A problem with a stretch removed, doubled, or swapped for one from another problem."""
    own, other = pieces(rng.choice(TEXTS)), pieces(rng.choice(TEXTS))
    start, source = rng.randrange(len(own)), rng.randrange(len(other))
    own[start : start + rng.randrange(6)] = other[source : source + rng.randrange(6)]
    return "".join(own)


def test_a_garbled_problem_is_declined_or_has_a_stable_reading():
    rng = random.Random(3)
    readings = 0
    for _ in range(600):
        text = garbled(rng)
        try:
            reading = read(text)
        except Unread:
            continue
        readings += 1
        assert read(reading.formal).formal == reading.formal, text
    assert readings > 30


@pytest.mark.parametrize("word", ["not", "never", "except", "or", "unusual"])
def test_no_word_is_skipped(word):
    for text, formal in READINGS:
        gaps = [gap.start() for gap in re.finditer(" ", text)]
        for gap in random.Random(4).sample(gaps, min(len(gaps), 4)):
            changed = f"{text[:gap]} {word}{text[gap:]}"
            try:
                reading = read(changed).formal
            except Unread:
                continue
            assert reading != formal, changed
