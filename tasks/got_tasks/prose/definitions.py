"""Letters and functions that a problem introduces only to say something else."""

from collections.abc import Iterable

from got.errors import Unread
from got_tasks.prose.trees import (
    ONE,
    ZERO,
    Nodes,
    free_variables,
    is_variable,
    make,
    member,
    provided,
    substitute,
    terms_in,
)
from got_tools.errors import LimitError
from got_tools.notation import Node, call, conjuncts, is_call, is_term, name
from got_tools.notation.binders import bound_names

_LARGEST_EXPANSION = 20_000


def coprime(first: Node, second: Node) -> Node:
    return make("=", call("gcd", first, second), ONE)


def in_lowest_terms(statements: Iterable[Node], question: Node) -> tuple[Nodes, Node]:
    """Where `X = p/q` with p and q coprime, and nothing else is said of them, ask about X instead."""
    facts = tuple(part for statement in statements for part in conjuncts(statement))
    for fact in facts:
        for value, fraction in (fact.args, fact.args[::-1]) if fact.op == "=" else ():
            if fraction.op == "neg":
                value, fraction = make("neg", value), fraction.args[0]
            if fraction.op != "div" or not all(map(is_variable, fraction.args)):
                continue
            top, bottom = fraction.args
            said = {other for other in facts if other != fact and {top, bottom} & {*free_variables(other)}}
            if _says_lowest_terms(said, top, bottom) and not {top, bottom} & {*free_variables(value)}:
                asked = substitute(question, {top: call("numerator", value), bottom: call("denominator", value)})
                if make(">", top, ZERO) in said:
                    asked = provided(asked, make(">", value, ZERO))
                return tuple(other for other in facts if other != fact and other not in said), asked
    return facts, question


def _says_lowest_terms(said: set[Node], top: Node, bottom: Node) -> bool:
    reduced = {coprime(top, bottom), coprime(bottom, top)}
    usual = {
        fact
        for part in (top, bottom)
        for fact in (member(part, "integers"), member(part, "naturals"), make(">", part, ZERO), make("!=", part, ZERO))
    }
    return bool(said & reduced) and said <= reduced | usual


def inline_functions(statements: Iterable[Node]) -> Nodes:
    """Remove each definition `f(x) = ...`, and write it out wherever f is used."""
    remaining = list(statements)
    while definition := next(filter(is_definition, remaining), None):
        remaining.remove(definition)
        head, body = definition.args
        constants = {*free_variables(body)} - {*head.args}
        for part in (part for statement in remaining for part in statement.walk()):
            own = part.args[0].args if is_definition(part) else map(name, bound_names(part))
            if any(is_call(term, head.text) for term in terms_in(part)) and (clash := constants.intersection(own)):
                raise Unread(f"{min(clash).text} is a constant of {head.text}, and has another use beside it.", 1.0)
        remaining = [_inlined(statement, head, body) for statement in remaining]
    return tuple(remaining)


def is_definition(statement: Node) -> bool:
    if statement.op != "=":
        return False
    head, body = statement.args
    has_parameters = is_term(head) and all(map(is_variable, head.args))
    uses_them = bool({*head.args} & {*free_variables(body)})
    return has_parameters and uses_them and all(term.text != head.text for term in terms_in(body))


def _inlined(node: Node, head: Node, body: Node) -> Node:
    args = tuple(_inlined(arg, head, body) for arg in node.args)
    if not is_call(node, head.text):
        return Node(node.op, args, node.text)
    if len(args) != len(head.args):
        raise Unread(f"{head.text} is used with different numbers of arguments.", 1.0)
    written_out = substitute(body, dict(zip(head.args, args, strict=True)))
    if sum(1 for _ in written_out.walk()) > _LARGEST_EXPANSION:
        raise LimitError(f"Writing out {head.text} takes more than {_LARGEST_EXPANSION:,} symbols, which is the limit.")
    return written_out


def imaginary_unit(nodes: Iterable[Node]) -> Nodes:
    """Read each `i` that no sum or product binds as the imaginary unit."""
    return tuple(substitute(node, {name("i"): name("I")}) for node in nodes)
