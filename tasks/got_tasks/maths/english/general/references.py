"""What "the equation", "it", "these roots" and "r_1, ..., r_n" refer to."""

from got_tasks.maths.english.general.meanings import (
    MEMBER,
    REALS,
    SUBJECT,
    Solutions,
    over,
    require,
    said,
    solutions_in,
)
from got_tasks.maths.english.general.polynomials import degree_of, unknown_of
from got_tasks.maths.kernel.syntax import has_values
from got_tasks.prose.definitions import is_definition
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import DOTS, IT, ONE, Nodes, is_variable, joined, make, minus, terms_in
from got_tools.notation import Node, call, integer_value, is_call, is_term, is_total, number, show
from got_tools.notation.binders import free_names, substitute

_NOTES = ("type", "coefficients", "unknown", "topic", "discriminant", "coefficient sum")
_OF_A_POLYNOMIAL = ("remainder", "coefficient", "mod", "divides", "divisors")
_MOST_UNROLLED = 6
_ALL_OR_THOSE = "It is not clear whether all the solutions are meant, or those just described."


def with_references(givens: Nodes, question: Node) -> tuple[Nodes, Node]:
    *stated, question = _with_those(_with_subject(_with_definitions((*givens, question))))
    for claim in [given for given in stated if (given.op, given.text) == ("said", "written")]:
        # Once solutions are "written as a + bi", a condition on a or b is one on each solution.
        parts = dict(zip(claim.args[1:], (call("re", MEMBER), call("im", MEMBER)), strict=True))
        known = [claim, *(make("in", x, REALS) for x in parts), *(make("known", x) for x in parts)]
        roots = claim.args[0].replace(dict.fromkeys(known, make("=", ONE, ONE)))
        stated = [*(given for given in stated if given not in known), said("exist", Solutions.of(roots))]
        require(not any(x in given.walk() for given in stated for x in parts), "These parts only choose among roots.")
        question = question.replace(parts)
    if Node("multiplicity") in stated:
        asked = solutions_in(question)
        require(len(asked) == 1, "It is not clear what is counted with multiplicity.")
        question = question.replace({asked[0].node(): asked[0].marked("repeated").node()})
    return tuple(given for given in stated if given.op != "multiplicity"), question


def _formulas(parts: Nodes) -> list[Node]:
    """The equations and polynomials that the text speaks of."""
    noted = (node.args[0] for part in parts for node in part.walk() if node.op in _NOTES)
    return list(dict.fromkeys([*(roots.formula for roots in solutions_in(*parts)), *noted]))


def _with_definitions(parts: Nodes) -> Nodes:
    """A function may be defined where it is first used, as in "the roots of p(x) = x^2 - 2", and its roots are p's."""
    stated = (*parts, *parts[-1].args[1:])  # The question comes last, with what was said in passing.
    heads = {part.args[0].text: part.args[0] for part in reversed(stated) if is_definition(part)}
    first_uses = [
        formula for formula in _formulas(parts) if is_definition(formula) and formula.args[0].text not in heads
    ]
    for roots in solutions_in(*parts):
        if "solution" in roots.marks and roots.formula in first_uses:
            raise Doubt(f"{show(roots.formula)} defines a function. Ask for its zeros, or add = 0.")
    heads |= {rule.args[0].text: rule.args[0] for rule in first_uses}
    changes = {rule: rule.args[0] for rule in first_uses}
    changes |= {bare: heads[bare.text] for bare in _formulas(parts) if bare.op == "name" and bare.text in heads}
    parts = tuple(part.replace(changes) for part in parts)
    lefts = {formula: formula.args[0] if formula.op == "=" else formula for formula in _formulas(parts)}
    unknowns = (
        make("unknown", f, left.args[0]) for f, left in lefts.items() if is_term(left) and is_variable(left.args[0])
    )
    return (*first_uses, *unknowns, *parts)


