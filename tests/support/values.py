"""Shorthand for tests of questions about particular terms. They call the workers' functions in process."""

from importlib import import_module

from got_tasks.recurrence.givens import goal_of
from got_tasks.recurrence.moves import values
from got_tasks.recurrence.rules.values import ADDRESSES

from got_tools.errors import CalculatorError

ARITHMETIC = "a(n + 2) - a(n + 1) = a(n + 1) - a(n) for n >= 1"
GEOMETRIC = "a(n + 2)*a(n) = a(n + 1)^2 for n >= 1; a(n) != 0 for n >= 1"
SUMS = "S(n) = sum(a(k), k, 1, n) for n >= 1"
POSITIVE = "a(n) > 0 for n >= 1"
WHOLE = "a(n) in integers for n >= 1"
PELL = "a(1) = 1; a(2) = 2; a(n + 2) = 2*a(n + 1) + a(n) for n >= 1"


def key(text):
    return goal_of(text).text()


def concluded(text, move="compute", premises=()):
    """The claim that a move leads to, which must also pass the check."""
    premises = [(key(goal), claim) for goal, claim in premises]
    claim = values.conclude(key(text), move, premises)
    values.check(key(text), move, premises, claim)
    return claim


def is_accepted(text, move, claim, premises=()):
    try:
        values.check(key(text), move, [(key(goal), said) for goal, said in premises], claim)
    except CalculatorError:
        return False
    return True


def first_offer(text):
    """What the rules suggest first, general terms aside."""
    for module, function in (address.split(":") for address in ADDRESSES):
        try:
            offers = [offer for offer in getattr(import_module(module), function)(key(text), {}) if offer.move]
        except CalculatorError:
            continue
        if offers:
            return offers[0]
    return None
