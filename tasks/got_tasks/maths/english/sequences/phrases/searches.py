"""Questions about an index: the least, the greatest, the only one, or how many."""

from got_tasks.maths.english.sequences.items import HERE, STOP, THE, at, declared, find, position, search
from got_tasks.maths.english.sequences.phrases.indices import Variables
from got_tasks.maths.english.sequences.phrases.terms import partial_sum
from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.trees import Nodes, free_variables, make
from got_tools.notation import Node

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

define("EXTREME", {"smallest|least|minimum|minimal|lowest": "least", "largest|greatest|maximum|maximal": "greatest"})
define("FIRST_OR_LAST", {"first": "least", "last": "greatest"})

add("CONDITIONS", "CLAUSE ((, | ,? and|but) CLAUSE)*", lambda first, more: first + more)
LEXICON.words(
    "SO_THAT", "(SUCH_THAT | with|where|when|making | at which | that makes) (the inequality|equation|condition)?"
)
add("WHERE", "~SO_THAT CONDITIONS (holds|hold true? | is? true)?")
add("INVERTED", "(is it true that | does | is | do we have) CONDITIONS hold|true?")
add("INVERTED", "is VALUE COMPLEMENT", lambda value, conditions: about(conditions, value))
add("INVERTED", "does VALUE equal VALUE", lambda left, right: (make("=", left, right),))
add("TERM_TEST", "PREDICATE")
add("TERM_TEST", "is|equals|equal COUNT", lambda value: (make("=", IT, value),))


@phrase("UNKNOWN", r"(possible? value|values of)? the|a|an? VARIABLES (,|with|satisfying|\( INDICES ,|\)?)?")
def _unknown(variables: Variables, bounds: Nodes | None) -> Variables | None:
    letters, conditions = variables
    return (letters, conditions + (bounds or ())) if len(letters) == 1 else None


@phrase("VALUE", "the EXTREME|FIRST_OR_LAST UNKNOWN ,? WHERE")
def _search(operation: str, unknown: Variables, conditions: Nodes) -> Node:
    (index,), bounds = unknown
    return search(operation, index, (*bounds, *conditions))


@phrase("VALUE", "the number of UNKNOWN WHERE")
def _count(unknown: Variables, conditions: Nodes) -> Node:
    return _search("count", unknown, conditions)


add("VALUE", "the sum of all? the? UNKNOWN WHERE", lambda *said: _search("total", *said))
add("QUESTION", "for how many UNKNOWN INVERTED", lambda *said: (find(_count(*said)),))
add("QUESTION", "how many UNKNOWN (are there)? WHERE", lambda *said: (find(_count(*said)),))
add("CLAUSE", "there are exactly? NAME UNKNOWN WHERE", lambda total, *said: (make("=", total, _count(*said)),))


@phrase("QUESTION", "~ASK all UNKNOWN WHERE")
def _all_indices(unknown: Variables, conditions: Nodes) -> Nodes:
    return (find(_search("all", unknown, conditions)),)


@phrase("CLAUSE", "NAME ~MEANS the EXTREME (KIND | value|index) QUALITY? ,? WHERE")
def _sought(letter: Node, operation: str, kind: Nodes | None, quality: Nodes | None, conditions: Nodes) -> Nodes:
    bounds = about((kind or ()) + (quality or ()), letter)
    return (make("=", letter, search(operation, letter, (*bounds, *conditions))),)


@phrase("QUESTION", "for what|which UNKNOWN INVERTED", "~ASK the? UNKNOWN WHERE")
def _the_unknown(unknown: Variables, conditions: Nodes) -> Nodes:
    """The question takes for granted that there is just one."""
    (letter,), bounds = unknown
    if letter in index_variables(make("and", *conditions)):
        return (find(_search("the", unknown, conditions)),)
    return STOP, *bounds, STOP, *conditions, STOP, find(letter)


def _index_where(operation: str, sequence: Node | None, conditions: Nodes, *bounds: Node) -> Node:
    return search(operation, HERE, (*bounds, *about(conditions, at(sequence or THE, HERE))))


add("TERM_THAT", "that|which TERM_TEST | QUALITY | to be COMPLEMENT")
add("TERM_THAT", "to exceed VALUE", lambda value: (make(">", IT, value),))


@phrase("VALUE", "the first term OF_SEQUENCE? TERM_THAT")
def _first_term(sequence: Node | None, conditions: Nodes) -> Node:
    return at(sequence or THE, _index_where("least", sequence, conditions))


add("VALUE", "the first ADJECTIVE term OF_SEQUENCE?", lambda conditions, sequence: _first_term(sequence, conditions))


