"""From what the sentences mean to one problem in the formal language."""

import re
from itertools import filterfalse

from got_tasks.maths.english.general.angles import in_its_unit
from got_tasks.maths.english.general.definitions import with_functions, written_out
from got_tasks.maths.english.general.doubts import doubts, doubts_about_equations
from got_tasks.maths.english.general.ellipses import without_dots
from got_tasks.maths.english.general.equations import as_equations, over_reals, real_roots, require_relevant
from got_tasks.maths.english.general.forms import require_fitting, with_residue
from got_tasks.maths.english.general.letters import UNIT, declarations_for, with_constants, with_letters
from got_tasks.maths.english.general.marks import unmarked
from got_tasks.maths.english.general.meanings import (
    ANSWER,
    FORMAL,
    INTEGERS,
    MEMBER,
    REALS,
    Draft,
    Solutions,
    ask,
    choices,
    chosen,
    require,
    solutions_in,
)
from got_tasks.maths.english.general.polynomials import with_identities
from got_tasks.maths.english.general.references import with_long_lists, with_references
from got_tasks.maths.english.general.roles import (
    parameters_for,
    require_no_lost_range,
    require_no_parameter,
    require_plain_roles,
)
from got_tasks.maths.english.general.sets import Resolved
from got_tasks.maths.english.general.spelling import Spelled
from got_tasks.maths.english.general.surds import in_surd_form
from got_tasks.maths.english.general.triangles import in_triangle
from got_tasks.maths.english.general.unnamed import with_unnamed
from got_tasks.maths.english.general.wholes import (
    in_integers,
    numeral_conditions,
    unsigned,
    with_dividing_powers,
    with_repeats,
    with_selections,
)
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.kernel.goals import FORMS
from got_tasks.maths.kernel.syntax import conjunction, has_values
from got_tasks.prose import in_lowest_terms, inline_functions
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.slips import slips
from got_tasks.prose.trees import IT, ZERO, Nodes, make
from got_tools.notation import (
    RELATIONS,
    Node,
    call,
    conjuncts,
    integer_value,
    is_call,
    is_term,
    name,
    show_all,
)
from got_tools.notation.binders import binder_of, bound_names, free_names

_REMARKS = ("ask", "form", "letters", "degrees", "restated", "residue", "ordered", "solved")


def assembled(items: Nodes, spelled: Spelled) -> Reading:
    is_of_terms = any(node.op in ("sequence", "search") for item in items for node in item.walk())
    require(not is_of_terms, "The terms of a sequence are not understood here.", 0.5)
    items = with_residue(with_unnamed(_with_one_question(_with_range_opened(unmarked(items)))))
    items = (*in_triangle(items, spelled.original), *numeral_conditions(items))
    nodes = [node for item in items for node in item.walk()]
    for doubt in doubts(spelled, nodes):
        raise Doubt(doubt)
    draft = _drafted(items, spelled)
    plain = _resolved(draft, *written_out(draft.givens, draft.question))
    equations = None if Node("degrees") in items else as_equations(plain, spelled.original)
    meant = equations or plain
    _require_no_slip(items, meant, spelled, is_equation=bool(equations))
    _require_restated(items, meant)
    require_fitting(items, plain.question)
    is_ranging = has_values(meant.question) and meant.letters
    require(not is_ranging, "A range of values in terms of a letter is not understood.")
    is_of_all_letters = any(node.op == "coefficient sum" or is_call(node, "degree") for node in nodes)
    is_open = is_of_all_letters and not draft.givens and free_names(meant.question)
    require(not is_open, "It is not clear which letters are the polynomial's own.")
    require_no_lost_range(meant)
    require_plain_roles(meant, spelled.original)
    if equations:
        if call("values", name("x")) in equations.question.walk():
            require_no_parameter(list(equations.givens), equations.question, _known(plain), spelled.original)
        return _as_equations(equations, spelled.original)
    if not solutions_in(*draft.givens, draft.question):
        plain = _resolved(draft, draft.givens, draft.question)
    whole = _problem(plain, spelled, in_degrees=Node("degrees") in items)
    texts = {doubt: _written([chosen(node, doubt) for node in whole]) for doubt in choices(whole)}
    return Reading.among(texts, True, "polynomial" if _was_released(items, whole) else "maths")


def _was_released(items: Nodes, whole: list[Node]) -> bool:
    """The task `polynomial` also says where a fraction is undefined, and calculates with a given i^2 = -1."""
    calls = {part.text for node in whole for part in node.walk() if part.op == "call"}
    is_algebra = calls <= {"defined", "values", "count", "sum", "product", "least", "greatest"}
    return is_algebra and whole[-1].text == "find" and ("defined" in calls or any(item in UNIT for item in items))


