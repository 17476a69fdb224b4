"""What a move makes of `GIVENS; find EXPRESSION`: a value, no value, or several.

A value is returned only if every solution of the givens has it, and there is a solution.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import sympy

from got_tasks.recurrence.givens import IMPOSSIBLE, Goal, goal_of
from got_tasks.recurrence.moves.values.consistency import Maker, witnesses
from got_tasks.recurrence.moves.values.estimates import Estimates
from got_tasks.recurrence.moves.values.method import Method, method_of
from got_tasks.recurrence.moves.values.premises import AMBIGUOUS, Knowledge, Premises, knowledge_of
from got_tasks.recurrence.moves.values.reasoner import Reasoner
from got_tasks.recurrence.terms import Contradiction, NoValue
from got_tasks.recurrence.terms.arithmetic import brief, is_among, tidy, vanishes
from got_tasks.recurrence.terms.errors import NoLimit
from got_tasks.recurrence.terms.expressions import INFINITIES
from got_tasks.recurrence.terms.signs import NONZERO
from got_tasks.recurrence.terms.system import system_of
from got_tasks.recurrence.terms.trees import bound_name, free_names, has_terms, substitute
from got_tasks.recurrence.terms.unknowns import branches
from got_tools.errors import CalculatorError, LimitError, Undecided
from got_tools.notation import Node, call, conjuncts, is_call, is_term, is_total, name, show
from got_tools.symbolic import Expr

Result = tuple[Reasoner, list[Expr] | NoValue]  # A branch of the solutions, and what the question comes to in it.
_WITNESSES_COMPARED = 4


@dataclass(frozen=True)
class Outcome:
    value: Expr | None = None
    finding: str = ""  # IMPOSSIBLE or AMBIGUOUS, where there is no one value.
    reason: str = ""
    reasoner: Reasoner | None = None
    alternatives: tuple[Reasoner, ...] = ()  # Other solutions of the givens, which have the same value.


def outcome_of(goal: str, move: str, premises: Premises) -> Outcome:
    return _outcome(goal, move, tuple(map(tuple, premises)))


@lru_cache(maxsize=8)
def _outcome(text: str, move: str, premises: Premises) -> Outcome:
    method, goal = method_of(move), goal_of(text)
    known = knowledge_of(goal, premises)
    if known.missing:
        return Outcome(finding=IMPOSSIBLE, reason=f"it needs `{show(known.missing)}`, which has no value")
    givens, question = with_index_sought(goal._replace(question=known.question))
    system = system_of(givens)
    for formula in known.formulas:
        system = system.with_formula(formula)
    made: list[Reasoner] = []

    def make(assignment: dict[Expr, Expr]) -> Reasoner:
        made.append(Reasoner(system, assignment, method, known.limits))
        return made[-1]

    try:
        outcome = _settle(make, question, known)
    except (Undecided, LimitError) as error:
        raise _obstacle(made, method) or error from None
    if outcome.value is not None:
        _check_use(made, method)
    return outcome


def with_index_sought(goal: Goal) -> tuple[tuple[Node, ...], Node]:
    """`a(m) = 19; find m` is a search for m: the givens without those about m, and the question for each such m."""
    facts = [part for given in goal.givens if given.op != "for" for part in conjuncts(given)]
    indices = (_index_names(node) for fact in facts for node in fact.walk())
    sought = frozenset().union(*indices) & frozenset().union(*map(free_names, facts))
    sought -= {fact.args[0].text for fact in facts if fact.op == "=" and fact.args[0].op == "name"}
    laws = tuple(given for given in goal.givens if given.op == "for")
    if len(sought) != 1 or min(sought) in system_of(laws).names:
        return goal.givens, goal.question
    variable = min(sought)
    tests = tuple(fact for fact in facts if variable in free_names(fact))
    givens = (*(fact for fact in facts if fact not in tests), *laws)
    system = system_of(givens)
    rules = (each.law for group in system.definitions.values() for each in group)
    is_whole = all(all(map(law.is_whole, law.variables)) for law in rules)
    domain = "integers" if is_whole else "reals" if system_of(goal.givens).real else "complexes"
    members = Node("where", (Node("in", (name(variable), name(domain))), Node("and", tests)))
    question = goal.question
    if variable not in free_names(question):  # There must still be such an index.
        question = call("cases", Node("if", (question, Node("in", (name(variable), name(domain))))))
    return givens, substitute(question, {variable: call("the", members)})


def _index_names(node: Node) -> frozenset[str]:
    if is_total(node):
        return free_names(node.args[3])
    return free_names(node.args[0]) if is_term(node) else frozenset()


def _values(terms: Reasoner, question: Node) -> list[Expr]:
    """One value, or where the question speaks of `the` member of a set, one for each member."""
    if terms.method.word in ("estimate", "telescope") and not terms.free:
        terms.estimates = terms.estimates or Estimates(terms)
    choices = {node for node in question.walk() if is_call(node, "the")}
    if not choices:
        return [_tidied(terms.value(question))]
    choice = choices.pop()
    if choices or not free_names(choice) <= terms.system.names or choice.args[0].op != "where":
        raise Undecided("`the` is taken of one set `{n in integers : ...}` at a time")
    members = list(terms.value(choice.args[0]))
    if not members:
        raise Contradiction(f"`{show(choice.args[0])}` is empty")
    terms.note("members", bound_name(choice.args[0]), members)
    return [_tidied(terms.value(question.replace({choice: name("#")}), {"#": member})) for member in members]


def _tidied(value: Expr) -> Expr:
    return tidy(value) if isinstance(value, sympy.Expr) and value not in INFINITIES else value


def _settle(make: Maker, question: Node, known: Knowledge) -> Outcome:
    try:
        found = branches(make)
    except Contradiction as error:
        return _none(error, known)
    results: list[Result] = [(terms, _attempt(terms, question)) for terms in found]
    failures = [error for _, error in results if isinstance(error, NoValue)]
    if len(failures) == len(results):
        return _none(failures[0], known)
    results = [(terms, values) for terms, values in results if not isinstance(values, Contradiction)]
    if not known.is_consistent:
        return _by_witnesses(make, question, known, results)
    if (outcome := _forced(results, question)) is None:
        raise Undecided("the premises do not determine the value")
    return outcome


def _forced(results: list[Result], question: Node) -> Outcome | None:
    """The value, if every branch has the same one."""
    lists = [values for _, values in results if isinstance(values, list)]
    if len(lists) < len(results) or not _is_answer(first := lists[0][0], question):
        return None
    if not all(are_equal(first, value) for values in lists for value in values):
        return None
    return Outcome(first, reasoner=results[0][0], alternatives=tuple(terms for terms, _ in results[1:]))


def _attempt(terms: Reasoner, question: Node) -> list[Expr] | NoValue:
    try:
        return _values(terms, question)
    except NoValue as error:
        return error


def _none(error: NoValue, known: Knowledge) -> Outcome:
    if known.formulas and not isinstance(error, NoLimit):
        raise Undecided(f"the general term does not help: {error}")
    return Outcome(finding=IMPOSSIBLE, reason=str(error))


def _is_answer(value: Expr, question: Node) -> bool:
    """The problem's own letters may stand in an answer, but not as the answer to what they are."""
    return not value.atoms(sympy.Dummy) and (has_terms(question) or not value.free_symbols)


