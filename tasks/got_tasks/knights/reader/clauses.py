"""Simple clauses, such as `at least one of us is a knave`: a subject that picks people, and what is said of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from got_tasks.knights.logic import Bound, Compound, Count, Formula, Is

NUMBERS = {
    **{word: n for n, word in enumerate("zero one two three four five six seven eight nine ten".split())},  # noqa: SIM905
    **{str(n): n for n in range(11)},
}
NUMBER = f"(?:{'|'.join(NUMBERS)})"
LIST_SEPARATOR = r",? and |, ?"

_BOUNDS: dict[str, tuple[Bound, int]] = {
    **dict.fromkeys(("exactly", "precisely", "only", "just"), ("exactly", 0)),
    **dict.fromkeys(("at least", "no fewer than"), ("at least", 0)),
    **dict.fromkeys(("at most", "no more than"), ("at most", 0)),
    **dict.fromkeys(("fewer than", "less than"), ("at most", -1)),
    "more than": ("at least", 1),
}
_AMOUNT = rf"(?:(?P<bound>{'|'.join(_BOUNDS)}) )?(?P<number>{NUMBER})"
_ROLE = r"(?:a )?(?P<role>knight|knave)s?"
_KIND = r"(?:kind|type|role)s?"
_CLAUSE = re.compile(
    r"(?P<subject>.+?) (?:(?:is|are|am)(?P<negated> not)?(?: (?P<each>both|all|each))? (?P<said>.+)"
    r"|(?:always )?(?P<verb>lies?|tells? the truth))"
)
_SAME = re.compile(rf"(?:of )?the same(?: {_KIND})?(?: as (?P<other>\S+))?|knights or (?:both|all) knaves|alike")
_DIFFERENT = re.compile(rf"(?:of )?(?:a )?(?:different|opposite)(?: {_KIND})?(?: (?:from|to|than) (?P<other>\S+))?")
_ROLES = {"lie": False, "lies": False, "lying": False, "truthful": True} | {
    f"{verb} the truth": True for verb in ("tell", "tells", "telling")
}
_LARGEST_SPELLED_OUT = 3


class Scene(NamedTuple):
    people: tuple[str, ...]
    speaker: str | None  # None for the puzzle's own voice.
    is_reported: bool = False  # As in "A says that he is a knave", where nobody else has been named.

    def person(self, word: str, *, is_speaking: bool = False) -> str | None:
        """Where somebody is called I, only `I am` surely means the speaker."""
        if word in self.people and not (word == "I" and is_speaking):
            return word
        pronouns = ("I", "me", "myself", *(("he", "she") if self.is_reported else ()))
        return self.speaker if word in pronouns else None

    def group(self, text: str) -> tuple[str, ...] | None:
        if counted := re.fullmatch(rf"(?:the )?({NUMBER}) of (us|them)", text):
            group = self.group(counted[2])
            return group if group and len(group) == NUMBERS[counted[1]] else None
        if text in (("we", "us") if self.speaker else ("they", "them")):
            return self.people
        if self.speaker and (text == "the others" or (text == "the other" and len(self.people) == 2)):
            return tuple(name for name in self.people if name != self.speaker)
        is_set = text.startswith("{") and text.endswith("}")
        words = re.split(LIST_SEPARATOR, text[1:-1] if is_set else text)
        if not is_set and "I" in words and "I" in self.people and self.speaker != "I":
            return None
        names = tuple(filter(None, map(self.person, words)))
        return names if len(set(names)) == len(words) and (is_set or " and " in text) else None


def clauses(text: str, scene: Scene) -> Iterator[Formula]:
    """Each meaning that the text can have as a simple clause."""
    text = re.sub(rf"^(?:of|among) (.+), ({_AMOUNT}) ", r"\2 of \1 ", text)
    if there := re.fullmatch(rf"there (?:is|are) (?P<amount>{_AMOUNT}|no) {_ROLE} among (?P<group>.+)", text):
        text = f"{'none' if there['amount'] == 'no' else there['amount']} of {there['group']} is a {there['role']}"
    if not (clause := _CLAUSE.fullmatch(text)):
        return
    subject, said, is_negated = clause["subject"], clause["said"] or clause["verb"], bool(clause["negated"])
    role = re.fullmatch(_ROLE, said)
    knight = role["role"] == "knight" if role else _ROLES.get(said)
    name = scene.person(subject, is_speaking=text.startswith("I am "))
    if knight is None:
        yield from _comparisons(name, subject, said, is_negated, scene)
    elif name and not clause["each"]:
        yield Is(name, knight != is_negated)
    elif not clause["each"]:
        yield from _quantified(subject, knight, is_negated, scene)
    elif (group := scene.group(subject)) and (clause["each"] != "both" or len(group) == 2):
        yield negation(_all(group, knight)) if is_negated else _all(group, knight)


def negation(formula: Formula) -> Formula:
    return Is(formula.name, not formula.knight) if isinstance(formula, Is) else Compound("not", (formula,))


def _comparisons(name: str | None, subject: str, said: str, is_negated: bool, scene: Scene) -> Iterator[Formula]:
    if not (match := _SAME.fullmatch(said) or _DIFFERENT.fullmatch(said)):
        return
    group = scene.group(f"{subject} and {match['other']}" if name and match["other"] else subject) or ()
    is_same = (match.re is _SAME) != is_negated
    if match["other"] and not name:
        return
    if len(group) == 2:
        yield Compound("if and only if", (Is(group[0], True), Is(group[1], is_same)))
    elif len(group) > 2 and match.re is _SAME:
        same = Compound("or", (_all(group, True), _all(group, False)))
        yield same if is_same else negation(same)


def _quantified(subject: str, knight: bool, is_negated: bool, scene: Scene) -> Iterator[Formula]:
    role = knight != is_negated
    if group := scene.group(subject):
        yield _all(group, role)
    elif match := re.fullmatch(rf"{_AMOUNT} of (?P<group>.+)", subject):
        yield from _counted(match, role, scene)
    elif match := re.fullmatch(r"(?:either )?(\S+) or (\S+)", subject):
        if group := scene.group(f"{match[1]} and {match[2]}"):
            yield Compound("or", tuple(Is(name, role) for name in group))
    elif not is_negated:  # "All of us are not knights" is said for "none" and for "not all".
        yield from _all_or_none(subject, knight, scene)


def _counted(match: re.Match[str], knight: bool, scene: Scene) -> Iterator[Formula]:
    if group := scene.group(match["group"]):
        # A bare "one of us" has both meanings, so it is declined unless they agree.
        for word in [match["bound"]] if match["bound"] else ["exactly", "at least"]:
            bound, shift = _BOUNDS[word]
            yield Count(bound, NUMBERS[match["number"]] + shift, group, knight)


def _all_or_none(subject: str, knight: bool, scene: Scene) -> Iterator[Formula]:
    subject = re.sub(r"^neither (\S+) nor (\S+)$", r"neither of \1 and \2", subject)
    subject = re.sub(r"^we (both|all)$", r"\1 of us", subject)
    match = re.fullmatch(rf"(not )?(all|both|each|none|neither)(?: ({NUMBER}))?(?: of)? (.+)", subject)
    if not match or not (group := scene.group(match[4])):
        return
    size = 2 if match[2] in ("both", "neither") else NUMBERS.get(match[3], len(group))
    if len(group) == size:
        formula = _all(group, knight != (match[2] in ("none", "neither")))
        yield negation(formula) if match[1] else formula


def _all(group: tuple[str, ...], knight: bool) -> Formula:
    if len(group) > _LARGEST_SPELLED_OUT:
        return Count("exactly", len(group), group, knight)
    return Compound("and", tuple(Is(name, knight) for name in group)) if len(group) > 1 else Is(group[0], knight)
