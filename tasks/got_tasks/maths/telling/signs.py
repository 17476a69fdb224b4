"""Why an inequality holds where it does: the signs of factors, and the stretches between critical values."""

from collections.abc import Sequence
from itertools import pairwise

from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.deriving import gap_of
from got_tasks.maths.telling.quadratics import never_zero
from got_tasks.maths.telling.trees import ZERO, add, div, equation, minus
from got_tasks.maths.telling.words import chain, f, formulas, said, table
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.testing import checked
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Form, Number, atoms, unknowns
from got_tasks.maths.theories.values import ascending, members, set_of
from got_tools.notation import ORDERINGS, Node, conjuncts, name
from got_tools.notation.binders import free_names, substitute

_SIGNS = {1: "+", -1: "-", 0: "0"}


def sign_chart(w: Working, old: Sequence[Node], new: Node) -> list[str]:
    """For conditions on one real unknown, which come to `new`."""
    names = frozenset().union(*map(free_names, old))
    if len(names) != 1:
        return []
    x = name(*names)
    ends = [
        side for part in new.walk() if part.op in (*ORDERINGS, "=", "!=") for side in part.args if not free_names(side)
    ]
    open_ones = [given for given in old if x not in given.args] or list(old)
    factors = _factors(open_ones[0]) if len(open_ones) == 1 else []
    values = [w.value(end) for end in ends] + [
        zero for factor in factors if (zero := linear_zero(w, factor, x)) is not None
    ]
    points = [tidy(value) for value in ascending(members(set_of(values)))]
    if not points or all(part.op not in (*ORDERINGS, "!=") for part in new.walk()):
        return []
    stretches = [
        Node("<", (x, points[0])),
        *(Node("and", (Node("<", (a, x)), Node("<", (x, b)))) for a, b in pairwise(points)),
    ]
    stretches.append(Node(">", (x, points[-1])))
    samples = [_between(w, low, high) for low, high in pairwise([None, *points, None])]
    whole = Node("and", tuple(old))
    if len(factors) > 1:
        steady = [line for part in factors if len(part.args) > 2 for line in never_zero(w, Node(">", (part, ZERO)))]
        shown = [*factors, open_ones[0].args[0]]
        labels = [*map(f, factors), "left side"]
        rows = [
            [label, *(_sign(w, substitute(part, {x.text: sample})) for sample in samples)]
            for label, part in zip(labels, shown, strict=True)
        ]
        rows.insert(0, ["", *map(said, stretches)])
        chart = table(rows if len(stretches) < 6 else zip(*rows, strict=True))
        lead = f"The sign can change only at {formulas(points)}:"
    else:
        rows = [
            [said(stretch), f(sample), *_verdict(w, substitute(whole, {x.text: sample}))]
            for stretch, sample in zip(stretches, samples, strict=True)
        ]
        chart = table([["stretch", f"test {f(x)}", "fits", "because"], *rows])
        steady = [line for given in open_ones for line in _where_sides_meet(w, given)]
        lead = f"The critical values, where two sides meet or one ceases to be defined, are {formulas(points)}:"
    fitting = [point for point in points if w.is_true(substitute(whole, {x.text: point}))]
    at_ends = (
        f"Of these points, {formulas(fitting)} {'fit' if fitting[1:] else 'fits'}"
        if fitting
        else "None of these points itself fits"
    )
    w.note("", "Find where the sign can change, and test each stretch between.")
    return [*steady, lead, chart, f"{at_ends}. So {said(new)}"]


def _where_sides_meet(w: Working, given: Node) -> list[str]:
    gap = gap_of(w, given)
    if not isinstance(gap, Form) or any(part.head != "name" for part in atoms(gap)):
        return []
    forms = [given.args[0] if given.args[1] == ZERO else minus(*given.args), tidy(gap), product_of_factors(gap)]
    return [chain(forms)] * (f(forms[0]) != f(forms[-1]))


def _verdict(w: Working, conditions: Node) -> list[str]:
    failed = [condition for condition in conjuncts(conditions) if not w.is_true(condition)]
    return ["no", checked(w, failed[0])] if failed else ["yes", checked(w, conjuncts(conditions)[-1])]


def _factors(condition: Node) -> list[Node]:
    def of(node: Node) -> list[Node]:
        return [part for arg in node.args for part in of(arg)] if node.op in ("mul", "div", "neg") else [node]

    is_product = condition.op in ORDERINGS and condition.args[1] == ZERO
    return [factor for factor in of(condition.args[0]) if free_names(factor)] if is_product else []


def linear_zero(w: Working, factor: Node, x: Node) -> Number | None:
    base = factor.args[0] if factor.op == "pow" else factor
    at_zero, at_one = (substitute(base, {x.text: tidy(k)}) for k in (0, 1))
    is_linear = gap_of(w, equation(base, add(at_zero, Node("mul", (minus(at_one, at_zero), x))))) == 0
    zero: Number | None = w.value(div(at_zero, minus(at_zero, at_one))) if is_linear else None
    return zero


def _between(w: Working, low: Node | None, high: Node | None) -> Node:
    """A whole number if there is one."""
    if low is None:
        assert high
        return tidy(-constants.floor(-w.value(high)) - 1)
    whole = tidy(constants.floor(w.value(low)) + 1)
    return whole if high is None or w.is_true(Node("<", (whole, high))) else w.result(div(add(low, high), 2))


def _sign(w: Working, node: Node) -> str:
    value = w.world.value(node)[0]
    return "undefined" if value is None or unknowns(value) else _SIGNS[constants.sign(value)]
