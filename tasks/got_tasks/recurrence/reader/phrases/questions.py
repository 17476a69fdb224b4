"""Phrases that ask, and the shape of a whole problem."""

from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.phrases.values import digit_count
from got_tasks.prose.trees import Nodes, conjuncts, is_term, is_variable, joined, make, plus
from got_tasks.recurrence.reader.items import (
    CLOSE,
    COMMA,
    HERE,
    IF,
    OPEN,
    STOP,
    THE,
    at,
    declared,
    find,
    first_index,
    search,
)
from got_tasks.recurrence.reader.phrases.sequences import applied
from got_tasks.recurrence.reader.phrases.terms import limit_of, sequence_limit
from got_tasks.recurrence.reader.scopes import index_variables
from got_tools.notation import Node, call, name

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_MOST_LISTED = 30

add(
    "PROBLEM",
    "GIVEN* QUESTION CLOSING* AFTERWORD?",
    lambda *parts: tuple(item for part in parts for item in part or ()),
)
add("CLOSING", ",|.? FORMAT")
add("CLOSING", ",? IN_TERMS_OF")
# After the question, a statement is a given only if a word says so. Otherwise it might be part of what is asked.
add("AFTERWORD", "RESUMING (GIVEN | FORMAT)*", lambda start, rest: start + rest)
define(
    "RESUMING",
    {".|:": (STOP,), ",? (where | given that? | assuming that? | knowing that)": (COMMA,), ",? if|when": (IF,)},
)
add("RESUMING", ",? RANGE")
define("RESUMING", {r"\( (where | here | note)": (STOP,)})

add(
    "IN_TERMS_OF",
    "explicitly? (in terms of | as a|an explicit? function|expression of|in) NAMES (only | alone)?",
    lambda letters: () if all(map(is_variable, letters)) else None,
)

add("QUESTION", "ASK :? WANTED", lambda _, wanted: wanted)
add("QUESTION", "express|write WANTED")
add("QUESTION", "how far from the origin is VALUE", lambda value: (find(call("abs", value)),))
add("ASKED", "FEATURE NAME", lambda feature, letter: feature if is_variable(letter) else None)
add("QUESTION", "WANTED (= | is (equal to)? | equals | is|equals what)")
add("WANTED", "ASKED", lambda value: (find(value),))
add("ASKED", "VALUE|GENERAL")
add("ASKED", "(all the? | the) possible value|values of VALUE")
# "The square of a and b" is no pair: a formula may follow only formulas.
add(
    "ASKED",
    "(the values of)? EXPR (, EXPR)* (,? and VALUE | , EXPR)",
    lambda first, more, last: make("tuple", first, *more, last),
)
add("ASKED", "!EXPR VALUE ,? and !EXPR VALUE", lambda *pair: make("tuple", *pair))


@phrase("ASKED", "the first NUMBER terms OF_SEQUENCE?")
def _first_terms(count: int, sequence: Node | None) -> Node | None:
    places = range(count) if 2 <= count <= _MOST_LISTED else ()
    terms = [at(sequence or THE, plus(first_index(sequence or THE), place)) for place in places]
    return make("tuple", *terms) if terms else None


add("ASKED", "the ordered? pair|triple EXPR", lambda values: values if values.op == "tuple" else None)
add("ASKED", "the limit EXPR", lambda limit: limit if limit.text == "limit" else None)


@phrase("QUESTION", "ASK ASKED (of|in|for) INTRODUCTION (:? LISTED)? DEFINITION?")
def _about_new_sequence(_: object, value: Node, said: Nodes, listed: Nodes | None, rest: Nodes | None) -> Nodes:
    """The sequence is introduced by the question: "find the 9th term of the sequence defined by ..."."""
    about_it = applied((*(listed or ()), find(value)), said[0])
    return declared(said[0]), *said[1:], *about_it, *((STOP, *rest) if rest else ())


add(
    "DEFINITION",
    ",? (that|which is?)? (DEFINED | satisfying|satisfies | with | such that | in which | :) GIVEN+",
    lambda _, rest: rest,
)
add("DEFINITION", "RELATION GIVEN*", lambda first, rest: (*conjuncts(first), *rest))

add("FORMULA_WORD", "(explicit | closed form? | general | simple)* (formula|formulas|expression|form)")
add(
    "GENERAL_TERM",
    "(the | its | their | a)? (general | EXPR th) term|terms formula|formulas?",
    lambda n: () if n in (None, name("n")) else None,
)
add("GENERAL_TERM", "(the | its | a | an)? FORMULA_WORD (for|of GENERAL_TERM)?", lambda *_: ())


