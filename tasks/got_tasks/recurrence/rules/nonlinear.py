"""Substitutions that make a nonlinear rule linear, or a pure power."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.proving.normal import Form, expanded
from got_tasks.recurrence.rules.stages import in_two_stages
from got_tasks.recurrence.rules.tidy import tidy
from got_tasks.recurrence.rules.view import Rule, View, is_nought, neat, substitute_move, view_of
from got_tools import exact
from got_tools.errors import CalculatorError
from got_tools.symbolic import Expr, RealRoot

X = sympy.Dummy("x", positive=True)


def nonlinear(goal: str) -> Iterator[tuple[View, Rule]]:
    view = view_of(goal)
    if view.rule and view.rule.order and view.rule.linear() is None:
        yield view, view.rule._replace(step=view.rule.step.replace(RealRoot, lambda inside, q: inside ** (1 / q)))


def conjugated(view: View, rule: Rule, forward: Expr, backward: Expr) -> Rule:
    """The rule for b(n) = forward, where a(n) = backward. Both are written in X, which is taken as positive."""
    n, [b] = rule.n, view.fresh()
    ys = [sympy.Dummy(positive=True) for _ in rule.earlier]
    olds = {rule.a(n + j): backward.subs(n, n + j).subs(X, y) for j, y in enumerate(ys)}
    step = forward.subs(n, n + rule.order).subs(X, rule.step.xreplace(olds))
    step = step.replace(
        lambda part: part.is_Pow and part.exp.is_Rational and part.exp.q > 1 and part.has(*ys), _simple_root
    )
    step = expanded(step)
    if not step.is_polynomial(*ys):
        step = sympy.factor(sympy.cancel(step, extension=True)) if step.is_rational_function(*ys, n) else step
    elif sympy.Poly(step, *ys).is_linear:
        step = sympy.Add(*(tidy(step.diff(y), n) * y for y in ys), tidy(step.subs(dict.fromkeys(ys, 0)), n))
    return Rule(b, n, rule.order, step.xreplace({y: b(n + j) for j, y in enumerate(ys)}), rule.start)


def _simple_root(root: Expr) -> Expr:
    return sympy.factor(root.base) ** root.exp


def monomial(rule: Rule) -> tuple[Expr, list[Expr]] | None:
    """c and the e_j, if the step is c * the product of a(n + j)^e_j."""
    ys = [sympy.Dummy(positive=True) for _ in rule.earlier]
    step = sympy.expand_power_base(sympy.factor(rule.step.xreplace(dict(zip(rule.earlier, ys, strict=True)))))
    scale, rest = step.as_independent(*ys, as_Add=False)
    powers = rest.as_powers_dict()
    is_monomial = set(powers) <= set(ys) and not any(sympy.S(exponent).has(*ys) for exponent in powers.values())
    return (scale, [sympy.S(powers.get(y, 0)) for y in ys]) if is_monomial else None


def _if_simpler(view: View, rule: Rule, technique: str, forward: Expr, backward: Expr) -> Iterator[Offer]:
    with suppress(CalculatorError):
        new = conjugated(view, rule, forward, backward)
        if new.linear() or (monomial(new) and not monomial(rule)):
            yield view.substitution(technique, new, forward.subs(X, rule.a(rule.n)))


def reciprocal(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """a(n + 1) = a(n)/(p + q*a(n)) makes 1/a(n + 1) = p/a(n) + q."""
    for view, rule in nonlinear(goal):
        yield from _if_simpler(view, rule, "reciprocal", 1 / X, 1 / X)


def fixed_points(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """For fixed points p and q, the rule scales or raises to a power (a - p)/(a - q), 1/(a - p) or a - p."""
    for view, rule in nonlinear(goal):
        points = _fixed_points(rule)
        for p, q in combinations(points, 2):
            if abs(view.term(rule.a.name, rule.start) - p).is_number and _is_nearer(view, rule, p, q):
                p, q = q, p
            yield from _if_simpler(view, rule, "fixed points", (X - p) / (X - q), (p - q * X) / (1 - X))
        for p in filter(None, points):
            yield from _if_simpler(view, rule, "completing the power", X - p, X + p)
            yield from _if_simpler(view, rule, "fixed point", 1 / (X - p), p + 1 / X)


def _is_nearer(view: View, rule: Rule, p: Expr, q: Expr) -> bool:
    first = view.term(rule.a.name, rule.start)
    return exact.sign((first - p) ** 2 - (first - q) ** 2) == -1


def _fixed_points(rule: Rule) -> list[Expr]:
    """The real ones that do not depend on n."""
    x = sympy.Dummy("x")
    gap = rule.step.xreplace(dict.fromkeys(rule.earlier, x)) - x
    if not gap.is_rational_function(x):
        return []
    factors = [
        factor for factor, count in Form(gap).factors() if count > 0 and factor.has(x) and not factor.has(rule.n)
    ]
    roots = [root for factor in factors if sympy.degree(factor, x) <= 2 for root in sympy.roots(factor, x)]
    return sorted((neat(root) for root in roots if not root.has(sympy.I)), key=sympy.default_sort_key)[:4]


def logarithm(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """a(n + 1) = c*a(n)^e makes log a(n + 1) = e*log a(n) + log c."""
    for view, rule in nonlinear(goal):
        n, [b], parts = rule.n, view.fresh(), monomial(rule)
        terms = view.first_terms(rule.a.name, rule.start, rule.order + 3)
        if parts is None or len(terms) < rule.order + 2:
            return
        sign = -1 if terms[-1].is_negative else 1
        skipped = max((j + 1 for j, term in enumerate(terms) if term.is_number and exact.sign(term) != sign), default=0)
        if skipped + rule.order >= len(terms):
            return
        scale, exponents = parts
        scale *= sign ** (1 + sum(exponents)) if sign < 0 else 1
        firsts = [sign * term for term in terms[skipped : skipped + rule.order]]
        base = _common_base([scale.subs(n, rule.start + j) for j in range(3)] + firsts)
        unit = expanded(sympy.log(base))
        forcing = tidy(expanded(sympy.log(scale) / unit), n).replace(sympy.Abs, lambda inside: inside)
        new = Rule(b, n, rule.order, sum(e * b(n + j) for j, e in enumerate(exponents)) + forcing, rule.start + skipped)
        move = substitute_move({rule.a(n): sign * base ** b(n)})
        yield Offer("logarithms", move, [view.subgoal(new, [_logarithm(first, base, unit) for first in firsts])])


def _logarithm(value: Expr, base: Expr, unit: Expr) -> Expr:
    return sympy.log(value) if base == sympy.E else expanded(sympy.log(value) / unit)


def _common_base(values: list[Expr]) -> Expr:
    """A number of which all are rational powers, or else e."""
    others = [value for value in values if not is_nought(value - 1)]
    if not others:
        return sympy.Integer(2)
    base = others[-1].as_base_exp()[0] if others[-1].is_Pow else others[-1]
    base = 1 / base if base.is_Rational and base.p == 1 else base
    base = sympy.S((sympy.perfect_power(base) or (base,))[0]) if base.is_Integer else base
    return base if all(expanded(sympy.log(value) / sympy.log(base)).is_Rational for value in others) else sympy.E


def rescaling(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Dividing by a suitable g(n) frees the rule of n."""
    view = view_of(goal)
    if not view.rule or not view.rule.order or view.rule.is_autonomous:
        return
    rule, n = view.rule, view.n
    bases = {power.base for power in rule.step.atoms(sympy.Pow) if power.exp.has(n) and power.base.is_Rational}
    scales = [
        n,
        n + 1,
        n + 2,
        n - 1,
        2 * n - 1,
        2 * n + 1,
        n**2,
        n * (n + 1),
        sympy.factorial(n),
        sympy.factorial(n - 1),
        *(base**n for base in bases),
    ]
    changes = [(X / scale, X * scale) for each in scales for scale in (each, 1 / each)] + [
        (X - s, X + s) for s in (n, -n)
    ]
    for forward, backward in changes:
        if _ignores_index(rule, forward, backward):
            with suppress(CalculatorError):
                new = conjugated(view, rule, forward, backward)
                start = rule.start + any(side.subs(n, rule.start).has(sympy.zoo) for side in (forward, backward))
                if new.is_autonomous:
                    yield view.substitution("rescaling", new._replace(start=start), forward.subs(X, rule.a(n)))
                    return