def formal_equations(statements: Nodes, text: str) -> Reading | None:
    """A problem about equations in the formal language, by their conventions. None for any other."""
    *stated, command = with_constants(tuple(map(without_dots, statements)), Spelled(text, text, {}, frozenset()))
    *givens, question = inline_functions([*(part for each in stated for part in conjuncts(each)), command])
    draft = as_equations(Draft(tuple(givens), command.text, question.args[0], command.args[1:]), "")
    if draft and _text(draft) != text:
        _require_no_slip(statements, draft, Spelled(text, text, {}, frozenset()), is_equation=True)
    return draft and Reading(_text(draft), label="polynomial")


def _with_one_question(items: Nodes) -> Nodes:
    asked = [item for item in items if item.op == "ask"]
    if not asked and all(
        item.op in (*RELATIONS, "and", "known", "form", "ordered") for item in items
    ):  # A bare equation.
        equations = [item for item in items if item.op == "="]
        letters = make("tuple", *map(name, sorted(free_names(make("", *equations)) - {"i"})))
        if len(equations) == 1:
            solved = Solutions(frozenset({"solution", "solved"}), formula=equations[0])
            return (*(item for item in items if item not in equations), *ask(solved.node()))
        if len(equations) == len(letters.args) > 1:
            return (*items, *ask(call("values", letters)))
    if len(asked) == 2 and any(ANSWER in item.walk() for item in items) and not free_names(asked[0]):
        require(all(item.op != "form" for item in items), "It is not clear which answer is to have that form.")
        return tuple(item.replace({ANSWER: asked[0].args[0]}) for item in items if item is not asked[0])
    if len(asked) == 2:  # "Express x as a decimal."
        x = asked[1].args[0]
        if _hoisted(asked[0].args[0])[0] in (x, make("which", x), call("the", call("values", x))):
            return tuple(item for item in items if item is not asked[1])
    require(len(asked) == 1, "The text asks several questions." if asked else "The text asks no question.")
    return items


def _drafted(items: Nodes, spelled: Spelled) -> Draft:
    """The sentences as givens and one question, with references followed and functions defined."""
    has_signs = any(node.op == "neg" for item in items for node in item.walk()) or "|" in spelled.original
    is_positive = re.search("positive|non-?negative|natural|digit (?:number|integer)", spelled.original)
    has_negatives = bool(has_signs or not is_positive or re.search("(?<!non)(?<!non-)negative", spelled.original))
    items = with_long_lists(tuple(without_dots(unsigned(item, has_negatives=has_negatives)) for item in items))
    is_once = re.search(
        r"(?:distinct|different|unique),? (?:positive |odd )*(?:prime|factor|divisor)", spelled.original
    )
    items = items if is_once else tuple(map(with_repeats, items))
    items = with_constants(tuple(in_integers(with_dividing_powers(item)) for item in items), spelled)
    descriptions = {node for item in items for node in item.walk() if node.op == "where_" and node.args[1:]}
    described = [node.args[0] for node in descriptions if is_call(node.args[0], "values")]
    require(len(set(described)) == len(described), "One letter stands for the solutions of two different problems.")
    [asked] = {item for item in items if item.op == "ask"}
    question, met = _hoisted(asked.args[0])
    hoisted = [_hoisted(part) for item in items if item.op not in _REMARKS for part in conjuncts(item)]
    stated, met = [given for given, _ in hoisted], [*met, *(part for _, more in hoisted for part in more)]
    sets = {node for part in (*stated, question) for node in part.walk() if is_call(node, "values")}
    require(len(sets) < 2 or not any(map(has_values, stated)), "Two sets of values are spoken of.")
    notes = [part for part in met if part.op in ("type", "coefficients", "unknown", "said") or solutions_in(part)]
    givens, asking = with_references(
        (*stated, *notes), make("", question, *(part for part in met if part not in notes))
    )
    everything = [part for node in (*givens, asking) for part in node.walk()]
    for text in {part.text for part in everything if is_term(part)} & {p.text for p in everything if p.op == "name"}:
        require(False, f"{text} is used both with and without an argument.")
    defined, question = with_functions(
        list(dict.fromkeys(givens)), list(asking.args[1:]), asking.args[0], asked.text, spelled
    )
    letters = tuple(letter for item in items if item.op == "letters" for letter in item.args)
    written = {part for item in items if item.op != "letters" for part in item.walk()}
    require(not letters or written & {*letters}, "The answer is asked for in a letter that the problem does not have.")
    for x in (item.args[0] for item in items if item.op == "solved"):
        letters = parameters_for(x, defined) or letters
    if not letters and any(item.op == "polynomial" and item.args[0].args[0] == question for item in items):
        letters = question.args
    return Draft(tuple(defined), asked.text, question, letters, tuple(i.args[0] for i in items if i.op == "form"))


