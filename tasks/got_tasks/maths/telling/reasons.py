"""The working for a statement that normal forms or a decision procedure showed at once.

Each reason takes a sheet in letters, the givens that bear on the statement, and the statement.
"""

from collections.abc import Callable
from contextlib import suppress

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.syntax import FALSE, functions_in, with_index
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.divisibility import multiple_in
from got_tasks.maths.telling.identities import from_identities, is_identity
from got_tasks.maths.telling.patterns import matches
from got_tasks.maths.telling.quadratics import completed, number_of_roots
from got_tasks.maths.telling.restating import restate
from got_tasks.maths.telling.shapes import excess, has, leading_sign, varying
from got_tasks.maths.telling.sides import spoken
from got_tasks.maths.telling.trees import (
    ONE,
    ZERO,
    add,
    at,
    belongs,
    compare,
    div,
    equation,
    minus,
    power,
    times,
    tuple_of,
)
from got_tasks.maths.telling.words import all_said, chain, f, said
from got_tasks.maths.telling.working import UNKNOWN, Working, require
from got_tasks.maths.telling.working.terms import unfolded
from got_tasks.maths.telling.working.testing import checked, worked
from got_tasks.maths.telling.working.totals import joined
from got_tasks.maths.theories.polynomials import parts, terms
from got_tools.notation import ORDERINGS, Node, integer_value, is_call, is_term, is_total, name
from got_tools.notation.binders import all_names, binder_of, free_names, fresh


def reason_for(w: Working, known: list[Node], statement: Node, *, is_evident: bool) -> bool:
    """It is evident if normal forms showed it. Then the forms are all the working that there is."""
    reasons: list[Callable[[Working, list[Node], Node], object]]
    if statement.op == "=":
        reasons = [_by_coefficients, _by_squares, _by_the_hypothesis, _of_a_quotient, _side_by_side, from_the_givens]
        reasons += [*[_by_vieta, _from_the_only_given] * is_evident, _by_putting_in, _by_its_square]
    elif statement.op in ORDERINGS:
        reasons = [_of_numbers, _by_the_discriminant, from_the_givens, _in_another_unknown]
        reasons += [_by_its_sign] * is_evident
    else:
        reasons = [_of_numbers, from_the_givens, _from_an_equation]
    return w.first([by_a_known_multiple, *reasons], known, statement)


def relevant(goal: Goal, statement: Node) -> list[Node]:
    """The givens that are tied to it."""
    wanted, givens = free_names(statement) | functions_in(statement), spoken(goal)
    for _ in givens:
        wanted = wanted.union(*(names for g in givens if wanted & (names := free_names(g) | functions_in(g))))
    kept = [given for given in givens if not wanted or wanted & (free_names(given) | functions_in(given))]
    return [each for given in kept for each in _instances(given)]


def _instances(given: Node) -> list[Node]:
    """A statement about a few integers is written out."""
    for statement, k, *ends in matches("P for k in between(a, b)", given):
        low, high = map(integer_value, ends)
        if low is not None and high is not None and high - low <= 12:
            return [at(statement, k, value) for value in range(low, high + 1)]
    return [given]


def _of_numbers(w: Working, known: list[Node], statement: Node) -> bool:
    require(not w.known.needs(statement) and (statement.op in ORDERINGS or is_call(statement, "divides")))
    own = w.under(w.known)
    return w.note(checked(own, worked(own, statement)))


def by_a_known_multiple(w: Working, known: list[Node], statement: Node) -> bool:
    """A multiple of what the modulus is known to divide, and a plain multiple of the modulus."""
    assumed = [multiple_in(given) for given in known]
    m, value = multiple_in(statement) or (None, ZERO)
    bases = [base for base, _ in matches("b^n", *value.walk()) if base.op == "number"]
    for other in (pair[1] for pair in assumed if pair and pair[0] == m):
        for c in (1, *(w.whole(base) ** k for k in (1, 2, 3) for base in bases)):
            rest = w.result(div(minus(value, times(c, other)), m or ONE))
            if m and not has(rest, "div", "call") and w.under(w.known).holds(belongs(rest, "integers")):
                w.note(f"{f(equation(value, add(times(c, other), times(m, rest))))}, and {f(m)} divides both terms")
                return w.note(f"So {said(statement)}")
    return False


