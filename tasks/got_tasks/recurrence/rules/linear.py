"""Linear recurrences."""

from collections.abc import Iterator, Mapping
from itertools import product

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.proving.normal import Form, cancels, expanded
from got_tasks.recurrence.rules.characteristic import general_term
from got_tasks.recurrence.rules.claims import claim_from
from got_tasks.recurrence.rules.stages import in_two_stages
from got_tasks.recurrence.rules.tidy import tidy
from got_tasks.recurrence.rules.view import Rule, View, neat, view_of
from got_tasks.recurrence.telescoping import antidifference, antiquotient, exponential_parts, hypergeometric_terms
from got_tools.symbolic import Expr


def _linear(goal: str) -> Iterator[tuple[View, Rule, list[Expr], Expr]]:
    """The goal's rule with its coefficients and forcing term, if it is linear."""
    view = view_of(goal)
    if view.rule and view.rule.order and (parts := view.rule.linear()):
        yield view, view.rule, *parts


def telescoping(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """a(n) = a(1) + the sum of a(k + 1) - a(k), and a(n) = a(1) * the product of a(k + 1)/a(k)."""
    for view, rule, [ratio, *others], forcing in _linear(goal):
        n, start, first = rule.n, rule.start, view.term(rule.a.name, rule.start)
        if others:
            return
        if cancels(ratio - 1) and (total := antidifference(forcing, n)) is not None:
            formula, technique = first + total - total.subs(n, start), "telescoping sum"
        elif forcing == 0 and ratio != 0 and (total := antiquotient(ratio, n)) is not None:
            formula, technique = neat(first / total.subs(n, start)) * total, "telescoping product"
        else:
            return
        if not formula.has(sympy.zoo, sympy.nan):
            is_plain = not (ratio.has(n) or forcing.has(n))
            named = ("geometric sequence" if ratio != 1 else "arithmetic sequence") if is_plain else technique
            yield Offer(named, "telescope", claim=claim_from(view, formula, start))


def characteristic_roots(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """r^n solves a(n + 2) = p*a(n + 1) + q*a(n) when r^2 = p*r + q."""
    for view, rule, coefficients, forcing in _linear(goal):
        coefficients = [expanded(coefficient) for coefficient in coefficients]
        # a(n + 2) = 2*a(n) reads better split by parity than with powers of sqrt(2) and -sqrt(2).
        is_sparse = 1 < rule.order <= 4 and not any(coefficients[1:]) and not sympy.sqrt(coefficients[0]).is_Rational
        if not any(coefficient.has(rule.n) for coefficient in coefficients) and not is_sparse:
            firsts = [view.term(rule.a.name, rule.start + j) for j in range(rule.order)]
            if (formula := general_term(coefficients, forcing, firsts, rule.n, rule.start)) is None:
                return
            yield Offer("characteristic roots", "characteristic", claim=claim_from(view, formula, rule.start))
            if cases := list(
                _exceptions(view, rule, formula, sympy.Tuple(tuple(coefficients), forcing, tuple(firsts)))
            ):
                whole = sympy.Piecewise(
                    *cases,
                    (tidy(formula, rule.n), sympy.And(*(sympy.Ne(*test.args) for _, test in cases))),
                    evaluate=False,
                )
                yield Offer("characteristic roots", "characteristic", claim=claim_from(view, whole, rule.start))


def _exceptions(view: View, rule: Rule, formula: Expr, data: Expr) -> Iterator[tuple[Expr, Expr]]:
    """A formula of its own for each value of a parameter at which the general one divides by zero."""
    for factor, count in Form(formula).factors() if view.setting.parameters else ():
        if count < 0 and len(factor.free_symbols) == 1 and not factor.has(rule.n):
            [parameter] = factor.free_symbols
            for root in sympy.roots(factor, parameter, filter="R"):
                coefficients, forcing, firsts = data.subs(parameter, root)
                if (special := general_term(list(coefficients), forcing, list(firsts), rule.n, rule.start)) is not None:
                    yield tidy(special, rule.n), sympy.Eq(parameter, root)


def summing_factor(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If P(n + 1) = p(n)*P(n), then a(n + 1) = p(n)*a(n) + q(n) makes a(n)/P(n) grow by q(n)/P(n + 1)."""
    for view, rule, [ratio, *others], forcing in _linear(goal):
        n, [b] = rule.n, view.fresh()
        if others or forcing == 0 or cancels(ratio - 1) or cancels(ratio) or (factor := antiquotient(ratio, n)) is None:
            return
        factor = tidy(factor, n).as_independent(n, as_Add=False)[1]
        new = Rule(b, n, 1, b(n) + tidy(forcing / factor.subs(n, n + 1), n), past_zeros(ratio, n, rule.start))
        yield view.substitution("summing factor", new, rule.a(n) / factor)


def past_zeros(value: Expr, n: Expr, start: int) -> int:
    """The index from which no linear factor of the value vanishes."""
    lines = (factor for factor, _ in Form(value).factors() if factor.is_polynomial(n) and sympy.degree(factor, n) == 1)
    roots = (-factor.subs(n, 0) / factor.coeff(n) for factor in lines)
    return max([start, *(int(root) + 1 for root in roots if root.is_Integer)])


def vanishing_ratio(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Once p(k) = 0, a(n + 1) = p(n)*a(n) stays 0."""
    for view, rule, [ratio, *others], forcing in _linear(goal):
        start = past_zeros(ratio, rule.n, rule.start)
        if not others and forcing == 0 and rule.start < start < rule.start + 12:
            yield Offer("telescoping product", "telescope", claim=claim_from(view, sympy.S.Zero, start))


def reduction_of_order(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If h(n + 1) = r(n)*h(n) solves the homogeneous rule, b(n) = a(n + 1) - r(n)*a(n) obeys a shorter one."""
    for view, rule, coefficients, forcing in _linear(goal):
        n, [b] = rule.n, view.fresh()
        for ratio in _ratios(coefficients, n) if rule.order > 1 else ():
            # Divide the rule by (shift - r), from the top down.
            quotient, carried = [], sympy.S.One
            for j in reversed(range(1, rule.order)):
                carried = sympy.factor(carried * ratio.subs(n, n + j) - coefficients[j])
                quotient.append(-carried * b(n + j - 1))
            new = Rule(
                b, n, rule.order - 1, sympy.Add(*quotient) + forcing, past_zeros(sympy.denom(ratio), n, rule.start)
            )
            meaning = rule.a(n + 1) - ratio * rule.a(n)
            yield from in_two_stages(view, conditions, "reduction of order", new, meaning)
            return


def _ratios(coefficients: list[Expr], n: Expr) -> Iterator[Expr]:
    """Petkovsek's candidates c*A(n)/B(n), from the factors of the first and last coefficients."""
    if not all(coefficient.is_rational_function(n) and coefficient.free_symbols <= {n} for coefficient in coefficients):
        return
    order, c = len(coefficients), sympy.Dummy("c")
    leading = sympy.lcm_list([sympy.denom(sympy.together(coefficient)) for coefficient in coefficients])
    tops, bottoms = _divisors(sympy.cancel(coefficients[0] * leading), n), _divisors(leading.subs(n, n - order + 1), n)
    extras = [sympy.S.One, *((n + j + 1) / (n + j) for j in (0, 1, -1, 2))]
    for extra, bottom, top in product(extras, bottoms, tops):
        shape = extra * top / bottom
        solution = [c**j * sympy.Mul(*(shape.subs(n, n + i) for i in range(j))) for j in range(order + 1)]
        gap = solution[-1] - sum(p * h for p, h in zip(coefficients, solution, strict=False))
        for scale in sympy.Poly(gap.subs(n, 101), c).ground_roots():
            if scale != 0 and cancels(gap.subs(c, scale)):
                yield sympy.factor(scale * shape)


def _divisors(polynomial: Expr, n: Expr) -> list[Expr]:
    factors = [(factor, count) for factor, count in sympy.factor_list(polynomial)[1] if factor.has(n)][:4]
    choices = product(*([factor**k for k in range(count + 1)] for factor, count in factors))
    return [sympy.Mul(*choice) for choice in choices]


def _is_plain(ratio: Expr, n: Expr) -> bool:
    return bool(ratio.is_rational_function(n)) or exponential_parts(ratio, n) is not None


def open_sum(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Telescoping that ends in a sum or product, where that is known to have no elementary closed form."""
    for view, rule, [ratio, *others], forcing in _linear(goal):
        n, first = rule.n, view.term(rule.a.name, rule.start)
        k = sympy.Symbol(
            next(letter for letter in "kji" if letter != n.name and letter not in view.setting.constants), integer=True
        )
        if others:
            return
        if cancels(ratio - 1) and hypergeometric_terms(forcing, n) and antidifference(forcing, n) is None:
            step = min((0, 1), key=lambda j: sympy.count_ops(tidy(forcing.subs(n, n - j), n)))
            member = tidy(forcing.subs(n, n - step), n).subs(n, k)
            formula = first + sympy.Sum(member, (k, rule.start + step, n - 1 + step))
        elif forcing == 0 and _is_plain(ratio, n) and antiquotient(ratio, n) is None:
            formula = first * sympy.Product(tidy(ratio, n).subs(n, k), (k, rule.start, n - 1))
        else:
            return
        yield Offer("telescoping", "telescope", claim=claim_from(view, formula, rule.start))
