"""Decide which sequence "the sequence", "its" and "each term" speak of."""

from itertools import groupby, pairwise

from got_tasks.maths.english.sequences.items import NEW, PROGRESSIONS, STOP, THE, declared, unclear
from got_tasks.prose.trees import Nodes, free_variables, fresh_variable, make, substitute, terms_in
from got_tools.notation import Node, call, integer_value, is_call, is_term, show


def named(items: Nodes, index: Node) -> Nodes:
    """It is the only sequence there is, or else the only one in its sentence, or the only one named so far."""
    _check_nameless(items)
    items = tuple(item for item in items if item != NEW)
    choices = _sequences(items, items, index)
    if len(choices) <= 1:
        only = choices[0] if choices else call(fresh_variable(*items, letters="atuvw").text, index)
        is_labelled = any(item.op == "declared" and terms_in(item) for item in items)
        if only.text == "S" and not is_labelled and any(map(_refers, items)):
            raise unclear("S may be the sequence or its partial sums: say which.")
        return tuple(item.replace({THE: make("sequence", only, index)}) for item in items)
    resolved: list[Node] = []
    for _, run in groupby(items, lambda item: item == STOP):
        sentence = tuple(item for item in run if item != declared(THE))
        nearby = _sequences(sentence, items, index)
        for item, following in pairwise((*sentence, STOP)):
            is_whole_clause = following.op == "mark" and item.op != "command"
            so_far = is_whole_clause and len(nearby) != 1 and _refers(item)
            meant = _sequences((*resolved, item), items, index) if so_far else nearby
            if _refers(item) and len(meant) != 1:
                raise unclear(f"It is not clear which of the sequences {', '.join(map(show, choices))} is meant.")
            resolved.append(item.replace({THE: make("sequence", meant[0], index)}) if _refers(item) else item)
    return tuple(resolved)


def _refers(item: Node) -> bool:
    return item != declared(THE) and THE in item.walk()


def _check_nameless(items: Nodes) -> None:
    """ "A sequence" is a new one, so it can be the only sequence only if it comes first."""
    if not any(map(_refers, items)):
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
    derived |= {"S"} if _has_only_sums(items) else set()
    introduced = [item.args[0].args for item in sources if item.op == "declared" and item.args[0] != THE]
    used = terms_in(*(source for source in sources if source.op != "command"))
    general = [substitute(term, {letter: index}) for term, letter in introduced]
    return list(dict.fromkeys(general + [call(term.text, index) for term in used if term.text not in derived]))


def _has_only_sums(items: Nodes) -> bool:
    """Beside a sequence a(n), an S(3) with no rule or first term of its own is the customary partial sum."""
    terms = terms_in(*(item for item in items if item.op != "command"))
    others = {term.text for term in terms} - {"S"}
    are_later = all((integer_value(term.args[0]) or 0) > 1 for term in terms if term.text == "S")
    return are_later and len(others) == 1 and min(others).islower()