def _from_an_equation(w: Working, known: list[Node], statement: Node) -> bool:
    require(statement.op == "or" or statement == FALSE)
    return any(restate(w, given, statement) for given in reversed(known) if given.op == "=")


# Equations


def _by_coefficients(w: Working, known: list[Node], statement: Node) -> bool:
    require((identities := list(filter(is_identity, known))[:1]) and not functions_in(identities[0]))
    from_identities(w, identities, map(equation, *(s.args if s.op == "tuple" else [s] for s in statement.args)))
    return w.note(f"So {f(statement)}")


def _by_squares(w: Working, known: list[Node], statement: Node) -> bool:
    """An equation in several real unknowns, which says that a sum of squares is zero."""
    for given in (given for given in known if given.op == "=" and len(free_names(given)) > 1):
        unknown = [name(text) for text in sorted(free_names(given))]
        with suppress(*UNKNOWN):
            squares, rest, centre = completed(w, minus(*given.args), unknown)
            require(rest == ZERO and len(set(map(leading_sign, squares.args))) == 1)
            require(all(w.holds(belongs(x, "reals")) for x in unknown))
            value = at(statement.args[0], tuple_of(unknown), tuple_of(centre))
            w.note(f"Completing the squares, {f(given)} is {f(equation(squares, 0))}", "Complete the squares.")
            w.note(f"No square is negative, so each is 0: {all_said(map(equation, unknown, centre))}")
            return w.note(f"So {chain([statement.args[0], *w.forms(value)])}")
    return False


def _by_the_hypothesis(w: Working, known: list[Node], statement: Node) -> bool:
    """The left side by its rule, or with its last term split off, and then by what is assumed."""
    own, (left, right) = w.under(w.known), statement.args
    assumed = {a: b for a, b in matches("a = b", *known) if free_names(a) and (functions_in(a) or is_total(a))}
    require(assumed)

    def opened(node: Node) -> Node:
        if node in assumed:
            return node
        if is_total(node):
            before = node._replace(args=(*node.args[:3], own.result(minus(node.args[3], 1))))
            return joined(node, [before, with_index(node.args[0], node.args[1].text, node.args[3])])
        return (is_term(node) and unfolded(own, node)) or node._replace(args=tuple(map(opened, node.args)))

    filled = (split := opened(left)).replace(assumed)
    require(filled != split and own.gap(equation(filled, right)) == 0)
    return w.note(chain([left, split, filled, own.result(filled), right]))


def _of_a_quotient(w: Working, known: list[Node], statement: Node) -> bool:
    return statement.args[0].op == "div" and _by_putting_in(w, known, statement)


def _side_by_side(w: Working, known: list[Node], statement: Node) -> bool:
    require((own := w.under(w.known)).gap(statement) == 0)
    left, right = (own.forms(own.filled(side)) for side in statement.args)
    return w.note(chain([*left, *right[::-1]]))


def _by_vieta(w: Working, known: list[Node], statement: Node) -> bool:
    for _, given, x in matches("t = roots(P, x)", *known):
        expanded = w.with_letter(x, "complexes").apart(given, briefly=True)
        return w.note(f"By Vieta's formulas for {f(expanded)}, {f(statement)}")
    return False


def _from_the_only_given(w: Working, known: list[Node], statement: Node) -> bool:
    return len(known) == 1 and bool(from_the_givens(w, known, statement, is_sure=True))


