"""Reads a hand and a target. Every word must belong to a phrase of the lexicon."""

import re
import unicodedata
from collections import defaultdict

from got.errors import Unread
from got_tasks.game24.notation import Goal, parse_number

FEWEST, MOST = 2, 5
_DEFAULT_TARGET = 24
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}

_NUMBER = r"-?\d{1,30}(?![\d/]|\.\d)"
_HAND = rf"(?P<hand>{_NUMBER}(?:(?:,? and |, ?| ){_NUMBER})+)"
_TARGET = r"(?P<target>-?\d{1,30}(?:/0*[1-9]\d{0,29}|\.\d{1,30})?)(?![\d/]|\.\d|,? ?-?\d)"
_THINGS = r"(?:numbers?|cards?|digits?|integers?)"
_ONCE = r"(?:exactly once|once and only once|only once|just once|once each|once)"
_SIGN = r"(?:[-+*/×÷]|addition|subtraction|multiplication|division|plus|minus|times|divide)"
_SPELLINGS = ("+ plus addition", "- minus subtraction", "* × times multiplication", "/ ÷ divide division")
_OPERATION = {spelling: group[0] for group in _SPELLINGS for spelling in group.split()}
_GET = r"(?:make|making|obtain|get|reach|form|produce|equal|equals|total|totals|evaluates to|results in)"

_LEXICON = [
    re.compile(rf"(?:{phrase})(?![a-z])")
    for phrase in (
        rf"(?:the )?game of {_TARGET}|(?:the )?(?P<named>24)(?:[- ]points?)? (?:game|puzzle)",
        rf"(?:{_GET}|equal to|target(?: is| of|:| =)?|->|→|(?P<equals>=))"
        rf"(?: the (?:number|value|target)| exactly| a total of)? ?{_TARGET}",
        rf"{_TARGET}(?= (?:from|using|with|out of) )",
        rf"(?:all (?:of )?|each of )?(?:the |these )?(?:following )?"
        rf"(?:(?:(?P<count>{'|'.join(_COUNTS)}) )?{_THINGS}:? )?"
        rf"[(\[{{]?{_HAND}[)\]}}]?",
        rf"(?:the )?(?:operations?|operators?|symbols|signs)?(?: of)? ?"
        rf"\(?(?P<signs>{_SIGN}(?:,? ?(?:and |or )?{_SIGN})+)\)?",
        r"(?:the )?(?:four )?(?:basic |standard |usual )?(?:arithmetic )?(?:operations|operators)",
        r"(?:basic )?arithmetic",
        rf"(?:each|every|all)(?: of them| of the {_THINGS}| the {_THINGS}| {_THINGS})?"
        rf"(?: (?:must be|should be|is|are))?(?: used)? {_ONCE}|{_ONCE}",
        r"(?:parentheses|brackets)(?: are allowed| allowed)?|in any order",
        r"(?:find|write|build) an expression|(?:how )?(?:can|do) (?:you|i|we)|is it possible",
        rf"(?:you|we) (?:must|may|can)|(?:i|you|we) have|(?:my|your|the) {_THINGS} are",
        r"using|use|from|with|out of|given|and|to|that|which|combine|solve|play|please|input|for|in",
        r"[,:;?]|\.(?!\d)|(?<=[a-z])!",
    )
]


def read(text: str) -> Goal:
    text = " ".join(unicodedata.normalize("NFKC", _plain(text)).lower().split())
    found: dict[str, list[str]] = defaultdict(list)
    position = 0
    while position < len(text):
        match = max(filter(None, (p.match(text, position) for p in _LEXICON)), key=lambda m: m.end(), default=None)
        if match is None:
            word = text[position:].split()[0][:40]
            resembles = 0.9 if found["hand"] and found["target"] else 0.3 if found["hand"] else 0.0
            raise Unread(f'cannot read "{word}" in a Game of 24 problem', resembles * position / len(text))
        for part, value in match.groupdict().items():
            found[part] += [value] if value else []
        position = match.end() + text.startswith(" ", match.end())
    return _goal(found)


def _plain(text: str) -> str:
    """Without LaTeX's delimiters. A raised digit is marked, or normalising would join it to its base."""
    text = re.sub(r"[⁰¹²³⁴-⁹₀-₉]", r"^\g<0>", text.replace("$", "").replace("−", "-"))
    text = re.sub(r"\btwenty[- ]four\b", "24", text, flags=re.IGNORECASE)
    return text.replace("\\times", "×").replace("\\div", "÷")


def _goal(found: dict[str, list[str]]) -> Goal:
    targets = {parse_number(target) for target in found["target"] + found["named"]}
    if len(found["hand"]) != 1 or len(targets) > 1:
        raise Unread("a hand needs one list of 2 to 5 numbers and at most one target, as in: Make 24 from 4 7 8 8", 0.1)
    [hand] = found["hand"]
    if re.search(r"\d,\d{3}\b", hand):
        raise Unread(f'"{hand}" may hold a thousands separator: put spaces between the numbers', 0.9)
    if re.search(r"\d -\d", hand) and (found["equals"] or not targets):
        raise Unread(f'"{hand}" may be a subtraction: say what to make, or put commas between the numbers', 0.1)
    numbers = tuple(sorted(int(number) for number in re.findall(r"-?\d+", hand)))
    if len(numbers) > MOST:
        raise Unread(f"the hand has {len(numbers)} numbers, and the limit is {FEWEST} to {MOST}", 0.9)
    if any(_COUNTS[count] != len(numbers) for count in found["count"]):
        raise Unread(f"the problem speaks of {found['count'][0]} numbers and gives {len(numbers)}", 0.9)
    for signs in found["signs"]:
        if len({_OPERATION[sign] for sign in re.findall(_SIGN, signs)}) < 4:
            raise Unread(f'only games with all four operations are played, not with "{signs}"', 0.9)
    return Goal(targets.pop() if targets else _DEFAULT_TARGET, numbers)
