"""A follow-up, such as "now find a(10)", asks its question under the givens of the message before it."""

import re

_LONGEST = 300
_ASKING = r"(?:find|compute|calculate|evaluate|determine|what is|what's|what about|how about)\b"
_FOLLOW_UP = re.compile(
    rf"(?:(?:ok|okay|thanks|thank you|great|good|and|now|then|next|also|so|please|can you)\b[\s,.!]*)*"
    rf"(?:{_ASKING}|(?<=and ))\s*(?P<asked>[^=<>≤≥;]+?)[\s.?]*",
    re.IGNORECASE,
)
_QUESTION = re.compile(rf"(?P<givens>[^=]*=.*)\b{_ASKING}(?P<asked>[^=<>≤≥;]+)", re.IGNORECASE | re.DOTALL)
_NOT_NAMES = re.compile(r"\\[a-z]+|\b[a-z]{3,}(?=\()|\bthe value of\b|\b(?:an?|the) (?:closed )?form(?:ula)? for\b")
_WORD = re.compile(r"[A-Za-z]{3,}|\b(?:if|of|in|is|at|to|on|by|as|or)\b")
_REFERS_BACK = re.compile(r"\b(?:its|their|it|them|the (?:\w+ ){0,2}terms?|the sequence|the (?:closed form|limit)$)\b")


def with_givens(earlier: str, text: str) -> str:
    """`text` itself, unless it is a follow-up."""
    follow_up = len(text) <= _LONGEST and _FOLLOW_UP.fullmatch(" ".join(text.split()))
    if not follow_up or "=" not in earlier or not _leans_on(follow_up["asked"], earlier):
        return text
    question = _QUESTION.fullmatch(earlier)
    # A question in words may hold a given. It then stays, for a reader to decline or a model to understand.
    givens = question["givens"] if question and _is_formula(question["asked"]) else earlier.rstrip(". ") + ". Now "
    verb = "Find" if givens.rstrip().endswith(".") else "find"
    return f"{givens}{verb} {follow_up['asked']}"


def _leans_on(asked: str, earlier: str) -> bool:
    if _is_formula(asked):
        return not _letters(asked).isdisjoint(_letters(earlier))
    return bool(_REFERS_BACK.search(asked)) and not re.search(r"[-+*/^]|\d\s*,", asked)


def _is_formula(asked: str) -> bool:
    return not _WORD.search(_NOT_NAMES.sub(" ", asked))


def _letters(text: str) -> set[str]:
    return set(filter(str.isalpha, _WORD.sub(" ", _NOT_NAMES.sub(" ", text))))
