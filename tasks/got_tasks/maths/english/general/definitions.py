"""Which givens define functions, and which hold for all values of a letter."""

import re
from collections.abc import Iterator
from itertools import product

from got.errors import Unread
from got_tasks.maths.english.general.meanings import (
    COMPLEXES,
    NUMBERS,
    REALS,
    SUPPLIED,
    bound,
    equal,
    letter_of,
    require,
)
from got_tasks.maths.english.general.spelling import Spelled
from got_tasks.maths.kernel.syntax import TRUE, clause_of, conjunction, functions_in
from got_tasks.prose.definitions import inline_functions, is_definition
from got_tasks.prose.trees import Nodes, make, terms_in
from got_tools.notation import Node, call, conjuncts, is_call, is_term, name, show
from got_tools.notation.binders import bound_names, free_names


def ranged(statement: Node, names: Nodes, conditions: Nodes) -> Node:
    domains = {x: next((c.args[1] for c in conditions if c.op == "in" and c.args[0] == x), NUMBERS) for x in names}
    product = make("in", Node("tuple", names), call("cartesian", *domains.values()))
    binder = product if len(names) > 1 else make("in", names[0], domains[names[0]])
    rest = [c for c in conditions if c.op != "known" and (c.op != "in" or domains.get(c.args[0]) != c.args[1])]
    return Node("for", (statement, conjunction([binder, *rest])))


def _with_ranges(node: Node) -> Node:
    node = node._replace(args=tuple(map(_with_ranges, node.args)))
    if node.op != "ranged":
        return node
    said, (names, *conditions) = node.args[0], node.args[1].args
    return conjunction(
        ranged(part, names.args, tuple(conditions)) if free_names(part) & free_names(names) else part
        for part in _merged(conjuncts(said))
    )


def _merged(givens: Nodes) -> Iterator[Node]:
    """The rows of a definition by cases as one."""
    heads = dict.fromkeys(given.args[0].args[0] for given in givens if given.op == "case")
    for head in heads:
        rows = [given.args for given in givens if given.op == "case" and given.args[0].args[0] == head]
        tests = [conjunction(p for p in conjuncts(when) if p.op != "known") for _, when in rows]
        cases = (make("if", rule.args[1], test) for (rule, _), test in zip(rows, tests, strict=True))
        yield equal(head, call("cases", *sorted(cases, key=lambda case: case.args[1] == TRUE)))  # "Otherwise" is last.
    yield from (given for given in givens if given.op != "case")


def _variables(given: Node) -> Nodes:
    """Those of `f(x, y) = ...` or `f(2x + 1) = ...`, where the right side has one of them."""
    if given.op != "=" or not is_term(head := given.args[0]):
        return ()
    names = tuple(name(text) for arg in head.args for text in sorted(free_names(arg)))
    return (
        names if names and clause_of(ranged(given, names, ())) and free_names(given.args[1]) & free_names(head) else ()
    )


def _said_of_variables(rule: Node, givens: list[Node], question: Node) -> Nodes:
    """In "f(x) = ..., where x > 0", the condition bounds the function, if x has no other use."""
    letters = free_names(rule.args[0])
    said = tuple(given for given in givens if letters & free_names(given) and not _variables(given))
    is_bound = all(g.op != "=" and free_names(g) <= letters and not terms_in(g) for g in said)
    if not (is_bound and said and letters & free_names(question)):
        return said if is_bound else ()
    # It bounds the question's x as well, which comes to the same only if the function is taken at that x alone.
    head, others = rule.args[0], [given for given in (*givens, question) if given != rule]
    uses = {term for term in terms_in(*others) if term.text == head.text and letters & free_names(term)}
    require(uses == {head}, f"It is not clear whether {show(said[0])} limits {head.text} or the question.")
    return ()


def _with_polynomials(stated: list[Node]) -> Nodes:
    """A polynomial that has only a degree is given coefficients. Other equations in its letter are identities."""
    kinds = [given for given in stated if given.op == "polynomial"]
    rest = [given for given in stated if given not in kinds]
    for rule, *said in (kind.args for kind in kinds):
        head = rule.args[0]
        if not any(is_definition(given) and given.args[0].text == head.text for given in rest):
            is_open = [given for given in rest if given.op == "=" and head.args[0].text in free_names(given)]
            if any(not any(is_call(part, "remainder") for part in given.walk()) for given in is_open):
                raise Unread(f"Say whether an equation holds for all {head.args[0].text}.", 1.0)
            rest += [SUPPLIED, ranged(rule, head.args, (make("in", head.args[0], COMPLEXES),)), *said]
    return tuple(rest)


