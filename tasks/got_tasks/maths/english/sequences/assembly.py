"""From the items of a problem to its formal statements."""

from dataclasses import replace

from got.errors import Unread
from got_tasks.maths.english.general.doubts import doubts
from got_tasks.maths.english.general.letters import with_letters
from got_tasks.maths.english.general.marks import unmarked
from got_tasks.maths.english.general.meanings import choices, chosen
from got_tasks.maths.english.general.spelling import Spelled
from got_tasks.maths.english.general.wholes import with_dividing_powers
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.english.sequences.assumptions import is_as_written, is_conditional, runs_forward
from got_tasks.maths.english.sequences.checks import (
    check_answer_letters,
    check_divisors,
    check_functional_equations,
    check_limits,
    check_problem,
    check_restrictions,
    check_searched_functions,
    check_unranged,
    may_be_fraction,
    stands_by_itself,
)
from got_tasks.maths.english.sequences.items import STOP, find, unclear
from got_tasks.maths.english.sequences.letters import by_custom, with_meanings, without_clashes
from got_tasks.maths.english.sequences.ranges import both_sides, full_range, starts_by_range
from got_tasks.maths.english.sequences.references import Extents, resolve
from got_tasks.maths.english.sequences.scopes import Fact, index_variables, scoped_facts
from got_tasks.maths.english.sequences.searching import pin_unknown_index, restrict_searches, with_searches
from got_tasks.maths.english.sequences.wordings import has_sequence, in_terms, with_naturals
from got_tasks.prose import IT, expand_dots
from got_tasks.prose.trees import (
    ZERO,
    Nodes,
    free_variables,
    is_statement,
    make,
    member,
    provided,
    stated_apart,
    substitute,
    terms_in,
)
from got_tools.notation import (
    ORDERINGS,
    Node,
    conjuncts,
    integer_value,
    is_call,
    is_term,
    is_total,
    name,
    show,
    show_all,
)
from got_tools.notation.scanner import to_ascii_forms


def formal_sequence(statements: Nodes) -> Reading:
    """Formulas alone, whose ranges may still be left out."""
    problem, is_supplied = _assemble(tuple(item for each in statements for item in (each, STOP)), is_formal=True)
    *givens, question = problem
    letters = () if question.args[0].op == "for" else statements[-1].args[1:]
    question = question._replace(args=(question.args[0], *letters))
    return Reading(show_all([*givens, question]), is_supplied, label="recurrence")


def worded_sequence(items: Nodes, spelled: Spelled) -> tuple[Reading, Nodes]:
    """The reading, and its statements."""
    is_respelled = spelled.text != to_ascii_forms(spelled.original)
    if spelled.inverses or spelled.bold or (is_respelled and not has_sequence(items)):
        raise Unread("The problem names no sequence.")
    items = with_naturals(tuple(map(with_dividing_powers, unmarked(items))))
    nodes = [node for item in items for node in item.walk()]
    found = {doubt: _assemble(in_terms(tuple(chosen(item, doubt) for item in items))) for doubt in choices(items)}
    for doubt in doubts(spelled, nodes):
        raise unclear(doubt)
    *givens, question = found[""][0]
    if name("i") in free_variables(question) and name("i") not in free_variables(*givens):
        raise Unread("i may be an index or the imaginary unit.", 0.5)
    texts = {doubt: show_all(with_letters([*problem])) for doubt, (problem, _) in found.items()}
    return Reading.among(texts, found[""][1], "recurrence"), found[""][0]


def _assemble(items: Nodes, *, is_formal: bool = False) -> tuple[Nodes, bool]:
    """The one problem that the items make, and whether the reader supplied a range, a first index or a meaning."""
    written, parts = items, [part for item in items for part in item.walk()]
    if not any(map(_is_of_this_task, parts)) and not _is_claim_about_integers(parts):
        raise Unread("The problem names no sequence.")
    items = tuple(part for item in _with_forms(check_restrictions(items)) for part in _simple_statements(item))
    wishes = [item for item in items if item.op == "letters"]
    items = tuple(item for item in items if item not in wishes)
    problem, facts, extents, customs = _assembled(items, {}, is_formal)
    for wish in wishes:
        check_answer_letters(problem, wish.args)
    certain, possible = starts_by_range(facts, extents)
    if certain:
        problem, facts, extents, customs = _assembled(items, certain, is_formal)
        _, possible = starts_by_range(facts, extents)
    if possible and _gist(_assembled(items, certain | possible, is_formal)[0]) != _gist(problem):
        raise unclear(f"It is not clear at which index {', '.join(possible)} starts.")
    if not is_formal:
        check_divisors(problem)
        problem = _with_whole_remainder(problem)
    is_hedged = not is_formal and is_conditional(problem[-1])
    return problem, (bool(customs) or is_hedged or not is_as_written(written, facts)) and not runs_forward(problem)


def _is_of_this_task(part: Node) -> bool:
    if part.op == "command":
        return stands_by_itself(part)
    return part.op in ("sequence", "dots", "for") or is_term(part) or is_total(part)


def _is_claim_about_integers(parts: list[Node]) -> bool:
    """With no sequence to index, n is a whole number only if the text says so, or has it in a remainder."""
    is_whole = any(member(name("n"), where) in parts for where in ("integers", "naturals"))
    is_whole |= any(name("n") in _exponents(part) for part in parts if is_call(part, "mod"))
    return is_whole and any(part.op == "command" and part.text == "show" for part in parts)


