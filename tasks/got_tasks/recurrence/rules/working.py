"""The working that a student would write beside a telescoping or a characteristic equation."""

import sympy

from got_tasks.recurrence.proving.normal import cancels, expanded
from got_tasks.recurrence.rules.characteristic import X, particular_solution, polynomial_of
from got_tasks.recurrence.rules.tidy import tidy
from got_tasks.recurrence.rules.view import Rule, equations_text, view_of
from got_tasks.recurrence.telescoping import antidifference
from got_tools.symbolic import Expr, formal


def working(goal: str, verb: str) -> str:
    rule = view_of(goal).rule
    parts = rule.linear() if rule and rule.order else None
    if rule is None or parts is None:
        return ""
    return _telescoping(rule, parts[0][0], parts[1]) if verb == "telescope" else _characteristic(rule, *parts)


def _telescoping(rule: Rule, ratio: Expr, forcing: Expr) -> str:
    a, n, k = rule.a, rule.n, sympy.Symbol("j" if rule.n.name == "k" else "k")
    span = f"for `{k}` from `{rule.start}` to `{formal(n - 1)}`"
    if rule.order > 1:
        return ""
    if not cancels(ratio - 1):
        return f"Multiply together `{equations_text([(a(k + 1), ratio.subs(n, k) * a(k))])}` {span}."
    text = f"Add up `{formal(a(k + 1))} - {formal(a(k))} = {formal(forcing.subs(n, k))}` {span}."
    total = antidifference(forcing, n) if forcing.has(n) else None
    if total is None:
        return text
    closed = formal(tidy(total, n).subs(n, k))
    return f"{text} The right side is `T({k} + 1) - T({k})` for `T({k}) = {closed}`, so both sides telescope."


def _characteristic(rule: Rule, coefficients: list[Expr], forcing: Expr) -> str:
    coefficients = [expanded(coefficient) for coefficient in coefficients]
    polynomial = polynomial_of(coefficients, X)
    roots = sympy.roots(polynomial, X, cubics=False, quartics=False)
    text = f"The characteristic equation is `{formal(polynomial)} = 0`"
    if sum(roots.values()) == rule.order:
        listed = (f"`{formal(root)}`" + f" ({count} times)" * (count > 1) for root, count in roots.items())
        text += f", with root{'s' * (len(roots) > 1)} {', '.join(listed)}"
    special = particular_solution(coefficients, forcing, rule.n)
    if special:
        text += f", and `{formal(tidy(special, rule.n))}` is a particular solution"
    return f"{text}. The first term{' fixes the constant' if rule.order == 1 else 's fix the constants'}."