def _by_witnesses(make: Maker, question: Node, known: Knowledge, results: list[Result]) -> Outcome:
    """Branches are dropped if they break a given somewhere, and count as possible only if an instance breaks none."""
    alive, seen = list(results), list[Expr]()
    obstacle: CalculatorError = Undecided("the givens are not shown to determine the value")
    for terms, values in results:
        wanted = 1 if isinstance(values, list) and _is_answer(values[0], question) else _WITNESSES_COMPARED
        try:
            for attained in islice(_attained(make, (terms, values), question, known), wanted):
                seen += attained
        except Contradiction as error:
            alive = [result for result in alive if result[0] is not terms]
            if all(isinstance(rest, NoValue) for _, rest in alive):
                return Outcome(finding=IMPOSSIBLE, reason=str(error))
        except (Undecided, LimitError) as error:
            obstacle = error
        if seen and (outcome := _forced(alive, question)) and _agrees(outcome.value, seen):
            return outcome
    other = next((value for value in seen if _differ(value, seen[0])), None)
    if other is None or (has_terms(question) and any(map(_has_letters, alive))):
        raise obstacle
    return Outcome(finding=AMBIGUOUS, reason=f"the givens allow both `{brief(seen[0])}` and `{brief(other)}`")


def _agrees(value: Expr, seen: list[Expr]) -> bool:
    return bool(value.free_symbols) or all(are_equal(value, other) for other in seen)


def _has_letters(result: Result) -> bool:
    """Instances that differ only because the problem's own letters do, show no ambiguity."""
    values = result[1] if isinstance(result[1], list) else []
    return any(not symbol.is_Dummy for value in values for symbol in value.free_symbols)


def _attained(make: Maker, result: Result, question: Node, known: Knowledge) -> Iterator[list[Expr]]:
    terms, general = result
    for witness in witnesses(make, terms, known.shown):
        values = _attempt(witness, question) if terms.free else general
        if isinstance(values, list) and not any(value.free_symbols for value in values):
            yield values


def are_equal(first: Expr, second: Expr) -> bool:
    """True only if they certainly are."""
    if first == second or first in INFINITIES or second in INFINITIES:
        return bool(first == second)
    if isinstance(first, sympy.Expr) and isinstance(second, sympy.Expr):
        return vanishes(first - second)
    if type(first) is not type(second) or len(first.args) != len(second.args):
        return False
    if isinstance(first, sympy.Tuple):
        return all(map(are_equal, first, second))
    return all(any(are_equal(x, y) for y in one) for one, other in ((first, second), (second, first)) for x in other)


def _differ(first: Expr, second: Expr) -> bool:
    """True only if they certainly do."""
    if isinstance(first, sympy.Tuple) and isinstance(second, sympy.Tuple):
        return any(map(_differ, first, second))
    return isinstance(first, sympy.Expr) and first != second and is_among(first - second, NONZERO)


def _obstacle(made: list[Reasoner], method: Method) -> CalculatorError | None:
    """What stopped the move itself explains a failure better than what came of that."""
    obstacles = [error for terms in made for error in terms.obstacles]
    return obstacles[-1] if obstacles and method.word != "compute" else None


def _check_use(made: list[Reasoner], method: Method) -> None:
    """A derivation must not name a period, a telescope or a trap that is false, even if the value is right."""
    if method.word in ("period", "telescope", "trap") and not any(method.word in terms.used for terms in made):
        raise _obstacle(made, method) or Undecided(f"the question makes no use of a {method.word}: try `compute`")
