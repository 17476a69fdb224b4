"""Hold a rule against the opening terms, where the reader and not the text wrote its formula or its range."""

from got_tasks.maths.english.sequences.items import unclear
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import Nodes, make, substitute
from got_tools.notation import Node, integer_value, is_call, is_term, is_total, number, show
from got_tools.notation.scanner import quoted

_FURTHEST_SHIFT = 4
_MOST_WRITTEN_OUT = 6
_ARITHMETIC = frozenset({"number", "add", "mul", "neg", "div"})


def known_terms(givens: Nodes) -> dict[Node, Node]:
    return {given.args[0]: given.args[1] for given in givens if given.op == "=" and is_term(given.args[0])}


def fitted(statement: Node, known: dict[Node, Node]) -> Node:
    """If stated terms break the rule, the reading is likelier wrong than the problem, so it is declined."""
    rule, scope = statement.args
    low = integer_value(scope.args[1]) if scope.op == ">=" and rule.op == "=" else None
    if low is None:
        return statement
    index = scope.args[0]
    stated = {place for term in known if (place := integer_value(term.args[0])) is not None}
    for value in sorted({place - shift for place in stated for shift in range(_FURTHEST_SHIFT + 1)}):
        instance = _instance(rule, index, value) if value >= low else None
        if instance and _is_false(instance.replace(known)):
            raise unclear(f"The terms given break {quoted(show(rule))} at {index.text} = {value}: say where it holds.")
        # A search may find nothing, as for the largest prime factor of 1. A stated term needs none.
        if instance and value == low and instance.args[0] in known and is_call(rule.args[1], "least", "greatest"):
            low += 1
    return make("for", rule, make(">=", index, number(low)))


def _instance(rule: Node, index: Node, value: int) -> Node | None:
    try:
        return _with_plain_indices(substitute(rule, {index: number(value)}))
    except ZeroDivisionError:
        return None


def _with_plain_indices(node: Node) -> Node:
    if is_total(node) and all(map(_is_arithmetic, node.args[2:])):
        low, high = (int(probe(end, {})) for end in node.args[2:])
        if 0 <= high - low < _MOST_WRITTEN_OUT:
            parts = (substitute(node.args[0], {node.args[1]: number(at)}) for at in range(low, high + 1))
            return make("add" if node.text == "sum" else "mul", *map(_with_plain_indices, parts))
    if is_term(node) and _is_arithmetic(node.args[0]):
        return Node("call", (number(probe(node.args[0], {})), *node.args[1:]), node.text)
    return Node(node.op, tuple(map(_with_plain_indices, node.args)), node.text)


def _is_arithmetic(node: Node) -> bool:
    return all(part.op in _ARITHMETIC or (part.op == "pow" and len(part.args[1].text) == 1) for part in node.walk())


def _is_false(equation: Node) -> bool:
    try:
        return all(map(_is_arithmetic, equation.args)) and probe(equation.args[0], {}) != probe(equation.args[1], {})
    except ZeroDivisionError:
        return False
