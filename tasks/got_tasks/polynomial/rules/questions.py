"""Rules for questions about the solutions of an equation."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations

import flint
import sympy
from sympy.polys.polyfuncs import symmetrize

from got_tasks.offer import Offer
from got_tasks.polynomial.goals import (
    Goal,
    aggregate_of,
    all_of,
    bracket_of,
    equal,
    goal_of,
    is_listing,
    outermost,
    solutions_of,
    without_simple,
)
from got_tasks.polynomial.moves.context import Context
from got_tasks.polynomial.moves.counting import counted
from got_tasks.polynomial.moves.kernel import outcome
from got_tasks.polynomial.rules.claims import claim_text, tidy
from got_tasks.prose.trees import joined
from got_tools.limits import MAX_LISTED_DEGREE
from got_tools.notation import Node, is_call, name, show
from got_tools.symbolic import from_sympy, to_sympy

_MOST_LISTED = 8
_MOST_SHOWN = 4
_LARGEST_TRIED = 10**6
_LONGEST_WORKING = 40


def confirm(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """What the problem asserts must be true before it can be dropped."""
    parsed = goal_of(goal)
    if parsed.assertions:
        needs = needs_of(parsed, all_of(parsed.assertions))
        rest = parsed._replace(givens=tuple(given for given in parsed.givens if given not in parsed.assertions))
        yield Offer("checking the statement", "confirm", list(dict.fromkeys([*needs, rest.text()])))
        yield Offer("checking the statement", "confirm", needs)


def vieta(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The elementary symmetric functions of the roots are the coefficients, up to sign, and give all the others."""
    parsed = goal_of(goal)
    if aggregate_of(parsed.question) or any(map(is_listing, parsed.givens)):
        claim = claim_text(outcome(Context(goal, "vieta", [])))
        if working := _working(parsed):
            yield Offer("Vieta's formulas", f"vieta {show(all_of(working))}", claim=claim)
        yield Offer("Vieta's formulas", "vieta", claim=claim)


def _working(goal: Goal) -> list[Node]:
    """The values of the elementary symmetric functions and, if it is short, the question in terms of them."""
    listings = list(filter(is_listing, goal.givens))
    if len(listings) != 1 or len(listings[0].args[0].args) > _MOST_SHOWN:
        return []
    roots, (polynomial, x) = listings[0].args[0].args, map(to_sympy, listings[0].args[1].args)
    leading, *rest = sympy.Poly(polynomial, x).all_coeffs()
    sums = [joined("add", (joined("mul", some) for some in combinations(roots, k + 1))) for k in range(len(roots))]
    lines = [
        equal(total, from_sympy(tidy((-1) ** (k + 1) * c / leading)))
        for k, (total, c) in enumerate(zip(sums, rest, strict=True))
    ]
    if any(node.op in ("call", "tuple") for node in goal.question.walk()) or goal.question in sums:
        return lines
    letters, marks = list(map(to_sympy, roots)), sympy.symbols(f"#:{len(roots)}")
    parts = sympy.fraction(sympy.together(to_sympy(goal.question)))
    if any(sympy.Poly(part, *letters).total_degree() > _MOST_LISTED for part in parts):
        return lines
    (top, left, _), (bottom, over, _) = (symmetrize(part, *letters, formal=True, symbols=marks) for part in parts)
    rewritten = from_sympy(top / bottom).replace(
        {name(mark.name): total for mark, total in zip(marks, sums, strict=True)}
    )
    is_short = left == over == 0 and sympy.count_ops(top / bottom) < _LONGEST_WORKING
    return [*lines, equal(goal.question, rewritten)] if is_short else lines


def descartes(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The positive roots are as many as the changes of sign among the coefficients, or fewer by an even number."""
    if is_call(goal_of(goal).question, "count"):
        yield Offer("Descartes' rule of signs", "descartes", claim=claim_text(outcome(Context(goal, "descartes", []))))


def deflated_descartes(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Dividing by x - r, for each rational root r, may leave fewer changes of sign. Used above the listed degrees."""
    if not is_call(goal_of(goal).question, "count"):
        return
    polynomial = counted(Context(goal, "descartes", []))[0].integral
    ends = [abs(int(coefficient)) for coefficient in polynomial.coeffs() if coefficient]
    if polynomial.degree() > MAX_LISTED_DEGREE and ends[0] * ends[-1] < _LARGEST_TRIED:
        tried = {Fraction(s * p, q) for p in sympy.divisors(ends[0]) for q in sympy.divisors(ends[-1]) for s in (1, -1)}
        roots = [str(root) for root in sorted(tried) if polynomial(flint.fmpq(*root.as_integer_ratio())) == 0]
        move = f"descartes {{{', '.join(roots)}}}"
        yield Offer("Descartes' rule of signs", move, claim=claim_text(outcome(Context(goal, move, []))))


def count_roots(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Roots that are isolated can be counted. Used where there are too many to list in a derivation."""
    if is_call(goal_of(goal).question, "count"):
        step = Context(goal, "count roots", [])
        if counted(step)[0].integral.degree() > _MOST_LISTED:
            yield Offer("root isolation", "count roots", claim=claim_text(outcome(step)))


def evaluate(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A question about sets is answered from their members."""
    parsed = goal_of(goal)
    if bracket_of(parsed):
        yield Offer("sign change", "sign change", claim="true")
    has_values = any(is_call(node, "values") for node in parsed.question.walk())
    if parsed.givens == parsed.assumptions or (has_values and not is_call(parsed.question, "values")):
        yield Offer("evaluation", "evaluate", needs_of(parsed, parsed.question))


def needs_of(goal: Goal, node: Node) -> list[str]:
    """A sum, product or count may yield to Vieta's formulas, so it is a goal of its own unless it is this one."""
    needs = []
    for part in outermost(node):
        aggregate = aggregate_of(part)
        collection = aggregate.collection if aggregate else part
        solutions = solutions_of(without_simple(collection))
        if is_call(collection, "values"):
            needs.append(goal._replace(verb="find", question=collection).text())
        elif solutions is None:
            needs += [need for member in collection.args for need in needs_of(goal, member)]
        elif aggregate and aggregate.kind in ("sum", "product", "count") and goal.asking(part) != goal.text():
            needs.append(goal.asking(part))
        else:
            needs.append(goal.asking(solutions.node()))
    return list(dict.fromkeys(needs))
