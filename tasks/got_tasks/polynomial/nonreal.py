"""Whether an answer over the complex numbers might differ over the reals. It only declines. Only workers import it."""

from collections.abc import Iterator, Sequence

import sympy

from got_tasks.polynomial.goals import Goal, Solutions, free_names, goal_of
from got_tasks.polynomial.moves.cases import Givens
from got_tasks.polynomial.moves.scope import Scope, real_root_count
from got_tasks.polynomial.rules.givens import eliminations
from got_tasks.polynomial.syntax import claim_of
from got_tasks.prose.trees import minus
from got_tools.notation import Node, is_call, name
from got_tools.symbolic import to_sympy

_NEGLIGIBLE = 1e-20


def matters(goal: str, claim: str, letters: Sequence[str]) -> bool:
    """If no solution is real, only complex ones can be meant, unless they are counted."""
    parsed = goal_of(goal)
    said = claim_of(parsed, claim)
    if parsed.solutions:
        members = said.args if isinstance(said, Node) and said.op == "set" else ()
        kinds = [set(map(_is_real, members))]
    else:
        kinds = [_kinds(found) for found in _sets(parsed) if found.unknown.text in letters]
    is_count = any(is_call(node, "count") for node in parsed.question.walk())
    return any(False in kind for kind in kinds) and (is_count or all(True in kind for kind in kinds))


def _is_real(member: Node) -> bool:
    """A formula in parameters is judged by how it is written."""
    return name("I") not in member.walk() if free_names(member) else Scope().is_real(Scope().value(member))


def _sets(goal: Goal) -> Iterator[Solutions]:
    """Those that the goal speaks of, and for each unknown constant one that holds its values."""
    sets = goal.sets()
    if any(is_call(node, "values") for node in goal.question.walk()):
        sets += filter(None, (goal_of(text).solutions for text in eliminations(goal, Givens(Scope(), goal))))
    return (found for found in sets if found.domain == "complexes" and not free_names(found.node()))


def _kinds(solutions: Solutions) -> set[bool]:
    """Whether each root of the equation's numerator is real."""
    top = sympy.together(to_sympy(minus(*solutions.equation.args)).doit()).as_numer_denom()[0]
    polynomial = top.as_poly(to_sympy(solutions.unknown))
    if polynomial is None:
        return {True, False}
    if polynomial.degree() < 1:
        return set()
    polynomial = polynomial.sqf_part()
    if not polynomial.domain.is_ZZ:
        return {bool(abs(sympy.im(root)) < _NEGLIGIBLE) for root in polynomial.nroots(n=50, maxsteps=500)}
    real = real_root_count(tuple(map(int, reversed(polynomial.all_coeffs()))))
    return {place < real for place in range(polynomial.degree())}
