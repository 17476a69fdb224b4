"""Read an answer as people, models and SymPy write it.

A text may have several readings: `(3, 4)` is a pair or an interval, and `1,200` a number or a list.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Literal, NamedTuple

from got_tasks.marking import regions
from got_tasks.marking.latex import TEXT, enclosed, plain, split, with_fractions, without_thousands
from got_tasks.marking.units import measure, word_for
from got_tools.errors import NotationError
from got_tools.notation import Node, call, name, number, parse
from got_tools.notation.binders import free_names

Kind = Literal["number", "numeral", "equation", "region", "tuple", "named", "list", "set", "matrix", "choice", "word"]

_NAME = r"(?:[A-Za-z]|\\[a-z]+)(?:_\{[^{}]*\}|_\w+)?"
_LABEL = re.compile(
    rf"(?:\\angle ?|∠)?(?P<head>{_NAME}|[A-Z][A-Za-z]+)(?:\^\{{-1\}})?(?:\([\w ,]+\))?|\((?:{_NAME}, ?)+{_NAME}\)"
)
_CHOICE = re.compile(r"(?i:option |choice )?(?:\(([A-Ea-e])\)|([A-E])(?:[):]|\.(?= )|$))\s*(.*)")
_NUMERAL = re.compile(r"(-?)\{?([0-9A-F]+)\}?(?: ?_\{? ?(\d+) ?\}?| \(?base (\d+)\)?)")
_MATRIX = re.compile(r"\\begin\{[pb]?matrix\}(.*)\\end\{[pb]?matrix\}")
_SEPARATOR = r",? (?:and|or) |[,;]"
_SIGNS = {"±": "+-", "∓": "-+"}
_MOST_SIGNS = 3
_CONSTANTS = {name("i"): name("I"), name("e"): name("E")}


class Reading(NamedTuple):
    kind: Kind
    text: str = ""  # A word, a letter or a numeral's digits.
    node: Node = number(0)  # A number, an equation, or a region's condition.
    parts: tuple[str, ...] = ()  # The members, or a matrix's rows.
    unit: str = ""  # Or a numeral's base.
    label: str = ""  # The x of `x = 3`.


def cleaned(text: str) -> str:
    text = plain(text).replace(r"\pm", "±").replace("+/-", "±").replace(r"\mp", "∓").replace(r"\approx", "≈")
    text = re.sub(r"\\?\$|[€£`]|\\[()\[\]]", "", text.replace("\\\\", "\\\\ ")).strip().removesuffix(".").strip()
    text = re.sub(r"^\*\*(.*)\*\*$", r"\1", text)
    text = re.sub(r"\\(sin|cos|tan|cot|sec|csc|pi)(?=[a-gi-z])", r"\\\1 ", text)
    # A lone letter in text after a value is a unit, which the quotes keep apart from a variable.
    text = re.sub(r"(?<=[\d})]) ?\\(?:text|mbox|mathrm) ?\{ ?([mgshlL]) ?\}", r" '\1'", text)
    return " ".join(re.sub(TEXT, r" \1 ", text).split()).removesuffix(".").strip()


def readings(text: str) -> list[Reading]:
    """Of a text that is `cleaned`."""
    if word := word_for(text):
        return [Reading("word", word), *([Reading("set")] if word == "nothing" else [])]
    found = list(_readings(text))
    if (joined := without_thousands(text)) != text:
        found = [*_readings(joined), *found]
    return found or [Reading("word", text.casefold())]


def _readings(text: str) -> Iterator[Reading]:
    if choice := _CHOICE.fullmatch(text):
        yield Reading("choice", (choice[1] or choice[2]).upper())
        yield from readings(choice[3]) if choice[3] else ()
        return
    if condition := regions.condition_of(text, formula):
        yield Reading("region", node=condition)
    members = _listed(text)
    if len(members) > 1:
        yield _list(members)
    elif len(sides := split(text, r"(?<![<>!])=|≈|\\in\b|∈| in (?=[\[({\\])")) > 1:
        yield from _stated(sides[::2], sides[1::2])
    else:
        yield from _collection(text) or _single(text)


def _listed(text: str) -> list[str]:
    return [case for member in split(text, _SEPARATOR)[::2] if member for case in _with_each_sign(member)]


def _with_each_sign(text: str) -> list[str]:
    count = text.count("±") + text.count("∓")
    if not 0 < count <= _MOST_SIGNS or text.startswith(("{", r"\{")):
        return [text]
    if "∓" in text:
        return [text.translate({ord(sign): both[side] for sign, both in _SIGNS.items()}) for side in (0, 1)]
    pieces = text.split("±")
    return ["".join(map("".join, zip(pieces, (*signs, ""), strict=True))) for signs in product("+-", repeat=count)]


def _list(members: list[str]) -> Reading:
    """Values for different letters go in the letters' order."""
    labelled = [(sides[0], sides[-1]) for member in members if len(sides := split(member, "=")) > 1]
    letters = {label.partition("_")[0] for label, _ in labelled if _LABEL.fullmatch(label)}
    if len(letters) == len(members):
        labels, values = zip(*sorted(labelled), strict=True)
        return Reading("named", parts=values, label=f"({','.join(labels)})")
    if len(letters) > 1:
        return Reading("word", ", ".join(members))
    return Reading("list", parts=tuple(re.sub(r"^([A-Za-z])_\{?\d\}? ?=", r"\1 =", member) for member in members))


