"""Reads models' replies. They are plain labelled lines, because JSON mangles LaTeX and small models break it."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from got.steps import Fact, Proposal

_LABELLED = re.compile(r"[\s>#*_`-]{0,12}(?:\d{1,3}[.)][\s*_`]{0,4})?([A-Za-z]{4,10})(?: \d{1,3})?[*_]{0,2} ?:(.*)")
_RATIONAL = re.compile(r"(-?\d{1,1000}(?:\.\d{1,1000})?)(?:/(0{0,9}[1-9]\d{0,1000}))?")
_LATEX_FRACTION = re.compile(r"(?<![\d.])\\[dt]?frac\{(-?\d+)\}\{(\d+)\}(?!\d)")  # Not in a mixed number.
_DOUBT = re.compile(
    r"\b(?:no|not|never|cannot|but|however|although|though|except|unless|if|wrong|incorrect|invalid|false|error"
    r"|mistake|fails?|flawed|maybe|perhaps|possibly|probably|might|unsure|unclear|wait|actually)\b|n['’]t\b|\?"
)
_FENCE = re.compile(r"\s*```\w*\s*")
_LONGEST_WORKING = 1000
_NOTHING = ("", "none", "nothing", "n/a", "-", "?", "unknown")


def labelled(reply: str, *labels: str) -> list[tuple[str, str]]:
    """The lines `LABEL: text` with one of these labels, in order, less any Markdown around them."""
    matches = filter(None, map(_LABELLED.fullmatch, reply.splitlines()))
    return [(match[1].upper(), _bare(match[2])) for match in matches if match[1].upper() in labels]


def _bare(text: str) -> str:
    unwrapped = text.strip(" \t*`")
    # Prose may begin or end with a formula in backticks, which must stay paired.
    text = text.strip(" \t*") if "`" in unwrapped and text.count("`") % 2 == 0 else unwrapped
    return text[1:-1].strip() if text.count("$") == 2 and text[0] == text[-1] == "$" else text


def proposals(reply: str, *, sequels: bool = False) -> list[Proposal | Fact]:
    blocks: list[tuple[str | None, Proposal | None]] = []
    for label, text in labelled(reply, "FACT", "STEP", "NEED", "CLAIM", *("SIDE", "THEN") * sequels):
        fact, proposal = blocks[-1] if blocks else (None, None)
        if label == "FACT":
            blocks.append((text, None))
        elif label == "STEP" and fact and not proposal:
            blocks[-1] = (fact, Proposal(text))
        elif label == "STEP":
            blocks.append((None, Proposal(text)))
        elif proposal and label == "NEED" and text.lower().strip("().") not in _NOTHING:
            blocks[-1] = (fact, replace(proposal, premises=(*proposal.premises, text)))
        elif proposal and text and (label in ("SIDE", "THEN") or (label == "CLAIM" and proposal.sequel)):
            blocks[-1] = (fact, replace(proposal, sequel=(*proposal.sequel, (label, text))))
        elif proposal and label == "CLAIM" and text:
            blocks[-1] = (fact, replace(proposal, claim=text))
    offers = (Fact(fact, proposal) if fact else proposal for fact, proposal in blocks)
    return [offer for offer in offers if isinstance(offer, Fact) or (offer and offer.move)]


def approaches(reply: str) -> list[str]:
    return list(dict.fromkeys(text for _, text in labelled(reply, "APPROACH") if text))


def calculations(reply: str) -> list[str]:
    return list(dict.fromkeys(text for _, text in labelled(reply, "CALC") if text))


def last(reply: str, label: str) -> str | None:
    found = labelled(reply, label)
    return (found[-1][1] or None) if found else None


def stated(reply: str) -> tuple[str, str | None]:
    """What a reply argues before its last READING, and that reading, which may be fenced or run over lines."""
    lines = reply.splitlines()
    starts = [place for place, line in enumerate(lines) if labelled(line, "READING")]
    if not starts:
        return "", None
    reading = [last(lines[starts[-1]], "READING") or ""]
    if re.search(r"```\w*\s*$", lines[starts[-1]]) and lines[starts[-1]].count("```") == 1:
        reading = []
    for line in lines[starts[-1] + 1 :]:
        if not _FENCE.fullmatch(line) and not re.match(r"\W*[A-Z]{4,}\W{0,2}:", line):
            reading.append(line.strip(" `"))
        elif any(reading):
            break
    before = [line for line in lines[: starts[-1]] if not _FENCE.fullmatch(line)]
    opening = max((place for place, line in enumerate(before) if labelled(line, "ARGUMENT")), default=0)
    argued = [last(line, "ARGUMENT") or line for line in before[opening:] if not labelled(line, "TASK", "READING")]
    text = "\n".join(reading).strip().partition("\n\n")[0]
    return " ".join(" ".join(argued).split()).removeprefix("ARGUMENT:").strip(), text or None


def claim(reply: str) -> str | None:
    return last(reply, "CLAIM")


def working(reply: str) -> str:
    """What leads to the claim: the labelled line or, without one, the line before the claim."""
    lines = [line for line in reply.splitlines() if line.strip()]
    before = [line for line, after in pairwise(lines) if labelled(after, "CLAIM")][-1:]
    unlabelled = [line for line in before if not labelled(line, "STEP", "NEED", "CLAIM", "CALC", "WORK")]
    return shorten(last(reply, "WORK") or "".join(unlabelled), _LONGEST_WORKING)


def verdict(reply: str) -> bool | None:
    """True only for a clear yes, False for a clear no, and None for anything else."""
    lines = [line for line in reply.lower().splitlines() if line.strip("` ")]
    if not lines:
        return None
    ending = lines[-1].rpartition("verdict")[2] if re.search(r"[.!] [*`]*verdict\W", lines[-1]) else lines[-1]
    stated = {_word(text) for _, text in labelled(reply, "VERDICT")}
    stated |= {_word(line) for line in (lines[0], ending)} & {"yes", "no"}
    closes = _word(last(lines[-1], "VERDICT") or ending) in stated
    if stated == {"yes"} and (closes or not _DOUBT.search(reply.lower())):
        return True
    if stated:
        return False if stated == {"no"} else None
    if re.match(r"\W*no[,.!:;]", lines[0]):
        return False
    return True if re.match(r"\W*yes[,.!:;]", lines[0]) and not _DOUBT.search(reply.lower()) else None


def _word(text: str) -> str:
    return text.lower().strip(" \t*_`.!:")


def objection(reply: str) -> str:
    """The inspector's last words before its verdict."""
    said = [line.strip() for line in reply.splitlines() if line.strip() and not labelled(line, "VERDICT")]
    return shorten(said[-1]) if said else "no"


def result(reply: str) -> str | None:
    """The labelled result or, as small models put it, the number that the reply ends on."""
    stated = last(reply, "RESULT")
    ending = re.split(r"=|\bis\b|:", stated or reply.strip().rpartition("\n")[2])[-1]
    if stated and (re.search(r"[A-Za-z]", stated) or rational(ending) is None):
        return stated
    return ending.strip() if rational(ending) is not None else None


def rational(text: str) -> Fraction | None:
    literal = _LATEX_FRACTION.sub(r"\1/\2", text.replace("−", "-")).strip(" $*`").removesuffix(".").strip(" $*`")
    match = _RATIONAL.fullmatch(literal.replace(" / ", "/"))
    return Fraction(match[1]) / int(match[2] or 1) if match else None


def shorten(text: str, length: int = 200) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1]}…"
