"""Ranges: "for all integers n >= 2", "n = 1, 2, 3, ...", "for odd n"."""

from itertools import pairwise

from got_tasks.maths.english.general.arithmetic import relatively_prime
from got_tasks.maths.english.sequences.items import FOR, every, falls, some
from got_tasks.prose import Lexicon, about
from got_tasks.prose.trees import Nodes, free_variables, is_variable, leaves, make, of_each, terms_in
from got_tools.notation import Node, conjuncts, integer_value, number

LEXICON = Lexicon()
add, phrase = LEXICON.add, LEXICON.phrase

# Some letters, and what is said of them.
Variables = tuple[Nodes, Nodes]

LEXICON.words("ELLIPSIS", ",? DOTS")
add("INDICES", "RELATION", conjuncts)
add("INDICES", "INDEX_LIST")
add("VARIABLE_KIND", "(KIND | ADJECTIVE)? (value|values of | index|indices)?", lambda kind: kind or ())


@phrase("INDEX_LIST", "RELATION (, NUMBER)* ~ELLIPSIS (,? EXPR)?")
def _index_list(equation: Node, more: tuple[int, ...], last: Node | None) -> Nodes | None:
    """`n = 1, 2, 3, ...`, `k = 0, ..., 9` or `n = 1, 3, 5, ...`."""
    first = integer_value(equation.args[1]) if equation.op == "=" else None
    if first is None or not is_variable(index := equation.args[0]) or falls(equation.args[1], last):
        return None
    steps = {high - low for low, high in pairwise((first, *more))} or {1}
    if len(steps) > 1 or (step := steps.pop()) < 1:
        return None
    spaced = [leaves(number(first % step), index, number(step))] if step > 1 else []
    return make(">=", index, number(first)), *([make("<=", index, last)] if last else []), *spaced


@phrase("VARIABLES", "VARIABLE_KIND NAMES TRAIT?")
def _letters(kind: Nodes, letters: Nodes, quality: Nodes | None) -> Variables | None:
    return (letters, of_each(letters, kind + (quality or ()))) if all(map(is_variable, letters)) else None


@phrase("VARIABLES", "VARIABLE_KIND (NAME ,)? INDICES")
def _bounded_letters(kind: Nodes, other: Node | None, conditions: Nodes) -> Variables | None:
    """`n >= 1`, or `m, n >= 1`."""
    letters = tuple(free_variables(*conditions)[:1])
    if not letters or terms_in(*conditions):
        return None
    if other is not None and other not in letters:
        if len(conditions) > 1 or conditions[0].args[0] != letters[0]:
            return None
        letters, conditions = (other, *letters), (*conditions, conditions[0].replace({letters[0]: other}))
    return letters, (*of_each(letters, kind), *conditions)


def _for_every(variables: Variables) -> Nodes:
    letters, conditions = variables
    return FOR, *map(every, letters), *conditions


add("SCOPE", "for all|each|every|any|arbitrary the? VARIABLES", _for_every)
add("SCOPE", "for? INDEX_LIST", lambda conditions: _for_every((conditions[0].args[:1], conditions)))
add("SCOPE", "for a|an? !INDEX_LIST VARIABLES", lambda said: (FOR, *said[1]) if said[1] else None)
add("SCOPE", "for some VARIABLES", lambda said: (*map(some, said[0]), *said[1]))
add("SCOPE", "for NAME ADJECTIVE", lambda index, conditions: (FOR, *about(conditions, index)))
add("SCOPE", "for|with some? COPRIME_KIND NAMES", lambda kind, letters: relatively_prime(letters, kind))
add("SCOPE", "for|with NAMES being? COPRIME_KIND", relatively_prime)
add("ASSERTION", "NAME ADJECTIVE", lambda index, conditions: about(conditions, index))
