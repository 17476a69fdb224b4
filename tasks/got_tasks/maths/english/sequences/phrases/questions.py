"""The shape of a whole problem, and questions for a value or a general term."""

from got_tasks.maths.english.general.groups import values_of
from got_tasks.maths.english.sequences.items import (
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
)
from got_tasks.maths.english.sequences.phrases.sequences import applied
from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.prose import Lexicon, about
from got_tasks.prose.trees import DOTS, Nodes, is_variable, make, plus
from got_tools.notation import Node, conjuncts, is_call, is_term, name

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_MOST_LISTED = 30
_GENERAL_TERM = at(THE, HERE)

add("SEQUENCE_PROBLEM", "ITEM* TASK CLOSING* AFTERWORD?", lambda *parts: sum(filter(None, parts), ()))
add("PRESENTATION", r"ASIDE | FORM | \( FORM .? \)")
add("CLOSING", ",|.? and? PRESENTATION")
add("CLOSING", ",? explicitly? ~IN_TERMS_OF NAMES only|alone?", lambda letters: (Node("letters", letters),))
words(
    "IN_TERMS_OF",
    "in terms of | using|through | depending only? on | as a|an explicit? function|expression|formula|polynomial of|in",
)
words("CLOSING", ",? if it exists", ",? (that is)? valid for all|every|any NAME", ",? respectively")

# After the question, a statement is a given only if a word says so. Otherwise it might be part of what is asked.
add("AFTERWORD", "RESUMING ITEM|PRESENTATION*", lambda start, rest: start + rest)
define("RESUMING", {".|:": (STOP,), r"\( where|here|note": (STOP,), ",? if|when": (IF,)})
define("RESUMING", {",? (where | given|assuming|knowing that?)": (COMMA,)})
add("RESUMING", ",? SCOPE")
add("RESUMING", r"\( NOTATION \)")
add("RESUMING", r"\( INDICES \)", lambda conditions: (OPEN, *conditions, CLOSE))


@phrase("RESUMING", ", INDICES")
def _trailing_range(conditions: Nodes) -> Nodes | None:
    return (
        (OPEN, *conditions, CLOSE) if conditions[0].op in (">", ">=") and conditions[0].args[0] == name("n") else None
    )


# Formulas alone ask for the general term.
add("SEQUENCE_PROBLEM", "BARE_ITEM+", lambda items: (*items, STOP, find(_GENERAL_TERM)))
add("BARE_ITEM", "RELATION|SCOPE")
define("BARE_ITEM", {",|;|and": (COMMA,), ".": (STOP,)})


@phrase("TASK", "!solve !(~ASK SUMMED) QUESTION")
def _general_question(items: Nodes) -> Nodes | None:
    """Any question for a value. A claim has phrases of its own, since its range may follow it."""
    asked = [item for item in items if item.op == "ask"]
    is_value = [item.text for item in asked] == ["find"]
    return tuple(find(item.args[0]) if item in asked else item for item in items) if is_value else None


add("TASK", "(~ASK :? | express | write down? | state | which (of the following)? is) SOUGHT")
add("TASK", "SOUGHT (= | is (equal to)? | equals) (what value|number?)?")
add("TASK", "what is SOUGHT equal to | what does SOUGHT equal | solve for SOUGHT")
add("TASK", "PRESENTATION , ~ASK SOUGHT", lambda rounding, wanted: (*wanted, *rounding) if rounding else None)
add("SOUGHT", "ASKED", lambda value: (find(value),))

add("ASKED", "!SUMMED CALCULATION | GENERAL")
add("VALUES", "possible value|values of DATUM|TOTAL_OF_RUN", lambda value: values_of((), value, None))
add("ASKED", "the possible value of VALUE")
add("ASKED", "(the value of)? DATUM NAME", lambda feature, letter: feature if is_variable(letter) else None)
add("ASKED", "the ordered? pair|triple EXPR", lambda values: values if values.op == "tuple" else None)
add("ASKED", "the limit EXPR", lambda limit: limit if is_call(limit, "limit") else None)
add("ASKED", "(~A_FORMULA for|of)? NAMED_TOTAL", lambda named: named[0] if is_term(named[1]) else None)
add("ASKED", "(the values of)? EXPR (, EXPR)+", lambda first, more: make("tuple", first, *more))


@phrase("ASKED", "(the value of)? (the sum|product)? RELATION")
def _named_by_question(equation: Node) -> Node | None:
    """As in "find S = a_1 + ... + a_9"."""
    is_total = equation.op == "=" and (is_call(equation.args[1], "sum", "product") or DOTS in equation.args[1].args)
    return equation.args[1] if is_total and (is_variable(equation.args[0]) or is_term(equation.args[0])) else None


