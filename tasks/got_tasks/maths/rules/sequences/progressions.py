"""Arithmetic and geometric sequences, written in their first term and their difference or ratio."""

import math
from collections.abc import Iterator
from itertools import combinations, permutations

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.sequences import kind_of_terms
from got_tasks.maths.kernel.syntax import TRUE, clause_of, difference, functions_in, has_values, plus, relation
from got_tasks.maths.rules.equations.shapes import as_equation, equations_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.implicit import instances_up_to
from got_tasks.maths.rules.sequences.induction import is_plain
from got_tasks.maths.rules.sequences.recurrence import (
    constraints_of,
    first_index,
    running_index,
    sequences_of,
    terms_in,
)
from got_tasks.maths.rules.sequences.unknowns import the_first_terms
from got_tasks.maths.rules.sums.frame import Frame, filled, for_every, over, value_in
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import elementary
from got_tasks.maths.theories.polynomials import atoms, coefficients, of, parts, quotient, unknowns
from got_tools.notation import Node, call, conjuncts, is_term, name, number
from got_tools.notation.binders import all_names, free_names, fresh

#: Letters for the step, the step from the first two terms, the term m places on, and what may be known of the letters.
_KINDS = {
    "difference": ("dehk", "y - x", "x + m*d", "(d > 0, d < 0, x in integers, d in integers)"),
    "ratio": ("rqst", "y/x", "x*d^m", "(x > 0, x < 0, d > 0, x*(d - 1) > 0, x*(d - 1) < 0, x != 0, d != 0)"),
}


def _laws(goal: Goal) -> Iterator[Node]:
    """The equations that tie three terms of a sequence that has no other rule."""
    for law in constraints_of(goal):
        is_of_three = len(functions_in(law)) == 1 and len(set(terms_in(law))) == 3 and law.args[0].op == "="
        if is_of_three and not free_names(law) and functions_in(law).isdisjoint(goal.clauses):
            yield law


def _demands(goal: Goal, law: Node) -> list[Node]:
    """All that is said of each term of this sequence alone."""
    return [g for g in constraints_of(goal) if functions_in(g) == functions_in(law) and not free_names(g)]


