"""The first terms of sequences whose givens do not simply state them, by solving the first instances."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import functions_in, plus, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.sequences.recurrence import least_of, rules_of
from got_tasks.maths.rules.sums.frame import ENDLESS, filled, over, roots_in
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import constants, elementary, logic
from got_tasks.maths.theories.logic import Condition, Formula
from got_tasks.maths.theories.polynomials import (
    Atom,
    Number,
    atoms,
    coefficients,
    mapped,
    of,
    parts,
    quotient,
    unknowns,
)
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, conjuncts, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import bound_names, substitute
from got_tools.notation.tree import is_total

Values = dict[Atom, Number]
_TRIED = (1, 2, 3, 0, -1, *range(4, 130))


def instances_up_to(goal: Goal, count: int) -> Iterator[tuple[Node, Node]]:
    """For the first values of each rule's indices: those values, and what the rule says there."""
    for given in rules_of(goal):
        bound, ranges = bound_names(given), conjuncts(given.args[1])
        lows = [1 if (low := least_of(text, ranges)) is None else low for text in bound]
        lows = [low - 5 * (least_of(text, ranges) is None) for low, text in zip(lows, bound, strict=True)]
        for values in product(*(range(low, low + count) for low in lows)):
            if len(values) == 1 or min(v - low for v, low in zip(values, lows, strict=True)) == 0:
                pairs = dict(zip(bound, map(number, values), strict=True))
                applies = [substitute(condition, pairs) for condition in ranges]
                at = Node("tuple", tuple(pairs.values())) if len(values) > 1 else number(values[0])
                yield at, call("implies", Node("and", tuple(applies)), substitute(given.args[0], pairs))


@lru_cache(maxsize=64)
def first_solutions(goal: Goal, count: int, is_complex: bool = False) -> list[Values] | None:
    """Up to two ways to meet the first instances, by each term's atom. None if the instances are too hard."""
    plain = [given for given in goal.givens if not functions_in(given)]
    world = world_of(setting(plain))
    conditions: list[Condition] = []
    closed = [given for given in goal.givens if given.op != "for"]
    is_complex |= any(part.text in ("I", "complexes") for given in goal.givens for part in given.walk())
    if any(map(is_long, closed)) and not goal.clauses:
        return None
    try:
        for statement in (*map(_with_geometric_sums, closed), *(fact for _, fact in instances_up_to(goal, count))):
            holds = (world_of(goal) if is_long(statement) else world).truth(statement).yes
            conditions += holds.args if isinstance(holds, Formula) and holds.op == "and" else [holds]
        return list(islice(_solutions(conditions, {}, is_complex), 2))
    except (CalculatorError, logic.Undefined):
        return None


def is_long(statement: Node) -> bool:
    """Whether it adds up more terms than are solved for, so that the clauses must give them."""
    return any(is_total(part) and (integer_value(part.args[3]) or 0) > 30 for part in statement.walk())


def _with_geometric_sums(given: Node) -> Node:
    """A guess, which the proof has to bear out."""
    sums = [p for p in given.walk() if is_call(p, "sum") and p.args[3:] == (ENDLESS,) and is_term(p.args[0])]
    firsts = {p: [call(p.args[0].text, plus(p.args[2], i)) for i in (0, 1)] for p in sums}
    return given.replace({p: filled("x/(1 - y/x)", x=x, y=y) for p, (x, y) in firsts.items()})


def named_values(goal: Goal, values: Values) -> list[Node]:
    """Of the goal's own unknowns."""
    named = {part.args[0]: value for part, value in values.items() if part.head == "name" and not unknowns(value)}
    return [relation(name(text), "=", tidy(named[text])) for text in goal.names if text in named]


def _with_values(value: Number, values: Values) -> Number:
    return mapped(value, lambda part: values.get(part, of(part)))


def _put(condition: Condition, values: Values) -> Condition:
    if isinstance(condition, bool):
        return condition
    op, args = condition
    if op in ("and", "or", "not"):
        inner = [_put(arg, values) for arg in args]
        return (
            logic.negation(inner[0])
            if op == "not"
            else (logic.conjunction if op == "and" else logic.disjunction)(inner)
        )
    if op not in ("zero", "negative") and args[0] != "integer":
        return True
    if unknowns(args[-1]).isdisjoint(values):
        return condition
    if _with_values(quotient(parts(args[-1])[1]), values) == 0:
        return False
    value = _with_values(args[-1], values)
    return logic.zero(value) if op == "zero" else logic.negative(value) if op == "negative" else logic.integer(value)


def _index(unknown: Atom) -> int:
    return max((abs(arg) for arg in unknown.args if type(arg) is int), default=0)


def _place(unknown: Atom) -> tuple[bool, int, bool, str]:
    return unknown.head == "name", _index(unknown), unknown.head.isupper(), unknown


def _solutions(conditions: list[Condition], found: Values, is_complex: bool) -> Iterator[Values]:
    if False in conditions:
        return
    left = [condition for condition in conditions if isinstance(condition, Formula)]
    choice = _next_choice([c.args[0] for c in left if c.op == "zero"], is_complex)
    if choice is None:
        free = sorted(unknowns(tuple(found.values())), key=_place)
        if not free or _index(free[0]) > 3:
            yield found
            return
        choice = free[0], _TRIED if len(free) == 1 else _TRIED[:4]
    unknown, candidates = choice
    for value in candidates:
        new = {unknown: value}
        with suppress(logic.Undefined):
            if False not in (rest := [_put(condition, new) for condition in left]):
                known = {key: _with_values(each, new) for key, each in found.items()}
                yield from _solutions(rest, known | new, is_complex)


def _next_choice(equations: list[Number], is_complex: bool) -> tuple[Atom, tuple[Number, ...]] | None:
    """An unknown, and the values that an equation leaves it."""
    options = []
    for place, equation in enumerate(equations):
        unknown, is_single = max(unknowns(equation), key=_place), len(unknowns(equation)) == 1
        is_polynomial = all(part.unknowns <= {part} for part in atoms(equation))
        if is_polynomial and (is_single or max(coefficients(equation, unknown)) == 1):
            is_linear = all(sum(e for _, e in monomial) <= 1 for monomial in parts(equation)[0])
            options.append((not is_single, not is_linear, _place(unknown), place, unknown, equation))
    if not options:
        early = [each for each in equations if all(_index(part) < 4 for part in unknowns(each))]
        if not early:
            return None
        *others, last = sorted(unknowns(early[0]), key=_place)
        if not others or not unknowns(early[0]) <= atoms(early[0]):
            raise CalculatorError("the first instances are too hard to solve")
        return last, (of(others[0]), 1, 2)
    *_, unknown, equation = min(options)
    if max(powers := coefficients(equation, unknown)) == 1:
        return unknown, (over(-powers.get(0, 0), powers[1]),)
    return unknown, tuple(
        dict.fromkeys(r for r in _roots(equation, unknown, is_complex) if is_complex or constants.is_real(r))
    )


def _roots(equation: Number, unknown: Atom, is_complex: bool) -> list[Number]:
    powers = coefficients(equation, unknown)
    if not is_complex and set(powers) == {0, max(powers)} and max(powers) % 2:
        return [elementary.root(over(-powers[0], powers[max(powers)]), max(powers))]
    return roots_in(equation, unknown)


def terms_from(values: Values, function: str, start: int) -> list[Number]:
    known = {part.args[0]: value for part, value in values.items() if part.head == function and len(part.args) == 1}
    found: list[Number] = []
    while start + len(found) in known and not unknowns(known[start + len(found)]):
        found.append(known[start + len(found)])
    return found
