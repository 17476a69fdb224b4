"""Phrases that name a term, several terms, or something made of them."""

from got_tasks.maths.english.sequences.items import (
    FROM_IT,
    FROM_LAST,
    FROM_THAT,
    HERE,
    THE,
    at,
    common_step,
    falls,
    first_index,
    last_index,
    near,
    nth,
)
from got_tasks.maths.english.sequences.phrases.sequences import declaration, mentioned
from got_tasks.prose import IT, Lexicon
from got_tasks.prose.trees import DOTS, ONE, Nodes, fresh_variable, make, plus
from got_tools.notation import Node, call, is_call, is_term, number

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_MOST_NEIGHBOURS = 12

add("OF_SEQUENCE", "of|in SEQUENCE")
# Where no sequence is mentioned, it is `THE` one.
add("WHICH", "OF_SEQUENCE?", lambda sequence: sequence or THE)
words("TERM_WORD", "term|number|element|member|entry")
words("TERMS_WORD", "terms|numbers|elements|members|entries|ones")

add("VALUE", "DATUM|TOTAL_OF_RUN")
add("VALUE", "the ~TERM_WORD EXPR", lambda term: term if is_term(term) else None)
add("DATUM", "the|its|a? ORDINAL ~TERM_WORD WHICH", lambda position, sequence: nth(sequence, position))
add("DATUM", "the|its initial term WHICH", lambda sequence: nth(sequence, ONE))
define("COMMON", {"common difference": "arithmetic", "common ratio|quotient": "geometric"})
add("DATUM", "the|its|a? COMMON WHICH", lambda progression, of: common_step(of, progression))


@phrase("SEVERAL", "the|its ORDINAL (, ORDINAL)* ,? and the? ORDINAL ~TERMS_WORD WHICH")
def _at_positions(first: Node, more: Nodes, last: Node, sequence: Node) -> Nodes:
    return tuple(nth(sequence, position) for position in (first, *more, last))


@phrase("VALUE", "the|its? ORDINAL term EXPR WHICH")
def _named_term(position: Node, term: Node, sequence: Node) -> Node | None:
    """In "the 100th term a_100" the name says it all."""
    is_its_own = sequence == THE or (sequence.op == "sequence" and sequence.args[0].text == term.text)
    return term if is_term(term) and term.args == (position,) and is_its_own else None


# A RUN of terms is (sequence, last index, what is taken of each).
@phrase("RUN", "the|its? first COUNT (of these)? ~TERMS_WORD WHICH")
def _first_terms(count: Node, sequence: Node) -> Nodes:
    return sequence, make("add", count, first_index(sequence), number(-1)), IT


add("RUN", "(all of?)? the|its? ~TERMS_WORD OF_SEQUENCE", lambda sequence: (sequence, last_index(sequence), IT))
define("RUN", {"all of? the|its? terms | its terms": (THE, last_index(THE), IT)})
add("RUN", "all? of? the? previous|preceding|earlier terms WHICH", lambda sequence: (sequence, plus(HERE, -1), IT))
define("RUN", {"all the? terms (before|preceding it | that precede it)": (THE, plus(FROM_IT, -1), IT)})
add("RUN", "the EACH of RUN", lambda each, run: (*run[:2], each.replace({IT: run[2]})))
add("RUN_TOTAL", "TOTAL", lambda total: total if total in ("sum", "product") else None)


@phrase("TOTAL_OF_RUN", "the|its|a? RUN_TOTAL of RUN")
def _total(operation: str, run: Nodes) -> Node:
    sequence, last, each = run
    index = fresh_variable(*run)
    return call(operation, each.replace({IT: at(sequence, index)}), index, first_index(sequence), last)


@phrase("VALUE", "the RUN_TOTAL of all? the? ~TERMS_WORD from EXPR to|through EXPR (,? inclusive)?")
def _total_between(operation: str, first: Node, last: Node) -> Node | None:
    if not (is_term(first) and is_call(last, first.text) and len(first.args) == len(last.args) == 1):
        return None
    index = fresh_variable(first, last)
    total = call(operation, call(first.text, index), index, *first.args, *last.args)
    return None if falls(*first.args, *last.args) else total


@phrase("VALUE", "the RUN_TOTAL of EXPR for|over INDEX_LIST")
def _total_over(operation: str, term: Node, bounds: Nodes) -> Node | None:
    if [bound.op for bound in bounds] != [">=", "<="]:
        return None
    return call(operation, term, *bounds[0].args, bounds[1].args[1])


@phrase("TOTAL_OF_RUN", "its sum (to infinity)?", "the sum to infinity OF_SEQUENCE?", "the sum of SERIES")
def _whole_sum(sequence: Node | None = None) -> Node:
    return _total("sum", (sequence or THE, last_index(sequence or THE), IT))


