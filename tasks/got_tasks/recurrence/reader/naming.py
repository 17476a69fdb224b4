"""Decide which sequence "the sequence", "its" and "each term" speak of."""

from itertools import groupby

from got_tasks.prose.trees import Nodes, free_variables, fresh_variable, is_call, is_term, make, substitute, terms_in
from got_tasks.recurrence.reader.items import NEW, PROGRESSIONS, STOP, THE, declared, unclear
from got_tools.notation import Node, call, show


def named(items: Nodes, index: Node) -> Nodes:
    """It is the only sequence there is, or else the only one in its sentence."""
    _check_nameless(items)
    items = tuple(item for item in items if item != NEW)
    choices = _sequences(items, items, index)
    if len(choices) <= 1:
        only = choices[0] if choices else call(fresh_variable(*items, letters="atuvw").text, index)
        return tuple(item.replace({THE: make("sequence", only, index)}) for item in items)
    resolved: list[Node] = []
    for _, run in groupby(items, lambda item: item == STOP):
        sentence = tuple(item for item in run if item != declared(THE))
        if any(THE in item.walk() for item in sentence):
            nearby = _sequences(sentence, items, index)
            if len(nearby) != 1:
                raise unclear(f"It is not clear which of the sequences {', '.join(map(show, choices))} is meant.")
            sentence = tuple(item.replace({THE: make("sequence", nearby[0], index)}) for item in sentence)
        resolved += sentence
    return tuple(resolved)


def _check_nameless(items: Nodes) -> None:
    """ "A sequence" is a new one, so it can be the only sequence only if it comes first."""
    if not any(THE in item.walk() for item in items if item != declared(THE)):
        return
    before = items[: items.index(NEW)] if NEW in items else ()
    while before and before[-1] != STOP:
        before = before[:-1]
    is_second = items.count(NEW) > 1 or any(THE in item.walk() or _indexed(item) for item in before)
    if is_second or all(rules[0] in items for rules in PROGRESSIONS.values()):
        raise unclear("There seem to be two sequences: give each a name.")


def _indexed(item: Node) -> list[Node]:
    """The terms of sequences, as opposed to the values of functions of x."""
    return [term for term in terms_in(item) if not any(letter.text in "xyz" for letter in free_variables(term))]


def _sequences(sources: Nodes, items: Nodes, index: Node) -> list[Node]:
    """The general terms of the sequences introduced or used here, apart from partial sums and helper functions."""
    derived = {
        side.text
        for item in items
        if item.op == "="
        for side, other in (item.args, item.args[::-1])
        if is_term(side) and (is_call(other, "sum", "product") or side not in _indexed(side))
        if all(term.text != side.text for term in terms_in(other))
    }
    introduced = [item.args[0].args for item in sources if item.op == "declared" and item.args[0] != THE]
    used = terms_in(*(source for source in sources if source.op != "command"))
    general = [substitute(term, {letter: index}) for term, letter in introduced]
    return list(dict.fromkeys(general + [call(term.text, index) for term in used if term.text not in derived]))
