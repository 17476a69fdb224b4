"""Find the final answer in a reply."""

import re

from got_tasks.marking.latex import boxes

_BETWEEN_BOXES = re.compile(r"(?:[\s,;$=]|\\[()\[\],; ]|\\q?quad|\\text\{|\}|\b(?:and|or|[A-Za-z](?:_\{?\w\}?)?)\b)*")
_LABEL_BEFORE = re.compile(r"(?<![\w\\^+*/-])[A-Za-z](?:_\{?\w\}?)? *= *$")
_STATED = re.compile(
    r"(?:^#### |\b(?:answers?|solutions?|result)\**(?: is:?| are:?|(?<=answer):|(?<=answer\*\*):))\**\s*(\S.*)",
    re.I | re.M,
)
_BOLD = re.compile(r"(?<![\w)])\*\*(?=\S)([^*\n]+)\*\*(?![\w(])")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\n")
_VALUE = re.compile(
    r"\$\$.+?\$\$|\$(?!\d[^$]*[a-z]{3} )[^$]+\$|\\\(.+?\\\)|\\\[.+?\\\]|(?<![\w.])-?\$?\d(?:[\d,./]*\d)?[%°]?"
)
_OPENING = re.compile(r"(?:(?:so|thus|hence|therefore|then|finally|we (?:get|have|find|obtain))\b[,: ]*)+", re.I)
_DOUBT = re.compile(
    r"\b(?:not|cannot|no|never|if|unless|maybe|either|or|than|least|most|except|but|half|twice|negative|minus|squared|root"
    r"|times|plus|hundred|thousand|[mb]illion|dozen|percent)\b|n['’]t\b|\?",
    re.IGNORECASE,
)
_LETTER_AND_VALUE = re.compile(r"([A-Za-z]) ?[=<>≤≥]=? ?(?:[^A-Za-z=]|\\(?:[dt]?frac|sqrt|pi|pm)|sqrt)+")
_LONGEST_LAST_LINE = 200
_ENDING = 20_000


def boxed_answer(text: str) -> str | None:
    """What the last box holds. Boxes that are listed together are one answer."""
    text = text[-_ENDING:]
    found = list(boxes(text))
    if not found:
        return None
    listed = [found.pop()]
    while found and _are_listed(text[found[-1][1] : listed[0][0]]):
        listed.insert(0, found.pop())
    if len(listed) == 1:
        return listed[0][2].strip()
    labels = [_LABEL_BEFORE.search(text[max(0, start - 20) : start]) for start, _, _ in listed]
    return ", ".join((label[0] if label else "") + box[2].strip() for label, box in zip(labels, listed, strict=True))


def _are_listed(between: str) -> bool:
    return len(between) < 60 and bool(re.search(r",|\band\b|\bor\b", between) and _BETWEEN_BOXES.fullmatch(between))


def final_answer(reply: str) -> str:
    """What is boxed, else called the answer, else bold, else the last sentence's one value. Else the reply itself."""
    reply = reply[-_ENDING:].strip()
    if (boxed := boxed_answer(reply)) is not None:
        return boxed
    if stated := _STATED.findall(reply):
        return _in_sentence(_SENTENCE_END.split(stated[-1])[0])
    return _in_sentence(_SENTENCE_END.split(re.sub(r"\s*\n\s*(?=\\\]|\$\$)|(?<=\\\[)\s+", " ", reply))[-1])


def stated_answer(problem: str, text: str) -> str | None:
    """Only what is set apart as the answer, or is a last line that gives the values of the problem's letters."""
    if boxed_answer(text) is not None or re.search(r"(?im)^#### |\banswer\**(?: is|:)", text):
        return final_answer(text)
    ending = final_answer(text) if len(text) < _LONGEST_LAST_LINE else ""
    values = re.split(r",? (?:or|and) |[,;] ?(?=[A-Za-z] ?=)", re.sub(r"\$|\\[()\[\]]|\\text|\.$", "", ending).strip())
    stated = [_LETTER_AND_VALUE.fullmatch(value.strip()) for value in values]
    are_asked = all(found and re.search(rf"(?<![A-Za-z]){found[1]}(?![A-Za-z])", problem) for found in stated)
    return ending if are_asked else None


def _in_sentence(sentence: str) -> str:
    sentence = sentence.strip()
    if opening := _OPENING.match(sentence):
        sentence = sentence[opening.end() :]
    bold = [text for text in _BOLD.findall(sentence) if not text.endswith(":")]
    if len(bold) == 1 and not _DOUBT.search(_BOLD.sub("", sentence)):
        return str(bold[0])
    words = _VALUE.sub(" ", sentence)
    is_prose = re.search(r"(?<![\\\w{])[A-Za-z]{2,} +(?!or\b|and\b)[a-z]{2,}\b(?![({])|\b(?:is|are|equals)\b", words)
    if not is_prose or "\\text" in words:
        return sentence
    head, *rest = re.split(r"\b(?:is|are|equals)\b:?", sentence)
    if (
        len(rest) == 1
        and not _DOUBT.search(head)
        and not re.search(r"[a-z]{3,} [a-z]{3,}", rest[0])
        and re.search(r"\d", rest[0])
    ):
        return rest[0].strip()
    values = _VALUE.findall(sentence)
    return values[0] if len(values) == 1 and not _DOUBT.search(words) else sentence
