"""The calculator's verdict on each step of a written solution. Only workers import this.

A step is wrong if a formula that it asserts is shown false. It is right only if it is nothing but formulas and linking
words, and each formula is proved. So no words can make a step right.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from got_tasks.marking import arithmetic, calculating, conditions, context, letters, remarks, wording
from got_tasks.marking.equations import Equation, are_multiples
from got_tasks.marking.lines import Line, Link, lines_of
from got_tools.notation import ORDERINGS, Node

_LETTER_CHECKS = (
    letters.false_identities,
    letters.false_inequalities,
    letters.non_sequiturs,
    conditions.non_sequiturs,
    letters.false_roots,
    letters.contradictions,
)
_LONGEST_REASON = 600


def screen(problem: str, steps: list[str], with_letters: bool = True) -> Iterator[tuple[str, str]]:
    """An outcome and its reason for each step."""
    problem, *steps = (text.replace("\xa0", " ") for text in (problem, *steps))
    lines = lines_of(problem, steps, with_letters=with_letters)
    by_step = {step: list(places) for step, places in groupby(range(len(lines)), key=lambda index: lines[index].step)}
    for step, text in enumerate(steps):
        places = by_step.get(step, [])
        if wording.has_other_arithmetic(f"{problem}\n{text}"):
            fault = next(remarks.false_divisions(text, bases=range(2, 17)), None)
            yield (
                ("reject", fault) if fault else ("undecided", "its numerals or signs may not have their usual meaning")
            )
        elif fault := next(_faults(text, lines, places, with_letters), None):
            yield "reject", fault if len(fault) <= _LONGEST_REASON else f"{fault[: _LONGEST_REASON - 3]}..."
        elif with_letters and _is_proved(text, lines, places):
            yield "accept", "each of its formulas holds"
        else:
            yield "undecided", "the calculator found no error, and cannot check all of it"


def _faults(text: str, lines: Sequence[Line], places: list[int], with_letters: bool) -> Iterator[str]:
    for index in places:
        yield from arithmetic.false_values(lines[index])
        for check in _LETTER_CHECKS if with_letters else ():
            yield from check(lines, index)
    yield from remarks.false_remarks(text)


def _is_proved(text: str, lines: Sequence[Line], places: list[int]) -> bool:
    own = [lines[index] for index in places]
    edges = [0, *(edge for line in own for edge in (line.formula.start, line.formula.end)), len(text)]
    prose = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    if not own or not wording.only_links(prose) or not all(line.is_read_in_full for line in own):
        return False
    known = _known(lines, places[0])
    if known and _are_all_roots([link.equation for line in own for link in line.links], known[-1]):
        return True
    return all(_holds(link, _known(lines, index)) for index in places for link in lines[index].links)


def _known(lines: Sequence[Line], index: int) -> list[Equation]:
    return context.stated(lines[max(0, index - context.RECENT) : index])


def _holds(link: Link, known: list[Equation]) -> bool:
    claim = link.equation
    if link.relation in ("=", "!=", *ORDERINGS) and (sides := arithmetic.constant_sides(link)):
        return calculating.holds(Node(link.relation, sides)) is True
    if link.relation != "=" or link.is_ambiguous:
        return False
    return claim.is_identity() or any(
        other.letters == claim.letters and are_multiples(claim, other) for other in known[::-1]
    )


def _are_all_roots(values: list[Equation], equation: Equation) -> bool:
    if len(equation.letters) != 1 or not all(value.is_value and value.letters == equation.letters for value in values):
        return False
    [letter] = equation.letters
    roots = calculating.zeros(equation.difference, letter, {})
    given = [calculating.value(value.right) for value in values]
    return bool(roots) and set(roots) == set(given) and all(equation.holds({letter: root}) for root in roots)
