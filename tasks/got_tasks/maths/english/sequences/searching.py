"""Searches for an index or an extreme term, each with its whole range."""

from got_tasks.maths.english.sequences.items import find, search, unclear
from got_tasks.maths.english.sequences.ranges import both_sides, full_range, is_real
from got_tasks.maths.english.sequences.references import Extents
from got_tasks.maths.english.sequences.scopes import Fact, index_variables
from got_tasks.prose import IT
from got_tasks.prose.trees import (
    ZERO,
    Nodes,
    free_variables,
    fresh_variable,
    joined,
    make,
    member,
    substitute,
    terms_in,
)
from got_tools.notation import Node, call, conjuncts


def pin_unknown_index(facts: list[Fact], question: Fact) -> None:
    """In "if a(n) = 100, find n" the last statement about n is the condition that fixes it."""
    subject = question.body.args[0]
    for unknown in free_variables(subject) if not terms_in(subject) and subject.op != "for" else ():
        about_it = [fact for fact in facts if unknown in free_variables(fact.body) and fact.body.op != "for"]
        if not any(fact.variables.count(unknown) for fact in about_it):
            continue
        condition = about_it[-1]
        if condition.scoped or any(unknown not in fact.variables for fact in about_it):
            raise unclear(f"It is not clear which {unknown.text} is asked for.")
        facts[:] = [fact for fact in facts if fact is not condition]
        subject = subject.replace({unknown: search("the", unknown, (*question.conditions, condition.body))})
        question.body, question.variables, question.conditions = find(subject), [], []


def restrict_searches(facts: list[Fact], question: Fact) -> None:
    """A search has a letter of its own, so an earlier "let k >= 7" must move inside it."""
    for found in [part.args[0] for part in question.body.walk() if part.op == "search"]:
        letter, conditions = found.args
        bounds = [fact for fact in facts if free_variables(fact.body) == [letter] and not terms_in(fact.body)]
        bounds = [fact for fact in bounds if fact.body.op != "=" or letter not in fact.body.args]
        restricted = make("where", letter, make("and", *(fact.body for fact in bounds), *conjuncts(conditions)))
        question.body = question.body.replace({found: restricted})
        facts[:] = [fact for fact in facts if fact not in bounds]


def with_searches(node: Node, extents: Extents) -> Node:
    """Give the index of "the least n such that ..." its range."""
    args = tuple(with_searches(arg, extents) for arg in node.args)
    if node.op != "search":
        return Node(node.op, args, node.text)
    operation, (variable, condition) = node.text, args[0].args
    conditions = conjuncts(condition)
    tests = [condition for condition in conditions if terms_in(condition)]
    if variable not in index_variables(make("and", *tests)):
        raise unclear("Only an index of a sequence can be searched for.")
    is_typed = any(condition.op == "in" and condition.args[0] == variable for condition in conditions)
    if not is_typed and _may_be_real(variable, tests, extents):
        raise unclear(f"Say whether {variable.text} is an integer.")
    stated = [condition for condition in conditions if condition not in tests]
    stated += both_sides(make("and", *tests), [variable], stated, extents)
    scope = conjuncts(full_range(make("and", *tests), [variable], stated, extents))
    if operation not in ("least", "the") and not any(bound.op in ("<", "<=") for bound in scope):
        extents.require_known_end(*tests)
    if operation in ("extreme", "extreme at"):
        return _extreme(variable, (*scope, *tests[:-1]), tests[-1], wants_index=operation == "extreme at")
    if operation not in ("the", "total", "all"):
        return call(operation, variable, joined("and", (*scope, *tests)))
    domain, *bounds = scope if scope[0].op == "in" else (member(variable, "integers"), *scope)
    found = make("where", domain, joined("and", (*bounds, *tests)))
    each = fresh_variable(found)
    return {"all": found, "the": call("the", found), "total": call("sum", each, make("in", each, found))}[operation]


def _extreme(index: Node, scope: Nodes, beats: Node, *, wants_index: bool) -> Node:
    """The largest value is the first that none exceeds. `beats` is `value > IT`, or `value < IT` for the least."""
    if is_real(index, beats, Extents()):
        raise unclear("The extreme values of a function of a real number are not understood.")
    value, other = beats.args[0], fresh_variable(beats, *scope)
    rivals = call("count", index, make("and", *scope, beats.replace({IT: substitute(value, {index: other})})))
    best = call(
        "least", other, make("and", *(substitute(part, {index: other}) for part in scope), make("=", rivals, ZERO))
    )
    extreme = substitute(value, {index: best})
    attained = make("where", member(index, "integers"), make("and", *scope, make("=", value, extreme)))
    return call("the", attained) if wants_index else extreme


def _may_be_real(variable: Node, tests: list[Node], extents: Extents) -> bool:
    """An n is an integer by custom, but here only functions of a real number take it."""
    is_for_reals = all(term.text in extents.of_reals for term in terms_in(*tests))
    return is_for_reals and not is_real(variable, make("and", *tests), extents)
