"""The one door to Gröbner bases: whether polynomial equations have a complex solution."""

from collections.abc import Callable, Sequence
from typing import Any

import flint

from got_tasks.maths.limits import BASIS_BITS, BASIS_SIZE, BASIS_TERMS
from got_tasks.maths.theories.logic import Condition, Formula, negation
from got_tasks.maths.theories.polynomials import (
    Form,
    Polynomial,
    always_obeys_its_power,
    atoms,
    cleared,
    excess,
    in_flint,
    plus,
    symbol,
    times,
)
from got_tools.errors import LimitError

_LIMITS = (BASIS_SIZE, BASIS_TERMS, BASIS_BITS)


def is_contradictory(condition: Condition) -> bool:
    """True only if it is never met. It uses the conjuncts with `=` or `!=`, and takes cases on a last `or`."""
    if isinstance(condition, bool):
        return not condition
    conjuncts = list(condition.args) if condition.op == "and" else [condition]
    last = conjuncts[-1]
    last = (
        Formula("or", tuple(map(negation, last.args[0].args)))
        if last.op == "not" and last.args[0].op == "and"
        else last
    )
    if last.op == "or":
        return all(is_contradictory(Formula("and", (*conjuncts[:-1], part))) for part in last.args)
    if last.op == "not" and last.args[0].op == "or":
        conjuncts[-1:] = map(negation, last.args[0].args)
    return any(polynomial.is_constant() and polynomial != 0 for polynomial in basis_of(conjuncts)[0])


def can_be_met(condition: Condition) -> bool:
    """True only if it is met somewhere: by the Nullstellensatz, for `=` and `!=` of polynomials in complex symbols."""
    if isinstance(condition, bool):
        return condition
    leaves = [p.args[0] if p.op == "not" else p for p in (condition.args if condition.op == "and" else [condition])]
    if any(leaf.op != "zero" for leaf in leaves):
        return False
    found = [part for leaf in leaves for part in atoms(leaf.args[0])]
    return all(a.head in ("name", "Imaginary") and a.kind == "complex" for a in found) and not is_contradictory(
        condition
    )


def basis_of(conjuncts: Sequence[Formula]) -> tuple[Any, Callable[[Any], Polynomial]]:
    """A Gröbner basis, or else a part of one with a constant in it; and the way back from FLINT."""
    equations = [part.args[0].top for part in conjuncts if part.op == "zero"]
    nonzero = [part.args[0].args[0] for part in conjuncts if part.op == "not" and part.args[0].op == "zero"]
    nonzero += [part.args[0] for part in conjuncts if part.op == "negative"]
    for place, value in enumerate(nonzero):  # What is not zero has an inverse.
        equations.append(plus(times(value.top, symbol(f"#inverse{place}", "complex").top), {(): -1}))
    found = set().union(*(atoms(Form(equation)) for equation in equations))
    while inner := set().union(*(atoms(Form(part.power)) for part in found)) - found:  # A root within a root.
        found |= inner
    equations += map(excess, filter(always_obeys_its_power, sorted(found)))
    converted, back = in_flint(list(map(cleared, equations)))
    if not converted:
        return [], back
    ring = flint.fmpz_mpoly_ctx.get(converted[0].context().names(), "degrevlex")
    generators = [ring.from_dict({powers: c.p for powers, c in polynomial.terms()}) for polynomial in converted]
    basis, is_complete = flint.fmpz_mpoly_vec(generators, ring).buchberger_naive(limits=_LIMITS)
    if not is_complete and not any(polynomial.is_constant() and polynomial != 0 for polynomial in basis):
        raise LimitError("a Gröbner basis passed the limit of {} members, {:,} terms or {:,} bits".format(*_LIMITS))
    return basis, back
