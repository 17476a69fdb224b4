"""From what the sentences mean to one problem in the formal language."""

import re
from collections.abc import Iterator, Sequence

from got.errors import Unread
from got_tasks.maths.english.general.definitions import with_functions
from got_tasks.maths.english.general.doubts import doubts
from got_tasks.maths.english.general.letters import declarations_for, with_constants, with_letters
from got_tasks.maths.english.general.meanings import bound, equal
from got_tasks.maths.english.general.spelling import Spelled
from got_tasks.maths.english.general.values import letter_of
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.kernel.syntax import conjunction, has_values
from got_tasks.prose import expand_dots, in_lowest_terms
from got_tasks.prose.slips import slips
from got_tasks.prose.trees import IT, ZERO, Nodes, make
from got_tools.notation import ORDERINGS, Node, call, conjuncts, integer_value, is_call, is_term, name, number, show_all
from got_tools.notation.binders import bound_names, free_names

_WAVES = ("sin", "cos", "tan", "cot")
_ANGLES = ("asin", "acos", "atan", "angle")


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unread(otherwise, 1.0)


def assembled(items: Nodes, spelled: Spelled) -> Reading:
    items = _with_range_opened(items)
    asked = [item for item in items if item.op == "ask"]
    if len(asked) == 2 and asked[1].args[0] == _hoisted(asked[0].args[0])[0]:  # "Express x as a decimal."
        items, asked = tuple(item for item in items if item is not asked[1]), asked[:1]
    require(len(asked) == 1, "The text asks several questions." if asked else "The text asks no question.")
    nodes = [node for item in items for node in item.walk()]
    for doubt in slips(spelled.text, nodes, {part.args[0].text for part in nodes if part.op == "known"}):
        require(False, doubt)
    for doubt in doubts(spelled.original, nodes):
        require(False, doubt)
    has_negatives = bool(re.search(r"(?<!non)(?<!non-)negative|[ $(]-\s*\d|\|", spelled.original))
    items = tuple(_unsigned(item, has_negatives=has_negatives) for item in items)
    items = with_constants(tuple(_plain(expand_dots(item)) for item in items), spelled)
    verb, question = asked[0].text, next(item for item in items if item.op == "ask").args[0]
    givens = [
        part for item in items if item.op not in ("ask", "form", "letters", "degrees") for part in conjuncts(item)
    ]
    question, met = _hoisted(question)
    is_one = is_call(question, "the") and is_call(question.args[0], "values")
    question = question.args[0].args[0] if is_one else question
    hoisted = [_hoisted(given) for given in givens]
    require(
        not any(is_call(part, "the") and has_values(part) for g in givens for part in _hoisted(g)[0].walk()),
        "A name is described twice.",
    )
    require(
        not any(more for _, more in hoisted) or not has_values(question) or not any(map(has_values, givens)),
        "Two sets of values are spoken of.",
    )
    givens, met = [given for given, _ in hoisted], [*met, *(part for _, more in hoisted for part in more)]
    everything = [part for node in (*givens, *met, question) for part in node.walk()]
    for text in {part.text for part in everything if is_term(part)} & {p.text for p in everything if p.op == "name"}:
        require(False, f"{text} is used both with and without an argument.")
    givens, question = with_functions(givens, met, question, verb, spelled)
    known = {given.args[0].text for given in givens if given.op == "known"}
    facts, question = in_lowest_terms([given for given in givens if given.op != "known"], question)
    question = _in_its_unit(question, [*facts, question], Node("degrees") in items, spelled)
    for form in (item for item in items if item.op == "form"):
        require(not is_call(question, "values") and question.op != "where", "A form is asked of several values.")
        question = form.args[0].replace({IT: question})
    letters = [letter for item in items if item.op == "letters" for letter in item.args]
    whole = _problem(list(facts), verb, question, letters, known, spelled)
    choices = dict.fromkeys(part.text for node in whole for part in node.walk() if part.op == "either")
    main = _written(whole, "")
    rivals = {_written(whole, doubt): doubt for doubt in choices}
    return Reading(main, supplied=True, rivals=tuple((doubt, text) for text, doubt in rivals.items() if text != main))


def _with_range_opened(items: Nodes) -> Nodes:
    """To prove it for all real a is to take any real a, if nothing else is said of a."""
    *others, last = items or [ZERO]
    if (last.op, last.text) != ("ask", "show") or last.args[0].op != "ranged":
        return items
    claim, (names, *conditions) = last.args[0].args[0], last.args[0].args[1].args
    if not conditions or any(part in names.args for other in others for part in other.walk()):
        return items
    return (*others, last._replace(args=(claim,)), *(Node("known", (x,)) for x in names.args), *conditions)