def _extreme(operation: str, value: Node, conditions: Nodes = (), wanted: str = "extreme") -> Node | None:
    indices = [HERE] if HERE in value.walk() else index_variables(value)
    beats = make(">" if operation == "greatest" else "<", value, IT)
    is_over_index = len(indices) == 1 and (HERE in indices or free_variables(value) == indices)
    return search(wanted, indices[0], (*conditions, beats)) if is_over_index else None


add("VALUE", "the EXTREME (value of EXPR|TOTAL_OF_RUN | of EXPR)", _extreme)


@phrase("VALUE", "the (value of the)? EXTREME term OF_SEQUENCE? TERM_THAT?")
def _extreme_term(operation: str, sequence: Node | None, conditions: Nodes | None) -> Node | None:
    term = at(sequence or THE, HERE)
    return _extreme(operation, term, about(conditions or (), term))


define("AT_EXTREME", {"maximized|maximised": "greatest", "minimized|minimised": "least"})
add("AT_EXTREME", "(a | the | at its)? EXTREME")
add("IS_EXTREME", "is AT_EXTREME | attains|reaches|takes its|the EXTREME value?")


@phrase(
    "QUESTION",
    "for what|which (value of)? NAME (is EXPR AT_EXTREME | does EXPR attain|reach|take its|the EXTREME value?)",
    "~ASK (the value of)? NAME ~SO_THAT EXPR IS_EXTREME",
)
def _extreme_at(index: Node, value: Node, operation: str) -> Nodes | None:
    found = _extreme(operation, value, wanted="extreme at")
    return (find(found),) if found and index_variables(value) == [index] else None


@phrase("QUESTION", "which term OF_SEQUENCE? TERM_TEST")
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
    "QUESTION",
    "how many (of the)? ~(TERMS_WORD | values)? among|of|in? POOL TERM_TEST",
    "among|of POOL ,? how many ~TERMS_WORD? (of them)? TERM_TEST",
)
def _how_many(pool: Nodes, conditions: Nodes) -> Nodes:
    return (find(_count_among(pool, conditions)),)


@phrase("QUESTION", "how many of POOL ,? (that|which is)? ~DEFINED GIVEN+ ,? TERM_TEST")
def _how_many_of_new_sequence(pool: Nodes, definition: Nodes, conditions: Nodes) -> Nodes:
    return *_how_many(pool, conditions), STOP, *definition


define("POOL", {"terms !(of|in|among|from)": (THE, IT)})
add("TERMS_OF_KIND", "KIND QUALITY? | ADJECTIVE terms QUALITY?", lambda kind, quality: kind + (quality or ()) or None)
add("QUESTION", "how many TERMS_OF_KIND are there? among|in POOL", lambda kind, of: _how_many(of, kind))
add("VALUE", "the number of TERMS_OF_KIND among|in POOL", lambda kind, pool: _count_among(pool, kind))
add("VALUE", "the number of (~TERMS_WORD among|in)? POOL that|which TERM_TEST", _count_among)


@phrase("QUESTION", "if|when CONDITIONS ,? then? ~ASK? the EXTREME UNKNOWN is?")
def _extreme_if(conditions: Nodes, operation: str, unknown: Variables) -> Nodes | None:
    """In "if a_n > 9, find the least n" the supposition is the test."""
    is_test = all(condition.op != "=" and unknown[0][0] in index_variables(condition) for condition in conditions)
    return (find(_search(operation, unknown, conditions)),) if is_test else None


@phrase("CLAUSE", "there is|exists (a unique | exactly one) UNKNOWN WHERE")
def _unique(unknown: Variables, conditions: Nodes) -> Nodes:
    return (make("=", unknown[0][0], _search("the", unknown, conditions)),)


@phrase("ENDING_LIST", "INTRODUCTION :? LISTED , EXPR")
def _ending_list(introduction: Nodes, listed: Nodes, last: Node) -> Nodes | None:
    """What is said of the list 7, 11, ..., 131, and then its length: it ends where its last value stands."""
    if introduction[0] != THE or listed[-1].op != "=":
        return None
    length = position(THE, _index_where("the", None, (make("=", IT, last),)))
    return declared(THE), *introduction[1:], *listed, STOP, length


add(
    "QUESTION",
    "how many terms (are there? in | does) ENDING_LIST have|contain?",
    lambda said: (*said[:-1], find(said[-1])),
)


@phrase("QUESTION", "~ASK the sum of (all? the terms of|in)? ENDING_LIST")
def _sum_of_list(said: Nodes) -> Nodes:
    return *said[:-1], find(partial_sum(said[-1], THE))
