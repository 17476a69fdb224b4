"""Letters that stand for something else: constants, the parts of a fraction, names for a value, and S, d and q."""

from itertools import groupby

from got_tasks.maths.english.general.letters import UNIT, eulers_number
from got_tasks.maths.english.sequences.items import STOP, always, find, unclear
from got_tasks.maths.english.sequences.references import Extents
from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.prose import in_lowest_terms
from got_tasks.prose.trees import (
    ONE,
    ZERO,
    Nodes,
    free_variables,
    fresh_variable,
    is_variable,
    leaves,
    make,
    member,
    substitute,
    terms_in,
)
from got_tools.notation import ORDERINGS, RELATIONS, Node, call, integer_value, is_call, is_term, is_total, name, number

_STEP_LETTERS = {"arithmetic": "d", "geometric": "qr"}


def with_meanings(items: Nodes) -> Nodes:
    items = _with_residues(_with_complex_letters(_with_constants(items)))
    return _without_aliases(_with_fraction(_with_iterates_renamed(items)))


def _with_constants(items: Nodes) -> Nodes:
    """Read `i` and `e` as the constants, unless the problem uses them as letters."""
    items = tuple(item for item in items if item not in UNIT)
    for item in items:
        if (item.op in RELATIONS or item.op == "command") and item.args[0] in (name("E"), name("I")):
            raise unclear(f"{item.args[0].text} is the name of a constant: please use another letter.")
    indices = {variable for item in items for variable in index_variables(item)}
    described = {item.args[0] for item in items if item.op in RELATIONS and not terms_in(item)}
    free, values = {*free_variables(*items)} - indices - described, {"i": name("I")}
    if name("e") in free:
        parts = [part for item in items for part in item.walk()]
        # A formula in a letter e holds of the constant too. A comparison may hold of the constant alone.
        is_compared = any(part.op in ORDERINGS or part.text == "show" for part in parts)
        values |= eulers_number(parts, may_be_letter=not is_compared or name("d") in free)
    return tuple(substitute(item, {x: values[x.text] for x in free if x.text in values}) for item in items)


def _with_complex_letters(items: Nodes) -> Nodes:
    """Terms are real unless the text says otherwise, but z and omega that an equation fixes are complex by custom."""
    lefts = [item.args[0] for item in items if item.op == "=" and not is_term(item.args[0])]
    typed = {item.args[0].text for item in (i.args[0] if i.op == "for" else i for i in items) if item.op == "in"}
    bases = [part.args[0] for left in lefts for part in left.walk() if part.op == "pow"]
    added: dict[Node, None] = {}
    for base in bases:
        if base.text == "z" and is_term(base) and "z" not in typed:
            added[always(member(call("z", name("n")), "complexes"))] = None
        elif base.text in ("omega", "zeta") and is_variable(base) and base.text not in typed:
            added[member(base, "complexes")] = None
    return (*added, STOP, *items) if added else items


def _with_residues(items: Nodes) -> Nodes:
    """Read the case "n = 2k + 1" as a remainder. Where k is positive, that bounds n as well."""
    cases: dict[Node, Nodes] = {}
    indices = {variable for item in items for variable in index_variables(item)}
    taken = free_variables(*filter(terms_in, items)) + [item.args[0] for item in items if item.op == "="]
    for item in (item for item in items if item.op == "=" and item.args[0] in indices):
        index, form = item.args
        multiple, rest = form.args if form.op == "add" and len(form.args) == 2 else (form, ZERO)
        factor, k = multiple.args if multiple.op == "mul" and len(multiple.args) == 2 else (ZERO, ZERO)
        step, shift = integer_value(factor) or 0, integer_value(rest)
        if step > 0 and shift is not None and is_variable(k) and k not in taken:
            first = [make(">=", index, number(step + shift))] if make(">", k, ZERO) in items else []
            cases[item] = (leaves(number(shift % step), index, factor), *first)
            cases |= dict.fromkeys([member(k, "integers"), member(k, "naturals"), make(">", k, ZERO)], ())
    return tuple(part for item in items for part in cases.get(item, (item,)))


def _with_iterates_renamed(items: Nodes) -> Nodes:
    """Keep f(x) apart from its iterates f_n(x)."""
    terms = terms_in(*items)
    for letter in {term.text for term in terms if len(term.args) == 1} & {term.text for term in terms if term.args[1:]}:
        other = fresh_variable(*items, letters=letter.swapcase() + "gh")
        items = tuple(_renamed(item, letter, other.text, 2) for item in items)
    return items


def _without_aliases(items: Nodes) -> Nodes:
    """Write out "let N = a(9)" in the question. The letter of "let n be the least ..." may be an index elsewhere."""
    asked = question = next((item for item in items if item.op == "command"), ZERO)
    for item in (item for item in reversed(items) if item.op == "="):
        for letter, value in (item.args, item.args[::-1])[: 1 if terms_in(question) else 2]:
            uses = [other for other in items if other not in (item, question) and letter in free_variables(other)]
            if value.op == "search":
                uses = [other for other in uses if terms_in(other) and letter not in index_variables(other)]
            is_asked = letter in free_variables(asked) and letter not in free_variables(value)
            if is_asked and terms_in(value) and not index_variables(value) and not uses:
                items, asked = tuple(other for other in items if other != item), substitute(asked, {letter: value})
    return tuple(asked if item == question else item for item in items)


