"""What the equations stated so far say of a new one."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from got_tasks.marking import calculating
from got_tasks.marking.equations import Equation, agree, are_multiples, eliminate, implies, normal_form, parting
from got_tasks.marking.lines import Line
from got_tools.notation import number, show
from got_tools.notation.binders import free_names

_REMEMBERED = 14
#: Lines. Evidence is sought no further back, so that time grows with the steps and not with their square.
RECENT = 40


class Standing(NamedTuple):
    kind: Literal["follows", "contradicts", "open"]
    evidence: str = ""


def stated(lines: Sequence[Line]) -> list[Equation]:
    return list(dict.fromkeys(equation for line in lines for equation in line.equations))


def may_follow(claim: Equation, lines: Sequence[Line]) -> bool:
    """Whether any one of their equations explains the claim, or several together."""
    known = stated(lines)
    if any(other.letters & claim.letters and agree(other, claim) for other in known):
        return True
    bearing = _bearing_on(claim, known)
    return any(_standing(claim, some).kind == "follows" for some in (bearing, bearing[::-1], bearing[:2]))


def may_come_from(premise: Equation, claim: Equation, lines: Sequence[Line]) -> bool:
    """Whether the claim restates another of their equations, or one of them takes the premise to it."""
    known = stated(lines)
    alike = [other for other in known if other.letters == claim.letters]
    if any(implies(claim, other) and (claim.is_value or implies(other, claim)) for other in alike):
        return True
    for other in _bearing_on(claim, known):
        values = eliminate([other]).values
        before, after = premise.given(values), claim.given(values)
        if after.is_identity() if before.is_identity() else agree(before, after):
            return True
    return False


def may_be_rewritten(claim: Equation, lines: Sequence[Line]) -> bool:
    """Whether their equations take one side to the other. Values for all its letters would have left no letter."""
    bearing = _bearing_on(claim, stated(lines))
    if any(are_multiples(other, claim) for other in bearing if not other.is_value):
        return True
    for system in map(eliminate, (*([other] for other in bearing), bearing, bearing[::-1])):
        reduced = claim.given(system.values)
        is_left = any(free_names(normal_form(side) or side) for side in reduced[:2])
        if is_left and (reduced.is_identity() or any(implies(other, reduced) for other in system.rest)):
            return True
    return False


def contradicted(claim: Equation, lines: Sequence[Line]) -> str:
    """What contradicts the claim in the present case, which begins at the last line that may have opened one."""
    lines = lines[-RECENT:]
    start = max((place for place, line in enumerate(lines) if line.step >= 0 and line.words.opens_case), default=0)
    known = stated([line for line in lines[start:] if not line.words.is_denied])
    standing = _standing(claim, _bearing_on(claim, known))
    return standing.evidence if standing.kind == "contradicts" else ""


def _bearing_on(claim: Equation, known: list[Equation]) -> list[Equation]:
    """The latest equations that share letters with the claim, or with one that does. The latest comes first."""
    near = claim.letters.union(*(other.letters for other in known if other.letters & claim.letters))
    return [other for other in reversed(known) if other.letters & near][:_REMEMBERED]


def _standing(claim: Equation, known: list[Equation]) -> Standing:
    system = eliminate(known)
    reduced = claim.given(system.values)._replace(is_rough=claim.is_rough or system.is_rough)
    form = normal_form(reduced.difference)
    if form is None:
        return Standing("open")
    if not free_names(form):
        if form == number(0) or reduced.holds(next(calculating.samples(reduced.letters, 1))) is not False:
            return Standing("follows")
        used = sorted(claim.letters & set(system.values))
        return Standing("contradicts", ", ".join(f"{letter} = {show(system.values[letter])}" for letter in used))
    if reduced.letters != free_names(form):
        reduced = reduced._replace(left=form, right=number(0))
    related = [other for other in system.rest if other.letters & reduced.letters]
    if any(agree(other, reduced) for other in related):
        return Standing("follows")
    is_one_letter = len(reduced.letters.union(*(other.letters for other in related))) == 1
    if related and is_one_letter and all(parting(other, reduced) for other in related):
        return Standing("contradicts", related[0].text)
    return Standing("open")
