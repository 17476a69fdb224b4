"""Checks a formula against a recurrence and its first terms. Only workers import this."""

import sympy

from got_tools.algebra import substituted
from got_tools.errors import NotationError, Refuted
from got_tools.exact import is_zero
from got_tools.notation import Node, parse, parse_all, show
from got_tools.symbolic import Expr, formal, to_sympy

_INDICES_TRIED = 12


def check_closed_form(recurrence: str, initial_values: str, formula: str) -> str:
    """Terms that agree prove nothing, so without an identity the reply says that it is undecided."""
    definition, rule, values = parse(formula), parse(recurrence), parse_all(initial_values.replace(",", ";"))
    term = definition.args[0] if definition.op == "=" else definition
    if definition.op != "=" or term.op != "call" or [arg.op for arg in term.args] != ["name"]:
        raise NotationError(f"`{formula}` should be like `a(n) = 2^n - 1`")
    if rule.op != "=" or not values or any(value.op != "=" for value in values):
        raise NotationError("the recurrence and the initial values should be equations, such as `a(1) = 1`")
    index, first = _index_and_start(rule, values, term.text)
    known = {term: definition.args[1]}
    try:
        confirmed = [_is_confirmed(value, known, {}) for value in values]
        for n in range(first, first + _INDICES_TRIED):
            _is_confirmed(rule, known, {index: sympy.Integer(n)})
        confirmed.append(_is_confirmed(rule, known, {index: first + sympy.Dummy("k", integer=True, nonnegative=True)}))
    except Refuted as refuted:
        return f"Wrong: {refuted}"
    if all(confirmed):
        scope = f"for every {index} >= {first} at which both are defined"
        return f"Holds: the formula gives the initial values, and satisfies the recurrence {scope}."
    return f"Undecided: the first {_INDICES_TRIED} indices show no error, but the identity could not be established."


def _index_and_start(rule: Node, values: tuple[Node, ...], sequence: str) -> tuple[str, int]:
    """The rule holds from where its earliest term is the first one given."""
    given = [index for value in values for index in _indices(value, sequence)]
    if not given or not all(index.is_Integer for index in given):
        raise NotationError(f"the initial values should be like `{sequence}(1) = 1; {sequence}(2) = 3`")
    used = _indices(rule, sequence)
    names = set().union(*(index.free_symbols for index in used))
    if len(names) != 1 or not all((index - sum(names)).is_Integer for index in used):
        raise NotationError(f"the recurrence should relate terms like `{sequence}(n)` and `{sequence}(n + 1)`")
    [name] = names
    return name.name, int(min(given) - min(index - name for index in used))


def _indices(tree: Node, sequence: str) -> list[Expr]:
    return [to_sympy(node.args[0]) for node in tree.walk() if (node.op, node.text) == ("call", sequence)]


def _is_confirmed(equation: Node, known: dict[Node, Node], at: dict[str, Expr]) -> bool:
    """Raises `Refuted` if the sides are constants that differ, or one is undefined."""
    left, right = (to_sympy(substituted(side, known), at).doit() for side in equation.args)
    where = f"`{show(equation)}`" + "".join(f" at {name} = {value}" for name, value in at.items())
    difference = left - right
    if difference.has(sympy.zoo, sympy.nan):
        raise Refuted(f"{where} is undefined")
    if not difference.is_number:
        return bool(sympy.expand(difference) == 0 or sympy.simplify(difference) == 0)
    if (zero := is_zero(difference)) is False:
        raise Refuted(f"{where} fails: the formula makes its sides {formal(left)} and {formal(right)}")
    return bool(zero)