@phrase("ASKED", "(the value|sum of)? the following? finite? ~PROGRESSION series :? EXPR")
def _finite_series(series: Node) -> Node | None:
    """Three terms before the dots show the kind of progression by themselves."""
    return series if series.op == "add" and DOTS in series.args[3:-1] else None


@phrase("SUMMED", "(the value|sum of)? INTRODUCTION :? ADDED")
def _endless_series(introduction: Nodes, added: Nodes) -> Node | None:
    """The kind of progression says what the dots stand for."""
    return _whole_sum(mentioned(introduction, added)) if any(item.op == "for" for item in introduction) else None


add("ASKED", "SUMMED")
add("SERIES", "!FORMULA SEQUENCE")


@phrase("DECLARATION", "!(!(~ARTICLE infinite)) INTRODUCTION ,? with|has DATA ,? and a? sum of? EXPR")
def _with_sum(introduction: Nodes, features: Nodes, total: Node) -> Nodes:
    return declaration(introduction, features, (make("=", _whole_sum(), total),))


add(
    "DECLARATION",
    "!(!(~ARTICLE infinite)) INTRODUCTION ,? with|has a? sum of? EXPR ,? and DATA",
    lambda introduction, total, features: _with_sum(introduction, features, total),
)


@phrase("TOTAL_OF_RUN", "the|its ORDINAL partial sum WHICH", "the|its|whose? first COUNT terms sum WHICH")
def partial_sum(count: Node, sequence: Node) -> Node:
    return _total("sum", _first_terms(count, sequence))


@phrase("NAMED_TOTAL", "the|its|whose? RUN_TOTAL of the|its? first COUNT ~TERMS_WORD ,? FORMULA ,? OF_SEQUENCE")
def _named_total(operation: str, count: Node, formula: Node, sequence: Node) -> Nodes:
    """The value, and the formula that names it: "the sum of the first n terms S_n of {a_n}"."""
    return _total(operation, _first_terms(count, sequence)), formula


add("NAMED_TOTAL", "the RUN_TOTAL EXPR of RUN", lambda operation, symbol, run: (_total(operation, run), symbol))
add("NAMED_TOTAL", "whose? TOTAL_OF_RUN is|be|equals|as|being|,? FORMULA", lambda value, formula: (value, formula))


# The formula says exactly what the words before it say.
add("VALUE", r"~TOTAL_OF_RUN (\( that is ,? EXPR \) | , that is ,? EXPR)")


@phrase("VALUE", "the (average | arithmetic? mean) of RUN")
def _average(run: Nodes) -> Node | None:
    sequence, last, _ = run
    count = make("add", last, make("neg", first_index(sequence)), ONE)
    return None if last == last_index(sequence) else make("div", _total("sum", run), count)


# Terms by their place beside "each term".
define("EARLIER", {"previous|preceding|prior | immediately preceding": HERE, "last": FROM_LAST})
words("JUST", "immediately|directly|just?")
define("PRONOUN", {"it": FROM_IT, "that term|one?": FROM_THAT})
add("BEFORE_IT", "~JUST (before|preceding | prior to) PRONOUN")
add("BEFORE_IT", "that|which ~JUST (precede|precedes | come|comes before) PRONOUN")
words("AFTER_IT", "JUST after|following it | that|which JUST (follows | comes after) it")

add("VALUE", "the EARLIER (~TERM_WORD | one) WHICH", lambda origin, sequence: near(-1, sequence, origin))
add("VALUE", "the (~TERM_WORD | one) BEFORE_IT", lambda origin: near(-1, origin=origin))
add("VALUE", "the term NUMBER places|positions|terms BEFORE_IT", lambda back, origin: near(-back, origin=origin))
define("VALUE", {"its predecessor": near(-1, origin=FROM_IT), "the next|following term": near(1)})
define("VALUE", {"its successor | the (TERM_WORD | one) AFTER_IT": near(1, origin=FROM_IT)})
words(
    "NEIGHBOURS",
    "its two? immediate|adjacent? neighbors|neighbours",
    "the two? (adjacent|neighboring|neighbouring terms | terms (adjacent|next to | JUST before and after) it)",
)
define("SEVERAL", {"NEIGHBOURS": (near(-1), near(1))})


@phrase("SEVERAL", "the|its NUMBER EARLIER ~TERMS_WORD? WHICH", "the NUMBER ~TERMS_WORD? BEFORE_IT")
def _previous(count: int, origin: Node = HERE, sequence: Node = THE) -> Nodes | None:
    if not 2 <= count <= _MOST_NEIGHBOURS:
        return None
    return tuple(near(-back, sequence, origin) for back in range(1, count + 1))


add("SEVERAL", "its NUMBER immediate? predecessors", _previous)
add("SEVERAL", "the|its EARLIER NUMBER ~TERMS_WORD? WHICH", lambda origin, count, of: _previous(count, origin, of))
