"""What the rules see of a goal's sequences: where they start, their first terms, and the shape of a recurrence."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import NUMBER_SETS, functions_in, index_of, is_point, plus, relation, with_index
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.sums.frame import INTEGERS, Frame, filled, for_every, over, roots_in
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    atoms,
    coefficients,
    of,
    parts,
    quotient,
    unknowns,
    with_atom,
)
from got_tasks.maths.theories.values import NUMBERS
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, conjuncts, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import all_names, bound_names, free_names, fresh, replace_terms, substitute

_LONGEST_TERM = 20_000  # In bits.


class Solution(NamedTuple):
    """A general term, and perhaps the new sequence that led to it, with what is given of that."""

    technique: str
    formula: Node
    equation: Node | None = None
    givens: tuple[Node, ...] = ()


def least_of(index: str, conditions: Sequence[Node]) -> int | None:
    """The greatest lower bound that the conditions write out for an integer."""
    found = []
    for condition in (c for c in conditions if c.op in (">=", ">", "<=", "<")):
        large, small = condition.args if condition.op[0] == ">" else condition.args[::-1]
        if large == name(index) and (value := integer_value(small)) is not None:
            found.append(value + (len(condition.op) == 1))
    return max(found, default=None)


def running_index(goal: Goal) -> tuple[str, int] | None:
    """An integer of the question that has a least value, and that value."""
    for text in sorted(free_names(goal.question)):
        if relation(name(text), "in", INTEGERS) in goal.givens and (low := least_of(text, goal.givens)) is not None:
            return text, low
    return None


def terms_in(node: Node) -> Iterator[Node]:
    return (part for part in node.walk() if is_term(part))


def rules_of(goal: Goal) -> list[Node]:
    """The givens that speak of terms at every index."""
    return [given for given in goal.givens if given.op == "for" and functions_in(given)]


@lru_cache(maxsize=1024)
def sequences_of(goal: Goal) -> tuple[str, ...]:
    """The functions that are not simply given by a formula."""
    found = []
    for function in sorted(frozenset().union(*map(functions_in, rules_of(goal)))):
        clauses = goal.clauses.get(function, [])
        is_recursive = any(clause.given in goal.defining(clause.value) for clause in clauses)
        ranges = [given.args[1] for given in rules_of(goal) if function in functions_in(given)]
        is_counted = any(part == INTEGERS for each in ranges for part in each.walk())
        is_counted |= any(len({t for t in terms_in(given) if t.text == function}) > 1 for given in constraints_of(goal))
        if is_recursive or (is_counted and (not clauses or len({c.given.args[1] for c in clauses}) < len(clauses))):
            found.append(function)
    return tuple(found)


def constraints_of(goal: Goal) -> list[Node]:
    return [given for given in rules_of(goal) if given in goal.conditions]


def two_sided(goal: Goal) -> Node | None:
    """A rule that holds for all integers or all real numbers, and so has no first index."""
    laws = (given for given in constraints_of(goal) if given.args[1].op == "in" and len(bound_names(given)) == 1)
    return next((law for law in laws if law.args[1].args[1].text in NUMBER_SETS), None)


def as_a_formula(goal: Goal, equation: Node, index: str, start: int) -> Node:
    """The equation, as far as the rules reach. Between two integers, powers and remainders keep their last value."""
    if not (law := two_sided(goal)):
        return for_every(equation, index, start)
    n, domain = name(index), law.args[1].args[1]
    stepped = [
        part for part in equation.walk() if is_call(part, "mod") or (part.op == "pow" and n in part.args[1].walk())
    ]
    floors = {part: substitute(part, {index: call("floor", n)}) for part in stepped if domain != INTEGERS}
    return Node("for", (equation.replace(floors), relation(n, "in", domain)))


def first_index(goal: Goal, function: str) -> int:
    """The least index at which the givens speak of the sequence."""
    found = [integer_value(g.args[0].args[0]) for g in goal.givens if is_point(g) and g.args[0].text == function]
    for given in rules_of(goal):
        for term in (term for term in terms_in(given.args[0]) if term.text == function):
            place = index_of(term.args[0])
            low = least_of(place.name, conjuncts(given.args[1])) if place and place.name else None
            found += [int(place.slope * low + place.offset)] if place and low is not None else []
    totals = [part for given in goal.givens for part in given.walk() if part.text == "sum" and len(part.args) == 4]
    found += [integer_value(total.args[2]) for total in totals if function in functions_in(total.args[0])]
    return min((index for index in found if index is not None), default=1)


def reach(goal: Goal) -> int:
    """How many steps the rules span."""
    spans = [1]
    for given in rules_of(goal):
        places = [index_of(term.args[0]) for term in terms_in(given.args[0])]
        offsets = [place.offset for place in places if place and place.name in bound_names(given)]
        spans.append(int(max(offsets, default=0) - min(offsets, default=0)))
    return max(spans)


def first_terms(goal: Goal, term: Node, start: int, count: int) -> Iterator[Number]:
    """The values with the term's first argument running, for as long as the clauses give them and they stay short."""
    world = world_of(goal)
    for index in range(start, start + count):
        try:
            value, is_defined = world.value(term._replace(args=(number(index), *term.args[1:])))
        except CalculatorError:
            return
        if is_defined is False or not isinstance(value, NUMBERS):
            return
        if any(part.head != "name" for part in unknowns(value)):
            return
        yield value
        sizes = [c.numerator.bit_length() + c.denominator.bit_length() for p in parts(value) for c in p.values()]
        if sum(sizes) > _LONGEST_TERM or len(sizes) > 40 or any(map(_is_nested, atoms(value))):
            return


