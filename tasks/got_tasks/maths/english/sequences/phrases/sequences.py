"""Phrases that introduce a sequence or a function, and say what kind it is."""

from itertools import pairwise

from got_tasks.maths.english.sequences.items import (
    NEW,
    PROGRESSIONS,
    SERIES,
    THE,
    always,
    common_step,
    declared,
    ends,
    falls,
    famous,
    in_passing,
    may_end,
    near,
    nth,
    starts,
)
from got_tasks.maths.english.sequences.wordings import plainly
from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.trees import DOTS, ONE, Nodes, free_variables, is_variable, make, member, terms_in
from got_tools.notation import Node, call, conjuncts, integer_value, is_term, name, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

# Traits are items about `THE` sequence. A label or a whole introduction is the sequence, followed by such items.
_NOW, _NEXT = near(0), near(1)


def of_all_terms(conditions: Nodes) -> Nodes:
    return tuple(always(statement) for statement in about(plainly(conditions), _NOW))


def applied(traits: Nodes, sequence: Node) -> Nodes:
    return tuple(trait.replace({THE: sequence}) for trait in traits)


def lettered(letter: str) -> Node:
    return make("sequence", call(letter, name("n")), name("n"))


define(
    "SHAPE",
    {
        "infinite|given|certain|following|above|same|recursive|numerical|number|recurrent | recursively defined": (),
        # A name that brings no rule with it: the text must state one.
        "TITLE | fibonacci like|type|style": (),
        "arithmetic": PROGRESSIONS["arithmetic"],
        "geometric": PROGRESSIONS["geometric"],
        "(strictly | monotonically)? increasing": (always(make(">", _NEXT, _NOW)),),
        "(strictly | monotonically)? decreasing": (always(make("<", _NEXT, _NOW)),),
        "nondecreasing": (always(make(">=", _NEXT, _NOW)),),
        "nonincreasing": (always(make("<=", _NEXT, _NOW)),),
        "fibonacci": (famous(THE, "fibonacci"),),
        "lucas": (famous(THE, "lucas"),),
    },
)
for progression, rules in PROGRESSIONS.items():
    define("SHAPE", {f"nonconstant {progression}": (*rules, make("!=", nth(THE, number(2)), nth(THE, ONE)))})
add("SHAPE", "ADJECTIVE (term | valued)?", of_all_terms)
add("OF_KIND", "(consisting | composed)? of (KIND | ADJECTIVE terms)", of_all_terms)
add("OF_KIND", "with ALL_OF_KIND")
add("ALL_OF_KIND", "all|only? ADJECTIVE terms | all its? terms ADJECTIVE", of_all_terms)
add("OF_KIND", "(with all its? terms being? | ,? (all of)? whose terms are all?) (ADJECTIVE | KIND)", of_all_terms)


@phrase("NAMED", r"FORMULA !(\( INDICES \) | , LISTED is|be|form|forms)")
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


@phrase("NAMED", r"FORMULA \( INDICES \)", "FORMULA , INDEX_LIST")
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


@phrase("TERM_LIST", "EXPR (, EXPR)* ~ELLIPSIS (,? EXPR ELLIPSIS? | !(,? NAME))")
def _listed_names(first: Node, more: Nodes, last: Node | None, goes_on: object) -> Nodes | None:
    """`a_1, a_2, ...`, `a_1, ..., a_100` or `a_1, a_2, ..., a_n, ...`."""
    shown = (first, *more)
    if not all(is_term(term) and term.text == first.text and len(term.args) == 1 for term in (*shown, last or first)):
        return None
    indices = [integer_value(term.args[0]) for term in shown]
    if any(low is None or high != low + 1 for low, high in pairwise(indices)) or indices[0] is None:
        return None
    if last and falls(*first.args, *last.args):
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
    return _listed_names(formula.args[0], formula.args[1:-1], None, None)


@phrase("LISTED", "EXPR (, EXPR)+ (,? and EXPR)? (ELLIPSIS | !(, EXPR))")
def _listed_values(first: Node, more: Nodes, last: Node | None, ellipsis: object) -> Nodes | None:
    values = (first, *more, *filter(None, [last]))
    if terms_in(*values):
        return None
    stated = tuple(make("=", nth(THE, number(place)), value) for place, value in enumerate(values, 1))
    return (*stated, may_end(THE, len(values))) if ellipsis is None else stated


@phrase("ADDED", "EXPR")
def _added_values(series: Node) -> Nodes | None:
    """`1 - 1/2 + 1/4 - ...`."""
    if series.op != "add" or len(series.args) < 3 or series.args[-1] not in (DOTS, make("neg", DOTS)):
        return None
    stated = _listed_values(series.args[0], series.args[1:-1], None, ellipsis=())
    return stated and (*stated, SERIES)


