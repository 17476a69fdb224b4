"""The working for a statement that normal forms or a decision procedure showed at once."""

from contextlib import suppress
from fractions import Fraction

from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.syntax import FALSE, functions_in, with_index
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.deriving import COMPARISONS, gap_of, in_letters, steps_between
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.quadratics import completed, discriminant
from got_tasks.maths.telling.restating import from_identities, restated
from got_tasks.maths.telling.sides import (
    spoken,
)
from got_tasks.maths.telling.signs import linear_zero
from got_tasks.maths.telling.trees import ZERO, add, div, equation, minus, power, times
from got_tasks.maths.telling.words import all_said, chain, f, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.terms import unfolded
from got_tasks.maths.telling.working.testing import checked
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form, lowest, terms, unknowns
from got_tools.errors import CalculatorError
from got_tools.notation import ORDERINGS, Node, integer_value, is_call, is_term, is_total, name, number
from got_tools.notation.binders import all_names, binder_of, free_names, fresh, substitute


def excess(comparison: Node) -> Node:
    large, small = comparison.args[::-1] if comparison.op[0] == "<" else comparison.args
    return large if small == ZERO else minus(large, small)


def relevant(step: Step, statement: Node) -> list[Node]:
    """The givens that are tied to it, with those over a few integers written out."""
    wanted, givens = free_names(statement) | functions_in(statement), spoken(step.goal)
    for _ in givens:
        wanted = wanted.union(*(names for g in givens if wanted & (names := free_names(g) | functions_in(g))))
    kept = [given for given in givens if not wanted or wanted & (free_names(given) | functions_in(given))]
    return [each for given in kept for each in _instances(given)]


def _instances(given: Node) -> list[Node]:
    binder = given.args[1] if given.op == "for" else given
    ends = [integer_value(end) or 0 for end in binder.args[1].args] if binder.op == "in" else []
    if given.op != "for" or not ends or not is_call(binder.args[1], "between") or ends[1] - ends[0] > 12:
        return [given]
    return [substitute(given.args[0], {binder.args[0].text: number(k)}) for k in range(ends[0], ends[1] + 1)]


def _by_a_known_bound(w: Working, known: list[Node], statement: Node) -> list[str]:
    """A theorem's bound, with the given sum or product put in."""
    equations = [given for given in known if given.op == "=" and not free_names(given.args[1])]
    for bound in (
        given for given in known if given.op in ORDERINGS and len(free_names(given)) > 0 and given.args[1].args
    ):
        used, changes = [], {}
        for part in (part for part in bound.walk() if part.op in ("add", "mul") and free_names(part)):
            if not unknowns(w.value(part)):
                changes[part] = w.result(part)
            for given in equations:
                if not unknowns(ratio := w.value(div(part, given.args[0]))) and part != statement.args[0]:
                    changes[part] = times(tidy(ratio), given.args[1])
                    used.append(given)
        plain = bound.replace(changes)
        if changes and (lines := steps_between(w, plain, statement) or [""] * (plain == statement)):
            return [f"{f'As {all_said(dict.fromkeys(used))}, this' if used else 'This'} is {f(plain)}", *lines]
    return []


def _by_the_hypothesis(w: Working, known: list[Node], statement: Node) -> list[Node]:
    """The left side by its rule, or with its last term split off, and then by what is assumed."""
    assumed = {g.args[0]: g.args[1] for g in known if g.op == "=" and (functions_in(g.args[0]) or is_total(g.args[0]))}
    assumed = {left: right for left, right in assumed.items() if free_names(left)}

    def opened(node: Node) -> Node:
        if node in assumed or not assumed:
            return node
        if is_total(node):
            before = node._replace(args=(*node.args[:3], w.result(minus(node.args[3], 1))))
            last = with_index(node.args[0], node.args[1].text, node.args[3])
            return Node("add" if node.text == "sum" else "mul", (before, last))
        return (is_term(node) and unfolded(w, node)) or node._replace(args=tuple(map(opened, node.args)))

    split = opened(statement.args[0])
    filled = split.replace(assumed)
    if filled == split or gap_of(w, equation(filled, statement.args[1])) != 0:
        return []
    return [statement.args[0], split, filled, w.result(filled), statement.args[1]]


def _is_plainly_positive(forms: list[Node]) -> bool:
    """Sums, products and quotients of squares, roots and positive numbers, or of some n - a."""

    def is_plain(node: Node) -> bool:
        if node.op in ("mul", "div") or (node.op == "add" and all(arg.op != "neg" for arg in node.args)):
            return all(map(is_plain, node.args))
        is_a_shift = node.op == "add" and len(node.args) == 2 and node.args[0].op == "name"
        is_even = node.op == "pow" and (integer_value(node.args[1]) or 1) % 2 == 0
        return (
            is_a_shift
            or is_even
            or node.op == "number"
            or is_call(node, "sqrt")
            or (node.op == "pow" and is_plain(node.args[0]))
        )

    return bool(forms) and is_plain(forms[0])


