"""The grader: whether an answer says what a key says. Only workers import this.

It accepts on exact equality, and rejects on a difference that it can show.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import product

from got.steps import ACCEPT, Verdict
from got_tasks.marking import calculating, regions
from got_tasks.marking.answers import Reading, cleaned, formula, readings
from got_tasks.marking.calculating import minus
from got_tasks.marking.finding import final_answer
from got_tasks.marking.units import ALTERNATIVES
from got_tools.notation import Node, call, name, number
from got_tools.notation.binders import free_names

_DIFFERENT = Verdict("reject")
_UNCLEAR = Verdict("undecided")
_INDICES = frozenset("nkm")
_SAMPLES = 40
_MOST_MEMBERS = 200
_WORTH = {"°": Node("div", (name("pi"), number(180))), "%": number(Fraction(1, 100)), "cent": number(Fraction(1, 100))}
_UNORDERED = ("set", "list")


def grade(reply: str, key: str, form: str = "") -> list[str]:
    """The outcome and its reason. With a `form` (factor, expand or simplify), the answer must have it too."""
    answer, key = (cleaned(final_answer(text)) for text in (reply, key))
    if not answer or not key:
        return ["undecided", f"the {'key' if answer else 'answer'} is empty"]
    verdict = same(answer, key)
    if verdict.outcome == "accept" and form:
        verdict = _has_form(answer, key, form)
    told = {"accept": "agrees with", "reject": "differs from", "undecided": "cannot be compared with"}[verdict.outcome]
    reason = f"`{_short(answer)}` {told} `{_short(key)}`"
    return [verdict.outcome, f"{reason}: {verdict.reason}" if verdict.reason else reason]


def _short(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:117]}..."


def same(answer: str, key: str) -> Verdict:
    if answer == key:
        return ACCEPT
    pairs = list(product(readings(answer), readings(key)))
    verdicts = [verdict for pair in pairs if (verdict := _compared(*pair))]
    if verdicts:
        return _any(verdicts)
    # Values of different kinds differ. Words, letters and equations may be another way to name one.
    kinds = {reading.kind for pair in pairs for reading in pair if reading.text != "nothing"}
    return _UNCLEAR if kinds & {"word", "choice", "equation", "numeral"} else _DIFFERENT


def _any(verdicts: Iterable[Verdict]) -> Verdict:
    order = ("accept", "undecided", "reject")
    return min(verdicts, key=lambda verdict: order.index(verdict.outcome), default=_DIFFERENT)


def _all(verdicts: Iterable[Verdict]) -> Verdict:
    order = ("reject", "undecided", "accept")
    return min(verdicts, key=lambda verdict: order.index(verdict.outcome), default=ACCEPT)


def _compared(answer: Reading, key: Reading) -> Verdict | None:
    """None if the two readings are not of a kind."""
    verdict = _by_kind(answer, key)
    if verdict == ACCEPT and answer.label and key.label and answer.label != key.label:
        return Verdict("undecided", "they name different things")
    return verdict


def _by_kind(answer: Reading, key: Reading) -> Verdict | None:
    kinds = {answer.kind, key.kind}
    if kinds == {"number"}:
        return _measures(answer, key)
    if kinds == {"equation"}:
        return _equations(minus(*answer.node.args), minus(*key.node.args))
    if kinds <= {"word"} or kinds == {"choice"}:
        exclusive = kinds == {"choice"} or any({answer.text, key.text} <= group for group in ALTERNATIVES)
        return ACCEPT if answer.text == key.text else _DIFFERENT if exclusive else _UNCLEAR
    if kinds == {"choice", "number"} and {answer.text, key.text} <= set("ABCDE"):
        return None
    if "numeral" in kinds:
        return _numerals(*((answer, key) if answer.kind == "numeral" else (key, answer)))
    if "region" in kinds:
        return _regions(_condition(answer), _condition(key)) if kinds <= {"region", "set"} else None
    if kinds <= {*_UNORDERED, "number"} or kinds == {"set", "named"}:
        return _unordered(answer, key)
    if kinds == {"set", "tuple"}:
        return _unordered(answer, key) if len((answer if answer.kind == "set" else key).parts) == 1 else None
    if kinds == {"matrix"} or kinds <= {"tuple", "named", "list"}:
        return _ordered(answer, key)
    return None


def _measures(answer: Reading, key: Reading) -> Verdict:
    if answer.unit == key.unit:
        return _numbers(answer, key)
    converted = [
        side._replace(node=Node("mul", (side.node, _WORTH[side.unit]))) if side.unit in _WORTH else side
        for side in (answer, key)
    ]
    if answer.unit and key.unit:
        is_convertible = {answer.unit, key.unit} in ({"°", "rad"}, {"cent", "dollar"})
        return _numbers(*converted) if is_convertible else Verdict("undecided", "their units differ")
    return _any([_numbers(answer, key), _numbers(*converted)])


def _numbers(answer: Reading, key: Reading) -> Verdict:
    if answer.node == key.node:
        return ACCEPT
    letters = free_names(answer.node) | free_names(key.node)
    if letters:
        return _formulas(answer.node, key.node, letters)
    equal = calculating.holds(Node("=", (answer.node, key.node)))
    if equal is not False:
        return ACCEPT if equal else _UNCLEAR
    if _rounds_to(answer.node, key):
        return Verdict("undecided", "the key may be a rounding of it")
    return Verdict("reject", "it is only an approximation") if _rounds_to(key.node, answer) else _DIFFERENT


def _rounds_to(exact: Node, decimal: Reading) -> bool:
    places = re.fullmatch(r"-?\d*\.(\d{2,})", decimal.text)
    return bool(places and calculating.holds(Node("=", (call("round", exact, number(len(places[1]))), decimal.node))))


def _formulas(answer: Node, key: Node, letters: frozenset[str]) -> Verdict:
    if calculating.is_zero(minus(answer, key), calculating.symbols(letters, _INDICES)):
        return ACCEPT
    if free_names(answer) and free_names(key) and free_names(answer).isdisjoint(free_names(key)):
        return Verdict("undecided", "they use different letters")
    for point in calculating.samples(letters, _SAMPLES):
        if calculating.holds(Node("!=", (answer, key)), point):
            found, wanted = (calculating.told(side, point) for side in (answer, key))
            return Verdict("reject", f"at `{calculating.told_point(point)}` it gives `{found}`, not `{wanted}`")
    return _UNCLEAR


def _equations(answer: Node, key: Node) -> Verdict:
    """Each is one side minus the other. They agree if one is a constant multiple of the other."""
    letters = free_names(answer) | free_names(key)
    for point in calculating.samples(letters, _SAMPLES):
        ratio = calculating.exactly(Node("div", (answer, key)), point)
        if ratio and ratio != number(0):
            verdict = _formulas(answer, Node("mul", (ratio, key)), letters)
            are_polynomials = not any(_is_not_polynomial(part) for side in (answer, key) for part in side.walk())
            return verdict if verdict.outcome != "reject" else _DIFFERENT if are_polynomials else _UNCLEAR
    return _UNCLEAR


def _is_not_polynomial(node: Node) -> bool:
    inner = node.args if node.op == "call" else node.args[1:] if node.op in ("div", "pow") else ()
    return any(map(free_names, inner))


def _numerals(numeral: Reading, other: Reading) -> Verdict | None:
    if other.kind == "numeral" and other.unit == numeral.unit:
        return ACCEPT if numeral.text == other.text else _DIFFERENT
    if other.kind == "tuple":
        return (
            ACCEPT
            if tuple(str(int(d, 16)) for d in numeral.text if d != "-") == other.parts and "-" not in numeral.text
            else _DIFFERENT
        )
    if other.kind not in ("number", "numeral"):
        return None
    if other.kind == "number" and other.text == numeral.text:
        return ACCEPT
    is_same_value = _value_of(numeral) == (
        _value_of(other) if other.kind == "numeral" else calculating.value(other.node)
    )
    return Verdict("undecided", "they are in different bases") if is_same_value else _DIFFERENT


def _value_of(numeral: Reading) -> int:
    digits = reversed(numeral.text.removeprefix("-"))
    size: int = sum(int(digit, 16) * int(numeral.unit) ** place for place, digit in enumerate(digits))
    return -size if numeral.text.startswith("-") else size


def _condition(reading: Reading) -> Node | None:
    if reading.kind == "region":
        return reading.node
    members = [formula(part) for part in reading.parts]
    are_numbers = all(member and member.op != "tuple" for member in members)
    return regions.points(list(filter(None, members))) if are_numbers else None


def _regions(answer: Node | None, key: Node | None) -> Verdict | None:
    if not answer or not key:
        return None
    probes = regions.probes(answer, key)
    for probe in probes or ():
        has, should = (calculating.holds(side, {"x": calculating.value(probe)}) for side in (answer, key))
        if None in (has, should):
            return _UNCLEAR
        if has != should:
            return Verdict("reject", f"`{calculating.told(probe)}` {'does not belong' if has else 'is missing'}")
    return ACCEPT if probes else _UNCLEAR


def _members(reading: Reading) -> tuple[str, ...]:
    if reading.kind == "tuple":
        return (f"({', '.join(reading.parts)})",)
    return (f"{reading.text} {reading.unit}".strip(),) if reading.kind == "number" else reading.parts


def _unordered(answer: Reading, key: Reading) -> Verdict:
    given, wanted = _members(answer), _members(key)
    spare = [member for member in given if member not in wanted]
    lacking = [member for member in wanted if member not in given]
    if max(len(spare), len(lacking)) > _MOST_MEMBERS:
        return _UNCLEAR
    extra = {member: _any(same(member, other) for other in wanted) for member in spare}
    missing = {member: _any(same(other, member) for other in given) for member in lacking}
    faults = [f"`{member}` is missing" for member, verdict in missing.items() if verdict.outcome == "reject"]
    faults += [f"`{member}` does not belong" for member, verdict in extra.items() if verdict.outcome == "reject"]
    if faults:
        return Verdict("reject", ", and ".join(faults[:3]))
    if "set" not in (answer.kind, key.kind) and len(given) != len(wanted):
        return Verdict("undecided", "they repeat different values")
    return _all([*extra.values(), *missing.values()])


def _ordered(answer: Reading, key: Reading) -> Verdict:
    if len(answer.parts) != len(key.parts):
        return Verdict("reject", "their lengths differ")
    verdict = _all(map(same, answer.parts, key.parts))
    if verdict.outcome == "reject" and "list" in (answer.kind, key.kind):
        as_sets = (Reading("set", parts=side.parts) for side in (answer, key))
        return Verdict("undecided", "their orders differ") if _unordered(*as_sets) == ACCEPT else verdict
    return verdict


def _has_form(answer: str, key: str, form: str) -> Verdict:
    given, wanted = formula(answer.rpartition("=")[2]), formula(key)
    if not given or not wanted:
        return _UNCLEAR
    if form == "factor" and _factor_count(given) < _factor_count(wanted):
        return Verdict("reject", "it is equal, but not fully factored")
    if form == "expand" and _sums_in_products(given) > _sums_in_products(wanted):
        return Verdict("reject", "it is equal, but not multiplied out")
    if form != "factor" and _letter_count(given) > _letter_count(wanted):
        return Verdict("undecided", "it is equal, but may not be as simple")
    return ACCEPT


def _factor_count(node: Node) -> int:
    if node.op in ("mul", "neg", "div"):
        return sum(map(_factor_count, node.args))
    if node.op == "pow" and node.args[1].op == "number":
        return _factor_count(node.args[0]) * int(node.args[1].text)
    return bool(free_names(node))


def _sums_in_products(node: Node) -> int:
    factors = [arg for part in node.walk() if part.op in ("mul", "pow") for arg in part.args]
    return sum(factor.op == "add" and bool(free_names(factor)) for factor in factors)


def _letter_count(node: Node) -> int:
    return sum(part.op in ("name", "call") for part in node.walk())