@phrase("GENERAL", "GENERAL_TERM (of|for SEQUENCE)? (,|of|for? EXPR)? (of|for SEQUENCE)?")
def _general(_: object, sequence: Node | None, term: Node | None, later: Node | None) -> Node | None:
    if term is not None:
        return term if index_variables(term) else None
    return at(sequence or later or THE, HERE)


add("GENERAL", "(the | a | an)? FORMULA_WORD for|of TOTAL_OF_RUN", lambda _, value: value)


@phrase("GENERAL", "GENERAL_TERM of|for? (the sequences)? LABEL (, | and) LABEL")
def _two_general_terms(_: object, first: Nodes, second: Nodes) -> Node:
    return make("tuple", at(first[0], HERE), at(second[0], HERE))


@phrase("QUESTION", "solve the|this? following? RULE_WORD :? DEFINITION?")
def _solve(_: object, rest: Nodes | None) -> Nodes:
    return find(at(THE, HERE)), STOP, *(rest or ())


add("QUESTION", "solve :? RELATION GIVEN*", lambda first, rest: _solve((), (*conjuncts(first), *rest)))
add("QUESTION", "solve for VALUE", lambda value: (find(value),))
add("QUESTION", "GENERAL_TERM is|are EXPR = ,? and? EXPR =", lambda _, *terms: (find(make("tuple", *terms)),))
add("QUESTION", "GENERAL_TERM OF_SEQUENCE? is EXPR =", lambda _, __, term: (find(term),))
add("ASKED", "(the? FORMULA_WORD for|of)? NAMED_TOTAL", lambda _, named: named[0] if is_term(named[1]) else None)
add(
    "QUESTION",
    "TENDS , ASK the limit of VALUE",
    lambda index, _, value: (find(limit),) if (limit := limit_of(value, index)) else None,
)

# Finding a limit includes showing that there is one.
add("CONVERGES", "converges|converge | is convergent | has|have a finite? limit")
add("FIND_IT", ",|.? and? (if so ,? | if it does ,?)? ASK (it | its limit|value | the|this|that limit)", lambda _: ())


@phrase("QUESTION", "(prove|show that | does | determine whether) (SEQUENCE | it) CONVERGES FIND_IT")
def _converges(sequence: Node | None, *_: object) -> Nodes:
    return (find(sequence_limit(sequence)),)


add(
    "QUESTION",
    "(prove|show that | does) VALUE exist|exists FIND_IT",
    lambda v, _: (find(v),) if v.text == "limit" else None,
)
add("QUESTION", "(to what value|number)? what? does SEQUENCE converge to?", _converges)
add("CLOSING", ",? if it exists")


@phrase("QUESTION", "does the limit (exist for | of) INTRODUCTION DEFINITION exist? FIND_IT")
def _limit_of_new_sequence(said: Nodes, rest: Nodes, _: object) -> Nodes:
    return _about_new_sequence((), sequence_limit(), said, None, rest)


# Searches for an index.
define(
    "EXTREME",
    {"smallest|least|minimum|minimal|first|lowest": "least", "largest|greatest|maximum|maximal|last": "greatest"},
)
add("CONDITIONS", "CLAUSE ((, | ,? and | ,? but) CLAUSE)*", lambda first, more: first + more)
add(
    "WHERE",
    "(SUCH_THAT | with | where | when | that makes | making) (the inequality|equation|condition)? CONDITIONS (holds | hold)?",
    lambda _, said: said,
)
add(
    "UNKNOWN",
    "(possible? value|values of)? (the | a | an)? VARIABLES",
    lambda said: said if len(said[0]) == 1 else None,
)
add(
    "UNKNOWN",
    r"UNKNOWN_LETTER (, | with | \( | satisfying) INDICES (, | \))?",
    lambda said, more: (said[0], said[1] + more),
)
add("UNKNOWN_LETTER", "(value|values of)? VARIABLES", lambda said: said if len(said[0]) == 1 else None)


def _search(operation: str, unknown: tuple[Nodes, Nodes], conditions: Nodes) -> Node:
    (index,), bounds = unknown
    return search(operation, index, (*bounds, *conditions))


add("VALUE", "the EXTREME UNKNOWN ,? WHERE", _search)
add("VALUE", "the number of UNKNOWN WHERE", lambda unknown, conditions: _search("count", unknown, conditions))