def _from_its_least(w: Working, value: Node, known: list[Node]) -> list[Node]:
    """A polynomial in n >= a, in powers of n - a."""
    for n, least in (given.args for given in known if given.op in (">=", ">")):
        if free_names(value) == {n.text} and not free_names(least) and least != ZERO:
            shifted = w.result(substitute(value, {n.text: add(n, least)}))
            if all(part.op not in ("neg", "call") for part in shifted.walk()):
                return [substitute(shifted, {n.text: w.result(minus(n, least))})]
    return []


def _by_vieta(w: Working, roots: Node, statement: Node) -> list[str]:
    polynomial, x = roots.args
    inner = Working(w.goal.assuming(Node("in", (x, name("complexes")))))
    expanded = inner.apart(polynomial, briefly=True)
    return [*inner.lines()[-1:], f"By Vieta's formulas for {f(expanded)}, {f(statement)}"]


def _by_putting_in(w: Working, known: list[Node], statement: Node) -> list[str]:
    """One term of a given equation is isolated, and takes its place in the left side."""
    for given in (given for given in known if given.op == "=" and isinstance(gap_of(w, given), Form)):
        gap, left = w.value(minus(*given.args)), w.result(w.filled(statement.args[0]))
        cleared = equation(tidy(Form(gap.top)), 0)
        for c, monomial in terms(gap.top):
            old, new = tidy(monomial), tidy(lowest(monomial - Form(gap.top) * (1 / Fraction(c))))
            if (
                old in left.walk()
                and free_names(old)
                and gap_of(w, equation(left.replace({old: new}), statement.args[1])) == 0
            ):
                forms = [statement.args[0], left, left.replace({old: new}), statement.args[1]]
                isolated = f"From {f(given)}, {f'{f(cleared)}, so ' * any(gap.bottom)}{f(equation(old, new))}"
                return [*[isolated] * (equation(old, new) != given), f"So {chain(forms)}"]
    return []


def _by_its_square(w: Working, known: list[Node], statement: Node) -> list[str]:
    value, bounds = statement.args[1], [given for given in known if given.op in ORDERINGS]
    if free_names(value) or not bounds or w.value(value) == 0:
        return []
    lines = _by_putting_in(w, known, equation(power(statement.args[0], 2), w.result(power(value, 2))))
    sign = "positive" if w.holds(Node(">", (value, ZERO))) else "negative"
    return lines and [*lines, f"As {all_said(bounds)}, {f(statement.args[0])} is {sign}. So {f(statement)}"]


def _by_squares(w: Working, known: list[Node], statement: Node) -> list[str]:
    """An equation in several real unknowns, which says that a sum of squares is zero."""
    for given in (given for given in known if given.op == "=" and len(free_names(given)) > 1):
        unknown = [name(text) for text in sorted(free_names(given))]
        with suppress(CalculatorError, Undefined):
            squares, rest, centre = completed(w, minus(*given.args), unknown)
            is_one_sided = len({term.op == "neg" for term in squares.args}) == 1
            if rest == ZERO and is_one_sided and all(w.holds(Node("in", (x, name("reals")))) for x in unknown):
                point = {x.text: value for x, value in zip(unknown, centre, strict=True)}
                w.note("", "Complete the squares.")
                return [
                    f"Completing the squares, {f(given)} is {f(equation(squares, 0))}",
                    f"No square is negative, so each is 0: {all_said(map(equation, unknown, centre))}",
                    f"So {chain([statement.args[0], *w.forms(substitute(statement.args[0], point))])}",
                ]
    return []


def _multiple_in(condition: Node) -> tuple[Node, ...]:
    """The m and v of a condition that says that m divides v."""
    if condition.op == "=" and is_call(condition.args[0], "mod") and condition.args[1] == ZERO:
        return condition.args[0].args[::-1]
    return condition.args if is_call(condition, "divides") else ()


def by_a_known_multiple(w: Working, known: list[Node], statement: Node) -> list[str]:
    """A multiple of what the modulus is known to divide, and a plain multiple of the modulus."""
    if not _multiple_in(statement):
        return []
    m, value = _multiple_in(statement)
    bases = [part.args[0] for part in value.walk() if part.op == "pow" and part.args[0].op == "number"]
    for _, other in (pair for given in known if (pair := _multiple_in(given))[:1] == (m,)):
        for c in (1, *(w.value(base) ** k for k in (1, 2, 3) for base in bases)):
            rest = w.result(div(minus(value, times(c, other)), m))
            if all(part.op not in ("div", "call") for part in rest.walk()) and w.holds(
                Node("in", (rest, name("integers")))
            ):
                split = equation(value, add(times(c, other), times(m, rest)))
                return [f"{f(split)}, and {f(m)} divides both terms", f"So {said(statement)}"]
    return []