def _by_putting_in(w: Working, known: list[Node], statement: Node) -> bool:
    """One term of a given equation is isolated, and takes its place in the left side."""
    left = w.result(w.filled(statement.args[0]))
    for given in (given for given in known if given.op == "=" and w.gap(given)):
        top, bottom = w.fraction(minus(*given.args))
        for c, term in terms(parts(w.value(top))[0]):
            old = tidy(term)
            new = w.result(minus(old, div(top, c)))
            filled = left.replace({old: new})
            if free_names(old) and filled != left and w.gap(equation(filled, statement.args[1])) == 0:
                cleared = f"{f(equation(top, 0))}, so " * (bottom != ONE)
                w.note(f"From {f(given)}, {cleared}{f(equation(old, new))}" * (equation(old, new) != given))
                return w.note(f"So {chain([statement.args[0], left, filled, statement.args[1]])}")
    return False


def _by_its_square(w: Working, known: list[Node], statement: Node) -> bool:
    (left, value), bounds = statement.args, [given for given in known if given.op in ORDERINGS]
    require(bounds and not free_names(value) and w.value(value))
    require(_by_putting_in(w, known, equation(power(left, 2), w.result(power(value, 2)))))
    sign = "positive" if w.holds(compare(value, ">", 0)) else "negative"
    return w.note(f"As {all_said(bounds)}, {f(left)} is {sign}. So {f(statement)}")


# Inequalities


def _by_the_discriminant(w: Working, known: list[Node], statement: Node) -> bool:
    counts = [given for given in known if any(map(binder_of, given.walk()))]
    return len(w.known.names) == len(counts) == 1 and number_of_roots(w, counts[0], statement)


def _by_its_sign(w: Working, known: list[Node], statement: Node) -> bool:
    gap, bounds = excess(statement), [given for given in known if given.op in (*ORDERINGS, "!=")]
    require(w.gap(statement) is not None and (bounds or not known))
    forms = [] if gap.op in ("mul", "div", "pow") else [w.result(gap), *[w.factored(gap)] * (not w.is_constant(gap))]
    return _signed(w, [gap, *forms], bounds, statement)


def _signed(w: Working, forms: list[Node], bounds: list[Node], statement: Node) -> bool:
    sign = "positive" if statement.op in "<>" else "not negative"
    return w.note(f"{chain(forms)} is {sign}{f', as {all_said(bounds)}' * bool(bounds)}. So {said(statement)}")


def _in_another_unknown(w: Working, known: list[Node], statement: Node) -> bool:
    """In the square root of something linear, or in n - a where n >= a, its sign may be plain to see."""
    require(len(free_names(gap := excess(statement))) == 1)
    x, t = name(*free_names(gap)), name(fresh(all_names(gap, *w.goal.givens)))
    bounds, inner = [given for given in known if given.op in ORDERINGS and given.args[0] == x], w.with_letter(t)
    for surd in varying(gap, "sqrt")[:1]:
        in_t = at(gap.replace({surd: t}), x, inner.zero(minus(surd.args[0], power(t, 2)), x) or x)
        if x.text not in free_names(in_t) and _is_plainly_positive(form := inner.factored(in_t)):
            return _signed(w, [gap, at(form, t, surd)], bounds, statement)
    for least in (bound.args[1] for bound in bounds if bound.op[0] == ">" and bound.args[1] != ZERO):
        if not free_names(least) and _is_plainly_positive(form := inner.result(at(gap, x, add(t, least)))):
            return _signed(w, [gap, at(form, t, w.result(minus(x, least)))], bounds, statement)
    return False


def _is_plainly_positive(node: Node) -> bool:
    """Sums, products, quotients and powers of squares, of numbers and of the new unknown."""
    if node.op == "pow":
        return (integer_value(node.args[1]) or 1) % 2 == 0 or _is_plainly_positive(node.args[0])
    is_built = node.op in ("add", "mul", "div") or is_call(node, "sqrt")
    return node.op in ("name", "number") or (is_built and all(map(_is_plainly_positive, node.args)))
