"""What the words said of a formula, which the formula does not show. A phrase leaves it as the text of a node."""

from itertools import pairwise

from got_tasks.maths.english.general.ellipses import without_dots
from got_tasks.maths.english.general.meanings import require
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import DOTS, Nodes
from got_tools.notation import Node, is_call, is_total
from got_tools.notation.binders import free_names

SHORTER = "whether a shorter number has that digit"
GENERIC = "generic"  # The letter of "for real x", which may be any or some.
_WORDED = "worded"
_PROGRESSIONS = ("arithmetic", "geometric")
_OPERATIONS = ("add", "neg", "mul", "div", "pow", "call", "size", "tuple")


def worded(operation: Node | None) -> Node | None:
    """Its sign is a word between its operands, so nothing shows where the first of them begins."""
    return operation and (operation if operation.op == "call" else operation._replace(text=_WORDED))


def enclosed(value: Node) -> Node:
    """The words before it cannot take a part of it, as in "when 7 times 8 is divided by 5"."""
    return value._replace(text="") if value.text == _WORDED else value


def quantified(declarations: Nodes, how: str) -> Nodes:
    """`how` is `GENERIC`, or else the text of what some value of the letters satisfies."""
    return tuple(part._replace(text=how) if part.op == "known" else part for part in declarations)


def unmarked(items: Nodes) -> Nodes:
    """Raises `Unread` where a mark does not fit its place."""
    _require_plain_quantifiers([node for item in items for node in item.walk()])
    return tuple(map(_unmarked, items))


def _require_plain_quantifiers(nodes: list[Node]) -> None:
    """The letter of "for some k" becomes an unknown of the whole problem, which is right only once, and outermost."""
    some = {node for node in nodes if node.op == "known" and node.text not in ("", GENERIC)}
    require(len({node.args for node in some}) == len(some), 'Give each "for some" a letter of its own.')
    is_inner = any(some.intersection(node.walk()) for node in nodes if node.op in ("ranged", "premise", "not", "or"))
    require(not is_inner, '"For some" is not understood inside another condition: write any(P, y in S).')
    generic = {node.args[0] for node in nodes if node.op == "known" and node.text == GENERIC}
    asked = {part for node in nodes if is_call(node, "values") for part in node.walk()}
    is_open = generic and asked and not generic & asked
    require(not is_open, 'Say "for all" or "for some" of a letter that the question does not ask about.')


def _unmarked(node: Node) -> Node:
    args = tuple(map(_unmarked, node.args))
    if node.op == "known":
        return Node("known", args)
    if node.op in _OPERATIONS and not is_call(node, "divides", "defined", "prime", "square"):
        is_nested = any(arg.text == _WORDED and not arg.op == node.op == "mul" for arg in node.args)
        require(not is_nested, "It is not clear which of the operations in words comes first: put in brackets.")
    if node.op == "either" and node.text == SHORTER and not free_names(node):
        return args[0]
    if node.op != "add" or node.text not in _PROGRESSIONS:
        return enclosed(node._replace(args=args))
    series = Node("add", args)
    require(_is_progression(series, node.text), f"The terms shown do not make the series {node.text}: write more.")
    return series


def _is_progression(series: Node, kind: str) -> bool:
    """Whether its dots are filled in that way."""
    if DOTS not in series.walk():
        return True
    if not is_total(total := without_dots(series)):
        return False
    try:
        terms = [probe(total.args[0], {total.args[1]: at}) for at in range(7, 11)]
        return len({b - a if kind == "arithmetic" else b / a for a, b in pairwise(terms)}) == 1
    except ZeroDivisionError:
        return False