def _exponents(node: Node) -> list[Node]:
    return free_variables(*(part.args[1] for part in node.walk() if part.op == "pow"))


def _with_whole_remainder(problem: Nodes) -> Nodes:
    """A fraction "modulo 7" may mean its inverse, so where terms could be fractions the remainder must be whole."""
    asked = problem[-1].args[0]
    if not is_call(asked, "mod") or (integer_value(asked.args[1]) or 0) < 2:
        return problem
    parts = [part for statement in problem for part in statement.walk()]
    is_implicit = any(part.op == "=" and terms_in(part) and not any(map(is_term, part.args)) for part in parts)
    if is_implicit or any(map(may_be_fraction, parts)):
        return *problem[:-1], find(provided(asked, member(asked, "integers")))
    return problem


def _gist(problem: Nodes) -> list[Node]:
    """What must not depend on where a sequence is taken to start."""
    question = problem[-1] if problem[-1].text == "show" else problem[-1].args[0]
    return [part.args[0] if part.op == "for" else part for part in (*problem[:-1], question)]


def _assembled(items: Nodes, starts: dict[str, int], is_formal: bool) -> tuple[Nodes, list[Fact], Extents, Nodes]:
    resolved, extents = resolve(items, starts)
    facts = scoped_facts(with_meanings(resolved))
    questions = [fact for fact in facts if fact.body.op == "command"]
    if len(questions) != 1 or questions[0].body.text not in ("find", "show"):
        raise unclear("The problem must ask exactly one question, such as `find a(n)`.")
    facts = [fact for fact in facts if fact is not questions[0]]
    pin_unknown_index(facts, questions[0])
    restrict_searches(facts, questions[0])
    check_unranged(facts)
    check_functional_equations(facts, extents)
    check_searched_functions(facts, questions[0], extents)
    givens = tuple(dict.fromkeys(part for fact in facts for part in _without_naturals(_stated(fact, extents))))
    extents.sequences |= _one_sided(givens) - extents.of_reals
    extents.two_sided = {term.text for term in terms_in(*givens)} - extents.sequences - extents.of_reals
    subject = _asked(questions[0], extents)
    customs = () if is_formal else by_custom(givens, subject, extents)
    problem = (*givens, *customs, Node("command", (subject,), questions[0].body.text))
    check_problem(problem)
    check_limits(problem, extents)
    return without_clashes(problem), facts, extents, customs


def _simple_statements(item: Node) -> Nodes:
    """One for each conjunct and each coordinate, with a term that is being defined on the left."""
    statements: list[Node] = []
    for part in stated_apart(expand_dots(item)):
        left, right = part.args if part.op == "=" else (part, part)
        if part.op == "=" and left.op == right.op == "tuple" and len(left.args) == len(right.args):
            statements += [make("=", *pair) for pair in zip(left.args, right.args, strict=True)]
        elif part.op != "=" or left != right or left.op != "call" or is_term(left):
            statements.append(make("=", right, left) if is_call(left, "sum", "product") and is_term(right) else part)
    return tuple(statements)


def _with_forms(items: Nodes) -> Nodes:
    """Apply a sentence such as "round your answer" to the question."""
    for form in [item.args[0] for item in items if item.op == "form"]:
        items = tuple(find(form.replace({IT: item.args[0]})) if item.op == "command" else item for item in items)
    return tuple(item for item in items if item.op != "form")


def _stated(fact: Fact, extents: Extents) -> Node:
    body = with_searches(fact.body, extents)
    if body.op == "for":
        # The terms of 9, 5, 1 are "all positive", though those that would follow are not.
        if body.args[0].op in (*ORDERINGS, "in"):
            listed = {letter: extents.first.get(letter, 1) + count - 1 for letter, count in extents.may_end.items()}
            extents = replace(extents, last=listed | extents.last)
        return _ranged(body, extents)
    return make("for", body, full_range(body, fact.variables, fact.conditions, extents)) if fact.variables else body


def _one_sided(givens: Nodes) -> set[str]:
    """The sequences that no rule extends over all the integers."""
    endless = [given for given in givens if given.op == "for" and conjuncts(given.args[1])[0].op == "in"]
    return {term.text for term in terms_in(*givens)} - {term.text for term in terms_in(*endless)}


def _without_naturals(given: Node) -> Nodes:
    """People differ on whether zero is a natural number, so allow it."""
    body = given.args[0] if given.op == "for" else given
    if body.op != "in" or body.args[1] != name("naturals"):
        return (given,)
    return tuple(
        given.replace({body: part}) for part in (member(body.args[0], "integers"), make(">=", body.args[0], ZERO))
    )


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
    subject = with_searches(subject, extents)
    if is_statement(subject) and question.body.text == "find":
        raise unclear("The question asks to find a statement, not a value.")
    if not question.variables:
        return subject
    values = {part.args[0]: part.args[1] for part in question.conditions if part.op == "="}
    if list(values) == question.variables and len(question.conditions) == len(values):
        return substitute(subject, values)
    # The x of f(5, x) stays a symbol in the answer.
    indices = [variable for variable in question.variables if variable.text not in "xyz" or question.conditions]
    conditions = question.conditions
    if question.body.text == "show":
        conditions = conditions + both_sides(subject, indices, conditions, extents)
    return make("for", subject, full_range(subject, indices, conditions, extents)) if indices else subject
