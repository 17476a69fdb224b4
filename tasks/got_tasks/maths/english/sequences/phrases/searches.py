"""Questions about an index or a term: the first, the greatest, the only one, or how many."""

from got_tasks.maths.english.general.groups import values_of
from got_tasks.maths.english.general.kinds import described
from got_tasks.maths.english.general.meanings import provided
from got_tasks.maths.english.sequences.items import HERE, STOP, THE, at, declared, find, position, search
from got_tasks.maths.english.sequences.phrases.terms import partial_sum
from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.maths.english.sequences.wordings import extreme
from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.trees import Nodes, is_variable, make, terms_in
from got_tools.notation import Node, call, is_call

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

define("FIRST_OR_LAST", {"first": "least", "last": "greatest"})
define("NOUN", {"index|indices": ()})
LEXICON.words("SO_THAT", "SUCH_THAT | with|where|when|making | at which | that makes")
add(
    "AFTER",
    "~SO_THAT (the inequality|equation|condition)? ASSERTIONS (holds|hold true? | is? true)?",
    lambda said: said if terms_in(*said) else None,
)
add("AFTER", r"\( INDICES \)")

# An UNKNOWN is the values of one letter, with what is said of it.
add("UNKNOWN", "ADJECTIVE* LETTER", lambda kind, letter: values_of(kind, letter, None))
add("UNKNOWN", "ADJECTIVE* RANGED", lambda kind, ranged: values_of(kind, ranged[0], None, *ranged[1:]))


@phrase("UNKNOWN", "(possible? value|values of)? the|a|an? VALUES|GROUP")
def _unknown(many: Node) -> Node | None:
    return many if many.op == "where_" and is_call(many.args[0], "values") and is_variable(_letter(many)) else None


def _letter(unknown: Node) -> Node:
    return unknown.args[0].args[0]


def _such_that(operation: str, unknown: Node, conditions: Nodes = ()) -> Node:
    return call(operation, provided(unknown.args[0], (*unknown.args[1:], *conditions)))


add("VALUE", "the FIRST_OR_LAST UNKNOWN", lambda end, unknown: _such_that(end, unknown) if terms_in(unknown) else None)
add("TASK", "for how many UNKNOWN ,? HOLDS", lambda *said: (find(_such_that("count", *said)),))
add("TASK", "how many UNKNOWN (are there)? ~SO_THAT CLAUSES", lambda *said: (find(_such_that("count", *said)),))
add("TASK", "for what|which !(ADJECTIVE* values) UNKNOWN ,? HOLDS", lambda *said: (find(_such_that("the", *said)),))
add("ASSERTION", "there are exactly? NAME UNKNOWN", lambda total, each: (make("=", total, _such_that("count", each)),))


@phrase("ASSERTION", "there is|exists (a unique | exactly one) UNKNOWN")
def _unique(unknown: Node) -> Nodes:
    return (make("=", _letter(unknown), _such_that("the", unknown)),)


@phrase("TASK", "if|when ASSERTIONS ,? then? ~ASK? the EXTREME UNKNOWN is?")
def _extreme_if(conditions: Nodes, operation: str, unknown: Node) -> Nodes | None:
    """In "if a_n > 9, find the least n" the supposition is the test."""
    is_test = all(condition.op != "=" and _letter(unknown) in index_variables(condition) for condition in conditions)
    return (find(_such_that(operation, unknown, conditions)),) if is_test else None


def _index_where(operation: str, sequence: Node | None, conditions: Nodes, *bounds: Node) -> Node:
    return search(operation, HERE, (*bounds, *about(conditions, at(sequence or THE, HERE))))


add("TERM_THAT", "that|which PREDICATE | TRAIT | to be PROPERTIES")
add("TERM_THAT", "to exceed VALUE", lambda value: (make(">", IT, value),))


@phrase("VALUE", "the first term OF_SEQUENCE? TERM_THAT")
def _first_term(sequence: Node | None, conditions: Nodes) -> Node:
    return at(sequence or THE, _index_where("least", sequence, conditions))


add("VALUE", "the first ADJECTIVE+ term OF_SEQUENCE?", lambda kind, of: _first_term(of, described(kind, ())))


add("VALUE", "the EXTREME value of TOTAL_OF_RUN", extreme)