def _unsigned(node: Node, *, has_negatives: bool) -> Node:
    """The digits of a number are those of its size, and it must be whole."""
    node = node._replace(args=tuple(_unsigned(arg, has_negatives=has_negatives) for arg in node.args))
    if node.op != "size":
        return node
    [value] = node.args
    is_signed = any(part.op == "neg" for part in value.walk()) or (has_negatives and free_names(value))
    return Node("whole", (call("abs", value) if is_signed else value, value))


def _plain(node: Node) -> Node:
    """The inverse in a congruence is the modular one."""
    node = node._replace(args=tuple(map(_plain, node.args)))
    if is_call(node, "mod"):
        parts = [part for part in node.args[0].walk() if part.op == "pow" and (integer_value(part.args[1]) or 0) < 0]
        inverses = {
            p: call(
                "inverse",
                make("pow", p.args[0], number(-(integer_value(p.args[1]) or 0)))
                if p.args[1] != number(-1)
                else p.args[0],
                node.args[1],
            )
            for p in parts
        }
        return call("mod", node.args[0].replace(inverses), node.args[1])
    if node.op == "whole":  # A remainder is that of whole numbers.
        remainder, *wholes = node.args
        doubtful = [
            v
            for v in wholes
            if any(p.op == "div" or _has_negative_power(p) or p.text in ("sqrt", "root", "pi") for p in v.walk())
        ]
        tests = [
            make("in", value, name("integers"))
            for value in doubtful
            if not any(p.text == "inverse" for p in remainder.walk())
        ]
        return call("cases", make("if", remainder, conjunction(tests))) if tests else remainder
    if node.op == "degree":
        x = letter_of(node.args[0]) or name("x")
        return equal(call("degree", node.args[0], x), node.args[1])
    if node.op == "first":
        count, members = node.args
        require(members.op == "where" and not free_names(node), "The first few of these are not understood.")
        x, y = members.args[0].args[0], bound(members)
        bounds = [part for part in members.walk() if part.op in ORDERINGS and part != make(">", x, ZERO)]
        reaches_zero = any(side == ZERO or side.op == "neg" for part in bounds for side in part.args)
        require(not reaches_zero, "It is not clear where the first few of these begin.")
        limit = call(
            "least",
            Node(
                "where",
                (
                    make("in", y, name("integers")),
                    make("and", make(">=", y, ZERO), equal(call("count", _up_to(members, x, y)), count)),
                ),
            ),
        )
        return _up_to(members, x, limit)
    return node


def _has_negative_power(node: Node) -> bool:
    return node.op == "pow" and node.args[1].op == "neg"


def _up_to(members: Node, x: Node, limit: Node) -> Node:
    """Counting starts at 1."""
    return Node("where", (members.args[0], conjunction([members.args[1], make(">", x, ZERO), make("<=", x, limit)])))


def _hoisted(node: Node, inside: frozenset[str] = frozenset()) -> tuple[Node, list[Node]]:
    """The conditions of "the x such that" join the givens."""
    parts = [_hoisted(arg, inside.union(bound_names(node))) for arg in node.args]
    met = [part for _, more in parts for part in more]
    if node.op != "where_":
        return node._replace(args=tuple(arg for arg, _ in parts)), met
    require(not free_names(node) & inside and IT not in node.walk(), "One description stands inside another.")
    return parts[0][0], [*met, *(part for arg, _ in parts[1:] for part in conjuncts(arg))]


def _in_its_unit(question: Node, nodes: Sequence[Node], in_degrees: bool, spelled: Spelled) -> Node:
    """Where the text has degrees, an angle that is asked for is in degrees too."""
    has_degrees = bool(re.search(r"\^\s*\{?\s*\\circ|°|degrees", spelled.original))
    if not has_degrees and not in_degrees:
        return question
    angles = {t for node in nodes for part in node.walk() if is_call(part, *_WAVES) for t in _in_radians(part.args[0])}
    outside = list(_outside_waves(question))
    is_angle = any(part.text in (*angles, *_ANGLES) for part in outside)
    if not is_angle:
        require(not in_degrees, "It is not clear what is in degrees: write a degree sign after each angle.")
        require(name("pi") not in outside, "Degrees are understood only inside sin, cos and tan.")
        has_stray = any(name("pi") in _outside_waves(node) and angles.isdisjoint(free_names(node)) for node in nodes)
        require(not has_stray, "Degrees are understood only for the angle of a sine, cosine or tangent.")
        return question
    inner = question
    while is_call(inner, "least", "greatest", "sum", "values", "the") and len(inner.args) == 1:
        inner = inner.args[0]
    if is_call(question, "count"):
        return question
    require(inner.op == "name" or is_call(inner, *_ANGLES), "It is not clear whether the answer is in degrees.")
    require(
        "degrees" not in spelled.original or in_degrees or "circ" in spelled.original,
        "Say which angles are in degrees.",
    )
    return question.replace({inner: make("div", make("mul", inner, number(180)), name("pi"))})


