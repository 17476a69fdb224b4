"""Other words for knights and knaves, among them any pair that a puzzle defines."""

import re

_WORD = r"(?<![\w-])([a-z][a-z-]{1,30}s),? (?:who )?(?:always|only)"
_DEFINITIONS = {
    "knight": re.compile(rf"{_WORD} (?:tell|speak) the truth", re.IGNORECASE),
    "knave": re.compile(rf"{_WORD} (?:lie|tell lies)\b", re.IGNORECASE),
}
_USUAL = {"knight": r"knight|truth[- ]?teller", "knave": r"knave|liar"}


def defined_words(text: str) -> dict[str, str]:
    """From `knight` and `knave` to the plurals that stand for them, where the text defines one for each."""
    found = {role: {word.lower() for word in pattern.findall(text)} for role, pattern in _DEFINITIONS.items()}
    if any(len(words) != 1 for words in found.values()) or found["knight"] == found["knave"]:
        return {}
    words = {role: words.pop() for role, words in found.items()}
    is_usual = re.compile(rf"(?:{'|'.join(_USUAL.values())}|teller)s").fullmatch
    return {} if any(map(is_usual, words.values())) else words


def in_usual_words(text: str, puzzle: str) -> str:
    """The text with `knight` and `knave` in place of the puzzle's words for them."""
    defined = defined_words(puzzle)
    for role, usual in _USUAL.items():
        if plural := defined.get(role):
            singulars = [plural[:-1], re.sub(r"(?<=[osxh])es$", "", plural), re.sub("ies$", "y", plural)]
            text = re.sub(rf"\b{plural}\b", f"{role}s", text, flags=re.IGNORECASE)
            usual = "|".join([usual, *singulars])
        text = re.sub(rf"\b(?:{usual})(s?)\b", rf"{role}\1", text, flags=re.IGNORECASE)
    return re.sub(r"\ban (?=knight|knave)", "a ", text)
