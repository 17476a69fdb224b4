"""Phrases that introduce a sequence or a function, and say what kind it is."""

from itertools import pairwise

from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.trees import (
    TWO,
    ZERO,
    Nodes,
    conjuncts,
    free_variables,
    is_term,
    is_variable,
    make,
    member,
    minus,
    terms_in,
)
from got_tasks.recurrence.reader.items import (
    THE,
    always,
    declared,
    domain,
    ends,
    famous,
    in_passing,
    may_end,
    near,
    nth,
    starts,
)
from got_tools.notation import Node, call, integer_value, name, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

# Traits are items about `THE` sequence. A label or a whole introduction is the sequence, followed by such items.
_NOW, _NEXT, _AFTER_NEXT = near(0), near(1), near(2)
_ARITHMETIC = (always(make("=", minus(_AFTER_NEXT, _NEXT), minus(_NEXT, _NOW))),)
_GEOMETRIC = (
    always(make("=", make("mul", _AFTER_NEXT, _NOW), make("pow", _NEXT, TWO))),
    always(make("!=", _NOW, ZERO)),
)


def of_all_terms(conditions: Nodes) -> Nodes:
    return tuple(always(statement) for statement in about(conditions, _NOW))


def applied(traits: Nodes, sequence: Node) -> Nodes:
    return tuple(trait.replace({THE: sequence}) for trait in traits)


def lettered(letter: str) -> Node:
    return make("sequence", call(letter, name("n")), name("n"))


define(
    "TRAIT",
    {
        "infinite|given|certain|following|recursive|numerical|number|recurrent | recursively defined": (),
        "arithmetic": _ARITHMETIC,
        "geometric": _GEOMETRIC,
        "(strictly | monotonically)? increasing": (always(make(">", _NEXT, _NOW)),),
        "(strictly | monotonically)? decreasing": (always(make("<", _NEXT, _NOW)),),
        "nondecreasing": (always(make(">=", _NEXT, _NOW)),),
        "nonincreasing": (always(make("<=", _NEXT, _NOW)),),
        "fibonacci": (famous(THE, "fibonacci"),),
        "lucas": (famous(THE, "lucas"),),
    },
)
add("TRAIT", "ADJECTIVE (term | valued)?", of_all_terms)
add("OF_KIND", "(consisting | composed)? of (KIND | ADJECTIVE terms)", of_all_terms)
add("OF_KIND", "with all? ADJECTIVE terms", of_all_terms)
add("OF_KIND", "(with all its? terms being? | ,? (all of)? whose terms are all?) (ADJECTIVE | KIND)", of_all_terms)


@phrase("LABEL", "FORMULA")
def _general_term(formula: Node) -> Nodes | None:
    """`{a_n}`, `(a_n)`, `{1/a_n}`, or just `a`."""
    if is_variable(formula):
        return (lettered(formula.text),)
    is_braced = formula.op == "set" and len(formula.args) == 1
    term = formula.args[0] if is_braced else formula
    letters = free_variables(*(arg for part in terms_in(term) for arg in part.args)) or free_variables(term)
    if len(letters) == 1 and (is_braced or (is_term(term) and term.args == (*letters,))):
        return (make("sequence", term, letters[0]),)
    return None


@phrase("LABEL", r"FORMULA \( INDICES \)", "FORMULA , INDEX_LIST")
def _general_term_from(formula: Node, conditions: Nodes) -> Nodes | None:
    label = _general_term(formula)
    if label is None:
        return None
    sequence, index = label[0], label[0].args[1]
    said = [part for part in conditions if part not in (member(index, "integers"), member(index, "naturals"))]
    if len(said) == 1 and said[0].op in (">", ">=") and said[0].args[0] == index:
        low = integer_value(said[0].args[1])
        return None if low is None else (sequence, starts(sequence, number(low + (said[0].op == ">"))))
    return None if said else label


add("INDICES", "RELATION", conjuncts)
add("INDICES", "INDEX_LIST")
add("ELLIPSIS", ",? DOTS", lambda _: ())


@phrase("TERM_LIST", "EXPR (, EXPR)* ELLIPSIS (,? EXPR ELLIPSIS? | !(,? NAME))")
def _listed_names(first: Node, more: Nodes, _: object, last: Node | None, goes_on: object) -> Nodes | None:
    """`a_1, a_2, ...`, `a_1, ..., a_100` or `a_1, a_2, ..., a_n, ...`."""
    shown = (first, *more)
    if not all(is_term(term) and term.text == first.text and len(term.args) == 1 for term in (*shown, last or first)):
        return None
    indices = [integer_value(term.args[0]) for term in shown]
    if any(low is None or high != low + 1 for low, high in pairwise(indices)) or indices[0] is None:
        return None
    sequence = lettered(first.text)
    end = (ends(sequence, last.args[0]),) if last and goes_on is None else ()
    return sequence, starts(sequence, first.args[0]), *end


