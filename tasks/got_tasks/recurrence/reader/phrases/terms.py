"""Phrases that name a term, several terms, or something made of them."""

from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.trees import INFINITY, ONE, TWO, Nodes, fresh_variable, is_term, make, minus, plus
from got_tasks.recurrence.reader.items import (
    FROM_IT,
    FROM_THAT,
    HERE,
    THE,
    at,
    first_index,
    last_index,
    near,
    nth,
    search,
)
from got_tasks.recurrence.reader.phrases.sequences import lettered
from got_tasks.recurrence.reader.scopes import index_variables
from got_tools.notation import Node, call, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_MOST_NEIGHBOURS = 12

add("OF_SEQUENCE", "of|in SEQUENCE")
add("TERM_WORD", "term|number|element|member|entry")
add("TERMS_WORD", "terms|numbers|elements|members|entries|ones")


@phrase("FEATURE", "(the | its | a)? ORDINAL TERM_WORD OF_SEQUENCE?")
def _ordinal_term(position: Node, _: object, sequence: Node | None) -> Node:
    return nth(sequence or THE, position)


@phrase("GROUP", "the|its ORDINAL and the? ORDINAL TERMS_WORD OF_SEQUENCE?")
def _two_terms(first: Node, second: Node, _: object, sequence: Node | None) -> Nodes:
    return nth(sequence or THE, first), nth(sequence or THE, second)


add("VALUE", "the|its initial term OF_SEQUENCE?", lambda sequence: nth(sequence or THE, ONE))
add("VALUE", "the TERM_WORD EXPR OF_SEQUENCE?", lambda _, term, __: term if is_term(term) else None)


@phrase("FEATURE", "(the | its | a)? common difference OF_SEQUENCE?")
def _common_difference(sequence: Node | None) -> Node:
    return minus(nth(sequence or THE, TWO), nth(sequence or THE, ONE))


@phrase("FEATURE", "(the | its | a)? common ratio OF_SEQUENCE?")
def _common_ratio(sequence: Node | None) -> Node:
    return make("div", nth(sequence or THE, TWO), nth(sequence or THE, ONE))


# A run of terms is (sequence, last index, what is taken of each).
@phrase("RUN", "(the | its)? first COUNT TERMS_WORD OF_SEQUENCE?")
def _first_terms(count: Node, _: object, sequence: Node | None) -> Nodes:
    return sequence or THE, make("add", count, first_index(sequence or THE), number(-1)), IT


add("RUN", "(all of?)? (the | its)? TERMS_WORD OF_SEQUENCE", lambda _, sequence: (sequence, last_index(sequence), IT))
add("RUN", "all of? (the | its)? terms | its terms", lambda: (THE, last_index(THE), IT))
add("RUN", "all? the? previous|preceding|earlier terms OF_SEQUENCE?", lambda of: (of or THE, plus(HERE, -1), IT))
add("RUN", "all the? terms (before|preceding it | that precede it)", lambda: (THE, plus(HERE, -1), IT))
add("RUN", "the EACH of RUN", lambda each, run: (*run[:2], each.replace({IT: run[2]})))
define(
    "EACH",
    {
        "squares": make("pow", IT, TWO),
        "cubes": make("pow", IT, number(3)),
        "reciprocals": make("div", ONE, IT),
        "absolute values": call("abs", IT),
    },
)
define("TOTAL", {"sum": "sum", "product": "product"})


@phrase("TOTAL_OF_RUN", "(the | its)? TOTAL of RUN")
def total(operation: str, run: Nodes) -> Node:
    sequence, last, each = run
    index = fresh_variable(*run)
    return call(operation, each.replace({IT: at(sequence, index)}), index, first_index(sequence), last)


@phrase("NAMED_TOTAL", "(the | its | whose)? TOTAL of the|its? first COUNT TERMS_WORD ,? FORMULA ,? OF_SEQUENCE?")
def _named_total(operation: str, count: Node, _: object, symbol: Node, sequence: Node | None) -> Nodes:
    """The value, and the formula that names it: "the sum of the first n terms S_n of {a_n}"."""
    return total(operation, _first_terms(count, (), sequence)), symbol


add("NAMED_TOTAL", "the TOTAL EXPR of RUN", lambda operation, symbol, run: (total(operation, run), symbol))
add("NAMED_TOTAL", "whose? TOTAL_OF_RUN (is | be | equals | ,)? FORMULA", lambda value, symbol: (value, symbol))
add("VALUE", "TOTAL_OF_RUN|FEATURE")
add("TOTAL_OF_RUN", "the|its ORDINAL partial sum OF_SEQUENCE?", lambda n, of: total("sum", _first_terms(n, (), of)))
add("TOTAL_OF_RUN", "the|its first COUNT terms sum OF_SEQUENCE?", lambda n, of: total("sum", _first_terms(n, (), of)))