@phrase("VALUE", "the (value of the)? EXTREME term OF_SEQUENCE? TERM_THAT?")
def _extreme_term(operation: str, sequence: Node | None, conditions: Nodes | None) -> Node | None:
    term = at(sequence or THE, HERE)
    return extreme(operation, term, about(conditions or (), term))


define("AT_EXTREME", {"maximized|maximised": "greatest", "minimized|minimised": "least"})
add("AT_EXTREME", "(a | the | at its)? EXTREME")
add("IS_EXTREME", "is AT_EXTREME | attains|reaches|takes its|the EXTREME value?")


@phrase(
    "TASK",
    "for what|which (value of)? NAME (is EXPR AT_EXTREME | does EXPR attain|reach|take its|the EXTREME value?)",
    "~ASK (the value of)? NAME ~SO_THAT EXPR IS_EXTREME",
)
def _extreme_at(index: Node, value: Node, operation: str) -> Nodes | None:
    found = extreme(operation, value, wanted="extreme at")
    return (find(found),) if found and index_variables(value) == [index] else None


@phrase("TASK", "which term OF_SEQUENCE? PREDICATE")
def _which_term(sequence: Node | None, conditions: Nodes) -> Nodes:
    return (find(position(sequence or THE, _index_where("the", sequence, conditions))),)


@phrase("VALUE", "the index|position|number of the FIRST_OR_LAST? term OF_SEQUENCE? TERM_THAT")
def _position(operation: str | None, sequence: Node | None, conditions: Nodes) -> Node:
    return position(sequence or THE, _index_where(operation or "the", sequence, conditions))


# A POOL of terms to count among is (sequence, what is taken of each, bounds on the index...).
add("POOL", "RUN", lambda run: (run[0], run[2], make("<=", HERE, run[1])))


@phrase("POOL", "(the? ~TERMS_WORD)? TERM_LIST")
def _listed_pool(listed: Nodes) -> Nodes:
    sequence, start, *end = listed
    return sequence, IT, make(">=", HERE, start.args[1]), *(make("<=", HERE, last.args[1]) for last in end)


def _count_among(pool: Nodes, conditions: Nodes) -> Node:
    sequence, each, *bounds = pool
    return _index_where("count", sequence, about(conditions, each), *bounds)


@phrase(
    "TASK",
    "how many (of the)? ~(TERMS_WORD | values)? among|of|in? POOL PREDICATE",
    "among|of POOL ,? how many ~TERMS_WORD? (of them)? PREDICATE",
)
def _how_many(pool: Nodes, conditions: Nodes) -> Nodes:
    return (find(_count_among(pool, conditions)),)


@phrase("TASK", "how many of POOL ,? (that|which is)? ~SPECIFIED ITEM+ ,? PREDICATE")
def _how_many_of_new_sequence(pool: Nodes, definition: Nodes, conditions: Nodes) -> Nodes:
    return *_how_many(pool, conditions), STOP, *definition


define("POOL", {"terms !(of|in|among|from)": (THE, IT)})
add("TERMS_OF_KIND", "KIND TRAIT? | ADJECTIVE terms TRAIT?", lambda kind, quality: kind + (quality or ()) or None)
add("TASK", "how many TERMS_OF_KIND are there? among|in POOL", lambda kind, of: _how_many(of, kind))
add("VALUE", "the number of TERMS_OF_KIND among|in POOL", lambda kind, pool: _count_among(pool, kind))
add("VALUE", "the number of (~TERMS_WORD among|in)? POOL that|which PREDICATE", _count_among)


@phrase("ENDING_LIST", "INTRODUCTION :? LISTED , EXPR")
def _ending_list(introduction: Nodes, listed: Nodes, last: Node) -> Nodes | None:
    """What is said of the list 7, 11, ..., 131, and then its length: it ends where its last value stands."""
    if introduction[0] != THE or listed[-1].op != "=":
        return None
    length = position(THE, _index_where("the", None, (make("=", IT, last),)))
    return declared(THE), *introduction[1:], *listed, STOP, length


add(
    "TASK",
    "how many terms (are there? in | does) ENDING_LIST have|contain?",
    lambda said: (*said[:-1], find(said[-1])),
)


@phrase("TASK", "~ASK the sum of (all? the terms of|in)? ENDING_LIST")
def _sum_of_list(said: Nodes) -> Nodes:
    return *said[:-1], find(partial_sum(said[-1], THE))
