"""What the rules share: a look at the problem, and the trying out of a move."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import goal_of
from got_tasks.recurrence.moves.values.method import Method
from got_tasks.recurrence.moves.values.outcome import are_equal, outcome_of, with_index_sought
from got_tasks.recurrence.moves.values.reasoner import Reasoner
from got_tasks.recurrence.moves.values.steps import tree_of
from got_tasks.recurrence.terms.expressions import INFINITIES
from got_tasks.recurrence.terms.system import System, system_of
from got_tasks.recurrence.terms.trees import extent, terms_in
from got_tasks.recurrence.terms.unknowns import branches
from got_tools.errors import CalculatorError
from got_tools.notation import Node, name, number, show
from got_tools.symbolic import Expr

_PRIMES = (2, 3, 5, 7, 11, 13)
NEAR = 40
LONG = 30  # Digits, beyond which a value reads better as a formula.
_WORTH_SIMPLIFYING = range(4, 80)


def tried(technique: str, goal: str, move: str, premises: Sequence[tuple[str, str]] = ()) -> Iterator[Offer]:
    """The move with its claim, if it works."""
    with suppress(CalculatorError):
        yield offer_of(technique, goal, move, premises)


def offer_of(technique: str, goal: str, move: str, premises: Sequence[tuple[str, str]] = ()) -> Offer:
    outcome = outcome_of(goal, move, premises)
    claim = outcome.finding or show(_near_a_power(outcome.value) or tree_of(simplest(outcome.value)))
    return Offer(technique, move, [premise for premise, _ in premises], claim)


def _near_a_power(value: Expr) -> Node | None:
    """3*2^1010 - 3, and not its 305 digits."""
    if not (isinstance(value, sympy.Rational) and max(abs(value.p), value.q) > 10**LONG):
        return None
    if spelled := _by_powers(value):
        return spelled
    for scale, prime in product(range(1, 13) if value.is_Integer else (), _PRIMES):
        modulus = prime ** int(LONG / 2 / math.log10(prime))
        offset = (value.p * scale + modulus // 2) % modulus - modulus // 2
        if abs(offset) < 10**6 and (spelled := _by_powers(value * scale - offset)):
            top = Node("add", (spelled, number(offset)))
            return top if scale == 1 else Node("div", (top, number(scale)))
    return None


def _by_powers(value: Expr) -> Node | None:
    counts = {prime: sympy.multiplicity(prime, value) for prime in _PRIMES}
    powers = {sympy.Symbol(str(prime)): (prime, count) for prime, count in counts.items() if abs(count) > LONG // 2}
    rest = value / sympy.Mul(*(sympy.Integer(prime) ** count for prime, count in powers.values()))
    if max(abs(rest.p), rest.q) > 10 ** (LONG // 2):
        return None
    spelled = tree_of(rest * sympy.Mul(*(symbol**count for symbol, (_, count) in powers.items())))
    return spelled.replace({name(symbol.name): number(prime) for symbol, (prime, _) in powers.items()})


def simplest(value: Expr) -> Expr:
    if isinstance(value, sympy.Tuple | sympy.FiniteSet):
        return value.func(*map(simplest, value.args))
    if value in INFINITIES or sympy.count_ops(value) not in _WORTH_SIMPLIFYING:
        return value
    forms = [value, sympy.together(value), sympy.factor(value)] if value.free_symbols else [value]
    if (
        value.is_number
        and value.is_algebraic
        and (polynomial := sympy.minimal_polynomial(value, polys=True)).degree() < 3
    ):
        forms += polynomial.all_roots()
    elif value.is_number and value.has(sympy.atan, sympy.acot):
        forms.append(sympy.pi * sympy.Rational(float(value / sympy.pi)).limit_denominator(60))
    elif value.is_number:
        forms.append(sympy.simplify(value))
    return next(form for form in sorted(forms, key=sympy.count_ops) if are_equal(form, value))


def sketch(goal: str) -> Reasoner:
    """The terms as far as the nearby givens fix them, to look for patterns in."""
    return _sketch(with_index_sought(goal_of(goal))[0])


@lru_cache(maxsize=4)
def _sketch(givens: tuple[Node, ...]) -> Reasoner:
    system = system_of(tuple(given for given in givens if given.op == "for" or extent(given) <= NEAR))
    return branches(lambda assignment: Reasoner(system, assignment, Method("compute"), {}))[0]


def asked(goal: str) -> Node:
    """The question, together with any given that is as hard to reach."""
    givens, question = with_index_sought(goal_of(goal))
    return Node("tuple", (question, *(given for given in givens if given.op != "for" and extent(given) > NEAR)))


def recursive_sequences(system: System, node: Node) -> list[str]:
    return sorted(filter(system.is_recursive, system.reachable(node)))


def opened(system: System, node: Node) -> Iterator[Node]:
    """All the parts of a node, and of the formulas of the helpers that it uses."""
    yield from node.walk()
    for helper in sorted({term.text for term in terms_in(node) if not system.is_recursive(term.text)}):
        for definition in system.definitions.get(helper, []):
            if definition.formula and helper not in system.reachable(definition.formula):
                yield from opened(system, definition.formula)
            elif system.is_total(helper) and definition.formula:
                yield definition.formula
