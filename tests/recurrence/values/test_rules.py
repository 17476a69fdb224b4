"""The rules find the move that a student would use."""

import pytest
from got_tasks.recurrence.prompts.working import describe

from support.values import PELL, first_offer, is_accepted, key

DIGITS = "f(1, x) = digitsum(x^2) for x >= 1; f(n + 1, x) = f(1, f(n, x)) for n >= 1 and x >= 1"


@pytest.mark.parametrize(
    ("goal", "move", "claim", "told"),
    [
        (f"{PELL}; find a(6)", "compute", "70", "`a(5) = 29`"),
        (
            "a(1) = 2; a(n + 1) = (a(n) - 1)/(a(n) + 1) for n >= 1; find a(999)",
            "period 4",
            "-1/2",
            "`2`, `1/3`, `-1/2`",
        ),
        (f"{DIGITS}; find f(10^9, 7)", "period 2", "16", "`f(n + 2, 7) = f(n, 7)`"),
        (f"{PELL}; find mod(abs(a(10^18)), 10)", "period 12 from 1 modulo 10", "2", "remainders modulo 10"),
        (f"{PELL}; find mod(a(3000), 10^9 + 7)", "linear", "936106840", "repeated squaring"),
        (f"{PELL}; find sum(a(k)/4^k, k, 1, oo)", "linear", "4/7", "less than 1 in size"),
        (f"{PELL}; find sum(1/(a(k)*a(k + 2)), k, 1, oo)", "telescope", "1/4", "T(k + 1) - T(k)"),
        ("a(n) = 1 - 4/n^2 for n >= 3; find product(a(k), k, 3, oo)", "telescope", "1/6", "T(k + 1)/T(k)"),
        ("a(n) = n^2 + n + 1 for n >= 1; find sum(acot(a(k)), k, 1, oo)", "telescope", "pi/4", "atan(k)"),
        ("a(1) = 1; a(n + 1) = sqrt(12 + a(n)) for n >= 1; find limit(a(n), n)", "trap", "4", "fixed point"),
        (
            "a(1) = 3; a(n + 1) = a(n)^2 + n for n >= 1; find least(n, n >= 1 and a(n) > 10^6)",
            "compute",
            "5",
            "`a(2) = 10`",
        ),
        ("a(0) = 1; a(n) = a(n - 1)/n for n >= 1; find sum(a(k), k, 0, oo)", "compute", "E", "exp(1)"),
        ("a(1) = 1; a(n + 1) = a(n) + 2/a(n) for n >= 1; find floor(a(99))", "estimate", "20", "intervals"),
        ("a(1) = 1; a(2*n) = 3*a(n) for n >= 1; find a(2^90)", "compute", "3^90", "`a(4) = 9`"),
    ],
)
def test_the_first_suggestion_is_right_and_shows_its_working(goal, move, claim, told):
    offer = first_offer(goal)
    assert (offer.move[: len(move)], offer.claim) == (move, claim)
    assert is_accepted(goal, offer.move, claim)
    assert told in describe(key(goal), offer.move, [], claim)


def test_a_nonlinear_telescope_asks_for_the_limit_of_the_terms():
    givens = "a(1) = 3; a(n + 1) = a(n)^2 + a(n) for n >= 1"
    offer = first_offer(f"{givens}; find sum(1/(a(k) + 1), k, 1, oo)")
    assert (offer.move, offer.premises) == ("telescope -1/a(k)", [key(f"{givens}; find limit(a(n), n)")])
