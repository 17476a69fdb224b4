"""An equation whose coefficients hold a letter, solved as one in numbers would be."""

from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import disjunction
from got_tasks.maths.rules.equations.parameters import solved_in_letters
from got_tasks.maths.rules.equations.shapes import primitive
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.deriving import derive, isolating
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.patterns import match
from got_tasks.maths.telling.quadratics import by_the_formula
from got_tasks.maths.telling.shapes import denominators, has, leading_sign, summands
from got_tasks.maths.telling.trees import ZERO, add, compare, div, equation, mul, neg, polynomial, power, times
from got_tasks.maths.telling.words import chain, f, listed, said
from got_tasks.maths.telling.working import Working, require
from got_tasks.maths.theories.polynomials import Form
from got_tools.notation import Node
from got_tools.notation.binders import free_names


def in_a_letter(page: Page, step: Step) -> bool:
    """The proof shows that each set is within the other."""
    part, kept = step.move.equations[0].args if isinstance(step.move, Substitute) else (ZERO, ZERO)
    is_open = part.op == "where" and kept.op == "set" and step.goal.needs(part)
    if not is_open or not (solved := solved_in_letters(step.goal, part)):
        return False
    (given, top, roots), (x, domain) = solved, part.args[0].args
    w = page.working(step.goal).with_letter(x, domain.text)
    require(roots and all(roots.values()))
    if bars := x.text not in free_names(size := given.args[1]) and match("abs(u) = c", given):
        w.note(f"From {f(given)}, {said(disjunction(equation(bars['u'], each) for each in (size, neg(size))))}")
    else:
        _to_the_roots(w, given, _in_powers(w, top, x), x, {_in_powers(w, p, x): found for p, found in roots.items()})
    found = list(dict.fromkeys(f(root) for each in roots.values() for root in each))
    if len(found) > len(kept.args):
        w.note(f"Of {listed(found)}, the conditions leave {listed(map(f, kept.args)) or 'none'}")
    elif len(roots) > 1 or bars:
        w.note(f"So {said(disjunction(equation(x, root) for root in kept.args))}")
    page.open(step.technique)
    page.name(step.technique)
    page.write(w)
    if part != step.goal.question:
        page.go_on(step)
    return True


def _in_powers(w: Working, value: Form, x: Node) -> Node:
    """From the highest power of the unknown down, with no minus in front."""
    plain = tidy(primitive(value))
    written = polynomial(w.coefficients(mul(leading_sign(w.coefficients(plain, x)[-1]), plain), x), x)
    return add(*(part for term in summands(written) for part in summands(term)))


def _to_the_roots(w: Working, given: Node, whole: Node, x: Node, roots: dict[Node, list[Node]]) -> None:
    has_factors = list(roots) != [whole]
    is_isolated = not has_factors and set(w.coefficients(whole, x)[1:-1]) <= {ZERO}
    if has(given, "call") or denominators(given) or not is_isolated:
        old, given = given, equation(whole, 0)
        if f(old) != f(given) and not derive(w, old, given):
            w.note(f"From {f(old)}, {f(given)}")
    if has_factors:
        rest = w.result(div(whole, mul(*roots)))  # What is repeated, or has no unknown.
        product = times(_in_powers(w, w.value(rest), x) if x.text in free_names(rest) else rest, *roots)
        w.note(f"Factor: {chain([whole, product])}. A product is zero only if a factor is", "Factor the left side.")
    for factor, found in roots.items():
        old = equation(factor, 0) if has_factors else given
        *lower, lead = w.coefficients(factor, x)
        outcome = disjunction(equation(x, root) for root in found)
        w.note(f"The coefficient {f(lead)} is not zero" * bool(free_names(lead) and w.follows(compare(lead, "!=", 0))))
        if len(lower) == 1:
            if factor != x or not has_factors:
                isolating(w, old, outcome)
        elif set(lower[1:]) == {ZERO}:
            pure = equation(power(x, len(lower)), w.result(neg(div(lower[0], lead))))
            w.note(f"From {f(old)}, {f'{f(pure)}, so ' * (f(pure) != f(old))}{said(outcome)}", "Take the root.")
        elif len(lower) == 2:
            w.note(f"Solve {f(old)}" * has_factors)
            by_the_formula(w, lead, lower[1], lower[0], x, outcome)
        else:
            w.note(f"Solve {f(old)} for a power, and take its roots: {said(outcome)}")
