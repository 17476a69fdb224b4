"""Letters that stand for something else: constants, the parts of a fraction, and names for what is sought."""

from got_tasks.prose import in_lowest_terms
from got_tasks.prose.trees import (
    TWO,
    Nodes,
    free_variables,
    fresh_variable,
    is_call,
    is_variable,
    make,
    substitute,
    terms_in,
)
from got_tasks.recurrence.reader.items import STOP, find
from got_tasks.recurrence.reader.scopes import index_variables
from got_tools.notation import RELATIONS, Node, call, name, number

_IMAGINARY_UNIT = (
    make("=", name("i"), call("sqrt", number(-1))),
    make("=", make("pow", name("i"), TWO), number(-1)),
)


def with_constants(items: Nodes) -> Nodes:
    """Read `i` and `e` as the constants, unless the problem uses them as letters."""
    items = tuple(item for item in items if item not in _IMAGINARY_UNIT)
    indices = {variable for item in items for variable in index_variables(item)}
    described = {item.args[0] for item in items if item.op in RELATIONS and not terms_in(item)}
    values = {name("i"): name("I")}
    if any(part.op == "pow" and part.args[0] == name("e") for item in items for part in item.walk()):
        values[name("e")] = name("E")
    values = {letter: value for letter, value in values.items() if letter not in indices | described}
    return tuple(substitute(item, values) for item in items)


def with_fraction(items: Nodes) -> Nodes:
    """Settle "X = m/n in lowest terms" first, and only where it is said, since n may be an index elsewhere."""
    reduced = [place for place, item in enumerate(items) if item.op == "=" and is_call(item.args[0], "gcd")]
    question = next((item for item in items if item.op == "command"), None)
    if len(reduced) != 1 or question is None:
        return items
    letters = {*items[reduced[0]].args[0].args}
    if not all(map(is_variable, letters)):
        return items
    start = end = reduced[0]
    while start and _describes(items[start - 1], letters):
        start -= 1
    while end < len(items) and _describes(items[end], letters):
        end += 1
    while items[start].op == "mark":
        start += 1
    said = [item for item in items[start:end] if item.op not in ("mark", "some")]
    kept, subject = in_lowest_terms(said, question.args[0])
    rest = [*items[:start], STOP, *items[end:]]
    elsewhere = [item for item in rest if item != question and terms_in(item)]
    if kept or any(letters & {*free_variables(item)} - {*index_variables(item)} for item in elsewhere):
        return items
    return tuple(find(subject) if item == question else item for item in rest)


def _describes(item: Node, letters: set[Node]) -> bool:
    if item.op in ("mark", "command"):
        return item.op == "mark" and item != STOP
    return bool(letters & {*free_variables(item)}) and not letters & {*index_variables(item)} and item.op != "every"


def with_sought_letters(items: Nodes) -> Nodes:
    """Write out "let n be the least index such that ..." in the question, since n may be an index elsewhere."""
    for item in reversed(items):
        if item.op == "=" and is_variable(item.args[0]) and item.args[1].op == "search":
            letter, value = item.args
            others = [other for other in items if other != item and other.op != "command" and terms_in(other)]
            if all(letter in index_variables(other) for other in others if letter in free_variables(other)):
                items = tuple(
                    substitute(other, {letter: value}) if other.op == "command" else other
                    for other in items
                    if other != item
                )
    return items


def without_aliases(givens: Nodes, subject: Node) -> tuple[Nodes, Node]:
    """Write out a letter that only stands for something to be found: "let N = a(9). Find N + 1"."""
    readings = 1 if terms_in(subject) else 2
    for given in givens:
        others = tuple(other for other in givens if other != given)
        for letter, value in (given.args, given.args[::-1])[:readings] if given.op == "=" else ():
            is_alias = is_variable(letter) and terms_in(value) and letter in free_variables(subject)
            if is_alias and letter not in free_variables(value, *others):
                givens, subject = others, substitute(subject, {letter: value})
    return givens, subject


def without_clashes(problem: Nodes) -> Nodes:
    """Keep a sequence a apart from a number a: a range's variable is renamed, or else the sequence."""
    sequences = {term.text for term in terms_in(*problem)}
    for letter in free_variables(*problem):
        if letter.text in sequences:
            other = fresh_variable(*problem, letters="xwtuv")
            problem = tuple(
                substitute(given, {letter: other}) if given.op == "for" and letter in index_variables(given) else given
                for given in problem
            )
        if letter.text in sequences and letter in free_variables(*problem):
            other = fresh_variable(*problem, letters=letter.text.swapcase() + "uvw")
            problem = tuple(_renamed(statement, letter.text, other.text) for statement in problem)
    return problem


def _renamed(node: Node, old: str, new: str, arity: int = 1) -> Node:
    args = tuple(_renamed(arg, old, new, arity) for arg in node.args)
    return Node(node.op, args, new if is_call(node, old) and len(args) >= arity else node.text)


def with_iterates_renamed(items: Nodes) -> Nodes:
    """Keep f(x) apart from its iterates f_n(x)."""
    terms = terms_in(*items)
    for letter in {term.text for term in terms if len(term.args) == 1} & {term.text for term in terms if term.args[1:]}:
        other = fresh_variable(*items, letters=letter.swapcase() + "gh")
        items = tuple(_renamed(item, letter, other.text, 2) for item in items)
    return items