def _resolved(draft: Draft, givens: Nodes, question: Node) -> Draft:
    stated = with_identities(givens, question, draft.verb, is_in_terms=bool(draft.letters))
    found = Resolved(stated, question, draft.letters)
    return draft._replace(givens=found.givens, question=found.question, doubtful=frozenset(found.doubtful))


def _require_no_slip(items: Nodes, draft: Draft, spelled: Spelled, *, is_equation: bool) -> None:
    nodes = [node for item in items for node in item.walk()]
    unknowns = {part.args[0].text for part in nodes if part.op == "known"}
    unknowns.update(text for part in (*draft.givens, draft.question) for n in part.walk() for text in bound_names(n))
    if draft.verb == "factor" and not re.search(r"[0-9)] +[A-Za-z]{2}", spelled.text):
        # With no word set apart after a term, a letter that recurs is the polynomial's own.
        unknowns = {node.text for node in nodes if node.op == "name" and nodes.count(node) > 1}
    for doubt in (
        *slips(spelled.text, nodes, unknowns),
        *(doubts_about_equations(spelled.original, items) if is_equation else ()),
    ):
        raise Doubt(doubt)


def _require_restated(items: Nodes, draft: Draft) -> None:
    """ "Enter all the real roots" must ask for what the question does."""
    for remark in (item for item in items if item.op == "restated"):
        asked = draft.question
        is_list = asked.op in ("where", "name", "which") or is_call(asked, "values")
        require(is_list, "The question asks for one number, and the instruction for a list.")
        x = asked.args[0].args[0] if asked.op == "where" else (asked.args or [asked])[0]
        known = {node for part in (*draft.givens, asked) for node in part.walk()}
        is_same = remark.text in ("", x.text) and all(test.replace({MEMBER: x}) in known for test in remark.args)
        require(is_same, "The instruction on the answer's form asks for something else than the question does.")


def _known(draft: Draft) -> set[str]:
    return {given.args[0].text for given in draft.givens if given.op == "known"}


def _text(draft: Draft) -> str:
    return _written([*draft.givens, Node("command", (draft.question, *draft.letters), draft.verb)])


def _as_equations(draft: Draft, text: str) -> Reading:
    # A number may have the form that the text gives it in a way that lowest terms miss, a tacit identity be none, and
    # solutions be counted in another domain.
    nodes = [node for part in (*draft.givens, draft.question) for node in part.walk()]
    counts = [given.args[0] for given in draft.givens if given.op == "=" and is_call(given.args[0], "count")]
    is_counted = any(REALS not in count.walk() for count in counts)
    is_supplied = (
        any(real_roots(draft.givens, draft.question))
        or is_counted
        or any(
            is_call(node, "surd") or (node.op == "for" and node.args[0].args[0].text != "remainder") for node in nodes
        )
    )
    rival = over_reals(draft, text)
    return Reading(_text(draft), is_supplied, ((rival[0], _text(rival[1])),) if rival else (), "polynomial")


def _with_range_opened(items: Nodes) -> Nodes:
    """To prove it for all real a is to take any real a, if nothing else is said of a."""
    *others, last = items or [ZERO]
    if (last.op, last.text) != ("ask", "show") or last.args[0].op != "ranged":
        return items
    claim, (names, *conditions) = last.args[0].args[0], last.args[0].args[1].args
    if not conditions or any(part in names.args for other in others for part in other.walk()):
        return items
    return (*others, last._replace(args=(claim,)), *(Node("known", (x,)) for x in names.args), *conditions)


def _hoisted(node: Node, inside: frozenset[str] = frozenset()) -> tuple[Node, list[Node]]:
    """The conditions of "the x such that" join the givens."""
    parts = [_hoisted(arg, inside.union(bound_names(node))) for arg in node.args]
    met = [part for _, more in parts for part in more]
    if node.op != "where_":
        return node._replace(args=tuple(arg for arg, _ in parts)), met
    require(not free_names(node) & inside and IT not in node.walk(), "One description stands inside another.")
    return parts[0][0], [*met, *(part for arg, _ in parts[1:] for part in conjuncts(arg))]


