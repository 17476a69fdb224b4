"""That some sequence satisfies all the givens, for every n, and not just on the way to the term asked for."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import islice, product

import sympy

from got_tasks.recurrence.moves.values.closure import is_kept
from got_tasks.recurrence.moves.values.reasoner import Reasoner
from got_tasks.recurrence.moves.values.shapes import Tail
from got_tasks.recurrence.terms import Contradiction, NoValue, Undefined
from got_tasks.recurrence.terms.arithmetic import vanishes
from got_tasks.recurrence.terms.definitions import Definition
from got_tasks.recurrence.terms.equations import Assignment
from got_tasks.recurrence.terms.errors import Circular
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.sequences import MAX_TERMS
from got_tasks.recurrence.terms.signs import REAL, signs
from got_tasks.recurrence.terms.trees import difference, free_names, is_polynomial, terms_in
from got_tasks.recurrence.terms.unknowns import branches_from, extend, failure
from got_tools.errors import LimitError, Undecided
from got_tools.notation import Node
from got_tools.symbolic import Expr

Maker = Callable[[Assignment], Reasoner]
_GUESSES = [sympy.Rational(tenths, 10) for tenths in (10, 20, 30, 5, -10, 0, -20, 100, 1)]
_MOST_GUESSES = 60
_SEARCHED_FOR_A_BREACH = 200


def witnesses(make: Maker, branch: Reasoner, shown: Collection[Node]) -> Iterator[Reasoner]:
    """Instances of a branch, with a number for each of its unknowns, that satisfy all the givens.

    Raises `Contradiction` if the branch has no unknowns and fails. `shown` are laws that follow from the others.
    """
    if not branch.free:
        fresh = make(dict(branch.assignment))
        try:
            verify(fresh, shown)
        except Undecided:
            if not fresh.free:
                raise
        if not fresh.free:
            yield fresh
            return
        branch = fresh
    symbols, obstacle, doubts = sorted(branch.free, key=str), None, 0
    for values in islice(_guesses(branch, len(symbols)), _MOST_GUESSES):
        step = dict(zip(symbols, values, strict=True))
        if not all(map(_suits, symbols, values)) or not (assignment := extend(dict(branch.assignment), step)):
            continue
        try:
            for instance in branches_from(make, assignment):
                yield from witnesses(make, instance, shown)
        except NoValue:
            continue
        except (Undecided, LimitError) as error:
            obstacle, doubts = error, doubts + 1
            if doubts > 1:
                break
    raise obstacle or Undecided("no values of the unknowns were found that satisfy all the givens")


def _guesses(branch: Reasoner, count: int) -> Iterator[tuple[Expr, ...]]:
    """Small numbers, and numbers on either side of those that the givens mention."""
    mentioned = {int(node.text) for fact in branch.system.facts for node in fact.walk() if node.op == "number"}
    nearby = [sympy.Rational(2 * value + side, 2) for value in sorted(mentioned)[-3:] for side in (2, -2, 1, -1)]
    pool = list(dict.fromkeys(_GUESSES + nearby))[: 30 if count < 3 else 6 if count < 6 else 1]
    ranks = sorted(product(range(len(pool)), repeat=count), key=lambda ranks: (sum(ranks), ranks))
    return (tuple(pool[rank] for rank in chosen) for chosen in ranks)


def _suits(symbol: Expr, value: Expr) -> bool:
    return all(getattr(value, f"is_{word}") == truth for word, truth in symbol.assumptions0.items())


def verify(terms: Reasoner, shown: Collection[Node]) -> None:
    """Returns only if the terms satisfy every given, provided that no unknown is left among them."""
    if terms.real and not all(signs(value) <= REAL for value in terms.assignment.values()):
        raise Undecided("the values of the unknowns are not known to be real")
    with terms.proving():
        for fact in terms.system.facts:
            _require(terms, fact, {})
        for group in terms.system.definitions.values():
            for definition in group:
                _verify_definition(terms, definition)
        for law in terms.system.laws:
            if law.node() not in shown:
                _verify_law(terms, law)


def _require(terms: Reasoner, statement: Node, scope: Scope) -> None:
    try:
        if not terms.holds(statement, scope):
            raise Contradiction(failure(terms, statement, scope))
    except Undefined as error:
        raise Contradiction(str(error)) from error


def _verify_definition(terms: Reasoner, definition: Definition) -> None:
    """A formula may leave a term undefined, and do no harm. An equation with no solution is a contradiction."""
    law = definition.law
    for scope in law.instances(3 if len(law.variables) == 1 else 2):
        try:
            if terms.applies(law, scope):
                terms.value(definition.head, scope)
        except Circular:
            raise
        except (Undefined, Undecided, LimitError):
            continue
    if definition.formula is None:
        _verify_law(terms, law.saying(Node("=", (definition.head, definition.head))), law.statement)
    if not all(map(vanishes, terms.leftovers)):
        raise Undecided(f"`{law}` may not hold where it leaves its next term out")


def _verify_law(terms: Reasoner, law: Law, wording: Node | None = None) -> None:
    bounds = [law.bounds(variable) for variable in law.variables]
    is_whole = all(map(law.is_whole, law.variables))
    if is_whole and math.prod(high - low + 1 for low, high in bounds) <= MAX_TERMS:
        _require_instances(terms, law, MAX_TERMS, wording)
        return
    _require_instances(terms, law, 3, wording)
    if is_kept(terms, law):
        return
    try:
        if not is_whole or any(low == -math.inf for low, _ in bounds):
            raise Undecided("its range has no first index")
        if len(law.variables) == 1:
            _verify_for_ever(terms, law)
        else:
            _require_instances(terms, law, _grid(terms, law), wording)
    except (Undecided, LimitError) as error:
        with suppress(Undecided, LimitError):
            _require_instances(terms, law, _SEARCHED_FOR_A_BREACH if len(law.variables) == 1 else 8, wording)
        stated = law if wording is None else law.saying(wording)
        raise Undecided(f"it is not proved that the other givens allow `{stated}`: {error}") from error


def _require_instances(terms: Reasoner, law: Law, most: int, wording: Node | None) -> None:
    for scope in law.instances(most):
        if terms.applies(law, scope):
            _require(terms, wording or law.statement, scope)


def _verify_for_ever(terms: Reasoner, law: Law) -> None:
    [variable] = law.variables
    tail = Tail(terms, variable, {}, int(law.bounds(variable)[0]))
    tests = [part for part in law.conditions if not law.is_bound(part, variable)]
    condition = Node("or", (*(Node("not", (test,)) for test in tests), law.statement))
    try:
        index = terms.counterexample(tail, condition)
    except Undefined as error:
        raise Undecided(str(error)) from error
    if index is not None:
        if terms.applies(law, tail.scope_at(index)):
            _require(terms, law.statement, tail.scope_at(index))
        raise Undecided("it fails beyond its range, and the range is too long to go through")


def _grid(terms: Reasoner, law: Law) -> int:
    """An equation that is a linear recurrent sequence in each variable holds everywhere if it does on this grid."""
    lows = {variable: sympy.Integer(law.bounds(variable)[0]) for variable in law.variables}
    is_box = all(any(law.is_bound(part, variable) for variable in lows) for part in law.conditions)
    if law.statement.op != "=" or not is_box or not _is_polynomial(terms, law, difference(law.statement)):
        raise Undecided("it has several variables")
    shapes = {text: Tail(terms, text, lows, int(low)).shape(difference(law.statement)) for text, low in lows.items()}
    size = max(shape.start + shape.order - int(lows[text]) for text, shape in shapes.items())
    terms.afford(size ** len(lows))
    return size


def _is_polynomial(terms: Reasoner, law: Law, node: Node) -> bool:
    """In the variables, and in terms whose index rises evenly with them: then no order depends on another variable."""
    moving = [term for term in terms_in(node) if free_names(term) & set(law.variables)]
    for term in moving:
        index = law.polynomial(term.args[0]) if len(term.args) == 1 and terms.system.is_recursive(term.text) else None
        plane = None if index is None else index.as_poly(*map(sympy.Symbol, law.variables))
        if plane is None or plane.total_degree() != 1 or not all(c.is_Integer for c in plane.coeffs()):
            return False
    return is_polynomial(node.replace({term: term.args[0] for term in moving}), law.variables)