def with_functions(
    stated: list[Node], met: list[Node], question: Node, verb: str, spelled: Spelled
) -> tuple[list[Node], Node]:
    givens: list[Node] = []
    for given in _merged(_with_polynomials(stated)):
        if given.op == "restricted":  # "f(x) = ... for x > 0"
            rule, *conditions = given.args
            if not _variables(rule) or not free_names(Node("tuple", tuple(conditions))) <= free_names(rule.args[0]):
                raise Unread("It is not clear what the range applies to.", 1.0)
            givens.append(ranged(rule, _variables(rule), tuple(conditions)))
        elif given.op == "premise":  # "For positive x and y, define x * y = ...", or "for positive x, x^2 = 4".
            said, rules = conjuncts(given.args[0]), list(_merged(conjuncts(given.args[1])))
            is_definition = all(map(_variables, rules))
            require(is_definition or not given.text, 'What holds "for all" values is not understood here.')
            givens += [ranged(rule, _variables(rule), said) for rule in rules] if is_definition else [*said, *rules]
        else:
            givens += conjuncts(_with_ranges(given))
    if any(
        is_term(part) and re.search(rf"(?<![A-Za-z\\]){part.text}_", spelled.text)
        for g in givens
        if g.op == "for"
        for part in g.walk()
        if NUMBERS in g.walk()
    ):
        raise Unread("It is not said that the index is a whole number, or where it starts.", 0.95)
    met = [part for given in _merged(tuple(dict.fromkeys(met))) for part in conjuncts(_with_ranges(given))]
    defined = {clause.function for clause in filter(None, map(clause_of, (*givens, *met)))}
    spent: list[Node] = []
    for group in (givens, met):
        if group is met:  # Beside a functional equation, "the x such that f(x) = x" defines nothing.
            defined.update(*(functions_in(g) for g in givens if g.op == "for" and g.args[0].op == "="))
        rules = [given for given in group if _variables(given) and given.args[0].text not in defined]
        for rule in sorted(rules, key=lambda given: bool(functions_in(given.args[1]))):
            function, rivals = (
                rule.args[0].text,
                [r for r in rules if r.args[0].text == rule.args[0].text and not functions_in(r.args[1])],
            )
            if len(rivals) > 1 or re.search(rf"(?<![A-Za-z\\]){function}_", spelled.text):
                raise Unread(f"It is not clear how {function} is defined, or for which values.", 0.95)
            if function not in defined and (function not in functions_in(rule.args[1]) or rule.args[1].text == "cases"):
                domain = _said_of_variables(rule, [*givens, *met], question)
                group[group.index(rule)] = ranged(rule, _variables(rule), domain)
                defined.add(function)
                spent += domain
    givens, met = ([given for given in group if given not in spent] for group in (givens, met))
    givens = [part for given in (*givens, *met) for part in _as_identity(given, [*givens, *met, question])]
    question = _with_ranges(question)
    givens = [_in_interval(given, givens, question) for given in givens]
    _require_known_domains(givens, question)
    _require_constant_helpers(givens)
    is_complex = any(name("I") in given.walk() for given in givens)
    require(not (spelled.inverses and is_complex), "Only a real function's inverse is understood.")
    for node in (*givens, question):
        for term in (part for part in node.walk() if is_term(part)):
            is_name = all(arg.op == "number" for arg in term.args) and re.search(rf"{term.text}_", spelled.text)
            has_rule = any(term.text in functions_in(given) for given in givens if given.op == "for")
            if not is_name and not has_rule and term.text not in spelled.inverses:
                raise Unread(f"{term.text} is used as a function, and nothing defines it.", 1.0)
    return [_inverted(given, spelled) for given in givens], _inverted(question, spelled)


def _as_identity(given: Node, everything: list[Node]) -> list[Node]:
    """ "P can be written as Q" speaks of all values of the letter that they share."""
    if given.op != "written":
        return [given]
    shared = free_names(given.args[0]) & free_names(given.args[1])
    if any(shared & free_names(other) for other in everything if other != given and other.op != "type"):
        raise Unread(f"It is not clear whether this holds for every {min(shared)}.", 1.0)
    statement = equal(*given.args)
    if not shared:
        return [statement]
    is_partial = any(part.op == "div" and shared & free_names(part.args[1]) for part in given.walk())
    return [ranged(statement, tuple(map(name, sorted(shared))), (call("defined", given.args[0]),) * is_partial)]


def _require_known_domains(givens: list[Node], question: Node) -> None:
    """Beyond a rule's range the language leaves a function's values open, where a text leaves them undefined."""
    limited = {rule.function for rule in filter(None, map(clause_of, givens)) if rule.conditions}
    for part in (part for node in (*givens, question) for part in node.walk()):
        if is_call(part, "defined") or (part.op == "in" and part.args[1] == REALS):
            require(limited.isdisjoint(functions_in(part)), "The domain of a function with a range is not understood.")


def _require_constant_helpers(givens: list[Node]) -> None:
    """In "f(x) = x*u, where u = x + 1", u changes with the x of the rule, and not with one of its own."""
    for rule, given in product(filter(clause_of, givens), givens):
        is_helper = given.op == "=" and free_names(given) & free_names(rule) and not terms_in(given)
        require(not is_helper or free_names(given).isdisjoint(bound_names(rule)), "Write the rule in one formula.")


def _in_interval(given: Node, givens: list[Node], question: Node) -> Node:
    """The greatest y "on [0, 3]" is taken over the x that y is made from."""
    x = letter_of(question, *(each for each in givens if each.op == "=")) if given.op == "interval" else None
    return make("in", x, given.args[0]) if x else given


def _inverted(node: Node, spelled: Spelled) -> Node:
    node = node._replace(args=tuple(_inverted(arg, spelled) for arg in node.args))
    if node.op != "call" or node.text not in spelled.inverses:
        return node
    x = bound(node)
    return call("the", Node("where", (make("in", x, REALS), equal(call(spelled.inverses[node.text], x), node.args[0]))))


def written_out(givens: Nodes, question: Node) -> tuple[Nodes, Node]:
    """Without the functions that one formula defines for all numbers, so that an equation shows its degree."""
    rules = [
        given
        for given in givens
        if given.op == "for" and given.args[1].args[1:] == (NUMBERS,) and is_definition(given.args[0])
        if given.args[1].args[0] != name("n") and given.args[0].args[1].text != "cases"
    ]
    rest = [given for given in givens if given not in rules]
    if not rules or any(map(clause_of, rest)):
        return givens, question
    try:
        *rest, asked = inline_functions([*(rule.args[0] for rule in rules), *rest, make("", question)])
    except Unread:
        return givens, question  # A constant would be captured. As a function it keeps its meaning.
    return tuple(rest), asked.args[0]