def _stated(sides: list[str], signs: list[str]) -> Iterator[Reading]:
    """`x = 3`, `2 + 1 = 3`, `1/3 ≈ 0.33`, or an equation that is itself the answer."""
    label = _LABEL.fullmatch(sides[0])
    if "≈" in signs[bool(label) :]:
        sides = sides[: signs.index("≈", bool(label)) + 1]
    left, right = formula(sides[0]), formula(sides[-1])
    if label and not (right and label["head"] in free_names(right)):
        yield from (reading._replace(label=sides[0].replace(" ", "")) for reading in readings(sides[-1]))
    elif len(sides) == 1 or (left and not free_names(left)):
        yield from readings(sides[-1]) if len(sides) == 1 or (right and not free_names(right)) else ()
    if left and right and signs == ["="] and free_names(left) | free_names(right):
        yield Reading("equation", node=Node("=", (left, right)))


def _collection(text: str) -> list[Reading]:
    if matrix := _MATRIX.fullmatch(text):
        return _matrix([row.split("&") for row in matrix[1].split("\\\\") if row.strip()])
    text = re.sub(r"^\\langle(.*)\\rangle$", r"(\1)", re.sub(r"^FiniteSet\((.*)\)$", r"{\1}", text))
    called = re.fullmatch(r"Matrix\((\[.*\])\)|matrix(\(.*\))", text)
    opener, inside, closer = enclosed((called[1] or called[2]) if called else text) or ("", "", "")
    members = [member for member in split(inside, ",")[::2] if member]
    rows = [enclosed(member) for member in members]
    if called or (opener == "[" and members and all(row and row[0] == "[" for row in rows)):
        return _matrix([split(row[1], ",")[::2] if row else [m] for row, m in zip(rows, members, strict=True)])
    if opener == "{" and len(split(inside, r":|\\mid|\|(?= )")) == 1:
        return [Reading("set", parts=tuple(_listed(inside)))]
    is_tuple = (opener + closer == "()" and inside.endswith(",")) or (opener + closer == "()" and len(members) > 1)
    return (
        [Reading("tuple", parts=tuple(members))] if is_tuple or (opener + closer == "[]" and len(members) > 2) else []
    )


def _matrix(rows: list[list[str]]) -> list[Reading]:
    rows = [[entry.strip() for entry in row if entry.strip()] for row in rows]
    found = [Reading("matrix", parts=tuple(f"({', '.join(row)},)" for row in rows))]
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        found.append(Reading("tuple", parts=tuple(entry for row in rows for entry in row), unit="vector"))
    return found


def _single(text: str) -> Iterator[Reading]:
    if (numeral := _NUMERAL.fullmatch(text)) and re.search(r"\d|..", numeral[2]):
        yield Reading("numeral", numeral[1] + numeral[2], unit=numeral[3] or numeral[4])
        return
    if re.fullmatch(r"\d+ ?: ?\d+", text) and not re.fullmatch(r"\d\d?:[0-5]\d", text):  # A ratio, and no time of day.
        text = text.replace(":", "/")
    for amount, unit in measure(text):
        if (node := formula(amount)) and node.op not in ("tuple", "set", "where"):
            yield Reading("number", amount, node, unit=unit)
            if re.search(r"\\log(?! ?_)", amount):
                yield Reading("number", amount, _in_base_ten(node), unit=unit)


def _in_base_ten(node: Node) -> Node:
    args = tuple(map(_in_base_ten, node.args))
    return call("log", *args, number(10)) if node.text == "log" and len(args) == 1 else node._replace(args=args)


def formula(text: str) -> Node | None:
    text = re.sub(r"(?<=\d)[eE]([-+]?\d+)$", r"*10^(\1)", text) if re.fullmatch(r"-?[\d.]+[eE]-?\d+", text) else text
    with suppress(NotationError):
        return parse(with_fractions(text), ()).replace(_CONSTANTS)
    return None