add("LISTED", "ADDED")
add("NAMED", "TERM_LIST")
LEXICON.words("TITLE", "tribonacci|pell|padovan|perrin|jacobsthal|catalan")
define("FAMOUS", {"fibonacci": "fibonacci", "lucas": "lucas"})


def _introduction(traits: Nodes, kind: Nodes | None, label: Nodes | None, more: Nodes | None = None) -> Nodes:
    sequence, *extent = label or (THE,)
    return sequence, *extent, *applied((*traits, *(kind or ()), *(more or ())), sequence)


define("ARTICLE", {"the|this|that": False, "a|an|another | a second": True})
define("SEQUENCE_WORD", {"sequence|progression|list": (), "series": (SERIES,)})


@phrase("INTRODUCTION", "ARTICLE? SHAPE* SEQUENCE_WORD OF_KIND? (,|:? NAMED)? OF_KIND?")
def _with_article(is_new: bool | None, traits: Nodes, word: Nodes, *rest: Nodes | None) -> Nodes:
    kind, label, more = rest
    introduction = _introduction(traits + word, kind, label, more)
    return (*introduction, NEW) if is_new and label is None else introduction


add(
    "INTRODUCTION",
    "the? FAMOUS numbers NAMED?",
    lambda title, label: _introduction((famous(THE, title),), (), label),
)
add("INTRODUCTION", "the? ~TITLE numbers NAMED?", lambda label: _introduction((), (), label))
add("INTRODUCTION", "the? KIND TERM_LIST !(and TERM_LIST)", lambda kind, of: _introduction(of_all_terms(kind), (), of))
add("INTRODUCTION", r"FORMULA !(\( INDICES \))", lambda braced: _general_term(braced) if braced.op == "set" else None)
add("INTRODUCTION", "TERM_LIST")


@phrase("INTRODUCTION", r"FORMULA \( INDICES \)")
def _bracketed_term(term: Node, conditions: Nodes) -> Nodes | None:
    return _general_term_from(term, conditions) if is_term(term) or term.op == "set" else None


@phrase("SEQUENCE", "INTRODUCTION (:? LISTED | with DATA)?")
def mentioned(introduction: Nodes, listed: Nodes | None) -> Node:
    sequence, *said = (*introduction, *applied(listed or (), introduction[0]))
    return in_passing(sequence, tuple(said)) if said else sequence


@phrase("A_SEQUENCE", "INTRODUCTION (:? LISTED | ,? with|whose DATA)?")
def _nameless(introduction: Nodes, more: Nodes | None) -> Nodes | None:
    traits = tuple(item for item in introduction[1:] if item != NEW)
    return traits + (more or ()) if introduction[0] == THE else None


# This "a" is no number.
add("INTRODUCED", "a ~SHAPE* ~SEQUENCE_WORD")


@phrase("DATUM_VALUE", "DATUM (is | of !INTRODUCED | equal to)? EXPR")
def _feature_value(feature: Node, value: Node) -> Node | None:
    return None if feature.op == "nth" and is_term(value) else make("=", feature, value)


@phrase("DATUM_FACT", "DATUM RELATION")
def _bounded_feature(feature: Node, bound: Node) -> Nodes | None:
    """As in "common ratio q > 1"."""
    links = conjuncts(bound)
    letters = free_variables(bound)
    is_bound = len(letters) == 1 and not terms_in(bound) and all(link.op != "=" for link in links)
    return (make("=", letters[0], feature), *links) if is_bound and feature.op == "common" else None


@phrase("DATUM_FACT", "a? ADJECTIVE COMMON NAME?")
def _described_step(conditions: Nodes, progression: str, letter: Node | None) -> Nodes:
    step = common_step(THE, progression)
    return *about(conditions, step), *([make("=", letter, step)] if letter else [])


add("DATUM_FACT", "DATUM_VALUE", lambda equation: (equation,))
add("DATA", "DATUM_FACT ((, | ,? and) DATUM_FACT)*", lambda first, more: first + more)
add("DESCRIPTION", "A_SEQUENCE")
add("DESCRIPTION", "SHAPE (and SHAPE | ,? with DATA)?", lambda first, second: first + (second or ()))
add("DESCRIPTION", "KIND", of_all_terms)
add("DESCRIPTION", "periodic with period NUMBER", lambda p: (always(make("=", near(p), _NOW)),) if p > 0 else None)
LEXICON.words(
    "BEGINS",
    ": | of the form | is | begins|starts (with | as follows)? :? | whose|has|with first? terms are?",
)