@phrase("QUESTION", "for how many UNKNOWN INVERTED", "how many UNKNOWN (are there)? WHERE")
def _how_many(unknown: tuple[Nodes, Nodes], conditions: Nodes) -> Nodes:
    return (find(_search("count", unknown, conditions)),)


add("INVERTED", "(is it true that | does | is | do we have) CONDITIONS hold|true?")
add("INVERTED", "is VALUE COMPLEMENT", lambda value, conditions: about(conditions, value))
add("INVERTED", "does VALUE equal VALUE", lambda left, right: (make("=", left, right),))


@phrase("QUESTION", "how many of? RUN PREDICATE")
def _how_many_terms(run: Nodes, conditions: Nodes) -> Nodes:
    sequence, last, each = run
    bounds = [make("<=", HERE, last)]
    (value,) = about([each], at(sequence, HERE))
    return (find(search("count", HERE, (*bounds, *about(conditions, value)))),)


@phrase("QUESTION", "how many (of the)? TERMS_WORD? (among | of | in)? TERM_LIST PREDICATE")
def _how_many_listed(_: object, listed: Nodes, conditions: Nodes) -> Nodes:
    sequence, start, *end = listed
    bounds = [make(">=", HERE, start.args[1]), *(make("<=", HERE, last.args[1]) for last in end)]
    return (find(search("count", HERE, (*bounds, *about(conditions, at(sequence, HERE))))),)


@phrase("QUESTION", "for what|which UNKNOWN INVERTED", "(find | compute | determine | what is) the? UNKNOWN WHERE")
def _the_unknown(unknown: tuple[Nodes, Nodes], conditions: Nodes) -> Nodes:
    """The question takes for granted that there is just one."""
    (letter,), bounds = unknown
    if letter in index_variables(make("and", *conditions)):
        return (find(search("the", letter, (*bounds, *conditions))),)
    return STOP, *bounds, STOP, *conditions, STOP, find(letter)


@phrase(
    "QUESTION",
    "which term OF_SEQUENCE? (PREDICATE | EQUALS)",
    "(find | determine | what is) the index|position|number of the term OF_SEQUENCE? (that|which (PREDICATE | EQUALS) | QUALITY)",
)
def _which_term(sequence: Node | None, conditions: Nodes) -> Nodes:
    index = search("the", HERE, about(conditions, at(sequence or THE, HERE)))
    return (find(make("position", sequence or THE, index)),)


add("EQUALS", "is|equals COUNT", lambda value: (make("=", IT, value),))


@phrase("CLAUSE", "NAME (is|be|denote|denotes) the EXTREME (KIND | value | index) QUALITY? ,? WHERE")
def _sought(letter: Node, operation: str, kind: Nodes | None, quality: Nodes | None, conditions: Nodes) -> Nodes:
    value = _search(operation, ((letter,), about((kind or ()) + (quality or ()), letter)), conditions)
    return (make("=", letter, value),)


add(
    "CLAUSE", "there are exactly? NAME UNKNOWN WHERE", lambda total, *said: (make("=", total, _search("count", *said)),)
)
add(
    "QUESTION",
    "how many digits (does VALUE have | are there in VALUE | are in VALUE)",
    lambda value: (find(digit_count(value)),),
)


@phrase("QUESTION", "(what | to what) value|number|limit does VALUE (approach | tend to? | converge to?) ,? TENDS?")
def _approaches(value: Node, index: Node | None) -> Nodes | None:
    limit = limit_of(value, index)
    return None if limit is None else (find(limit),)


@phrase("QUESTION", "ASK (all sequences | the sequence) OF_KIND? LABEL OF_KIND? DEFINITION?")
def _the_sequence(_: object, kind: Nodes | None, label: Nodes, more: Nodes | None, rest: Nodes | None) -> Nodes:
    """One formula that the givens force describes every sequence that meets them."""
    return _about_new_sequence((), at(THE, HERE), (*label, *applied((kind or ()) + (more or ()), label[0])), None, rest)


add(
    "QUESTION",
    "prove|show that (RANGE ,?)? CLAUSE",
    lambda scope, said: (*(scope or ()), Node("command", (joined("and", said),), "show")),
)
# Formulas alone ask for the general term.
add("PROBLEM", "(BARE_GIVEN)+", lambda items: (*items, STOP, find(at(THE, HERE))))
add("BARE_GIVEN", "RELATION", lambda statement: (statement,))
add("BARE_GIVEN", "RANGE")
define("BARE_GIVEN", {",|;|and": (COMMA,), ".": (STOP,)})
add("RESUMING", r"\( INDICES \)", lambda conditions: (OPEN, *conditions, CLOSE))
