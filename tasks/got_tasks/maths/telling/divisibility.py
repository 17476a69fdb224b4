"""Conditions on an integer, put in the terms that the sieve knows."""

import math

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.telling.patterns import formula, matches, rewritten
from got_tasks.maths.telling.trees import belongs, minus
from got_tasks.maths.telling.words import chain, f, formulas, worded
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.integers import note_factors
from got_tasks.maths.telling.working.terms import unfolded
from got_tools.notation import Node, call, is_call, is_term, name, number
from got_tools.notation.binders import free_names

_MULTIPLES = {
    "divides(d, v)": "(d, v)",
    "v/d in integers": "(d, v)",
    "d in divisors(v)": "(d, v)",
    "mod(v, d) = 0": "(d, v)",
    "mod(u, d) = mod(v, d)": "(d, u - v)",
}


def multiple_in(condition: Node) -> tuple[Node, ...]:
    """The d and v of a condition that says that d divides v."""
    if pair := rewritten(_MULTIPLES, condition):
        return pair.args
    for value, d, rest in matches("mod(v, d) = r", condition):
        if d.op == rest.op == "number" and int(rest.text) < int(d.text):
            return d, minus(value, rest)
    return ()


def is_idle(condition: Node) -> bool:
    """That an integer is one, or anything that is not about the unknown."""
    wholes = ("product", "sum", "digitsum", "fromdigits", "count", "factorial")
    is_whole = any(v.op == "name" or is_call(v, *wholes) for [v] in matches("v in integers", condition))
    return is_whole or not free_names(condition)


def plainer(w: Working, condition: Node) -> Node:
    """The same condition, in terms of divisors."""
    for part in (part for part in condition.walk() if is_call(part, "fromdigits") and part.args[0].op == "tuple"):
        value = Working(setting(belongs(name(x), "integers") for x in free_names(part))).result(part)
        w.note(f"The number with the digits {formulas(part.args[0].args)} is {f(value)}")
        condition = condition.replace({part: value})
    for term in (part for part in condition.walk() if is_term(part) and free_names(part)):
        if (body := unfolded(w, term)) and not functions_in(body) and len(w.goal.clauses[term.text]) == 1:
            w.note(chain([term, body]))
            condition = condition.replace({term: body})
    for top, bottom in matches("subset(primefactors(denominator(a/b)), {2, 5})", condition):
        if bottom.op == "number":
            rest = math.prod(p**e for p, e in note_factors(w, bottom).items() if p not in (2, 5))
            w.note("A decimal terminates just when the denominator, in lowest terms, has no prime but 2 and 5")
            w.note(f"So {f(rest)} must cancel, and divides {f(top)}", "Factor the denominator.")
            return call("divides", number(rest), top)
    for a, m in matches("inverse(a, m)", *condition.walk()) if is_call(condition, "defined") else ():
        w.note(worded("{inverse(a, m)} exists exactly when {gcd(a, m) = 1}", {"a": a, "m": m}))
        return formula("gcd(a, m) = 1", a=a, m=m)
    return condition
