"""Inequalities and congruences in one letter, where one is said to follow from the one before."""

from collections.abc import Iterator, Sequence

from got_tasks.marking import calculating
from got_tasks.marking.equations import solutions
from got_tasks.marking.lines import Line
from got_tasks.marking.sides import meanings
from got_tools.notation import ORDERINGS, Node, call, name
from got_tools.notation.binders import free_names

_SMALL = range(-12, 31)


def non_sequiturs(lines: Sequence[Line], index: int) -> Iterator[str]:
    """Words may have said that the letter is positive or whole, so a counterexample is, unless every point is one."""
    line, before = lines[index], lines[index - 1]
    premise, claim = _condition(before), _condition(line)
    if not index or not premise or not claim or len(free_names(claim)) != 1 or free_names(claim) != free_names(premise):
        return
    if line.words.follows_previous() is not True or bool(line.formula.modulus) != bool(before.formula.modulus):
        return
    [letter] = free_names(claim)
    tried = [n for n in _integers(letter, before, line) if calculating.holds(premise, {letter: n})]
    failing = [n for n in tried if calculating.holds(claim, {letter: n}) is False]
    earlier = [one for one in map(_condition, lines[:index] if failing else ()) if one and free_names(one) == {letter}]
    allowed = [n for n in failing if all(calculating.holds(one, {letter: n}) for one in earlier)]
    shown = [n for n in allowed if failing == tried or (n > 0 and line.words.says_reshaped())]
    if shown:
        first, second = (" and ".join(map(str, one.links)) for one in (before, line))
        yield f"{first} does not lead to {second}: `{letter} = {min(shown, key=abs)}` satisfies only the first"


def _condition(line: Line) -> Node | None:
    """All that a chain of inequalities, or a congruence, says."""
    links = line.links
    if not links or len(links) != len(line.formula.relations):
        return None
    if any(link.is_ambiguous or link.equation.is_rough for link in links):
        return None
    if all(link.relation in ORDERINGS for link in links):
        return Node("and", tuple(Node(link.relation, link.equation[:2]) for link in links))
    modulus = meanings(line.formula.modulus, frozenset()) if line.formula.relations == ["≡"] else ()
    return call("divides", modulus[0], links[0].equation.difference) if modulus else None


def _integers(letter: str, *lines: Line) -> list[int]:
    """Small ones, and those beside a point where two sides are equal."""
    roots = [point for line in lines for link in line.links for point in solutions(link.equation, frozenset({letter}))]
    floors = [calculating.value(call("floor", name(letter)), point) for point in roots]
    return sorted({*_SMALL, *(n + step for n in floors if isinstance(n, int) for step in (-1, 0, 1))})
