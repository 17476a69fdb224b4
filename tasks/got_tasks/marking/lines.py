"""A solution as a series of lines: each formula, read, with what its prose says of it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from got_tasks.marking import calculating
from got_tasks.marking.equations import Equation
from got_tasks.marking.latex import enclosed, split
from got_tasks.marking.prose import Formula, formulas
from got_tasks.marking.sides import functions_in, meanings, with_terms_named
from got_tasks.marking.wording import Wording, says_equal
from got_tools.notation import Node, is_term
from got_tools.notation.binders import free_names, substitute

Definitions = dict[str, tuple[str, Node]]  # For each function, its parameter and its body.

_NUMERAL = re.compile(r"-?[\d.]+")


class Side(NamedTuple):
    text: str
    meanings: tuple[Node, ...]  # The likeliest first. Empty if it cannot be read.
    is_applied: bool  # Whether a function's definition was put into it.


class Link(NamedTuple):
    """One relation of a chain, whose sides were both read."""

    left: Side
    relation: str
    right: Side
    place: int

    def __str__(self) -> str:
        return f"`{self.left.text} {self.relation} {self.right.text}`"

    @property
    def equation(self) -> Equation:
        return _equation(self.left, self.right)

    @property
    def is_ambiguous(self) -> bool:
        return len(self.left.meanings) > 1 or len(self.right.meanings) > 1


class Line(NamedTuple):
    step: int  # The problem is step -1.
    formula: Formula
    words: Wording
    links: list[Link]
    equations: list[Equation]  # All that it states about letters, identities aside.
    is_read_in_full: bool


def lines_of(problem: str, steps: Sequence[str], *, with_letters: bool) -> list[Line]:
    texts = [problem, *steps]
    functions = functions_in("\n".join(texts))
    found = [formulas(text, says_equal) for text in texts]
    definitions = _definitions([formula for some in found for formula in some], functions)

    def read(text: str) -> Side:
        written = meanings(text, functions)
        trees = tuple(_applied(tree, definitions) for tree in written)
        return Side(text, tuple(map(with_terms_named, trees)), trees != written)

    lines: list[Line] = []
    lead = ""
    for index, text in enumerate(texts):
        place = 0
        for formula in found[index]:
            words = Wording(text, formula, lead + text[place : formula.start], "".join(texts[index + 1 : index + 2]))
            whole = _with_what_it_restates(formula, words, [line.formula for line in lines[-2:]])
            lines.append(_line(index - 1, whole, words, read, with_letters))
            place, lead = formula.end, ""
        lead += text[place:] + " "
    return lines


def _with_what_it_restates(formula: Formula, words: Wording, earlier: list[Formula]) -> Formula:
    """After `V = A`, "which simplifies to `V = B`" says that V = A = B. So it is if both leave out the V."""
    if not earlier or not {*formula.relations, *earlier[-1].relations} <= {"=", "≈"}:
        return formula
    before, head = earlier[-1], formula.sides[0]
    sides, relations = (formula.sides[1:], formula.relations) if formula.relations else (formula.sides, ["="])
    if formula.is_open:
        head, is_restated = "", (before.is_open or not before.sides[0]) and words.says_rewritten()
    else:
        is_restated = head == before.sides[0] != "" and (
            words.says_simplified() or (words.may_work_out() and _is_result(formula, earlier))
        )
    relations = ["≈" if "≈" in before.relations else "=", *relations]
    return formula._replace(sides=[head, before.sides[-1], *sides], relations=relations) if is_restated else formula


def _is_result(formula: Formula, earlier: list[Formula]) -> bool:
    """Whether it gives the result of the calculation before it, and not one more value, as after 1/2 or 1 + √2."""
    stated = [meanings(one.sides[-1], frozenset()) for one in earlier if one.sides[0] == formula.sides[0]]
    values = {calculating.exactly(written[0]) if written else None for written in stated}
    if len(values) > 1 or None in values or _NUMERAL.fullmatch(earlier[-1].sides[-1]):
        return False
    is_whole = isinstance(calculating.value(stated[-1][0]), int)
    return formula.relations[0] == "≈" or (is_whole and bool(_NUMERAL.fullmatch(formula.sides[1])))


def _line(step: int, formula: Formula, words: Wording, read: Callable[[str], Side], with_letters: bool) -> Line:
    links = [
        Link(left, relation, right, place)
        for place, (pair, relation) in enumerate(zip(pairwise(formula.sides), formula.relations, strict=True))
        for left, right in (map(read, texts) for texts in _by_coordinates(*pair))
        if left.meanings and right.meanings
    ]
    is_equation = with_letters and set(formula.relations) == {"="} and not formula.modulus and not words.is_modular()
    sides = [side for side in map(read, formula.sides) if side.meanings] if is_equation else []
    ends = sides if len(sides) <= 3 else [*sides[:2], sides[-1]]
    stated = [_equation(*pair) for pair in combinations(ends, 2)]
    # An i may be the imaginary unit, and then no value can be tried for it.
    equations = [one for one in stated if one.letters and "i" not in one.letters and not one.is_identity()]
    return Line(
        step, formula, words, links, equations, 0 < len(links) == len(formula.relations) and not formula.modulus
    )


def _equation(left: Side, right: Side) -> Equation:
    text = f"{left.text} = {right.text}"
    return Equation(left.meanings[0], right.meanings[0], text, is_rough=bool(re.search(r"\.\d", text)))


def _by_coordinates(left: str, right: str) -> Iterator[tuple[str, str]]:
    """Two points are compared coordinate by coordinate."""
    first, second = (split(parts[1], ",")[::2] if (parts := enclosed(side)) else [] for side in (left, right))
    yield from zip(first, second, strict=True) if len(first) == len(second) > 1 else [(left, right)]


def _definitions(stated: list[Formula], functions: frozenset[str]) -> Definitions:
    """The functions whose first formula, as in f(x) = x^2 + 1, is the only one that is ever given for them."""
    found: dict[str, list[tuple[str, Node] | None]] = defaultdict(list)
    for formula in stated:
        head = next(iter(meanings(formula.sides[0], functions)), None)
        if (
            head
            and is_term(head)
            and formula.relations
            and [arg.op for arg in head.args] == ["name"]
            and "_" not in formula.sides[0]
        ):
            body = next(iter(meanings(formula.sides[1], functions)), None)
            is_formula = body and head.args[0].text in free_names(body) and not any(map(is_term, body.walk()))
            found[head.text].append(
                (head.args[0].text, body) if body and is_formula and formula.relations[0] == "=" else None
            )
        for function in functions.difference(found):
            if any(f"{function}(" in side for side in formula.sides):
                found[function].append(None)  # It was used before it had a formula, which is then a guess or a result.
    return {function: first for function, (first, *rest) in found.items() if first and set(rest) <= {first, None}}


def _applied(node: Node, definitions: Definitions) -> Node:
    args = tuple(_applied(arg, definitions) for arg in node.args)
    if is_term(node) and node.text in definitions and len(args) == 1:
        parameter, body = definitions[node.text]
        return substitute(body, {parameter: args[0]})
    return node._replace(args=args)
