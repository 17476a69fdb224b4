"""Sequences that a problem may know by name."""

from itertools import pairwise

from got_tasks.maths.english.sequences.items import HERE, STOP, always, unclear
from got_tasks.prose.trees import Nodes, free_variables, make, plus, terms_in
from got_tools.notation import Node, call, integer_value, is_call, number

# From index 0. Each later term is the sum of the two before it.
_OPENINGS = {"fibonacci": (0, 1, 1, 2, 3), "lucas": (2, 1, 3, 4, 7)}


def with_famous_rules(items: Nodes) -> Nodes:
    """A famous sequence gets its usual rule and first terms, unless the problem states its own."""
    facts = [fact for fact in items if fact.op in ("=", "for")]
    added = [part for item in dict.fromkeys(items) if item.op == "famous" for part in _unstated(item, facts)]
    return (*added, STOP, *items) if added else items


def _unstated(famous: Node, facts: list[Node]) -> list[Node]:
    sequence, usual = famous.args[0], _OPENINGS[famous.text]
    letter = sequence.args[0].text
    values = [fact.args[1] for fact in facts if fact.op == "=" and is_particular_term(fact.args[0], sequence)]
    opening = tuple(map(integer_value, values[:2]))
    # Books start the same numbers at different indices. Other numbers belie the name.
    if len(opening) == 2 and None not in opening and opening not in list(pairwise(usual)):
        raise unclear(f"The {famous.text.title()} numbers do not begin {opening[0]}, {opening[1]}.")
    missing = [] if values else [make("=", call(letter, number(index)), number(usual[index])) for index in (1, 2)]
    if not any(_is_rule_for(letter, fact) for fact in facts):
        here, before, earlier = (call(letter, plus(HERE, -back)) for back in range(3))
        missing.append(always(make("=", here, make("add", before, earlier))))
    return missing


def _is_rule_for(letter: str, fact: Node) -> bool:
    equation = fact.args[0] if fact.op == "for" else fact
    if fact.op == "for" and HERE in fact.walk():
        return equation.op == "=" and letter in {term.text for term in terms_in(equation.args[0])}
    sides = [
        [term for term in terms_in(side) if term.text == letter and free_variables(term)] for side in equation.args
    ]
    return equation.op == "=" and all(sides)


def is_particular_term(node: Node, sequence: Node) -> bool:
    is_named = is_call(node, sequence.args[0].text) and not free_variables(node)
    return is_named or (node.op == "nth" and node.args[0] == sequence)
