"""Sums whose terms are differences, and products whose factors are quotients."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, pairwise, product
from operator import mul

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import goal_of
from got_tasks.recurrence.moves.values.iteration import Iteration, X
from got_tasks.recurrence.moves.values.method import Method
from got_tasks.recurrence.moves.values.premises import knowledge_of
from got_tasks.recurrence.moves.values.reasoner import Reasoner
from got_tasks.recurrence.moves.values.shapes import Tail, as_fraction
from got_tasks.recurrence.proving.shapes import index_symbol
from got_tasks.recurrence.rules.values.offers import asked, opened, recursive_sequences, sketch, tried
from got_tasks.recurrence.telescoping import antidifference, antiquotient
from got_tasks.recurrence.terms.arithmetic import integer, tidy, vanishes
from got_tasks.recurrence.terms.system import system_of
from got_tasks.recurrence.terms.trees import TOTALS, terms_in
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import Node, call, is_call, is_term, is_total, name, show
from got_tools.symbolic import Expr, from_sympy, to_sympy

_SKIPPED = 2  # The first terms often break the pattern.


def telescoping(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The sum of T(k + 1) - T(k) for k from p to q is T(q + 1) - T(p), and likewise a product of quotients."""
    terms = sketch(goal)
    for tail, total in _totals(terms, goal):
        body = _spelled_out(tail, total.args[0])
        sequences = sorted({term.text for term in terms_in(body) if tail.moves(term)})
        if is_call(body, "atan", "acot") and total.text == "sum":
            ends = _arctangent(tail, body, sequences)
        elif not sequences:
            ends = _closed(tail, body, total.text)
        elif total.text == "product":
            ends = _product_of_terms(tail, body, sequences[0]) or _product_of_factors(tail, body, sequences[0])
        else:
            ends = _fraction_of_terms(tail, body, sequences) if _divides_by_terms(tail, body) else None
        if ends is None:
            continue
        move = f"telescope {show(ends)}"
        offers = list(tried("telescoping", goal, move))
        yield from offers
        if not offers and len(recursive := recursive_sequences(terms.system, ends)) == 1 and _is_endless(goal):
            limit = goal_of(goal)._replace(question=call("limit", call(recursive[0], name("n")), name("n")))
            yield Offer("telescoping", move, [limit.text()])


def by_formula(goal: str, premises: Sequence[tuple[str, str]]) -> Iterator[Offer]:
    """Telescoping, once general terms have made the summand a formula in k."""
    problem = goal_of(goal)
    system = system_of(problem.givens)
    for formula in knowledge_of(problem, premises).formulas:
        system = system.with_formula(formula)
    for tail, total in _totals(Reasoner(system, {}, Method("compute"), {}), goal):
        with suppress(CalculatorError):
            if ends := _closed(tail, _spelled_out(tail, total.args[0]), total.text):
                yield from tried("telescoping", goal, f"telescope {show(ends)}", premises)


def _is_endless(goal: str) -> bool:
    return any(node == name("oo") or is_call(node, "limit") for node in asked(goal).walk())


def _totals(terms: Reasoner, goal: str) -> Iterator[tuple[Tail, Node]]:
    for node in dict.fromkeys(opened(terms.system, asked(goal))):
        if is_total(node) and (low := terms.value(node.args[2])).is_Integer:
            yield Tail(terms, node.args[1].text, {}, integer(low) + _SKIPPED), node


def _spelled_out(tail: Tail, node: Node) -> Node:
    """With helpers and general terms replaced by their formulas, in their last case."""
    if is_term(node) and not tail.moves(node):
        return from_sympy(tail.at(node, 0))
    if is_call(node, "cases") and not any(is_call(part, "mod") for part in node.walk()):
        return _spelled_out(
            tail, next(case.args[0] for case in node.args if tail.reasoner.holds(case.args[1], tail.scope_at(99)))
        )
    if is_term(node) and (unfolded := tail.unfolded(node)):
        formula = _spelled_out(tail, unfolded[1])
        if not is_call(formula, "sum"):
            return formula
        k = index_symbol("k")
        summed = (
            antidifference(to_sympy(formula.args[0], {formula.args[1].text: k}), k)
            if not any(terms_in(formula))
            else None
        )
        if summed is None:
            return node
        low, high = map(to_sympy, formula.args[2:])
        return from_sympy(sympy.factor(summed.subs(k, high + 1) - summed.subs(k, low)))
    return Node(node.op, tuple(_spelled_out(tail, arg) for arg in node.args), node.text)


