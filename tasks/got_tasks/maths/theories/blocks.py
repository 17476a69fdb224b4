"""The sign of a polynomial with bars, a choice or a root in it, from the signs of polynomials without that block."""

from functools import lru_cache

from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.logic import Condition, conjunction, disjunction, implication, negation, negative, zero
from got_tasks.maths.theories.polynomials import Atom, Form, Number, atoms, grouped, parts, raised, with_atom

HEADS = frozenset({"abs", "if", "root"})


def same_sign(value: Number, is_zero: Condition, is_negative: Condition) -> Condition:
    pairs = [(zero(value), is_zero), (negative(value), is_negative)]
    return conjunction(implication(*both) for pair in pairs for both in (pair, pair[::-1]))


def roots_exist(value: Number) -> Condition:
    """Only then is the square of each square root in it the radicand."""
    inner = [arg for part in atoms(value) if part.unknowns for arg in part.args if isinstance(arg, Form)]
    even = [part.args[0] for part in atoms(value) if part.head == "root" and part.unknowns and part.degree % 2 == 0]
    return conjunction([*(negation(negative(radicand)) for radicand in even), *map(roots_exist, inner)])


@lru_cache(maxsize=1024)
def fact(value: Form) -> Condition:
    """What is true of the polynomial for all values of its unknowns."""
    found = atoms(value)
    if any(part.kind == "complex" for part in found):
        return _by_parts(value)
    blocks = [part for part in found if part.head in HEADS and part.unknowns]
    if not blocks or len(value.top) > 60:
        return True
    block = max(blocks, key=lambda part: (len(part), part))
    if block.head == "root":
        return implication(roots_exist(value), _of_a_root(value, block))
    test, *branches = block.args if block.head == "if" else (negative(block.args[0]), -block.args[0], block.args[0])
    if any(any(parts(branch)[1]) for branch in branches):
        return True
    first, second = (with_atom(value, block, branch) for branch in branches)
    return conjunction(
        implication(conjunction([where, roots_exist(branch)]), same_sign(value, zero(v), negative(v)))
        for where, branch, v in zip((test, negation(test)), branches, (first, second), strict=True)
    )


def _of_a_root(value: Form, block: Atom) -> Condition:
    """p + qr is compared through p^k and (qr)^k."""
    groups = grouped(value.top, block.__eq__)
    p, q, radicand = groups.pop((), 0), groups.pop(((block, 1),), 0), block.args[0]
    if groups or not constants.is_real(radicand) or any(part.kind == "complex" for part in atoms(radicand)):
        return True
    if block.degree % 2:
        power = raised(p, block.degree) + raised(q, block.degree) * radicand
        return same_sign(value, zero(power), negative(power))
    excess = raised(p, block.degree) - raised(q, block.degree) * radicand
    is_zero = conjunction([zero(excess), negation(logic.positive(p * q))])
    below = [
        conjunction([negative(p), logic.positive(excess)]),
        conjunction([negative(q), disjunction([negative(p), negative(excess)])]),
    ]
    return same_sign(value, is_zero, disjunction(below))


def _by_parts(value: Form) -> Condition:
    """a + bi is zero just where a and b are."""
    if any(part.kind == "complex" and part.head != "Imaginary" for part in atoms(value)):
        return True
    both = conjunction(map(zero, grouped(value.top, lambda part: part.head == "Imaginary").values()))
    return conjunction([implication(zero(value), both), implication(both, zero(value))])
