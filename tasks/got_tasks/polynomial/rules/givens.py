"""Rules for givens that fix unknown constants."""

from collections.abc import Iterator, Mapping

import flint

from got_tasks.offer import Offer
from got_tasks.polynomial.goals import Goal, Solutions, equal, free_names, goal_of, outermost
from got_tasks.polynomial.moves.cases import Givens, points
from got_tasks.polynomial.moves.context import Context
from got_tasks.polynomial.moves.kernel import outcome
from got_tasks.polynomial.moves.scope import Scope
from got_tasks.polynomial.moves.system import System
from got_tasks.polynomial.moves.values import at
from got_tasks.polynomial.rules.claims import claim_text
from got_tasks.polynomial.rules.questions import needs_of
from got_tasks.polynomial.rules.shapes import written
from got_tools.errors import Undecided
from got_tools.notation import Node, is_call, name

_MOST_CASES = 64


def eliminate(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If Q - v is a combination of the givens' polynomials, then Q = v at every solution."""
    parsed = goal_of(goal)
    if parsed.unknowns and not parsed.assertions and not any(outermost(parsed.question)):
        yield Offer("reduction", "eliminate", claim=claim_text(outcome(Context(goal, "eliminate", []))))


def cases(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Eliminating the other unknowns leaves an equation in each, whose roots are all its possible values."""
    parsed = goal_of(goal)
    if not parsed.unknowns or parsed.assertions:
        return
    givens = Givens(Scope(), parsed)
    needs = [need for given in givens.choices for need in needs_of(parsed, given.args[1])]
    needs = list(dict.fromkeys(filter(None, [*needs, *eliminations(parsed, givens)])))
    question = parsed.question.args[0] if is_call(parsed.question, "values") else parsed.question
    parts = [part for node in (*givens.deferred, question) for part in outermost(node)]
    if parts and (missing := [need for need in needs if need not in conditions]):
        yield from (Offer(fact=need) for need in missing)
        return
    if parts:
        found = points(Context(goal, "cases", [(need, conditions[need]) for need in needs]), givens)
        needs += [need for point in found for part in parts for need in needs_of(parsed, at(part, point))]
    yield Offer("elimination" if givens.open else "trying each case", "cases", list(dict.fromkeys(filter(None, needs))))


def eliminations(goal: Goal, givens: Givens) -> Iterator[str]:
    """For each unknown that no set gives, the goal of solving an equation in it alone."""
    system = givens.system() if givens.open else None
    if system and len(system.equations) < len(givens.open):
        raise Undecided("there are fewer equations than unknowns")
    for word in sorted(givens.open):
        assert system is not None
        alone = [test for test in givens.conditions if test.op == "=" and free_names(test) == {word}]
        is_only = len(givens.unknowns) == len(alone) == 1
        equation = alone[0] if is_only else equal(_eliminant(system, word))
        yield goal.asking(Solutions(name(word), givens.domain(word), (equation,)).node())


def _eliminant(system: System, word: str) -> Node:
    """The first linear relation among the unknown's powers, modulo the equations."""
    powers = []
    for degree in range(_MOST_CASES):
        top, bottom = system.reduced(system.ring.unknowns[word] ** degree)
        powers.append({monomial: flint.fmpq(c, bottom.coeffs()[0]) for monomial, c in top.terms()})
        monomials = sorted({monomial for power in powers for monomial in power}) or [()]
        matrix = flint.fmpq_mat([[power.get(monomial, 0) for power in powers] for monomial in monomials])
        relations, count = matrix.numer_denom()[0].nullspace()
        if count:
            relation = flint.fmpz_poly([relations[row, 0] for row in range(degree + 1)])
            plain = flint.fmpz_poly([1])
            for base, _ in relation.factor_squarefree()[1]:
                plain *= base
            return written(plain.coeffs(), name(word))
    raise Undecided(f"the givens do not leave `{word}` finitely many values")
