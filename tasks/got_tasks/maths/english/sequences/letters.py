"""Letters that stand for something else: constants, the parts of a fraction, and names for what is sought."""

from got_tasks.maths.english.sequences.items import STOP, always, find, unclear
from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.prose import in_lowest_terms
from got_tasks.prose.probing import probe
from got_tasks.prose.trees import (
    TWO,
    ZERO,
    Nodes,
    free_variables,
    fresh_variable,
    is_variable,
    leaves,
    make,
    member,
    substitute,
    terms_in,
)
from got_tools.notation import RELATIONS, Node, call, integer_value, is_call, is_term, name, number

_IMAGINARY_UNIT = (
    make("=", name("i"), call("sqrt", number(-1))),
    make("=", make("pow", name("i"), TWO), number(-1)),
)


def with_constants(items: Nodes) -> Nodes:
    """Read `i` and `e` as the constants, unless the problem uses them as letters."""
    items = tuple(item for item in items if item not in _IMAGINARY_UNIT)
    for item in items:
        if (item.op in RELATIONS or item.op == "command") and item.args[0] in (name("E"), name("I")):
            raise unclear(f"{item.args[0].text} is the name of a constant: please use another letter.")
    indices = {variable for item in items for variable in index_variables(item)}
    described = {item.args[0] for item in items if item.op in RELATIONS and not terms_in(item)}
    values = {name("i"): name("I")}
    parts = [part for item in items for part in item.walk()]
    if any((part.op == "pow" and part.args[0] == name("e")) or part == call("log", *part.args[:1]) for part in parts):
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
            other = fresh_variable(*problem, letters="xyz" if letter.text in "xyz" else "kjm")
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


def with_complex_letters(items: Nodes) -> Nodes:
    """Terms are real unless the text says otherwise, but z and omega that an equation fixes are complex by custom."""
    equations = [
        item for item in items if item.op == "=" and not is_term(item.args[0]) and not is_variable(item.args[0])
    ]
    typed = {item.args[0].text for item in (i.args[0] if i.op == "for" else i for i in items) if item.op == "in"}
    bases = [part.args[0] for equation in equations for part in equation.args[0].walk() if part.op == "pow"]
    added: dict[Node, None] = {}
    for base in bases:
        if base.text == "z" and is_term(base) and "z" not in typed:
            added[always(member(call("z", name("n")), "complexes"))] = None
        elif base.text in ("omega", "zeta") and is_variable(base) and base.text not in typed:
            added[member(base, "complexes")] = None
    return (*added, STOP, *items) if added else items


def with_residues(items: Nodes) -> Nodes:
    """Read the case "n = 2k + 1" as a remainder. Where k is positive, that bounds n as well."""
    cases: dict[Node, Nodes] = {}
    indices = {variable for item in items for variable in index_variables(item)}
    in_statements = free_variables(*(item for item in items if terms_in(item)))
    in_statements += [item.args[0] for item in items if item.op == "="]
    for item in items:
        letters = free_variables(item.args[1]) if item.op == "=" and item.args[0] in indices else []
        if len(letters) == 1 and letters[0] not in in_statements and _is_linear(item.args[1]):
            k = letters[0]
            rest, step = (int(probe(item.args[1], {k: value})) for value in (0, 1))
            first = [make(">=", item.args[0], number(step))] if make(">", k, ZERO) in items else []
            cases[item] = (leaves(number(rest % (step - rest)), item.args[0], number(step - rest)), *first)
            cases |= dict.fromkeys([member(k, "integers"), member(k, "naturals"), make(">", k, ZERO)], ())
    return tuple(part for item in items for part in cases.get(item, (item,)))


def _is_linear(node: Node) -> bool:
    """`2*k`, `2*k + 1` or `2*k - 1`, for any positive factor."""
    multiple, *rest = node.args if node.op == "add" else (node,)
    is_multiple = multiple.op == "mul" and [arg.op for arg in multiple.args] == ["number", "name"]
    return is_multiple and multiple.args[0] != ZERO and all(integer_value(part) is not None for part in rest)
