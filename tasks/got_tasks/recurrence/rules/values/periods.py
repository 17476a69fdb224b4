"""Sequences that come round again, exactly or modulo a number."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.moves.values.periods import Residues, machine_of
from got_tasks.recurrence.rules.values.offers import asked, opened, recursive_sequences, sketch, tried
from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.trees import free_names, has_terms, terms_in
from got_tools.errors import CalculatorError
from got_tools.notation import Node, is_call
from got_tools.symbolic import Expr

_MOST_TERMS = 1000
_MOST_REMAINDERS = 16_000
_MOST_IRRATIONAL = 80
_MOST_DIGITS = 60
_MOST_OPERATIONS = 20


def period(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If a(N + p) = a(N), and likewise the terms that the rule needs with it, then a(n + p) = a(n) for n >= N."""
    if found := _cycle(sketch(goal), asked(goal), None, _MOST_TERMS):
        yield from tried("periodicity", goal, "period {} from {}".format(*found))


def period_of_remainders(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A rule made of sums and products acts on remainders, and these are finitely many."""
    terms, question = sketch(goal), asked(goal)
    divisors = [
        node.args[1]
        for node in opened(terms.system, question)
        if is_call(node, "mod") and has_terms(node.args[0]) and not has_terms(node.args[1])
    ]
    moduli = [terms.value(divisor) for divisor in divisors if free_names(divisor) <= set(terms.system.named)]
    if moduli and all(value.is_Integer and value > 0 for value in moduli):
        modulus = math.lcm(*map(int, moduli))
        if found := _cycle(Residues(terms, modulus), question, modulus, _MOST_REMAINDERS):
            yield from tried("cycle of remainders", goal, "period {} from {} modulo {}".format(*found, modulus))


def _cycle(terms: Terms, question: Node, modulus: int | None, most: int) -> tuple[int, int] | None:
    """The period, and where it starts."""
    machines, tracks = [], set()
    for sequence in recursive_sequences(terms.system, question):
        with suppress(CalculatorError):
            machines.append(machine_of(terms.system, sequence, modulus))
            uses = [term for term in terms_in(question) if term.text == sequence]
            rests = {tuple(map(terms.value, term.args[1:])) for term in uses} or {()}
            tracks |= {(text, rest) for text in machines[-1].sequences for rest in rests}
    if not tracks:
        return None
    depth, stride = max(each.depth for each in machines), math.lcm(*(each.stride for each in machines))
    first = max(each.settled - each.depth for each in machines)
    seen: dict[tuple[Expr, ...], int] = {}
    for index in range(first, first + most):
        window = tuple(terms.term(text, index + i, *rest) for text, rest in tracks for i in range(depth))
        state = (index % stride, *window)
        if state in seen:
            return index - seen[state], seen[state]
        if modulus is None and _is_hopeless(window, index - first):
            break
        seen[state] = index
    return None


def _is_hopeless(window: tuple[Expr, ...], distance: int) -> bool:
    if all(value.is_Rational for value in window):
        return any(abs(value.p) + value.q > 10**_MOST_DIGITS for value in window)
    return distance > _MOST_IRRATIONAL or any(sympy.count_ops(value) > _MOST_OPERATIONS for value in window)
