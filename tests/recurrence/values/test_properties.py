"""Seeded problems, answered by the moves and by plain loops that share no code with them."""

from fractions import Fraction
from random import Random

import pytest

from support.values import ARITHMETIC, SUMS, concluded, first_offer, is_accepted


def linear_problem(rng):
    p, q, c, d, r = (rng.randint(-3, 3) for _ in range(5))
    terms = [rng.randint(-5, 5), rng.randint(-5, 5)]
    for n in range(200):
        terms.append(p * terms[-1] + q * terms[-2] + c * n + d * (r or 1) ** n)
    rule = f"a(n + 2) = ({p})*a(n + 1) + ({q})*a(n) + ({c})*n + ({d})*({r or 1})^n for n >= 0"
    return f"a(0) = {terms[0]}; a(1) = {terms[1]}; {rule}", terms


@pytest.mark.parametrize("seed", range(8))
def test_linear_recurrences_agree_with_a_loop(seed):
    rng = Random(seed)
    givens, terms = linear_problem(rng)
    far, modulus = rng.randint(100, 200), rng.randint(2, 999)
    goal = f"{givens}; find (a({far}), mod(a({far - 1}), {modulus}), sum(k*a(k), k, 2, {far}))"
    weighted = sum(k * terms[k] for k in range(2, far + 1))
    assert concluded(goal, "linear") == f"({terms[far]}, {terms[far - 1] % modulus}, {weighted})"


@pytest.mark.parametrize("seed", range(8))
def test_cycles_of_remainders_agree_with_a_loop(seed):
    rng = Random(seed)
    first, c, d, modulus, far = (rng.randint(2, high) for high in (9, 9, 9, 30, 3000))
    term, total = first, first
    for n in range(1, far + 1000):
        term = (term * term + c * term + d * n) % modulus
        total += term
    givens = f"a(1) = {first}; a(n + 1) = a(n)^2 + {c}*a(n) + {d}*n for n >= 1"
    goal = f"{givens}; find (mod(a({far + 1000}), {modulus}), mod(sum(a(k), k, 1, {far + 1000}), {modulus}))"
    offer = first_offer(goal)
    assert offer.claim == f"({term}, {total % modulus})"
    assert not is_accepted(goal, offer.move, f"({term + 1}, {total % modulus})")


@pytest.mark.parametrize("seed", range(6))
def test_periodic_sums_agree_with_a_loop(seed):
    rng = Random(seed)
    terms, far = [Fraction(rng.randint(1, 9)), Fraction(rng.randint(1, 9))], rng.randint(100, 400)
    while len(terms) < far:
        terms.append((1 + terms[-1]) / terms[-2])
    givens = f"a(1) = {terms[0]}; a(2) = {terms[1]}; a(n + 2)*a(n) = 1 + a(n + 1) for n >= 1"
    expected = sum((-1) ** k * term for k, term in enumerate(terms, 1))
    assert concluded(f"{givens}; find sum((-1)^k*a(k), k, 1, {far})", "period 5 from 1") == str(expected)


@pytest.mark.parametrize("seed", range(6))
def test_an_arithmetic_sequence_is_recovered_from_a_term_and_a_sum(seed):
    rng = Random(seed)
    first, step, index, count = rng.randint(-9, 9), rng.randint(-9, 9), rng.randint(6, 9), rng.randint(2, 8)
    terms = [first + step * position for position in range(20)]
    givens = f"{ARITHMETIC}; {SUMS}; a({index}) = {terms[index - 1]}; S({count}) = {sum(terms[:count])}"
    assert concluded(f"{givens}; find S(20)") == str(sum(terms))
    assert concluded(f"{givens}; a(15) = {terms[14] + 1}; find S(20)") == "impossible"


@pytest.mark.parametrize("seed", range(7))
def test_a_value_is_never_proved_under_a_constraint_that_a_loop_breaks(seed):
    rng = Random(seed)
    givens, terms = linear_problem(rng)
    bound = min(terms[:8]) - rng.choice((1, 1000))
    holds = all(term > bound for term in terms)
    assert holds or not is_accepted(f"{givens}; a(n) > {bound} for n >= 0; find a(2)", "compute", str(terms[2]))
    assert not (holds and is_accepted(f"{givens}; a(n) > {bound} for n >= 0; find a(2)", "compute", "impossible"))