@phrase("TERM_LIST", "FORMULA")
def _bracketed_names(formula: Node) -> Nodes | None:
    if formula.op == "=" and is_variable(formula.args[0]):
        formula = formula.args[1]
    if formula.op not in ("set", "tuple") or len(formula.args) < 3 or formula.args[-1].op != "dots":
        return None
    return _listed_names(formula.args[0], formula.args[1:-1], (), None, None)


@phrase("LISTED", "EXPR (, EXPR)+ (,? and EXPR)? (ELLIPSIS | !(, EXPR))")
def _listed_values(first: Node, more: Nodes, last: Node | None, ellipsis: object) -> Nodes | None:
    values = (first, *more, *filter(None, [last]))
    if terms_in(*values):
        return None
    stated = tuple(make("=", nth(THE, number(place)), value) for place, value in enumerate(values, 1))
    return (*stated, may_end(THE)) if ellipsis is None else stated


add("LABEL", "TERM_LIST")
add("SEQUENCE_WORD", "sequence|progression")
add("SEQUENCE_WORD", "sequence of terms")


@phrase(
    "INTRODUCTION",
    "(a | an | the | this | that | another | a second)? TRAIT* SEQUENCE_WORD OF_KIND? (,|:? LABEL)? OF_KIND?",
)
def _introduction(traits: Nodes, _: object, kind: Nodes | None, label: Nodes | None, more: Nodes | None) -> Nodes:
    sequence, *extent = label or (THE,)
    return sequence, *extent, *applied((*traits, *(kind or ()), *(more or ())), sequence)


@phrase("INTRODUCTION", "the? FAMOUS numbers LABEL?")
def _famous_numbers(title: str, label: Nodes | None) -> Nodes:
    return _introduction((famous(THE, title),), (), None, label, None)


@phrase("INTRODUCTION", "the? KIND TERM_LIST")
def _numbers(kind: Nodes, label: Nodes) -> Nodes:
    return _introduction((), (), of_all_terms(kind), label, None)


@phrase("INTRODUCTION", "FORMULA")
def _braced(formula: Node) -> Nodes | None:
    return _general_term(formula) if formula.op == "set" else None


define("FAMOUS", {"fibonacci": "fibonacci", "lucas": "lucas"})
add("INTRODUCTION", "TERM_LIST")


@phrase("SEQUENCE", "INTRODUCTION (:? LISTED)?")
def _mentioned(said: Nodes, listed: Nodes | None) -> Node:
    sequence, *items = (*said, *applied(listed or (), said[0]))
    return in_passing(sequence, tuple(items)) if items else sequence


def _declaration(said: Nodes, *more: Nodes | None) -> Nodes:
    return declared(said[0]), *said[1:], *applied(tuple(item for items in more for item in items or ()), said[0])


add("DECLARATION", "INTRODUCTION", _declaration)
add(
    "DECLARATION",
    "INTRODUCTION (: | of the form | is | begins|starts (with | as follows)? :? | (whose | has | with) first? terms are?)? LISTED",
    _declaration,
)
add("DECLARATION", "INTRODUCTION LISTED? (is|be|are|denote|denotes|form|forms) DESCRIPTION", _declaration)
add("DECLARATION", "LABEL (is|be|denote|denotes|form|forms) A_SEQUENCE", _declaration)
add("DECLARATION", "LISTED (is|be|form|forms) A_SEQUENCE", lambda listed, traits: _declaration((THE,), listed, traits))
add(
    "A_SEQUENCE",
    "INTRODUCTION (:? LISTED)?",
    lambda said, listed: said[1:] + (listed or ()) if said[0] == THE else None,
)
add("DESCRIPTION", "A_SEQUENCE")
add("DESCRIPTION", "TRAIT (and TRAIT)?", lambda first, second: first + (second or ()))
add("DESCRIPTION", "KIND", of_all_terms)
add("GIVEN", ": LISTED", lambda listed: _declaration((THE,), listed))
add("DECLARATION", "INTRODUCTION consists OF_KIND", _declaration)


@phrase("DECLARATION", "(the | two | three)? TRAIT* sequences OF_KIND? LABEL (, LABEL)? (,? and LABEL)? OF_KIND?")
def _several(traits: Nodes, kind: Nodes | None, *rest: Nodes | None) -> Nodes:
    *labels, more = rest
    return tuple(item for label in labels if label for item in _declaration(label, traits, kind, more))