def _closed(tail: Tail, body: Node, word: str) -> Node | None:
    if any(terms_in(body)) or any(
        is_call(node, "cases", "mod", "floor", "ceil", "abs", *TOTALS) for node in body.walk()
    ):
        return None
    k = index_symbol("k")
    found = (antidifference if word == "sum" else antiquotient)(
        to_sympy(body, {**tail.reasoner.system.constants, tail.variable: k}), k
    )
    return None if found is None else from_sympy(found.subs(k, sympy.Symbol(tail.variable)))


def _divides_by_terms(tail: Tail, body: Node) -> bool:
    return any(map(tail.moves, terms_in(as_fraction(body)[1])))


def _fraction_of_terms(tail: Tail, body: Node, sequences: list[str]) -> Node | None:
    """T is sought as a short combination over one denominator, by matching the first terms."""
    k, value = sympy.Symbol(tail.variable), to_sympy(body, tail.reasoner.system.constants)
    top, bottom = sympy.fraction(sympy.together(value))
    weight = sympy.Mul(
        *(f for f in sympy.Mul.make_args(top / bottom) if f.is_Pow and f.base.is_number and f.exp.has(k))
    )
    latest = [sympy.Function(text)(k + offset) for text in sequences for offset in (0, 1)]
    indices = range(tail.low, tail.low + len(latest) + 5)
    wanted = [tail.at(body, index) for index in indices]

    @cache
    def samples(part: Expr) -> list[Expr]:
        node = from_sympy(part)
        return [tail.at(node, index) for index in indices]

    denominators = _denominators(tail, bottom, sequences, k)
    for tops in ([sympy.S.One], *([term] for term in latest), [sympy.S.One, k, *latest]):
        for scale, denominator in product(dict.fromkeys((weight, sympy.S.One)), denominators):
            with suppress(CalculatorError):
                columns = [_steps(samples(scale), samples(each), samples(denominator)) for each in tops]
                if coefficients := _combination(columns, wanted):
                    return from_sympy(sympy.together(scale * sympy.Add(*map(mul, coefficients, tops)) / denominator))
    return None


def _denominators(tail: Tail, bottom: Expr, sequences: list[str], k: Expr) -> list[Expr]:
    """Parts of the summand's own denominator, runs of neighbouring terms, and distances from fixed points."""
    factors = [f for f in sympy.Mul.make_args(sympy.factor(bottom)) if f.has(k) and not f.as_base_exp()[1].has(k)][:4]
    parts = [sympy.Mul(*chosen) for size in (1, 2, 3) for chosen in combinations(factors, size)]
    found = [*parts, *(part.subs(k, k - 1) for part in parts)]
    for text in sequences:
        term = sympy.Function(text)
        found += [
            sympy.Mul(*(term(k + i) for i in range(first, first + size)))
            for size in (1, 2, 3, 4)
            for first in (0, -1, 1)
        ]
        with suppress(CalculatorError):
            fixed = sympy.factor_list(sympy.numer(sympy.together(Iteration(tail.reasoner, text).function - X)))[1]
            found += [factor.subs(X, term(k)) for factor, _ in fixed]
    return list(dict.fromkeys(found))


def _steps(scales: list[Expr], tops: list[Expr], bottoms: list[Expr]) -> list[Expr]:
    if 0 in bottoms:
        raise Undecided("the denominator vanishes")
    values = [scale * top / bottom for scale, top, bottom in zip(scales, tops, bottoms, strict=True)]
    return [later - earlier for earlier, later in pairwise(values)]