def _problem(draft: Draft, spelled: Spelled, *, in_degrees: bool) -> list[Node]:
    verb, question, letters = draft.verb, draft.question, draft.letters
    is_one = is_call(question, "the") and is_call(question.args[0], "values")
    question = question.args[0].args[0] if is_one else question.args[0] if question.op == "which" else question
    is_twice = any(is_call(part, "the") and has_values(part) for given in draft.givens for part in given.walk())
    require(not is_twice, "A name is described twice.")
    facts, question = in_lowest_terms(
        [given for given in draft.givens if given.op not in ("known", "supplied")], question
    )
    facts, question = in_surd_form(tuple(facts), question, name("#r"))
    givens, question = list(facts), in_its_unit(question, [*facts, question], in_degrees, spelled.original)
    for form in draft.forms:
        require(not is_call(question, "values") and question.op != "where", "A form is asked of several values.")
        require(not (is_call(form, "round") and is_call(question, "mod")), "It is not clear what is rounded.")
        question = form.replace({IT: question})
    free = frozenset().union(*map(free_names, (*givens, question)))
    inner = {
        text
        for given in (*givens, question)
        for part in given.walk()
        if is_call(part, "any")
        for text in bound_names(part)
    }
    require(not inner & free, f"{min(inner & free, default='')} is used in two senses.")
    tied = frozenset().union(*(free_names(g) for g in givens if g.op not in ("for", "in", "<", "<=", ">", ">=", "!=")))
    is_open = free_names(question) - tied and not has_values(question) and verb == "find" and not letters
    if (
        is_open
        and not any(g.op == "in" and g.args[1].text not in ("reals", "complexes") for g in givens)
        and not any(g.op == "for" and free_names(g) for g in givens)
    ):
        # Only a formula in small letters can be meant as algebra. C_6^3 and tr(A) are notations.
        strangers = sorted(free_names(question) - tied)
        is_algebra = question.op != "name" and not tied and not any(text[0].isupper() for text in strangers)
        require(is_algebra, f"Nothing is given of {', '.join(strangers)} in what is asked for.")
        verb = "simplify"
    verb = (
        "find"
        if verb == "simplify"
        and not free_names(question) - tied
        and not any(map(is_polynomial_division, question.walk()))
        else verb
    )
    require_relevant(tuple(givens), question)
    require_no_parameter(givens, question, _known(draft), spelled.original)
    divisions = [part for part in question.walk() if is_call(part, "mod", "gcd", "lcm") and free_names(part)]
    require(verb not in FORMS or not divisions, "Say whether polynomials or numbers are divided.")
    is_bare_pair = question.op == "tuple" and all(part.op == "number" for part in question.args) and not givens
    require(not is_bare_pair, "Numbers in brackets may stand for their gcd: write gcd(...).")
    is_rewritten = re.search("radians|standard form", spelled.original)
    require(not (is_rewritten and question.op == "number"), "A number is not put in that form here.")
    require(not (verb == "factor" and not free), "A number is not factored here.")
    if verb == "find":
        givens = [part for given in givens for part in conjuncts(with_selections(given))]
        question = with_selections(question)
    *declared, question = declarations_for(givens, verb, question, spelled)
    return [*declared, Node("command", (question, *letters), verb)]


def is_polynomial_division(node: Node) -> bool:
    return is_call(node, "quotient", "remainder")


def _is_evident(statement: Node) -> bool:
    return statement.op == "in" and statement.args[1] == INTEGERS and integer_value(statement.args[0]) is not None


def _tidied(node: Node, wholes: set[Node]) -> Node:
    """A denial need not say again that a letter is whole."""
    if (binder := binder_of(node)) and (binder.args[1] == INTEGERS or is_call(binder.args[1], "between", "divisors")):
        wholes = wholes | {make("in", binder.args[0], INTEGERS)}
    parts = tuple(_tidied(arg, wholes) for arg in node.args)
    if node.op == "not" and parts[0].op == "and":
        return make("not", conjunction(test for test in parts[0].args if test not in wholes))
    return conjunction(filterfalse(_is_evident, parts)) if node.op == "and" else node._replace(args=parts)


def _written(statements: list[Node]) -> str:
    wholes = {statement for statement in statements if statement.args[1:] == (INTEGERS,)}
    found = with_letters([_tidied(statement, wholes) for statement in statements if not _is_evident(statement)])
    require(
        all(part.op in FORMAL for node in found for part in node.walk()), "A phrase is not understood where it stands."
    )
    return show_all(found)
