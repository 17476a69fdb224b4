"""Letters that textbooks use without a word: S for partial sums, d and q for the step of a progression."""

from got_tasks.maths.english.sequences.items import PROGRESSIONS, near, step_between, unclear
from got_tasks.maths.english.sequences.references import Extents
from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.prose.trees import ONE, Nodes, free_variables, fresh_variable, is_variable, make, plus, terms_in
from got_tools.notation import Node, call, conjuncts, integer_value, is_call, is_total, name, number

_STEP_LETTERS = {"arithmetic": "d", "geometric": "qr"}


def by_custom(givens: Nodes, subject: Node, extents: Extents) -> Nodes:
    """The givens that the text leaves unsaid."""
    return *_partial_sums(givens, subject, extents), *_steps(givens, subject)


def _partial_sums(givens: Nodes, subject: Node, extents: Extents) -> Nodes:
    """Only where S cannot be a sequence in its own right: it has no rule, or shares the only one."""
    terms = terms_in(subject, *givens)
    sums, others = [term for term in terms if term.text == "S"], {term.text for term in terms} - {"S"}
    if not sums or len(others) != 1 or not min(others).islower() or call("S", ONE) in terms_in(*givens):
        return ()
    if extents.of_reals or any(term.args[1:] or _is_nested(term) or extents.start(term) != 1 for term in terms):
        return ()
    rules = [given for given in givens if given.op == "for" and given.args[0].op == "="]
    shared = [rule for rule in rules if {*sums} & {*terms_in(rule)}]
    if any(is_total(part) for rule in shared for part in rule.walk()) or (shared and len(rules) > 1):
        return ()
    index, each = name("n"), fresh_variable(subject, *givens)
    total = call("sum", call(min(others), each), each, ONE, index)
    return (make("for", make("=", call("S", index), total), make(">=", index, ONE)),)


def _is_nested(term: Node) -> bool:
    """As S(a(3)) is. The index of a largest term is found by a search, and that is no nesting."""
    return bool(terms_in(*term.args)) and not is_call(term.args[0], "least")


def _steps(givens: Nodes, subject: Node) -> Nodes:
    """Only for a letter that nothing else ties to the terms, and for a step that has no other name."""
    loose = {*free_variables(subject, *givens)} - {
        *free_variables(*(given for given in givens if terms_in(given) or len(free_variables(given)) > 1)),
        *index_variables(subject),
    }
    added: list[Node] = []
    for kind, letters in _STEP_LETTERS.items():
        steps = [step for given in givens if (step := _step_of(given, kind))]
        named = {
            side for given in givens if given.op == "=" and any(map(is_variable, given.args)) for side in given.args
        }
        candidates = sorted(loose & {*map(name, letters)})
        if not candidates or named.issuperset(steps):
            continue
        if len(steps) > 1:
            raise unclear(f"It is not clear which sequence {candidates[0].text} belongs to.")
        if len(candidates) > 1:
            raise unclear("It is not clear whether q or r is the common ratio.")
        added.append(make("=", candidates[0], steps[0]))
    return tuple(added)


def _step_of(given: Node, kind: str) -> Node | None:
    """The common difference or ratio, if this is the rule of such a progression."""
    terms = terms_in(given)
    bound = conjuncts(given.args[1])[0] if given.op == "for" and terms else None
    start = integer_value(bound.args[1]) if bound and bound.op == ">=" else None
    if bound is None or start is None:
        return None
    letter = terms[0].text
    shifted = {near(offset): call(letter, plus(bound.args[0], offset)) for offset in range(3)}
    if given.args[0] != PROGRESSIONS[kind][0].args[0].replace(shifted):
        return None
    return step_between(call(letter, number(start)), call(letter, number(start + 1)), kind)