@phrase("VALUE", "the (average | arithmetic? mean) of RUN")
def _average(run: Nodes) -> Node | None:
    sequence, last, _ = run
    count = make("add", last, make("neg", first_index(sequence)), ONE)
    return None if last.op == "last" else make("div", total("sum", run), count)


@phrase("VALUE", "the sum of the EACH of the digits of VALUE")
def _digit_powers(each: Node, value: Node) -> Node:
    index = fresh_variable(value)
    digit = call("mod", call("floor", make("div", value, make("pow", number(10), index))), number(10))
    return call("sum", each.replace({IT: digit}), index, number(0), call("floor", call("log", value, number(10))))


# Terms by their place beside "each term".
add("EARLIER", "previous|preceding|prior|last | immediately preceding")
define("PRONOUN", {"it": FROM_IT, "that (term | one)?": FROM_THAT})
add("JUST", "(immediately | directly | just)?")
add("BEFORE_IT", "JUST (before|preceding | prior to) PRONOUN", lambda _, origin: origin)
add("BEFORE_IT", "that|which JUST (precede|precedes | come|comes before) PRONOUN", lambda _, origin: origin)
add("VALUE", "the EARLIER (TERM_WORD | one) OF_SEQUENCE?", lambda _, __, sequence: near(-1, sequence or THE))
add("VALUE", "the (TERM_WORD | one) BEFORE_IT", lambda _, origin: near(-1, origin=origin))
add("VALUE", "its predecessor", lambda: near(-1, origin=FROM_IT))
add("VALUE", "the next|following term | the term after|following it | its successor", lambda: near(1))
add("VALUE", "the term NUMBER (places | positions | terms) BEFORE_IT", lambda back, origin: near(-back, origin=origin))
define("GROUP", {"its two? (immediate | adjacent)? neighbors|neighbours": (near(-1), near(1))})
define(
    "GROUP",
    {
        "the two? (adjacent|neighboring|neighbouring terms | terms adjacent|next to it | terms immediately? before and after it)": (
            near(-1),
            near(1),
        )
    },
)


def _previous(count: int, sequence: Node | None = None, origin: Node = HERE) -> Nodes | None:
    if not 2 <= count <= _MOST_NEIGHBOURS:
        return None
    return tuple(near(-back, sequence or THE, origin) for back in range(1, count + 1))


add("GROUP", "the|its NUMBER EARLIER TERMS_WORD? OF_SEQUENCE?", lambda count, _, __, of: _previous(count, of))
add("GROUP", "the|its EARLIER NUMBER TERMS_WORD? OF_SEQUENCE?", lambda _, count, __, of: _previous(count, of))
add("GROUP", "its NUMBER immediate? predecessors", _previous)
add("GROUP", "the NUMBER TERMS_WORD? BEFORE_IT", lambda count, _, origin: _previous(count, origin=origin))

add(
    "TENDS",
    "as EXPR (tends|goes to | approaches) (infinity | EXPR)",
    lambda n, to: n if to in (None, INFINITY) else None,
)
add(
    "TENDS",
    "as FORMULA",
    lambda arrow: arrow.args[0] if arrow.op == "tuple" and arrow.args[1:] == (INFINITY,) else None,
)


@phrase("VALUE", "the limit of VALUE ,? TENDS?")
def limit_of(value: Node, index: Node | None) -> Node | None:
    indices = [index] if index else index_variables(value)
    return call("limit", value, *indices) if len(indices) == 1 and indices[0] in index_variables(value) else None


@phrase("SEQUENCE_LIMIT", "the limit of SEQUENCE (,? TENDS)?", "its limit", "the limit")
def sequence_limit(sequence: Node | None = None, _: object = None) -> Node:
    return call("limit", at(sequence or THE, HERE), HERE)


add("VALUE", "SEQUENCE_LIMIT")


@phrase("VALUE", "the first term OF_SEQUENCE? (that|which PREDICATE | QUALITY | to be COMPLEMENT)")
def _first_term_that(sequence: Node | None, conditions: Nodes) -> Node:
    return at(sequence or THE, search("least", HERE, about(conditions, at(sequence or THE, HERE))))


@phrase("VALUE", "the first ADJECTIVE term OF_SEQUENCE?")
def _first_such_term(conditions: Nodes, sequence: Node | None) -> Node:
    return _first_term_that(sequence, conditions)


@phrase("APPOSITION", "the|its? ORDINAL term EXPR")
def _named_term(position: Node, term: Node) -> Node | None:
    """In "the 100th term a_100" the name says it all."""
    return term if is_term(term) and term.args == (position,) else None


add("VALUE", "APPOSITION OF_SEQUENCE?", lambda term, of: term if of in (None, THE, lettered(term.text)) else None)
