"""Whether a problem with no answer is to blame for that, or the reader, which filled in what the text left unsaid."""

from got_tasks.maths.english.sequences.items import IN_WORDS
from got_tasks.maths.english.sequences.ranges import states_range
from got_tasks.maths.english.sequences.scopes import Fact, index_variables
from got_tasks.prose.trees import Nodes, bound_variable, terms_in
from got_tools.notation import Node, conjuncts, integer_value, is_call, is_term

# What depends on a first index, on a pattern seen in a few terms, or on what a name usually means.
_CUSTOMARY = frozenset({"nth", "first index", "position", "dots", "famous"})


def is_as_written(items: Nodes, facts: list[Fact]) -> bool:
    """Whether the text gave each of these facts as a formula, with its whole range, or two that plainly clash."""
    if any(part.op in _CUSTOMARY for item in items for part in item.walk()):
        return False
    return all(map(_is_written, facts)) or _gives_two_values(facts)


def _gives_two_values(facts: list[Fact]) -> bool:
    """As in a(1) = 1, a(1) = 2."""
    equations = [fact.body.args for fact in facts if fact.body.op == "=" and not fact.variables and not fact.conditions]
    given = {(term, value) for term, right in equations if (value := integer_value(right)) is not None}
    return len({term for term, _ in given}) < len(given)


def _is_written(fact: Fact) -> bool:
    if fact.body.op != "for":
        return states_range(fact.variables, fact.conditions)
    rule, scope = fact.body.args
    return fact.body.text != IN_WORDS and states_range(index_variables(rule), list(conjuncts(scope)))


def is_conditional(question: Node) -> bool:
    """The reader asks for a last digit, say, only in the case that the number is whole."""
    return any(is_call(part, "cases") for part in question.walk())


def runs_forward(problem: Nodes) -> bool:
    """Opening terms and one rule for the rest. Any range that reaches a term gives it the same value, or none."""
    *givens, question = problem
    rules = [given for given in givens if given.op == "for"]
    if len(rules) != 1 or is_conditional(question) or any(map(_is_search, question.walk())):
        return False
    rule, scope = rules[0].args
    if rule.op != "=" or scope.op != ">=" or not is_term(rule.args[0]) or not terms_in(rule.args[1]):
        return False
    index, low = scope.args[0], integer_value(scope.args[1])
    new, *earlier = (_shift(term, rule.args[0].text, index) for term in (rule.args[0], *terms_in(rule.args[1])))
    if low is None or new is None or any(shift is None or shift >= new for shift in earlier):
        return False
    opening = [given for given in givens if given.op == "=" and not terms_in(given.args[1])]
    places = {integer_value(given.args[0].args[0]) for given in opening if is_term(given.args[0])}
    return len(places) == len(givens) - 1 and all(place is not None and place < low + new for place in places)


def _is_search(node: Node) -> bool:
    return bound_variable(node) is not None and not is_call(node, "sum", "product", "limit")


def _shift(term: Node, letter: str, index: Node) -> int | None:
    """The 2 of a(n + 2)."""
    place = term.args[0]
    if term.text != letter or term.args[1:]:
        return None
    if place.op == "add" and place.args[:-1] == (index,):
        return integer_value(place.args[-1])
    return 0 if place == index else None