@rule(13, "find")
def a_progression(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for law in _laws(goal):
        if any(limit.op in ("<", "<=") for limit in conjuncts(law.args[1])):  # No formula holds beyond the last term.
            yield from the_first_terms(goal)
            continue
        for kind in _KINDS:
            yield from _in_two_letters(goal, law, kind)


def _in_two_letters(goal: Goal, law: Node, kind: str) -> Iterator[Offer]:
    """The letters are named first, and the formula then takes the place of the rule."""
    [function], (letters, step, formula, likely) = functions_in(law), _KINDS[kind]
    start, taken = first_index(goal, function), all_names(goal.question, *goal.givens)
    first, second = (call(function, number(start + i)) for i in range(2))
    meanings = {first: "cbuv", filled(step, x=first, y=second): letters}
    named = {g.args[1]: g for g in goal.givens if g.op == "=" and g.args[0].text in goal.domains}
    equations = [named.get(v) or relation(name(fresh(taken, each)), "=", v) for v, each in meanings.items()]
    (x, d), n = (equation.args[0] for equation in equations), name(fresh({*goal.names, function}, "nmk"))
    general = for_every(relation(call(function, n), "=", filled(formula, x=x, d=d, m=plus(n, -start))), n.text, start)
    numbers = name("reals" if kind_of_terms(goal) == "real" else "complexes")
    declared = [relation(each, "in", numbers) for each in (x, d)]
    if not is_plain(setting([*declared, general, relation(d, "!=", number(0))]).showing(law)):
        return
    if missing := tuple(equation for equation in equations if equation not in goal.givens):
        yield Offer(f"The first term and the {kind}", Substitute(missing, tuple(declared)), seconds=5)
        return
    early = setting([*declared, *equations, *(fact for _, fact in instances_up_to(setting(_demands(goal, law)), 2))])
    facts: list[Node] = []
    for fact in filled(likely, x=x, d=d).args:
        if is_plain(early.showing(fact)) and not is_plain(setting([*declared, *facts]).showing(fact)):
            facts.append(fact)
    formed = [*declared, general, *facts]
    implied = [g for g in _demands(goal, law) if is_plain(setting([*formed, g.args[1]]).showing(g.args[0]))]
    yield Offer(
        "The formula of a progression", Restate((*implied, *equations), (general, *facts), proved=True), is_final=True
    )


@rule(12, "show")
def from_the_law_alone(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The formula in two letters needs nothing else that is known of the terms, which would slow each step."""
    clause = clause_of(conjuncts(goal.question)[0])
    for law in _laws(goal) if clause and free_names(clause.given) and not solve.is_at_root else ():
        own = [g for g in goal.conditions if g.op in ("=", "in") and g.args[0].text in free_names(goal.question)]
        others = tuple(g for g in goal.conditions if functions_in(g) and g not in own + _demands(goal, law))
        if others and functions_in(law) == functions_in(goal.question):
            yield Offer("From the rule alone", Restate(others, (TRUE,)))


@rule(21, "show")
@rule(429, "find")
def dividing_the_equations(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """c*P(r) = u and c*Q(r) = v give u*Q(r) = v*P(r), with the common factors cancelled."""
    known = equations_of(goal) if goal.clauses else []
    known = [each for each in known if each.guard is True and len(each.unknowns) > 1 and () in each.gap.top]
    for first, second in combinations(known, 2):
        u, v = (each.top.top[()] for each in (first, second))
        above, below = map(quotient, parts(over(second.top - v, first.top - u)))
        if len(unknowns(gap := below * v - above * u)) != 1:
            continue
        if goal.question == (lemma := as_equation(gap)):
            scale = over(value_in(goal, difference(*lemma.args)), gap)
            terms = ((tidy(-scale * above), first.given), (tidy(scale * below), second.given))
            yield Offer("Dividing the equations", Combine(terms))
        elif goal.verb == "find" and all(len(each.unknowns) > 1 for each in equations_of(goal)):
            yield Offer("Dividing the equations", Cases((lemma,)), seconds=3)


@rule(428, "find")
def a_power_of_the_ratio(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """What is asked is r^9 times what is given, and r^18 = 2. So r^9 is found, which is simpler than r."""
    known = equations_of(goal) if goal.clauses and not has_values(goal.question) else []
    for power, other in permutations((each for each in known if len(each.top.top) == 2 and () in each.top.top), 2):
        share = over(value_in(goal, goal.question), other.top - other.top.top[()])
        if len(power.unknowns) == 1 and unknowns(share) == unknowns(power.top) and not any(parts(share)[1]):
            [r] = power.unknowns
            found = coefficients(power.top, r)
            degree = math.gcd(max(found), *coefficients(share, r))
            size = elementary.root(over(-found[0], found[max(found)]), max(found) // degree)
            lemma = filled("r^k = x", r=of(r), k=degree, x=size)
            if 1 < degree < max(found) and lemma not in goal.givens and is_plain(goal.showing(lemma)):
                yield Offer("A power of the ratio", Cases((lemma,)), seconds=3)


@rule(44, "find")
def a_formula_for_the_terms(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Once the letters are found, the formula is written as any other general term is."""
    running = running_index(goal) if is_term(goal.question) and goal.clauses else None
    if running and goal.names == goal.parameters == running[:1] and not sequences_of(goal):
        frame = Frame(goal.givens, *running)
        value = frame.value(goal.question)
        if any(part.head.startswith("exp") for part in atoms(value)):
            first = relation(name(frame.index), "=", number(frame.start))
            yield Offer("The general term", Witness((first,), frame.tree(value)))