def _with_fraction(items: Nodes) -> Nodes:
    """Use up "X = m/n" and the words beside "coprime", and no others, since n may be an index elsewhere."""
    question = next((item for item in items if item.op == "command"), None)
    reduced = [item for item in items if item.op == "=" and is_call(item.args[0], "gcd") and not terms_in(item)]
    if len(reduced) != 1 or question is None:
        return items
    letters = {*free_variables(reduced[0])}
    runs = [tuple(run) for _, run in groupby(items, lambda item: _describes(item, letters))]
    rest = [item for run in runs for item in ((STOP,) if reduced[0] in run else run)]
    uses = [item for item in rest if terms_in(item) and letters & {*free_variables(item)} - {*index_variables(item)}]
    said = [item for run in runs if reduced[0] in run for item in run if item.op not in ("mark", "some")]
    kept, subject = in_lowest_terms([*said, *(item for item in uses if item != question)], question.args[0])
    rest = [find(subject) if item == question else item for item in rest if item == question or item not in uses]
    return items if kept else tuple(rest)


def _describes(item: Node, letters: set[Node]) -> bool:
    if item.op in ("mark", "command", "every") or terms_in(item):
        return item.op == "mark" and item != STOP
    return bool(letters & {*free_variables(item)})


def by_custom(givens: Nodes, subject: Node, extents: Extents) -> Nodes:
    """The givens that textbooks leave unsaid: S for partial sums, d and q for the step of a progression."""
    return *_partial_sums(givens, subject, extents), *_steps(givens, subject, extents)


def _partial_sums(givens: Nodes, subject: Node, extents: Extents) -> Nodes:
    """Only where S cannot be a sequence in its own right: it has no rule, or shares the only one."""
    terms = terms_in(subject, *givens)
    sums, others = [term for term in terms if term.text == "S"], {term.text for term in terms} - {"S"}
    if not sums or len(others) != 1 or not min(others).islower() or call("S", ONE) in terms_in(*givens):
        return ()
    # The index of a largest term is found by a search, and that is no nesting.
    is_nested = any(terms_in(*term.args) and not is_call(term.args[0], "least") for term in terms)
    if extents.of_reals or is_nested or any(term.args[1:] or extents.start(term) != 1 for term in terms):
        return ()
    rules = [given for given in givens if given.op == "for" and given.args[0].op == "="]
    shared = [rule for rule in rules if {*sums} & {*terms_in(rule)}]
    if any(is_total(part) for rule in shared for part in rule.walk()) or (shared and len(rules) > 1):
        return ()
    index, each = name("n"), fresh_variable(subject, *givens)
    total = call("sum", call(min(others), each), each, ONE, index)
    return (make("for", make("=", call("S", index), total), make(">=", index, ONE)),)


def _steps(givens: Nodes, subject: Node, extents: Extents) -> Nodes:
    """Only for a letter that nothing else ties to the terms, and for a step that has no other name."""
    tied = free_variables(*(given for given in givens if terms_in(given) or len(free_variables(given)) > 1))
    loose = {*free_variables(subject, *givens)} - {*tied, *index_variables(subject)}
    named = {side for given in givens if given.op == "=" and any(map(is_variable, given.args)) for side in given.args}
    added: list[Node] = []
    for kind, letters in _STEP_LETTERS.items():
        steps = [step for step, its_kind in extents.steps.items() if its_kind == kind]
        candidates = sorted(loose & {*map(name, letters)})
        if not candidates or named.issuperset(steps):
            continue
        if len(steps) > 1:
            raise unclear(f"It is not clear which sequence {candidates[0].text} belongs to.")
        if len(candidates) > 1:
            raise unclear("It is not clear whether q or r is the common ratio.")
        added.append(make("=", candidates[0], steps[0]))
    return tuple(added)


def without_clashes(problem: Nodes) -> Nodes:
    """Keep a sequence a apart from a number a: a range's variable is renamed, or else the sequence."""
    sequences = {term.text for term in terms_in(*problem)}
    for letter in (letter for letter in free_variables(*problem) if letter.text in sequences):
        other = fresh_variable(*problem, letters="xyz" if letter.text in "xyz" else "kjm")
        problem = tuple(
            substitute(given, {letter: other}) if given.op == "for" and letter in index_variables(given) else given
            for given in problem
        )
        if letter in free_variables(*problem):
            other = fresh_variable(*problem, letters=letter.text.swapcase() + "uvw")
            problem = tuple(_renamed(statement, letter.text, other.text) for statement in problem)
    return problem


def _renamed(node: Node, old: str, new: str, arity: int = 1) -> Node:
    args = tuple(_renamed(arg, old, new, arity) for arg in node.args)
    return Node(node.op, args, new if is_call(node, old) and len(args) >= arity else node.text)
