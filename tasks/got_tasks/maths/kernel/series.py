"""Sums and products with no fixed number of terms, factorials of unknowns, and limits."""

from functools import partial
from itertools import count

from got_tasks.maths.kernel.evaluator import VALUES, Compiler, Evaluate, Scope, value_of
from got_tasks.maths.theories import constants, elementary, logic, signs, vectors
from got_tasks.maths.theories.intervals import EVERYTHING, NOT_NEGATIVE, POSITIVE, Interval
from got_tasks.maths.theories.limits import Growth
from got_tasks.maths.theories.logic import Condition, conjunction, negation, require
from got_tasks.maths.theories.polynomials import Number, atom, atoms, lowest, parts, reciprocal, symbol, unknowns
from got_tasks.maths.theories.values import Fuel, Value, equal, scalar
from got_tools.errors import Undecided
from got_tools.notation import Node, name, show
from got_tools.notation.binders import free_names, substitute

_indices = (f"#k{index}" for index in count())
_MOST_PEELED = 8


def _offset(value: Number) -> int:
    """The 2 of n + 2."""
    return int(parts(value)[0].get((), 0)) if constants.is_integer(value) else 0


def _at(node: Node, index: Value, scope: Scope) -> Number:
    Fuel.spend()
    inner = scope.inner()
    inner[node.args[1].text] = index
    return scalar(value_of(node.args[0])(inner))


def _total(finite: Compiler, node: Node) -> Evaluate:
    """The last few terms are taken out, so that the sum to n + 1 is the sum to n and one more term."""
    listed: Evaluate = finite(node)
    if len(node.args) != 4:
        return listed
    ends, join = value_of(Node("tuple", node.args[2:])), vectors.add if node.text == "sum" else vectors.multiply

    def run(scope: Scope) -> Value:
        low, high = ends(scope)
        if high != "oo" and not unknowns((low, high)):
            return listed(scope)
        require(logic.integer(scalar(low)))
        if high == "oo":
            return _unknown_total(node, low, None, scope)
        require(logic.integer(scalar(high)))
        length = lowest(high - low + 1)
        fewest = constants.bounds(length).low
        most = _MOST_PEELED if unknowns(length) else fewest
        peeled = int(max(min(fewest, most, _offset(length) + 3 if unknowns(length) else most), 0))
        total = _unknown_total(node, low, lowest(high - peeled), scope) if unknowns(length) else int(node.text != "sum")
        for back in reversed(range(peeled)):
            total = join(total, _at(node, lowest(high - back), scope))
        return total

    return run


def _unknown_total(node: Node, low: Number, high: Number | None, scope: Scope) -> Number:
    """An atom that its term, its ends and the values of its names identify."""
    index = symbol(next(_indices), "integer", Interval(constants.bounds(low).low))
    term, defined = logic.attempt(_at, node, index, scope)
    body = substitute(node.args[0], {node.args[1].text: name("#")})
    args = [low, *([] if high is None else [high]), *(scalar(scope[t]) for t in sorted(free_names(body) - {"#"}))]
    head, is_total = f"{node.text} {high is None} {show(body)}", signs.is_contradictory(negation(defined))
    if term is None or high is None:
        return elementary.opaque(
            head, *args, kind="real" if term is not None and constants.is_real(term) else "complex"
        )
    possible = constants.signs(term) if constants.is_real(term) else {-1}
    bounds = POSITIVE if possible == {1} and node.text == "product" else EVERYTHING if -1 in possible else NOT_NEGATIVE
    make = partial(atom, unknown=True) if is_total else elementary.opaque
    return make(head, *args, kind=elementary.kind_of(term), bounds=bounds)


def _factorial(general: Compiler, node: Node) -> Evaluate:
    """(n + 2)! is (n + 2)(n + 1)n!, and (n - 1)! is n!/n."""
    argument, otherwise = value_of(node.args[0]), general(node)

    def run(scope: Scope) -> Value:
        value = argument(scope)
        if not unknowns(value) or not constants.is_integer(scalar(value)) or constants.bounds(value).low < 0:
            return otherwise(scope)
        base = value - _offset(value)
        base = base if abs(_offset(value)) <= _MOST_PEELED and constants.bounds(base).low >= 0 else value
        result: Number = atom("factorial", base, kind="integer", bounds=Interval(1), unknown=True)
        for step in range(int(lowest(value - base))):
            result = result * (base + step + 1)
        for step in range(int(lowest(base - value))):
            result = result * reciprocal(base - step)
        return result

    return run


def _limit(node: Node) -> Evaluate:
    """Through the integers. Even and odd n are followed apart where they must be."""

    def along(stride: int, remainder: int, scope: Scope) -> Value:
        n = symbol(next(_indices), "integer", Interval(64))
        value: Number = 0
        with logic.collecting() as needed:
            value = _at(node, n * stride + remainder, scope)
        growth = Growth(min(atoms(n)))
        guards: list[Condition] = [g if unknowns(g).isdisjoint(atoms(n)) else growth.holds(g) for g in needed]
        require(conjunction(guards), "the terms of the limit are undefined")
        return growth.limit(value)

    def run(scope: Scope) -> Value:
        try:
            return along(1, 0, scope)
        except Undecided:
            even, odd = along(2, 0, scope), along(2, 1, scope)
            require(equal(even, odd), "the even and the odd terms have different limits")
            return even

    return run


VALUES.update({text: partial(_total, VALUES[text]) for text in ("sum", "product")})
VALUES.update(factorial=partial(_factorial, VALUES["factorial"]), limit=_limit)
