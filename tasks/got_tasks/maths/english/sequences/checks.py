"""Decline what was understood word by word, but may well mean something else."""

from itertools import pairwise

from got.errors import Unread
from got_tasks.maths.english.general.meanings import FORMAL
from got_tasks.maths.english.sequences.items import FOR, RESTRICTING, THEREAFTER, unclear
from got_tasks.maths.english.sequences.ranges import is_real
from got_tasks.maths.english.sequences.references import Extents
from got_tasks.maths.english.sequences.scopes import Fact, for_one_or_all, index_variables
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import Nodes, free_variables, is_statement, is_variable, make, terms_in
from got_tools.notation import ORDERINGS, RELATIONS, Node, conjuncts, is_call, is_term, is_total, name, number, show
from got_tools.notation.scanner import quoted

_OPERATIONS = frozenset({*RELATIONS, "add", "mul", "neg", "div", "pow"} - {"in"})
_DESCRIBING = ("floor", "ceil", "least", "greatest", "the", "count")


def check_restrictions(items: Nodes) -> Nodes:
    """The items without "such that" and "thereafter", where those change nothing."""
    for place, (before, item) in enumerate(pairwise(items), 1):
        # In "the least integer above 5 such that ..." the clause is part of the value.
        is_described = any(is_call(part, *_DESCRIBING) or part.op in ("where", "search") for part in before.walk())
        if item == RESTRICTING and is_described:
            raise unclear("It is not clear what the condition after a value restricts.")
        # Numbers that a rule contradicts are noticed later, but letters and other rules would be bound by it.
        is_unranged = item == THEREAFTER and FOR not in items[place:]
        if is_unranged and any(earlier.op in RELATIONS and free_variables(earlier) for earlier in items[:place]):
            raise unclear("Say from which index the later rule holds.")
    return tuple(item for item in items if item not in (RESTRICTING, THEREAFTER))


def check_unranged(facts: list[Fact]) -> None:
    """A statement without a range holds for every index, unless it looks like one about a particular index."""
    unranged = [fact for fact in facts if fact.variables and not fact.conditions and fact.body.op != "for"]
    for fact in facts:
        general = {term for term in terms_in(fact.body) if index_variables(term)}
        if len(general) > 1 and index_variables(fact.body) and not fact.variables and fact.body.op != "for":
            raise unclear(f"{quoted(show(fact.body))} looks like a rule, but its index is given a value.")
    for fact in unranged:
        body = fact.body
        if body.op == "=" and len({*terms_in(body)}) == 1 and all(map(terms_in, body.args)) and not _has_total(body):
            raise unclear(f"{quoted(show(body))} has the same term on both sides: write a longer index as a_(n+1).")
        is_about_one = body.op == "=" and not all(map(index_variables, body.args)) and len({*terms_in(body)}) == 1
        if (is_about_one and not _mentions(body, fact.variables)) or _has_own_letter(fact, facts):
            raise for_one_or_all(fact)


def check_functional_equations(facts: list[Fact], extents: Extents) -> None:
    """With no range, f(x*y) = f(x) + f(y) is not meant for x = 0, where it would contradict the other givens."""
    for fact in facts:
        if fact.conditions or fact.body.op != "=" or any(term.args[1:] for term in terms_in(fact.body)):
            continue
        reals = {variable for variable in fact.variables if is_real(variable, fact.body, extents)}
        is_typed = all(term.text in extents.domains for term in terms_in(fact.body))
        is_implicit = len(terms_in(fact.body)) > 1 and len({term.text for term in terms_in(fact.body)}) == 1
        places = [fact.body] if is_implicit else [arg for term in terms_in(fact.body) for arg in term.args]
        if not is_typed and any(_may_degenerate(part, reals) for place in places for part in place.walk()):
            raise unclear(f"Say for which numbers {quoted(show(fact.body))} holds.")


def _may_degenerate(node: Node, reals: set[Node]) -> bool:
    """Whether a real variable, outside the terms, divides or multiplies something that varies."""
    factors = node.args if node.op == "mul" else node.args[1:] if node.op == "div" else ()
    varying = [factor for factor in factors if reals & {*free_variables(factor)}]
    return len(varying) > (node.op == "mul") and not all(map(terms_in, varying))