def _in_its_root(w: Working, value: Node) -> list[Node]:
    """With the square root of something linear as the unknown, and factored."""
    roots = {part for part in value.walk() if is_call(part, "sqrt") and free_names(part)}
    if len(roots) != 1 or len(free_names(value)) != 1:
        return []
    root, x, t = roots.pop(), name(*free_names(value)), name(fresh(all_names(value, *w.goal.givens)))
    zero = linear_zero(w, root.args[0], x)
    if zero is None:
        return []
    slope = w.result(substitute(root.args[0], {x.text: tidy(zero + 1)}))
    in_t = substitute(value.replace({root: t}), {x.text: add(div(power(t, 2), slope), tidy(zero))})
    inner = Working(w.goal.assuming(Node("in", (t, name("reals")))))
    return [product_of_factors(inner.value(in_t)).replace({t: root})]


def working_for(page: Page, step: Step, statement: Node) -> list[str]:
    """The working for a statement that needs no idea. Empty if none is found."""
    w, known = in_letters(page.working(step.goal)), relevant(step, statement)
    own = page.working(step.goal)
    lines: list[str] = []
    identities = [given for given in known if given.op == "for" and given.args[0].op == "="]
    named = [given.args[1] for given in known if given.op == "=" and is_call(given.args[1], "roots")]
    quadratics = [given for given in known if any(map(binder_of, given.walk()))] if len(step.goal.names) == 1 else []
    if is_call(statement, "divides") and not own.goal.needs(statement):
        lines = [checked(own, statement)]
    elif lines := by_a_known_multiple(own, known, statement):
        pass
    elif statement.op in ORDERINGS and not own.goal.needs(statement):
        w, lines = own, [checked(own, statement._replace(args=tuple(map(own.apart, statement.args))))]
    elif statement.op in ORDERINGS and (lines := _by_a_known_bound(w, known, statement)):
        pass
    elif statement.op in ORDERINGS and len(quadratics) == 1 and (lines := discriminant(w, quadratics[0])):
        lines.append(f"So {said(statement)}")
    elif identities and statement.op == "=" and not functions_in(identities[0]):
        sides = [side.args if side.op == "tuple" else [side] for side in statement.args]
        lines = [*from_identities(w, identities[:1], list(map(equation, *sides))), f"So {f(statement)}"]
    elif named and statement.op == "=" and isinstance(step.move, Compare) and gap_of(own, statement) != 0:
        lines = from_the_givens(w, known, statement) or _by_vieta(w, named[0], statement)
    elif statement.op == "=" and (lines := _by_squares(w, known, statement)):
        pass
    elif statement.op == "=" and (forms := _by_the_hypothesis(own, known, statement)):
        lines = [chain(forms)]
    elif statement.op == "=" and statement.args[0].op == "div" and (lines := _by_putting_in(w, known, statement)):
        pass
    elif statement.op == "=" and gap_of(own, statement) == 0:
        w, (left, right) = own, (own.forms(own.filled(side)) for side in statement.args)
        lines = [chain([*left, *right[::-1]])]
    elif (
        statement.op in COMPARISONS
        and not (
            lines := from_the_givens(w, known, statement, is_sure=len(known) == 1 and isinstance(step.move, Compare))
        )
        and statement.op in ORDERINGS
    ):
        gap = gap_of(w, statement)
        sign = "positive" if statement.op in "<>" else "not negative"
        if gap is not None:
            value = w.value(excess(statement))
            forms = [
                excess(statement),
                w.result(excess(statement)),
                *([product_of_factors(value)] if unknowns(value) else []),
            ]
            forms = forms[:1] if forms[0].op in ("mul", "div", "pow") else forms
            forms = (
                [forms[0], *shifted]
                if (shifted := _from_its_least(w, forms[0], known) or _in_its_root(w, forms[0]))
                else forms
            )
            bounds = [
                given
                for given in known
                if given.op in (*ORDERINGS, "!=") and (not shifted or given.args[0].op == "name")
            ]
            is_plain = _is_plainly_positive(shifted) or (isinstance(step.move, Compare) and (bool(bounds) or not known))
            lines = [
                f"{chain(forms)} is {sign}" + f", as {all_said(bounds)}" * bool(bounds) + f". So {said(statement)}"
            ] * is_plain
    elif statement.op == "or" or statement == FALSE:
        for given in reversed(known):
            if given.op == "=" and (found := restated(w, [given], [statement])):
                lines = found
                break
    if not lines and statement.op == "=":
        lines = _by_putting_in(w, known, statement) or _by_its_square(w, known, statement)
    if lines:
        page.hint(*w.ideas[:2])
    return lines and [*w.lines(), *lines]