def _with_subject(parts: Nodes) -> Nodes:
    """ "The equation" is the only one that was spoken of, or else the only function, or else the only equation."""
    *givens, question = parts
    if question.args[0] == SUBJECT:  # "Find it."
        question = question.replace({SUBJECT: call("the", Solutions(frozenset({"those"}), how_many=1).node())})
    pointers = {roots.node(): ONE for roots in solutions_in(*givens, question) if "those" in roots.marks}
    topics = [given.args[0] for given in givens if given.op == "topic"]
    stated = [formula for formula in _formulas(parts) if formula != SUBJECT]
    givens = [given for given in givens if given.op != "topic"]
    if not any(SUBJECT in part.replace(pointers).walk() for part in (*givens, question)):
        require(all(topic.op == "=" or is_term(topic) for topic in topics), "Nothing is asked of the polynomial.")
        return (*(topic for topic in topics if topic.op == "="), *givens, question)
    nodes = [node for part in parts for node in part.walk() if is_call(node, *_OF_A_POLYNOMIAL)]
    divided = [node.args[node.text == "divides"] for node in nodes]
    rules = [given for given in givens if is_definition(given)]
    equations = [given for given in givens if given.op == "=" and given not in rules and not solutions_in(given)]
    is_of_a_rule = rules and not any(free_names(rule.args[0]) & free_names(e) for rule in rules for e in equations)
    stated = stated or [each for each in divided if SUBJECT not in each.walk() and free_names(each)]
    stated = stated or ([rule.args[0] for rule in rules] if is_of_a_rule else equations)
    is_shared = any("common" in roots.marks for roots in solutions_in(*parts))
    require(len(set(stated)) == 1 and not is_shared, "It is not clear which equation is meant.", 0.5)
    [subject] = set(stated)
    kept = {pointer: pointer for pointer in pointers}
    unknown = [make("unknown", subject, subject.args[0])] if is_term(subject) and is_variable(subject.args[0]) else []
    rest = (given for given in givens if given != subject)
    return (*unknown, *(part.replace({SUBJECT: subject, **kept}) for part in (*rest, question)))


def _with_those(parts: Nodes) -> Nodes:
    """The question comes last. A statement may point to it, as in "find the roots, given that they are real"."""
    stated, asked = ([r for r in solutions_in(*some) if "those" not in r.marks] for some in (parts[:-1], parts[-1:]))
    # After "it has two real roots", "the roots" may be those two or all four.
    bare = {roots.formula for roots in asked if not roots.conditions}
    if any(r.formula in bare and r.conditions and r.how_many and r.how_many != _degree(r) for r in stated):
        raise Doubt(_ALL_OR_THOSE)
    _require_plain_complex([*stated, *asked])
    pointers = [roots for roots in solutions_in(*parts) if "those" in roots.marks]
    pairs = (Solutions.of(part.args[0]) for part in parts if part.op == "said" and part.text in ("pair", "ratio"))
    is_pointed = any(r.marks & {"root", "solution"} or not has_values(make("", *parts)) for r in pointers)
    if (is_pointed or any(r.how_many == 2 and "other" not in r.marks for r in asked)) and any(
        _degree(roots) != 2 for roots in pairs
    ):
        raise Doubt(_ALL_OR_THOSE)
    changes = {pointer.node(): _pointed_at(pointer, stated or asked, parts) for pointer in pointers}
    for pointer, values in list(changes.items()):
        if make("=", call("count", values), number(2)) in parts and is_call(values, "values"):
            changes[make("spread", pointer)] = minus(call("greatest", values), call("least", values))
    return tuple(part.replace(changes) for part in parts)


def _degree(roots: Solutions) -> int | None:
    return None if terms_in(roots.formula) else degree_of(roots.formula, roots.variable or unknown_of(roots.formula))


def _require_plain_complex(mentioned: list[Solutions]) -> None:
    """Beside real roots, or counted short of the degree, "complex" roots may mean those that are not real."""
    for roots in (
        r for r in mentioned if any(test.args[-1:] == (Node("name", (), "complexes"),) for test in r.conditions)
    ):
        is_contrasted = any(make("in", MEMBER, REALS) in other.conditions for other in mentioned if other != roots)
        is_few = roots.how_many and roots.how_many < (_degree(roots) or 0) and not roots.marks & {"distinct", "other"}
        if len(roots.conditions) == 1 and (is_contrasted or is_few):
            raise Doubt('It is not clear whether "complex" means "nonreal" here.')