def _is_nested(part: Atom, depth: int = 4) -> bool:
    inner = [each for arg in part.args if isinstance(arg, Form) for each in atoms(arg)]
    is_long = part.degree > 64 or any(type(arg) is int and arg.bit_length() > 80 for arg in part.args)
    return not depth or is_long or any(_is_nested(each, depth - 1) for each in inner)


@dataclass(frozen=True)
class Recurrence:
    """a(n + order) = body for n >= start, and the values of a(start) and so on."""

    background: tuple[Node, ...]  # The givens about letters and other functions.
    function: str
    index: str
    start: int
    body: Node
    initial: tuple[Node, ...]

    @property
    def order(self) -> int:
        return len(self.initial)

    def term(self, offset: int) -> Node:
        return call(self.function, plus(name(self.index), offset))

    @cached_property
    def givens(self) -> tuple[Node, ...]:
        points = [relation(call(self.function, number(self.start + i)), "=", v) for i, v in enumerate(self.initial)]
        return (*points, for_every(relation(self.term(self.order), "=", self.body), self.index, self.start))

    @cached_property
    def letters(self) -> tuple[Node, ...]:
        """They stand for a(n), a(n + 1) and so on."""
        taken = all_names(*self.background, *self.givens)
        return tuple(name(fresh(taken, [f"x_{i}", f"y_{i}"])) for i in range(self.order))  # type: ignore[arg-type]

    def frame_with(self, *conditions: Node) -> Frame:
        declared = [relation(letter, "in", name("reals")) for letter in self.letters]
        return Frame(self.background, self.index, self.start, *declared, *conditions)

    @cached_property
    def frame(self) -> Frame:
        return self.frame_with()

    @cached_property
    def unknowns(self) -> list[Atom]:
        return [min(atoms(self.frame.value(letter))) for letter in self.letters]

    def with_terms(self, values: Sequence[Node]) -> Node:
        return replace_terms(self.body, {self.term(i): value for i, value in enumerate(values)})

    @cached_property
    def step(self) -> Number:
        return self.frame.value(self.with_terms(self.letters))

    def values(self, count: int) -> list[Number]:
        return list(first_terms(setting([*self.background, *self.givens]), self.term(0), self.start, count))


def recurrence_of(goal: Goal, function: str, index: str) -> Recurrence | None:
    """If one rule gives each term of the sequence from its own earlier ones."""
    clauses = goal.clauses.get(function, [])
    if len(clauses) != 1 or len(clauses[0].indices) != 1 or clauses[0].binder.args[1] != INTEGERS:
        return None
    [clause], [(own, slope, offset)] = clauses, clauses[0].indices
    low = least_of(own or "", clause.conditions)
    moving = [term for term in terms_in(clause.value) if term.text in sequences_of(goal) and free_names(term)]
    places = [index_of(term.args[0]) if term.text == function else None for term in moving]
    offsets = [int(p.offset) for p in places if p and p.name == own and p.slope == 1 and p.offset < offset]
    if not own or slope != 1 or low is None or len(clause.conditions) > 1 or not moving or len(offsets) < len(moving):
        return None
    lowest, start, order = min(offsets), low + min(offsets), int(offset) - min(offsets)
    initial = list(first_terms(goal, call(function, name(index)), start, order))
    if len(initial) < order:
        return None
    spelling = {term: call(function, plus(name(own), place)) for term, place in zip(moving, offsets, strict=True)}
    fixed = {t: spelled(world_of(goal).value(t)[0]) for t in terms_in(clause.value) if not free_names(t)}
    body = with_index(replace_terms(clause.value, spelling | fixed), own, plus(name(index), -lowest))
    background = [
        g for g in goal.givens if not functions_in(g) & set(sequences_of(goal)) and index not in free_names(g)
    ]
    return Recurrence(tuple(background), function, index, start, body, tuple(map(spelled, initial)))


def fixed_points(goal: Goal, function: str) -> list[Number]:
    """The real values that a rule without its index keeps."""
    recurrence = recurrence_of(goal, function, fresh(all_names(*goal.givens) - {"n"} | set(goal.names), "n"))
    with suppress(CalculatorError, Undefined):
        if recurrence and not recurrence.frame.moves(recurrence.step):
            x = recurrence.unknowns[0]
            gap = recurrence.frame.value(recurrence.with_terms([recurrence.letters[0]] * recurrence.order)) - of(x)
            for root in [part for part in atoms(gap) if part.degree == 2 and part.unknowns]:
                gap = gap * with_atom(gap, root, -of(root))
            powers = coefficients(quotient(parts(gap)[0]), x)
            if max(powers, default=0) == 2 and unknowns(tuple(powers.values())):
                p, q = (over(powers.get(degree, 0), powers[2]) for degree in (1, 0))
                return [recurrence.frame.value(filled("(sqrt(p^2 - 4*q) - p)/2", p=p, q=q))]
            found = roots_in(gap, x) if isinstance(gap, Form) else []
            return list(dict.fromkeys(point for point in found if constants.is_real(point)))
    return []


def is_explicit(goal: Goal) -> bool:
    """Whether each sequence has rules that give its terms, and nothing more is demanded of them at every index."""
    shapes = [[(c.indices, c.given.args[1]) for c in goal.clauses.get(f, [])] for f in sequences_of(goal)]
    return not constraints_of(goal) and all(each and len(set(each)) == len(each) for each in shapes)


def resting_on(goal: Goal, formulas: Sequence[Node]) -> list[Node]:
    """The definitions of the functions that are built from those which the formulas choose."""
    chosen = {given.args[0].args[0].text for given in formulas if given.op == "for"}
    clauses = [clause for function, each in goal.clauses.items() if function not in chosen for clause in each]
    return [c.given for c in clauses if any(chosen & functions_in(g) for g in (c.given, *goal.defining(c.value)))]
