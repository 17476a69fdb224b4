"""Conditions on an integer, put in the terms that the sieve knows."""

import math

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import functions_in, relation
from got_tasks.maths.telling.trees import (
    equation,
)
from got_tasks.maths.telling.words import (
    chain,
    f,
    formulas,
)
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.integers import note_factors
from got_tasks.maths.telling.working.terms import unfolded
from got_tools.notation import Node, call, is_call, is_term, name, number, parse
from got_tools.notation.binders import free_names, substitute

_TERMINATES = parse("subset(primefactors(denominator(q)), {2, 5})")


def is_idle(condition: Node) -> bool:
    """That an integer is one, or anything that is not about the unknown."""
    if not free_names(condition):
        return True
    whole = ("product", "sum", "digitsum", "fromdigits", "count", "factorial")
    is_kind = condition.op == "in" and condition.args[1] == name("integers")
    return is_kind and (condition.args[0].op == "name" or is_call(condition.args[0], *whole))


def plainer(w: Working, condition: Node) -> Node:
    """The same condition, in terms of divisors."""
    for part in (part for part in condition.walk() if is_call(part, "fromdigits") and part.args[0].op == "tuple"):
        value = Working(setting(relation(name(x), "in", name("integers")) for x in free_names(part))).result(part)
        w.note(f"The number with the digits {formulas(part.args[0].args)} is {f(value)}")
        condition = condition.replace({part: value})
    for term in (part for part in condition.walk() if is_term(part) and free_names(part)):
        if (body := unfolded(w, term)) and not functions_in(body) and len(w.goal.clauses[term.text]) == 1:
            w.note(chain([term, body]))
            condition = condition.replace({term: body})
    fractions = [part.args[0] for part in condition.walk() if is_call(part, "denominator")]
    if fractions and condition == substitute(_TERMINATES, {"q": fractions[0]}) and fractions[0].op == "div":
        top, bottom = fractions[0].args
        if bottom.op == "number":
            rest = math.prod(p**e for p, e in note_factors(w, bottom).items() if p not in (2, 5))
            w.note("A decimal terminates just when the denominator, in lowest terms, has no prime but 2 and 5")
            w.note(f"So {f(rest)} must cancel, and divides {f(top)}", "Factor the denominator.")
            return call("divides", number(rest), top)
    inverses = [part for part in condition.walk() if is_call(part, "inverse")] if is_call(condition, "defined") else []
    if not inverses:
        return condition
    coprime = equation(call("gcd", *inverses[0].args), 1)
    w.note(f"{f(inverses[0])} exists exactly when {f(coprime)}")
    return coprime
