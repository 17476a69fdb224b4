"""From the items of a problem to its formal statements."""

from got.errors import Unread
from got_tasks.prose import IT, expand_dots, in_lowest_terms
from got_tasks.prose.trees import (
    Nodes,
    bound_variable,
    conjuncts,
    free_variables,
    fresh_variable,
    is_call,
    is_statement,
    is_term,
    is_variable,
    joined,
    make,
    member,
    stated_apart,
    substitute,
    terms_in,
)
from got_tasks.recurrence.reader.checks import check_problem, check_unranged
from got_tasks.recurrence.reader.items import find, unclear
from got_tasks.recurrence.reader.ranges import full_range
from got_tasks.recurrence.reader.references import Extents, resolve
from got_tasks.recurrence.reader.scopes import Fact, index_variables, scoped_facts
from got_tools.notation import RELATIONS, Node, call, name, show


def assemble(items: Nodes) -> Nodes:
    """Raises `Unread` unless the items make exactly one problem."""
    if not any(part.op == "sequence" or is_term(part) for item in items for part in item.walk()):
        raise Unread("The problem names no sequence.")
    resolved, extents = resolve(tuple(part for item in _with_format(items) for part in stated_apart(expand_dots(item))))
    facts = scoped_facts(_with_fraction(_with_constants(resolved)))
    questions = [fact for fact in facts if fact.body.op == "command"]
    if len(questions) != 1 or questions[0].body.text not in ("find", "show"):
        raise unclear("The problem must ask exactly one question, such as `find a(n)`.")
    facts = [fact for fact in facts if fact is not questions[0]]
    _pin_unknown_index(facts, questions[0])
    check_unranged(facts)
    givens = tuple(dict.fromkeys(_stated(fact, extents) for fact in facts))
    givens, subject = _without_aliases(givens, _asked(questions[0], extents))
    problem = (*givens, Node("command", (subject,), questions[0].body.text))
    check_problem(problem)
    return _without_clashes(problem)


def _with_format(items: Nodes) -> Nodes:
    """Apply a sentence such as "round your answer" to the question."""
    formats = [item for item in items if is_call(item, "round") and item.args[0] == IT]
    for wrapper in formats:
        items = tuple(find(wrapper.replace({IT: item.args[0]})) if item.op == "command" else item for item in items)
    return tuple(item for item in items if item not in formats)


def _with_fraction(items: Nodes) -> Nodes:
    """Settle "X = m/n in lowest terms" first, and only where it is said, since n may be an index elsewhere."""
    reduced = [place for place, item in enumerate(items) if item.op == "=" and is_call(item.args[0], "gcd")]
    question = next((item for item in items if item.op == "command"), None)
    if len(reduced) != 1 or question is None:
        return items
    letters = {*items[reduced[0]].args[0].args}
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


def _with_constants(items: Nodes) -> Nodes:
    """Read `i` and `e` as the constants, unless the problem uses them as letters."""
    indices = {variable for item in items for variable in index_variables(item)}
    described = {item.args[0] for item in items if item.op in RELATIONS and not terms_in(item)}
    values = {name("i"): name("I")}
    if any(part.op == "pow" and part.args[0] == name("e") for item in items for part in item.walk()):
        values[name("e")] = name("E")
    values = {letter: value for letter, value in values.items() if letter not in indices | described}
    return tuple(substitute(item, values) for item in items)


def _pin_unknown_index(facts: list[Fact], question: Fact) -> None:
    """In "if a(n) = 100, find n" the last statement about n is the condition that fixes it."""
    subject = question.body.args[0]
    for unknown in free_variables(subject) if not terms_in(subject) and subject.op != "for" else ():
        about_it = [fact for fact in facts if unknown in fact.variables and fact.body.op != "for"]
        if about_it:
            condition = about_it[-1]
            if condition.scoped - {("range", False)} or any(part.op == "every" for part in condition.conditions):
                raise unclear(f"Nothing says which {unknown.text} is asked for.")
            facts[:] = [fact for fact in facts if fact is not condition]
            chosen = make("where", member(unknown, "integers"), make("and", condition.body, *condition.conditions))
            question.body = find(subject.replace({unknown: make("search", call("the", chosen))}))


def _stated(fact: Fact, extents: Extents) -> Node:
    body = _with_searches(fact.body, extents)
    if body.op == "for":
        return _ranged(body, extents)
    return make("for", body, full_range(body, fact.variables, fact.conditions, extents)) if fact.variables else body


def _ranged(statement: Node, extents: Extents) -> Node:
    body, conditions = statement.args[0], list(conjuncts(statement.args[1]))
    named = free_variables(*conditions)
    variables = [variable for variable in index_variables(body) if variable in named or variable.text in "xyz"]
    variables = variables or index_variables(body)[:1] or named[:1]
    if not variables:
        raise unclear(f"{show(body)} has no variable for its range.")
    return make("for", body, full_range(body, variables, conditions, extents))


def _asked(question: Fact, extents: Extents) -> Node:
    subject = question.body.args[0]
    if subject.op == "for":
        return _ranged(subject, extents)
    if question.variables and any(part.op == "search" for part in subject.walk()):
        raise unclear(f"It is not clear for which {question.variables[0].text} the condition must hold.")
    subject = _with_searches(subject, extents)
    if is_statement(subject) and question.body.text == "find":
        raise unclear("The question asks to find a statement, not a value.")
    if not question.variables:
        return subject
    values = {part.args[0]: part.args[1] for part in question.conditions if part.op == "="}
    if list(values) == question.variables and len(question.conditions) == len(values):
        return substitute(subject, values)
    return make("for", subject, full_range(subject, question.variables, question.conditions, extents))


def _with_searches(node: Node, extents: Extents) -> Node:
    """Give the index of "the least n such that ..." its range."""
    args = tuple(_with_searches(arg, extents) for arg in node.args)
    if node.op != "search":
        return Node(node.op, args, node.text)
    search = args[0].args[0] if is_call(args[0], "the") else args[0]
    variable, conditions = bound_variable(search), conjuncts(search.args[1])
    tests = [condition for condition in conditions if terms_in(condition)]
    if variable is None or variable not in index_variables(make("and", *tests)):
        raise unclear("Only an index of a sequence can be searched for.")
    bounds = [condition for condition in conditions if condition not in tests and condition != member(variable, "integers")]
    scope = full_range(make("and", *tests), [variable], bounds, extents)
    ranged = Node(search.op, (search.args[0], joined("and", (*conjuncts(scope), *tests))), search.text)
    return call("the", ranged) if is_call(args[0], "the") else ranged


def _without_aliases(givens: Nodes, subject: Node) -> tuple[Nodes, Node]:
    """Write out a letter that only stands for something to be found: "let N = a(9). Find N + 1"."""
    readings = 1 if terms_in(subject) else 2
    for given in givens:
        others = tuple(other for other in givens if other != given)
        for letter, value in (given.args, given.args[::-1])[:readings] if given.op == "=" else ():
            is_alias = is_variable(letter) and terms_in(value) and letter in free_variables(subject)
            if is_alias and letter not in free_variables(value, *others):
                givens, subject = others, substitute(subject, {letter: value})
    return givens, subject


def _without_clashes(problem: Nodes) -> Nodes:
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


def _renamed(node: Node, old: str, new: str) -> Node:
    return Node(node.op, tuple(_renamed(arg, old, new) for arg in node.args), new if is_call(node, old) else node.text)