def _pointed_at(pointer: Solutions, earlier: list[Solutions], parts: Nodes) -> Node:
    values = {node for part in parts for node in part.walk() if is_call(node, "values")}
    if values and not pointer.marks & {"root", "solution"}:
        # After "two values of k for which it has a double root", only the values are several.
        is_plain = not pointer.conditions and all((other.how_many or 0) < 2 for other in earlier)
        require(len(values) == 1 and is_plain, 'It is not clear what "these" or "their" refers to.')
        return values.pop()
    described = {(other.formula, other.variable, other.conditions) for other in earlier}
    require(len(described) == 1, 'It is not clear what "these" or "their" refers to.', 0.8)
    meant = earlier[0]
    is_every_root = meant.how_many is not None and meant.how_many == _degree(meant)
    # "Two of the roots are a and b" speaks of some only. Counting or adding them speaks of all.
    uses = {node.text for part in parts for node in part.walk() if meant.node() in node.args[:1]}
    is_all = is_every_root or "definite" in meant.marks or uses & {"count", "sum", "product"}
    is_same = pointer.how_many in (None, meant.how_many) and pointer.variable in (None, meant.variable)
    require(is_same and (is_all or (meant.how_many and "exist" in uses)), 'It is not clear how many "these" are.')
    marks = pointer.marks & {"distinct"} | ({"repeated"} if is_every_root and "distinct" not in meant.marks else set())
    return meant.narrowed(pointer.conditions).marked(*marks)._replace(how_many=None).node()


def with_long_lists(items: Nodes) -> Nodes:
    """Writes `r_1, r_2, ..., r_n` out or, if n is large, turns each sum over them into one over the roots."""
    for claim in (item for item in items if item.op == "said" and DOTS in item.args):
        roots, (*shown,) = Solutions.of(claim.args[0]), claim.args[1:]
        gap, family = shown.index(DOTS), shown[0].text
        places = [integer_value(each.args[0]) if is_call(each, family) else None for each in shown if each != DOTS]
        last = places[-1] or 0 if places else 0
        expected = [*range(1, gap + 1), *range(last - len(places) + gap + 1, last + 1)]
        require(gap and places == expected, "The list does not show what its dots stand for.")
        if last <= _MOST_UNROLLED:
            listed = said(claim.text, roots, *(call(family, number(k)) for k in range(1, last + 1)))
            return with_long_lists(tuple(listed if item == claim else item for item in items))
        is_all = roots.how_many in (None, last) and "definite" in roots.marks
        require(is_all, f"It is not clear that the {last} letters name all the solutions.")
        roots = roots._replace(how_many=last, marks=roots.marks - {"solution"} | {"root"})
        return (said("exist", roots), *(_summed(item, family, roots) for item in items if item != claim))
    return tuple(map(_unrolled, items)) if any(item.op == "said" for item in items) else items


def _summed(node: Node, family: str, roots: Solutions) -> Node:
    if is_total(node) and node.args[2:] == (ONE, number(roots.how_many or 0)):
        term = node.args[0].replace({call(family, node.args[1]): IT})
        if node.args[1].text not in free_names(term):
            return over(node.text, term, roots.node())
    return node._replace(args=tuple(_summed(arg, family, roots) for arg in node.args))


def _unrolled(node: Node) -> Node:
    """Writes out a short sum over subscripted letters."""
    node = node._replace(args=tuple(map(_unrolled, node.args)))
    low, high = map(integer_value, node.args[2:]) if is_total(node) and terms_in(node) else (None, None)
    if low is None or high is None or not 0 <= high - low < _MOST_UNROLLED:
        return node
    terms = (substitute(node.args[0], {node.args[1].text: number(k)}) for k in range(low, high + 1))
    return joined("add" if node.text == "sum" else "mul", terms)
