"""The words in an answer: units, scales, and answers that are a word."""

import re
from collections.abc import Iterator

from got_tools.notation.scanner import KNOWN_WORDS, is_product_of_letters

_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SPELLINGS = {
    "°": "degree deg",
    "%": "percent pct",
    "m": "meter metre",
    "cm": "centimeter centimetre",
    "mm": "millimeter millimetre",
    "km": "kilometer kilometre",
    "g": "gram",
    "kg": "kilogram",
    "ml": "milliliter millilitre",
    "l": "liter litre",
    "ft": "foot feet",
    "in": "inch inche",
    "lb": "pound",
    "oz": "ounce",
    "s": "second sec",
    "min": "minute",
    "h": "hour hr",
    "rad": "radian",
    "square": "sq",
}
_UNITS = {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in (unit, *spellings.split())}
_UNIT = re.compile(
    r"(.*?[\d})π]|.*?\\pi)(?: ?([°%]) ?[CF]?| ((?:[A-Za-z]+\.?|'\w')(?:[ /][A-Za-z]+\.?){0,3}) ?(\^\{?[23]\}?|[²³])?)"
)
# After a number, these change what it says.
_NO_UNIT = re.compile(
    r"\b(?:or|and|not|no|more|less|fewer|than|least|most|plus|minus|times|over|by|squared|cubed|factorial|choose|root"
    r"|halves|thirds?|quarters|fourths?|fifths?|tenths?|hundredths?|of|is|if|below|wrong|[ap]\.?m)\b",
    re.IGNORECASE,
)
_NOTHING = re.compile(
    r"impossible|none|undefined|dne|does not exist|(?:there (?:is|are) )?no (?:real )?(?:solution|root)s?"
    r"|(?:the )?empty ?set|\\emptyset|\\varnothing|∅"
)
_SYNONYMS = {"true": "yes", "false": "no"}
#: Words of one group exclude each other.
ALTERNATIVES = [
    {"yes", "no"},
    {"even", "odd", "neither"},
    {"north", "south", "east", "west"},
    {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"},
    {"point", "line", "circle", "parabola", "ellipse", "hyperbola", "plane", "sphere", "cylinder", "cone"},
]


def word_for(text: str) -> str | None:
    """The one spelling of an answer that is a known word."""
    word = _SYNONYMS.get(text.casefold(), text.casefold())
    return "nothing" if _NOTHING.fullmatch(word) else word if any(word in group for group in ALTERNATIVES) else None


def measure(text: str) -> Iterator[tuple[str, str]]:
    """The ways to take the text as an amount and its unit, which may be none."""
    if text.casefold() in _NUMBERS:
        text = str(_NUMBERS.index(text.casefold()))
    for scale, size in _SCALES.items():
        text = re.sub(rf"(?<=\d) {scale}\b", f"*{size}", text)
    found = _UNIT.fullmatch(text.replace("per cent", "percent"))
    if not found or _NO_UNIT.search(found[3] or ""):
        yield text, ""
        return
    words = re.findall(r"[a-z]+|[°%]", (found[2] or found[3]).lower())
    unit = " ".join(_UNITS.get(word) or _UNITS.get(word.removesuffix("s"), word.removesuffix("s")) for word in words)
    unit = {"2": "square ", "²": "square ", "3": "cubic ", "³": "cubic "}.get((found[4] or "").strip("^{}"), "") + unit
    first = (found[3] or "°").split()[0]
    may_be_formula = first in KNOWN_WORDS or (first.isalpha() and (len(first) == 1 or is_product_of_letters(first)))
    if may_be_formula:
        yield text, ""
    if not may_be_formula or words[0] in _UNITS or len(words) > 1:
        yield found[1], unit