@phrase("DECLARATION", "LABEL (, LABEL)? (, | ,? and) LABEL are|be (two | three | both)? TRAIT* sequences OF_KIND?")
def _several_named(first: Nodes, second: Nodes | None, last: Nodes, traits: Nodes, kind: Nodes | None) -> Nodes:
    return _several(traits, kind, first, second, last, None)


@phrase(
    "DECLARATION",
    "(all of? the? | the) terms (of|in SEQUENCE)? PREDICATE",
    "each|every term (of|in SEQUENCE)? PREDICATE",
    "all of? its terms (of SEQUENCE)? PREDICATE",
)
def _all_terms(sequence: Node | None, conditions: Nodes) -> Nodes | None:
    if any(condition.op == "=" and IT in condition.args for condition in conditions):
        return None
    return _declaration((sequence or THE,), of_all_terms(conditions))


@phrase("DECLARATION", "EXPR (is|be|denote|denotes|represents) the ORDINAL FAMOUS number")
def _famous_term(term: Node, position: Node, title: str) -> Nodes | None:
    return (famous(lettered(term.text), title),) if is_term(term) and term.args == (position,) else None


@phrase("CLAUSE", "EXPR , EXPR ,? and? EXPR (form|forms | are|is in?) a|an? PROGRESSION (sequence | progression)?")
def _three_in_progression(first: Node, second: Node, third: Node, kind: str) -> Nodes:
    if kind == "arithmetic":
        return (make("=", make("add", first, third), make("mul", TWO, second)),)
    return make("=", make("mul", first, third), make("pow", second, TWO)), make("!=", second, ZERO)


define("PROGRESSION", {"arithmetic": "arithmetic", "geometric": "geometric"})

add(
    "FUNCTION_NAME",
    "EXPR",
    lambda f: name(f.text) if is_variable(f) or (is_term(f) and is_variable(f.args[0])) else None,
)
add("NUMBER_SET", "(the | all)? (set of all?)? KIND")
add(
    "NUMBER_SET", "EXPR", lambda where: (make("in", IT, where),) if where.op == "name" and len(where.text) > 4 else None
)
add(
    "NUMBER_SET",
    "RELATION",
    lambda said: conjuncts(said.replace({name("x"): IT})) if free_variables(said) == [name("x")] else None,
)
add("A_FUNCTION", "a|the? function? function FUNCTION_NAME")
add("A_FUNCTION", "FUNCTION_NAME be|is a|the function")
add("DECLARATION", "A_FUNCTION | a|the function", lambda _: ())


@phrase(
    "DECLARATION",
    "A_FUNCTION is? defined? (on|for|over|from|taking|mapping) NUMBER_SET (to|into NUMBER_SET)? (be|is a|the function)?",
)
def _function_on(function: Node, inputs: Nodes, outputs: Nodes | None) -> Nodes:
    values = about(outputs or (), call(function.text, name("n")))
    scope = make("and", *about(inputs, name("n")))
    return domain(function, inputs), *(make("for", statement, scope) for statement in values)


add(
    "DECLARATION",
    "INTRODUCTION has|with terms TERM_LIST",
    lambda said, terms: _declaration(terms, said[1:]) if said[0] == THE else None,
)
add("DECLARATION", "the TERMS_WORD of INTRODUCTION", lambda _, said: _declaration(said))
add("DECLARATION", "the terms TERM_LIST (of|in SEQUENCE)?", lambda terms, _: _declaration(terms))
add("FEATURES", "FEATURE_VALUE ((, | ,? and) FEATURE_VALUE)*", lambda first, more: (first, *more))
add(
    "FEATURE_VALUE",
    "FEATURE (is | of | equal to)? EXPR",
    lambda feature, value: None if is_term(value) else make("=", feature, value),
)
add(
    "A_SEQUENCE",
    "INTRODUCTION ,? with|whose FEATURES",
    lambda said, features: said[1:] + features if said[0] == THE else None,
)
add("DECLARATION", "INTRODUCTION ,? with|whose|has FEATURES", _declaration)
add(
    "DECLARATION",
    "(INTRODUCTION | it) begins|starts with (the TERMS_WORD)? EXPR and EXPR",
    lambda said, _, *two: (
        _declaration(said or (THE,), listed) if (listed := _listed_values(two[0], two[1:], None, ())) else None
    ),
)
add("DECLARATION", "a|the function (defined)? on|over NUMBER_SET", lambda inputs: (domain(name("f"), inputs),))
