"""What the general phrases mean where they speak of terms: conditions, digits, and "the least n such that"."""

from itertools import groupby

from got.errors import Unread
from got_tasks.maths.english.sequences.items import HERE, STOP, THE, find, search, unclear
from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.prose.trees import (
    IT,
    ONE,
    TWO,
    ZERO,
    Nodes,
    free_variables,
    is_variable,
    joined,
    leaves,
    make,
    member,
    plus,
    provided,
    terms_in,
)
from got_tools.notation import Node, call, conjuncts, is_call, is_term, is_total, name

_SEARCHES = {"least": "least", "greatest": "greatest", "count": "count", "the": "the", "sum": "total"}
_OF_ALGEBRA = ("values", "roots", "remainder", "quotient", "coefficient", "degree")
_OPPOSITES = {"=": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_ROUNDINGS = {
    ("greatest", "<="): ("floor", 0),
    ("greatest", "<"): ("ceil", -1),
    ("least", ">="): ("ceil", 0),
    ("least", ">"): ("floor", 1),
}


def has_sequence(items: Nodes) -> bool:
    """Whether the text speaks of one, or has a term with a running index, as opposed to a function of x."""
    terms = [term for term in terms_in(*items) if not term.args[1:] or free_variables(term.args[0]) == [name("n")]]
    is_indexed = any(letter.text in "nkmij" for letter in free_variables(*terms))
    return is_indexed or any(part.op == "sequence" for item in items for part in item.walk())


def with_naturals(items: Nodes) -> Nodes:
    """A natural index starts with its sequence, so it is in no doubt. A natural term may be 0."""
    parts = [part for item in items for part in item.walk()]
    doubts = {part: part.args[0].args[0] for part in parts if part.op == "either" and "natural" in part.text}
    settled = {doubt: member(x, "naturals") for doubt, x in doubts.items() if any(map(_has_terms, items))}
    settled |= {part: part.args[0] for part in parts if (part.op, part.text) == ("either", "whether 0 counts")}
    return tuple(item.replace(settled) for item in items)


def in_terms(items: Nodes) -> Nodes:
    """The items, without the nodes that only the general phrases make."""
    items = tuple(part for item in items for part in _with_givens_apart(item))
    runs = (tuple(run) for _, run in groupby(items, lambda item: item.op == "mark"))
    items = tuple(item for run in runs for item in plainly(tuple(map(_searched, run))))
    _check_descriptions(items)
    # The rules derive a term that the givens force, which is then its one possible value.
    return tuple(
        find(*item.args[0].args) if item.text == "find" and is_call(item.args[0], "values") else item for item in items
    )


def _check_descriptions(items: Nodes) -> None:
    """A general phrase may stop short of the words that complete it, or take the wrong letter for its own."""
    indices = {letter for item in items for letter in index_variables(item)}
    is_plain = not has_sequence(items)
    for item in items:
        for part in item.walk():
            if is_plain and (is_call(part, *_OF_ALGEBRA) or (part.op, part.text) == ("search", "count")):
                raise Unread("The problem names no sequence.")
            if is_call(part, "defined") or (part.op == "where" and part.args[1].args[1:] == (name("reals"),)):
                raise Unread("The domain of a function with a range is not understood.", 0.95)
            if is_call(part, "values") and (item.op != "command" or indices & {*free_variables(part)}):
                raise unclear("It is not clear which values are meant.")
            if part.op == "search" and part.args[0].args[0] in index_variables(item.replace({part: ZERO})):
                raise unclear(f"{part.args[0].args[0].text} is both sought and the index of a term.")
            if part.op == "tuple" and is_total(part.args[0]) and THE in part.walk() and not is_total(part.args[-1]):
                raise unclear(f"It is not clear where the {part.args[0].text} ends.")
            # Between particular terms of a progression, some books allow it either sign.
            is_mean = is_call(part, "root") and part.args[0].op == "mul" and part.args[1] == TWO
            if is_mean and _has_terms(part) and not free_variables(part) and HERE not in part.walk():
                raise unclear("It is not clear whether the geometric mean may be negative.")


def _with_givens_apart(item: Node) -> Nodes:
    """In "find the k for which a_3 = 7" the condition is a given, since k is no index."""
    asked = item.args[0] if item.op == "command" else item
    is_one = is_call(asked, "the") and asked.args[0].op == "where_"
    if not is_one and asked.op != "where_":
        return (item,)
    value, *said = asked.args[0].args if is_one else asked.args
    value = value.args[0] if is_one else value
    if is_call(value, "values"):
        return (item,)
    if value in index_variables(make("and", *said)):
        return (find(_searched(call("the", make("where_", call("values", value), *said)))),)
    tests = [part for part in said if _has_terms(part)]
    return STOP, *tests, STOP, *(part for part in said if part not in tests), find(value)


def _has_terms(node: Node) -> bool:
    return any(is_term(part) or part.op == "sequence" for part in node.walk())


def _searched(node: Node) -> Node:
    """An index is bound where it is sought, since the rules may use the same letter."""
    is_taken_of = is_call(node, *_SEARCHES) and len(node.args) == 1 and node.args[0].op == "where_"
    many = node.args[0] if is_taken_of else node
    if many.op != "where_" or not is_call(many.args[0], "values"):
        return node._replace(args=tuple(map(_searched, node.args)))
    value, said = many.args[0].args[0], tuple(map(_searched, many.args[1:]))
    operation = _SEARCHES[node.text] if is_taken_of else "all"
    if is_variable(value) and value in index_variables(make("and", *said)):
        if any(value not in free_variables(part) for part in said):
            raise unclear(f"A condition on {value.text} does not speak of it.")
        if any(map(_is_definition, [part for part in said if _has_terms(part)][1:])):
            raise unclear(f"A condition on {value.text} may be a rule for every term.")
        return search(operation, value, said)
    is_closed = any(map(_has_terms, said)) and free_variables(*said) == [value]
    if operation == "greatest" and is_closed and (whole := member(value, "integers")) in said:
        return call(operation, make("where", whole, joined("and", [part for part in said if part != whole])))
    if operation in ("least", "greatest") and (found := extreme(operation, value, said)):
        return found
    if said or index_variables(value):
        raise unclear("Only an index of a sequence can be searched for.")
    return call(node.text, many.args[0]) if is_taken_of else many.args[0]


def _is_definition(condition: Node) -> bool:
    return condition.op == "=" and is_term(condition.args[0]) and _has_terms(condition.args[1])


def extreme(operation: str, value: Node, conditions: Nodes = (), wanted: str = "extreme") -> Node | None:
    indices = [HERE] if HERE in value.walk() else index_variables(value)
    beats = make(">" if operation == "greatest" else "<", value, IT)
    is_over_index = len(indices) == 1 and (HERE in indices or free_variables(value) == indices)
    return search(wanted, indices[0], (*conditions, beats)) if is_over_index else None


def plainly(conditions: Nodes) -> Nodes:
    """One condition for each thing that is said, so that "if a_n is odd" is one case."""
    said = [part for each in conditions for part in (conjuncts(each) if each.op == "and" else (each,))]
    implied = {part for condition in said for part in _implied(condition, said)}
    return tuple(_plain(part, said) for part in said if part not in implied and part.op != "known")


def _implied(condition: Node, said: list[Node]) -> Nodes:
    if _is_odd(condition, said):
        return (member(condition.args[0].args[1], "integers"),)
    if is_call(condition, "prime"):
        return member(condition.args[0], "integers"), make(">", condition.args[0], ZERO)
    test = condition.args[0] if condition.op == "=" else condition
    if is_call(test, "count") and is_call(test.args[0], "digits"):
        return (make(">", test.args[0].args[0], ZERO),)
    if is_call(condition, "square"):
        return member(condition.args[0], "integers"), make(">=", condition.args[0], ZERO)
    if is_call(test, "divides"):
        return tuple(member(x, "integers") for x in test.args if x in (test.args[1], name("n")) or not is_variable(x))
    is_residue = is_call(test, "mod") and test.args[1].op == condition.args[1].op == "number"
    return (member(test.args[0], "integers"),) if is_residue else ()


def _is_odd(condition: Node, said: list[Node]) -> bool:
    test = condition.args[0] if condition.op == "not" else ZERO
    return is_call(test, "divides") and test.args[0] == TWO and member(test.args[1], "integers") in said


def _plain(node: Node, said: list[Node]) -> Node:
    if _is_odd(node, said):
        return leaves(ONE, _plain(node.args[0].args[1], []), TWO)
    if node.op == "and":
        return joined("and", plainly(node.args))
    if node.op == "in" and is_call(node.args[1], "between"):
        x, (low, high) = node.args[0], node.args[1].args
        return make("and", make("in", x, name("integers")), make(">=", x, low), make("<=", x, high))
    args = tuple(_plain(arg, []) for arg in node.args)
    if node.op == "not" and args[0].op in _OPPOSITES:
        return Node(_OPPOSITES[args[0].op], args[0].args)
    if node.op == "size":
        return args[0] if _is_natural(*args) else call("abs", *args)
    if node.op == "whole":
        return args[0]
    if is_call(node, "mod") and node.args[0].op == "size" and not _is_natural(args[0]):
        # Only a whole number has last digits.
        return provided(call("mod", *args), member(call("mod", *args), "integers"))
    if is_call(node, "sum") and len(args) == 1 and is_call(node.args[0], "digits"):
        return call("digitsum", *node.args[0].args)
    if is_call(node, "least", "greatest") and (rounded := _rounded(node.text, args[0])):
        return rounded
    if is_call(node, "divides") and args[0].op != "pow":
        return leaves(ZERO, args[1], args[0])
    if is_call(node, "digits") and len(args) == 1 and not is_call(args[0], "abs"):
        return call("digits", call("abs", *args))
    return make("=", *args) if node.op == "written" else node._replace(args=args)


def _rounded(end: str, many: Node) -> Node | None:
    """The greatest integer that is at most x is the floor of x."""
    if many.op != "where" or many.args[0].args[1:] != (name("integers"),):
        return None
    k, bound = many.args[0].args[0], many.args[1]
    if (end, bound.op) not in _ROUNDINGS or bound.args[0] != k or k in bound.args[1].walk():
        return None
    function, shift = _ROUNDINGS[end, bound.op]
    return plus(call(function, bound.args[1]), shift)


def _is_natural(node: Node) -> bool:
    """By its form alone, since a tower cannot be worked out."""
    return all(part.op in ("add", "mul", "pow") or part.text.isdigit() for part in node.walk())