def check_searched_functions(facts: list[Fact], question: Fact, extents: Extents) -> None:
    """The formula f(n) = n^2 makes sense below 1 too, so a search or a claim must bound its argument."""
    formulas = [fact.body for fact in facts if fact.variables and _is_formula(fact.body) and _is_open_below(fact)]
    letters = {body.args[0].text for body in formulas if not (_has_total(body) or body.args[0].args[1:])} & {*"fghpPQ"}
    letters -= extents.sequences | extents.of_reals | {*extents.domains}
    ranges = [part.args[0].args for part in question.body.walk() if part.op == "search"]
    if question.body.text == "show":
        ranges += [(variable, make("and", question.body, *question.conditions)) for variable in question.variables]
    for variable, condition in ranges:
        bounds = [part for part in conjuncts(condition) if not terms_in(part)]
        if letters & {term.text for term in terms_in(condition)} and not any(map(_bounds_below, bounds)):
            raise Doubt(f"Say whether {variable.text} is a positive integer, any integer or a real number.")


def _is_open_below(fact: Fact) -> bool:
    return not any(condition.op == "in" or _bounds_below(condition) for condition in fact.conditions)


def _bounds_below(condition: Node) -> bool:
    if condition.op not in ORDERINGS:
        return name("naturals") in condition.args or name("reals") in condition.args
    return is_variable(condition.args[0 if ">" in condition.op else 1])


def _has_total(node: Node) -> bool:
    return any(map(is_total, node.walk()))


def _mentions(equation: Node, variables: list[Node]) -> bool:
    """Whether the index also stands outside the term, as in a(n) = 2*n."""
    hidden = [part for part in equation.walk() if is_term(part) or (is_total(part) and terms_in(part))]
    return bool({*variables} & {*free_variables(equation.replace(dict.fromkeys(hidden, number(1))))})


def _has_own_letter(fact: Fact, facts: list[Fact]) -> bool:
    """Whether another rule already defines these sequences, by another index or where this one only gives a number."""
    letters = {term.text for term in terms_in(fact.body)}
    place = facts.index(fact)
    later = [other for other in facts[place + 1 :] if _is_formula(other.body) and not _is_formula(fact.body)]
    earlier = [other for other in facts[:place] + later if other.variables and _equates(other.body)]
    known = {term.text for other in earlier for term in terms_in(other.body)}
    used = {variable for other in earlier for variable in other.variables}
    is_number = fact.body.op == "=" and not free_variables(fact.body.args[1]) and not terms_in(fact.body.args[1])
    is_ruled = any({term.text for term in terms_in(other.body)} == letters for other in earlier)
    return letters <= known and (not used & {*fact.variables} or (is_number and is_ruled and len(letters) == 1))


def _is_formula(statement: Node) -> bool:
    if statement.op != "=":
        return False
    left, right = statement.args
    return is_term(left) and not terms_in(right) and bool(free_variables(right))


def _equates(statement: Node) -> bool:
    return (statement.args[0] if statement.op == "for" else statement).op == "="


def check_problem(problem: Nodes) -> None:
    for statement in problem:
        if any(part.op not in FORMAL for part in statement.walk()):
            raise unclear("A phrase refers to a term that the problem does not pin down.")
        if statement.op != "command" and not is_statement(statement):
            raise unclear(f"{quoted(show(statement))} states nothing.")
        for part in statement.walk():
            if part.op in _OPERATIONS and any(arg.op in ("set", "tuple") for arg in part.args):
                raise unclear(f"A set or a list stands for a number in {quoted(show(part))}.")
            if is_call(part, "mod") and _is_inverse(part.args[0]):
                raise unclear("An inverse modulo a number is not understood.")
        _check_bound_letters(statement)
        _check_range(statement, problem)
    _check_functions(problem)
    described = {term.text for term in terms_in(*problem[:-1]) if not terms_in(*term.args)}
    if not described and (problem[:-1] or not stands_by_itself(problem[-1])):
        raise Unread("The problem says nothing about a sequence.")
    for term in terms_in(*problem):
        if term.text not in described:
            raise unclear(f"Nothing says what {term.text} is in {quoted(show(term))}.")
    asked = [] if terms_in(problem[-1]) or not described else free_variables(problem[-1])
    if unknown := [letter for letter in asked if letter not in free_variables(*problem[:-1])]:
        raise unclear(f"Nothing says what {unknown[0].text} is.")
    if problem[-1].args[0].op != "for" and any(letter.text not in "xyz" for letter in _loose_indices(problem)):
        raise unclear("The index in the question is also used as a particular number.")


def check_divisors(problem: Nodes) -> None:
    """In words, a remainder on division by x - 2 is that of polynomials."""
    question = problem[-1]
    fixed = {*free_variables(*(given for given in problem if given.op == "=")), *index_variables(question)}
    divisors = free_variables(*(part.args[1] for part in question.walk() if is_call(part, "mod")))
    if any(x in free_variables(question) and (x not in fixed or x.text in "xyz") for x in divisors):
        raise unclear("A remainder on division by a polynomial is not understood in a problem about sequences.")