@phrase("ASKED", "the first NUMBER terms OF_SEQUENCE?")
def _first_terms(count: int, sequence: Node | None) -> Node | None:
    places = range(count) if 2 <= count <= _MOST_LISTED else ()
    terms = [at(sequence or THE, plus(first_index(sequence or THE), place)) for place in places]
    return make("tuple", *terms) if terms else None


words(
    "A_FORMULA",
    "the|its|a|an? (explicit|general|simple|analytic|analytical|nonrecursive | closed form?)* FORMULA_WORD",
)
words("FORMULA_WORD", "formula|formulas|expression|form")
words("GENERAL_TERM", "the|its|their|a? general term|terms formula|formulas?", "A_FORMULA (for|of GENERAL_TERM)?")
add("GENERAL_TERM", "the|its? ORDINAL term formula?", lambda position: () if position == name("n") else None)
add("GENERAL", "~A_FORMULA for|of TOTAL_OF_RUN")
add("GENERAL", "~A_FORMULA (expressing | that explicitly? expresses) EXPR", lambda a: a if is_term(a) else None)
add("TASK", "(how can GENERAL|VALUE be expressed | conjecture|guess GENERAL)", lambda term: (find(term),))


@phrase("GENERAL", "~GENERAL_TERM (of|for SEQUENCE)? (,|of|for? EXPR)? (of|for SEQUENCE)?")
def _general(sequence: Node | None, term: Node | None, later: Node | None) -> Node | None:
    if term is None:
        return None if sequence and later else at(sequence or later or THE, HERE)
    described = [mention for mention in (sequence, later) if mention and mention.op != "sequence"]
    return term if index_variables(term) and not described else None


@phrase("GENERAL", "~GENERAL_TERM of|for? (the two? sequences)? NAMED ,|and NAMED")
def _two_general_terms(first: Nodes, second: Nodes) -> Node | None:
    return make("tuple", at(first[0], HERE), at(second[0], HERE)) if len(first) == len(second) == 1 else None


add("TASK", "~GENERAL_TERM is|are EXPR = ,? and? EXPR =", lambda *terms: (find(make("tuple", *terms)),))
add("TASK", "~GENERAL_TERM ~OF_SEQUENCE? is EXPR =", lambda term: (find(term),))

# What defines a sequence that the question itself introduces.
add(
    "DEFINITION",
    ",? (that|which is?)? (~SPECIFIED | satisfying|satisfies | with|where | such that | in which | :) ITEM+",
)
add("DEFINITION", "RELATION ITEM*", lambda first, rest: (*conjuncts(first), *rest))


@phrase("TASK", "~ASK ASKED of|in|for INTRODUCTION DEFINITION?")
def about_new_sequence(value: Node, introduction: Nodes, definition: Nodes | None) -> Nodes:
    """As in "find the ninth term of the sequence defined by ..."."""
    sequence, *said = introduction
    return declared(sequence), *said, *applied((find(value),), sequence), STOP, *(definition or ())


@phrase("TASK", "~ASK (all sequences | the sequence) OF_KIND? NAMED OF_KIND? DEFINITION?")
def _the_sequence(kind: Nodes | None, label: Nodes, more: Nodes | None, definition: Nodes | None) -> Nodes:
    """One formula that the givens force describes every sequence that meets them."""
    introduction = (*label, *applied((kind or ()) + (more or ()), label[0]))
    return about_new_sequence(_GENERAL_TERM, introduction, definition)


@phrase(
    "TASK",
    "(solve | ~ASK (~GENERAL_TERM | the|a solution) of|to|for) the|this? following? ~RULE_WORD :|,? DEFINITION?",
    "solve DEFINITION",
)
def _solve(definition: Nodes | None) -> Nodes:
    return find(_GENERAL_TERM), STOP, *(definition or ())


words("PROVE", "prove|show (by|using mathematical? induction)? that? :?")
add("CLAIM", "ASSERTION")
add("CLAIM", "(all of? the? terms | each|every term) WHICH PREDICATE", lambda of, said: about(said, at(of, HERE)))


@phrase("CLAIM", "SEQUENCE is (SHAPE | a|an SHAPE sequence|progression)")
def _has_trait(sequence: Node, traits: Nodes) -> Nodes | None:
    traits = tuple(trait for trait in traits if trait.op != "progression")
    is_plain = sequence.op == "sequence" and traits and all(trait.op == "for" for trait in traits)
    return applied(tuple(trait.args[0].replace({HERE: name("n")}) for trait in traits), sequence) if is_plain else None


@phrase("TASK", "~PROVE (SCOPE ,? | ,? if INDICES ,? then?)? CLAIM")
def _prove(scope: Nodes | None, statements: Nodes) -> Nodes:
    return *(scope or ()), Node("command", (make("and", *statements),), "show")