@phrase(
    "DECLARATION",
    "(the ~TERMS_WORD of)? INTRODUCTION",
    "INTRODUCTION ~BEGINS? LISTED",
    "INTRODUCTION LISTED? is|be|are|denote|denotes|form|forms DESCRIPTION",
    "INTRODUCTION consists OF_KIND",
    "INTRODUCTION has|have ALL_OF_KIND",
    "INTRODUCTION ,? with|whose|has DATA",
    "NAMED is|be|denote|denotes|form|forms A_SEQUENCE",
    "the terms TERM_LIST (of|in the|a|this sequence)?",
)
def declaration(introduction: Nodes, *more: Nodes | None) -> Nodes:
    sequence, *said = introduction
    return declared(sequence), *said, *applied(sum(filter(None, more), ()), sequence)


@phrase("DECLARATION", "(the? KIND)? LISTED (is|be|form|forms | are in) A_SEQUENCE (in that|this order)?")
def _list_is(kind: Nodes | None, listed: Nodes, traits: Nodes) -> Nodes:
    return declaration((THE,), listed, traits, of_all_terms(kind or ()))


@phrase("DECLARATION", "(the numbers)? LISTED are|be|form the first NUMBER terms of A_SEQUENCE")
def _list_begins(listed: Nodes, count: int, traits: Nodes) -> Nodes | None:
    opening = tuple(item for item in listed if item.op == "=")
    return declaration((THE,), opening, traits) if len(opening) == count and SERIES not in listed else None


add("DECLARATION", "A_SEQUENCE has|with terms TERM_LIST", lambda traits, terms: declaration(terms, traits))
add("ITEM", ": LISTED", lambda listed: declaration((THE,), listed))
add("ITEM", "be|are|is|denote the FAMOUS numbers|sequence", lambda title: (famous(THE, title),))


@phrase(
    "DECLARATION", "INTRODUCTION begins|starts with (the ~(TERM_WORD | TERMS_WORD))? EXPR (and EXPR | !(,|and EXPR))"
)
def _begins_with(introduction: Nodes, first: Node, second: Node | None) -> Nodes | None:
    listed = _listed_values(first, (), second, ellipsis=())
    return None if listed is None else declaration(introduction, listed)


@phrase("DECLARATION", "INTRODUCTION LISTED? begins|starts with NUMBER_WORD REPEATED")
def _begins_with_equal(introduction: Nodes, listed: Nodes | None, count: int, value: Node) -> Nodes | None:
    opening = _listed_values(value, (value,) * (count - 1), None, ellipsis=()) if count < 10 else None
    return opening and declaration(introduction, listed, opening)


define("REPEATED", {"ones": ONE, "zeros|zeroes": number(0)})
add("REPEATED", "FORMULA", lambda plural: ONE if plural == make("mul", ONE, name("s")) else None)


@phrase(
    "DECLARATION", "INTRODUCTION (has|with|of | consists|consisting of) NUMBER terms (, each|all of which PREDICATE)?"
)
def _finite(introduction: Nodes, length: int, conditions: Nodes | None) -> Nodes:
    return declaration(introduction, (starts(THE, ONE), ends(THE, number(length))), of_all_terms(conditions or ()))


@phrase(
    "DECLARATION",
    "the|two|three? SHAPE* sequences OF_KIND? ,|:? NAMED (, NAMED)? (,? and NAMED | !(and NAMED)) OF_KIND?",
)
def _several(traits: Nodes, kind: Nodes | None, *rest: Nodes | None) -> Nodes:
    *labels, more = rest
    return tuple(item for label in labels if label for item in declaration(label, traits, kind, more))


add("DECLARATION", "the? KIND TERM_LIST and TERM_LIST", lambda kind, *two: _several(of_all_terms(kind), (), *two, ()))


@phrase(
    "DECLARATION",
    "NAMED (, NAMED)? (, | ,? and) NAMED are|be the? two|three|both? SHAPE* sequences OF_KIND?",
)
def _several_named(first: Nodes, second: Nodes | None, last: Nodes, traits: Nodes, kind: Nodes | None) -> Nodes:
    return _several(traits, kind, first, second, last, None)


@phrase("DECLARATION", "((all of? the|its? | the) terms | each|every term) WHICH PREDICATE")
def _all_terms(sequence: Node, conditions: Nodes) -> Nodes | None:
    # "Each term is equal to ..." is a rule.
    if any(condition.op == "=" and IT in condition.args for condition in conditions):
        return None
    return declaration((sequence,), of_all_terms(conditions))


@phrase("DECLARATION", "EXPR ~MEANS the ORDINAL FAMOUS number")
def _famous_term(term: Node, position: Node, title: str) -> Nodes | None:
    return (famous(lettered(term.text), title),) if is_term(term) and term.args == (position,) else None