def stands_by_itself(question: Node) -> bool:
    """A sum, a remainder or a limit of numbers, or a statement about every n, needs no sequence."""
    if question.text == "show" and question.args[0].op == "for":
        return free_variables(question) == [name("n")]
    is_known = any(is_total(part) or _is_whole_remainder(part) or _is_limit_in_n(part) for part in question.walk())
    return is_known and not free_variables(question) and all(part.op != "where" for part in question.walk())


def may_be_fraction(node: Node) -> bool:
    """Whether this operation can make something else of whole numbers, as 3^(-1) and 2^(5 - n) do."""
    if node.op == "pow":
        exponent = node.args[1]
        return exponent.op == "neg" or any(part.op == "neg" and free_variables(part) for part in exponent.walk())
    return node.op == "div" or is_call(node, "sqrt")


def _is_whole_remainder(node: Node) -> bool:
    return is_call(node, "mod") and not any(map(may_be_fraction, node.walk()))


def _is_limit_in_n(node: Node) -> bool:
    return is_call(node, "limit") and node.args[1] == name("n")


def _is_inverse(node: Node) -> bool:
    return (node.op == "pow" and node.args[1].op == "neg") or (node.op == "div" and node.args[0] == number(1))


def _loose_indices(problem: Nodes) -> set[Node]:
    """The question's indices that no given fixes."""
    fixed = free_variables(*(given for given in problem[:-1] if given.op != "for"))
    return {*index_variables(problem[-1])} - {*fixed}


def _check_range(statement: Node, problem: Nodes) -> None:
    """A letter that only a range mentions, as the k of n = 3*k^2, would be taken for one fixed number."""
    if statement.op == "for":
        others = (given for given in problem if terms_in(given) and given != statement)
        stated = free_variables(*(given.args[0] if given.op == "for" else given for given in others))
        stated += index_variables(statement.args[0])
        equations = [condition for condition in conjuncts(statement.args[1]) if condition.op == "="]
        fixed = [given.args[0] for given in problem if given.op == "="]
        for letter in free_variables(*equations):
            if letter not in stated + fixed:
                raise unclear(f"It is not clear what {letter.text} is in {quoted(show(statement.args[1]))}.")


def check_answer_letters(problem: Nodes, allowed: Nodes) -> None:
    """The answer comes in the problem's free letters, so those must be the ones that are asked for."""
    indices = {letter for statement in problem for letter in index_variables(statement)}
    fixed = {given.args[0] for given in problem if given.op == "=" and not free_variables(given.args[1])}
    others = {*free_variables(*problem)} - indices - fixed - {*allowed}
    if not all(map(is_variable, allowed)) or (others and not {*allowed} <= indices):
        raise unclear(f"An answer in terms of {', '.join(map(show, allowed))} alone cannot be asked for.")


def check_limits(problem: Nodes, extents: Extents) -> None:
    for part in (part for statement in problem for part in statement.walk() if is_call(part, "limit")):
        if is_real(part.args[1], part.args[0], extents):
            raise Doubt("Only limits along the integers are understood.")


def _check_bound_letters(statement: Node) -> None:
    body = statement.args[0] if statement.op == "command" else statement
    ranged = free_variables(*conjuncts(body.args[1])) if body.op == "for" else []
    for part in body.walk():
        if is_total(part):
            index = part.args[1]
            if index in free_variables(body) and (index not in ranged or statement.op == "command"):
                raise unclear(f"{index.text} stands both inside and outside its {part.text}: add brackets.")
            indices = {*index_variables(part.args[0])} - {*free_variables(*part.args[2:])}
            if statement.op == "command" and indices & {*free_variables(body)} and index not in indices:
                raise unclear(f"The {part.text} runs over {index.text}, but its terms have another index.")


def _check_functions(problem: Nodes) -> None:
    arities: dict[str, int] = {}
    for term in terms_in(*problem):
        if arities.setdefault(term.text, len(term.args)) != len(term.args):
            raise unclear(f"{term.text} is used with different numbers of arguments.")
    initial = [given for given in problem if given.op == "=" and is_term(given.args[0])]
    for letter in free_variables(*problem):
        is_ranged = any(given.op == "for" and letter in free_variables(given.args[1]) for given in problem)
        if letter.text in arities and not is_ranged and letter not in free_variables(*initial):
            raise unclear(f"{letter.text} is used both with and without an argument.")