def _combination(columns: list[list[Expr]], wanted: list[Expr]) -> list[Expr] | None:
    """The multiples of the columns that add up to what is wanted, which has one entry to spare."""
    if len(columns) == 1 and not vanishes(columns[0][0] * wanted[1] - columns[0][1] * wanted[0]):
        return None
    reduced, pivots = sympy.Matrix([*columns, wanted[:-1]]).applyfunc(tidy).T.to_DM().to_field().rref()
    solution = dict(zip(pivots, reduced.to_Matrix()[:, -1], strict=False))
    return None if len(columns) in pivots else [solution.get(column, 0) for column in range(len(columns))]


def _arctangent(tail: Tail, body: Node, sequences: list[str]) -> Node | None:
    """atan(x) - atan(y) = atan((x - y)/(1 + x*y)), with x and y neighbouring terms, or quotients of them."""
    k, indices = sympy.Symbol(tail.variable), range(tail.low, tail.low + 3)
    guesses = [slope * k + offset for slope in (1, 2) for offset in (0, -1, 1)] + [k * (k - 1), 2 * k * (k - 1)]
    for term, slope, offset in product(map(sympy.Function, sequences), (1, 2), (0, -1, 1)):
        guesses += [term(slope * k + offset), term(slope * k + offset) / term(slope * k + offset - 1)]
    for ends in (call("atan", from_sympy(guess)) for guess in guesses):
        with suppress(CalculatorError):
            gaps = [(abs(tail.at(ends, i + 1) - tail.at(ends, i)) - abs(tail.at(body, i))).evalf() for i in indices]
            if all(abs(gap) < 1e-13 for gap in gaps):
                return ends
    return None


def _product_of_terms(tail: Tail, body: Node, sequence: str) -> Node | None:
    """T is sought as c^k times neighbouring terms and their reciprocals."""
    k, term = sympy.Symbol(tail.variable), sympy.Function(sequence)
    for powers in sorted(product((0, 1, -1), repeat=4), key=lambda chosen: sum(map(abs, chosen)))[1:]:
        ends = sympy.Mul(*(term(k + offset) ** power for offset, power in zip((0, 1, -1, 2), powers, strict=True)))
        with suppress(CalculatorError):
            quotient = from_sympy(ends / ends.subs(k, k + 1))
            ratios = {tidy(tail.at(body, i) * tail.at(quotient, i)) for i in range(tail.low, tail.low + 4)}
            if len(ratios) == 1:
                return from_sympy(ends * ratios.pop() ** k)
    return None


def _product_of_factors(tail: Tail, body: Node, sequence: str) -> Node | None:
    """For x -> f(x): each polynomial g gives g(f(x))/g(x), and the factor is sought as a product of powers of these."""
    k, term = sympy.Symbol(tail.variable), sympy.Function(sequence)
    function = Iteration(tail.reasoner, sequence).function
    factor = to_sympy(body).subs({term(k): X, term(k + 1): function}, simultaneous=True)
    if factor.has(k) or not (factor * function).is_rational_function(X):
        return None
    candidates = list(_exponents(function - X) | _exponents(factor))
    candidates = list(
        dict.fromkeys([*candidates, *(g for old in candidates for g in _exponents(old.subs(X, function)))])
    )
    columns = [*(_exponents(g.subs(X, function) / g) for g in candidates), _exponents(factor)]
    irreducibles = list({g: None for column in columns for g in column})
    reduced, pivots = sympy.Matrix([[column.get(g, 0) for column in columns] for g in irreducibles]).rref()
    if len(candidates) in pivots:
        return None
    powers = {candidates[column]: reduced[row, -1] for row, column in enumerate(pivots)}
    radicand = sympy.Mul(*(g for g, power in powers.items() if not power.is_Integer))
    ends = sympy.Mul(*(g ** sympy.ceiling(power) for g, power in powers.items())) / sympy.sqrt(sympy.expand(radicand))
    ends = ends.subs(X, term(k))
    ratio = tidy(tail.at(body, tail.low) * tail.at(from_sympy(ends / ends.subs(k, k + 1)), tail.low))
    return from_sympy(ends * ratio**k)


def _exponents(value: Expr) -> dict[Expr, int]:
    top, bottom = sympy.fraction(sympy.cancel(value))
    return {g: side * count for part, side in ((top, 1), (bottom, -1)) for g, count in sympy.factor_list(part, X)[1]}