def _ignores_index(rule: Rule, forward: Expr, backward: Expr) -> bool:
    n = rule.n
    olds = {rule.a(n + j): backward.subs(n, n + j).subs(X, sympy.Rational(7 + 4 * j, 5)) for j in range(rule.order)}
    step = forward.subs(n, n + rule.order).subs(X, rule.step.xreplace(olds))
    return is_nought(step.subs(n, 5) - step.subs(n, 8))


def squaring(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """a(n + 1) = sqrt(f(a(n)^2)) makes b(n + 1) = f(b(n)) for b(n) = a(n)^2; likewise for other powers."""
    for view, rule in nonlinear(goal):
        for degree in sorted({root.exp.q for root in _roots_in(rule)}):
            new = conjugated(view, rule, X**degree, X ** sympy.Rational(1, degree))
            if not _roots_in(new):
                yield view.substitution("squaring", new, rule.a(rule.n) ** degree)


def naming_the_root(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """With b(n) = sqrt(p + q*a(n)), the next radicand is often a perfect square."""
    for view, rule in nonlinear(goal):
        for root in _roots_in(rule):
            radicand = root.base.xreplace({rule.a(rule.n): X})
            if radicand.has(X) and not radicand.has(rule.a) and not (slope := radicand.diff(X)).has(X):
                forward, backward = (
                    radicand ** sympy.Rational(1, root.exp.q),
                    (X**root.exp.q - radicand.subs(X, 0)) / slope,
                )
                new = conjugated(view, rule, forward, backward)
                for side in (1, -1) if new.step.has(sympy.Abs) else (1,):
                    signed = new._replace(step=new.step.replace(sympy.Abs, lambda inside, side=side: side * inside))
                    if not _roots_in(signed) and _obeys(view, signed, forward.subs(X, rule.a(rule.n))):
                        yield view.substitution("naming the root", signed, forward.subs(X, rule.a(rule.n)))


def _obeys(view: View, new: Rule, meaning: Expr) -> bool:
    values = [view.at(meaning, new.start + j) for j in range(new.order + 1)]
    return is_nought(
        new.step.xreplace(dict(zip(new.earlier, values, strict=False))).subs(new.n, new.start) - values[-1]
    )


def _roots_in(rule: Rule) -> list[Expr]:
    roots = (
        part for part in rule.step.atoms(sympy.Pow) if part.exp.is_Rational and part.exp.q > 1 and part.has(rule.a)
    )
    return sorted(roots, key=sympy.default_sort_key)


def neighbours(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The ratio, difference or product of neighbouring terms may obey a shorter rule."""
    for view, rule in nonlinear(goal):
        a, n, [b] = rule.a, rule.n, view.fresh()
        ways = {
            "ratios": (a(n + 1) / a(n), b(n) * a(n)),
            "differences": (a(n + 1) - a(n), a(n) + b(n)),
            "products": (a(n + 1) * a(n), b(n) / a(n)),
        }
        for technique, (meaning, following) in ways.items() if rule.order > 1 else ():
            step = meaning.subs(n, n + rule.order - 1).xreplace({a(n + rule.order): rule.step})
            for j in reversed(range(rule.order - 1)):
                step = step.xreplace({a(n + j + 1): following.subs(n, n + j)})
            positive = {term: sympy.Dummy(positive=True) for term in step.atoms(a, b)}
            step = expanded(step.xreplace(positive)).xreplace({dummy: term for term, dummy in positive.items()})
            if not step.has(a):
                new = Rule(b, n, rule.order - 1, step, rule.start)
                yield from in_two_stages(view, conditions, f"{technique} of neighbours", new, meaning)
                return