def _in_radians(angle: Node) -> frozenset[str]:
    """The letters that no degree sign follows."""
    terms = angle.args if angle.op == "add" else [angle]
    return frozenset().union(*(free_names(term) for term in terms if name("pi") not in term.walk()))


def _outside_waves(node: Node) -> Iterator[Node]:
    yield node
    for arg in () if is_call(node, *_WAVES) else node.args:
        yield from _outside_waves(arg)


def _problem(
    givens: list[Node], verb: str, question: Node, letters: list[Node], known: set[str], spelled: Spelled
) -> list[Node]:
    free = frozenset().union(*map(free_names, (*givens, question)))
    bound_too = {
        text
        for node in (*givens, question)
        for part in node.walk()
        if part.op == "solutions"
        for text in bound_names(part.args[0])
    }
    require(
        free.isdisjoint(bound_too), f"{min(free & bound_too, default='')} is solved for, and also spoken of elsewhere."
    )
    tied = frozenset().union(*(free_names(g) for g in givens if g.op not in ("for", "in", "<", "<=", ">", ">=", "!=")))
    is_open = free_names(question) - tied and not has_values(question) and verb == "find" and not letters
    if (
        is_open
        and not any(g.op == "in" and g.args[1].text not in ("reals", "complexes") for g in givens)
        and not any(g.op == "for" and free_names(g) for g in givens)
    ):
        require(question.op != "name", "Nothing is given of what is asked for.")
        verb = "simplify"
    verb = (
        "find"
        if verb == "simplify"
        and not free_names(question) - tied
        and not any(map(is_polynomial_division, question.walk()))
        else verb
    )
    _require_no_parameter(givens, question, known, spelled)
    divisors = [part.args[1] for part in question.walk() if is_call(part, "mod")]
    require(verb != "simplify" or not any(map(free_names, divisors)), "Say whether polynomials or numbers are divided.")
    require(not (verb == "factor" and not free), "A number is not factored here.")
    *declared, question = declarations_for(givens, verb, question, spelled)
    return [*declared, Node("command", (_with_solutions(question), *letters), verb)]


def is_polynomial_division(node: Node) -> bool:
    return is_call(node, "quotient", "remainder")


def _require_no_parameter(givens: list[Node], question: Node, known: set[str], spelled: Spelled) -> None:
    """In "solve ax = 1 for x", a is fixed, and does not range over all that it can be."""
    for asked in (part for part in question.walk() if is_call(part, "values")):
        others = frozenset().union(*map(free_names, givens)) - free_names(asked)
        equations = [g for g in givens if g.op == "=" and not is_call(g.args[0], "mod")]
        is_extreme = re.search(
            r"possible|(?:least|greatest|largest|smallest|m..imum) value|m..imum of|range of", spelled.original
        )
        is_fixed = len(equations) >= len(others) + (not is_extreme) or all(
            any(g.op == "=" and free_names(g) == {t} for g in givens) for t in others
        )
        require(
            not others
            or is_fixed
            or (is_extreme and (others <= known or "x" not in others or asked.args[0].op != "name")),
            f"It is not clear whether {min(others, default='')} is fixed, or may be anything.",
        )


def _with_solutions(node: Node, counts: bool = False) -> Node:
    """A sum or a count of solutions may or may not repeat a double root."""
    if node.op == "solutions":
        return (
            call("simple", node.args[0]) if counts and "integers" not in [p.text for p in node.walk()] else node.args[0]
        )
    counts = is_call(node, "sum", "product", "count", "mean") or (counts and node.op == "in")
    return node._replace(args=tuple(_with_solutions(arg, counts) for arg in node.args))


def _written(statements: list[Node], doubt: str) -> str:
    def chosen(node: Node) -> Node:
        if node.op == "either":
            return chosen(node.args[node.text == doubt])
        if node.op == "solutions":
            return chosen(_with_solutions(node))
        parts = tuple(map(chosen, node.args))
        return conjunction(parts) if node.op == "and" else node._replace(args=parts)

    found = with_letters([chosen(statement) for statement in statements])
    strange = [
        part.op
        for node in found
        for part in node.walk()
        if part.op
        in (
            "it",
            "owner",
            "distinct",
            "known",
            "range",
            "ranged",
            "case",
            "written",
            "places",
            "interval",
            "premise",
            "restricted",
        )
    ]
    require(not strange, "A phrase is not understood where it stands.")
    return show_all(found)
