"""Going through the general term."""

import math
from collections.abc import Iterator, Mapping

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import IMPOSSIBLE, goal_of, term_goal
from got_tasks.recurrence.moves.values.outcome import are_equal, outcome_of, with_index_sought
from got_tasks.recurrence.moves.values.premises import knowledge_of
from got_tasks.recurrence.rules.values.offers import LONG, opened, recursive_sequences, tried
from got_tasks.recurrence.rules.values.telescopes import by_formula
from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.system import System, system_of
from got_tasks.recurrence.terms.trees import substitute, terms_in
from got_tools.errors import CalculatorError
from got_tools.notation import Node, is_call, is_term, show
from got_tools.symbolic import Expr, from_sympy


def _general_term_goal(goal: str) -> str | None:
    """For the sequences that the question names, or else those that its helpers do."""
    problem = goal_of(goal)
    givens, question = with_index_sought(problem)
    system = system_of(givens)
    recursive = recursive_sequences(system, question)
    named = {node.text for node in opened(system, question) if is_term(node) and len(node.args) == 1}
    sequences = [text for text in recursive if text in named]
    starts = [_first_index(system, text) for text in sequences]
    if not sequences or givens != problem.givens or -math.inf in starts:
        return None
    index = next(text for text in "nmkj" if text not in system.names)
    return term_goal(givens, sequences, int(max(starts)), index)


def _first_index(system: System, sequence: str) -> float:
    lowest = []
    for definition in system.definitions[sequence]:
        shifts = [definition.shift(term) for term in terms_in(definition.law.statement) if term.text == sequence]
        lowest.append(definition.span()[0] + int(min(filter(None, shifts), default=0)))
    given = [term.args[0] for fact in system.facts for term in terms_in(fact) if term.text == sequence]
    earlier = [int(index.text) for index in given if index.op == "number" and int(index.text) == min(lowest) - 1]
    return min(lowest + earlier)


def ask_for_general_term(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A formula for a(n) reaches every term."""
    if general := _general_term_goal(goal):
        yield Offer(fact=general)


def substitution(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """a(N) = F(N), if a(n) = F(n) for every n."""
    general = _general_term_goal(goal)
    if general is None or conditions.get(general, IMPOSSIBLE) == IMPOSSIBLE or "CRootOf" in conditions[general]:
        return
    premises = [(general, conditions[general])]
    yield from by_formula(goal, premises)
    for offer in tried("substitution", goal, "compute", premises):
        if offer.claim and len(offer.claim) > LONG:
            offer = offer._replace(claim=min(offer.claim, _unevaluated(goal, premises) or offer.claim, key=len))
        yield offer


def _unevaluated(goal: str, premises: list[tuple[str, str]]) -> str | None:
    """2^2013 - 6036, and not its 606 digits."""
    problem, outcome = goal_of(goal), outcome_of(goal, "compute", premises)
    formulas = {law.statement.args[0].text: law for law in knowledge_of(problem, premises).formulas}
    if outcome.reasoner is None or not all(term.text in formulas for term in terms_in(problem.question)):
        return None
    changes = {
        term: substitute(formulas[term.text].statement.args[1], {formulas[term.text].variables[0]: term.args[0]})
        for term in terms_in(problem.question)
    }
    try:
        long: dict[Expr, Node] = {}
        node = from_sympy(_folded(outcome.reasoner, problem.question.replace(changes), long))
        for symbol in reversed(long):
            node = substitute(node, {symbol.name: long[symbol]})
        return (
            show(node) if are_equal(outcome.reasoner.value(node), outcome.value) and not any(terms_in(node)) else None
        )
    except CalculatorError:
        return None


def _folded(terms: Terms, node: Node, long: dict[Expr, Node]) -> Expr:
    """The value, with a symbol for each long power or factorial. `long` collects what they stand for."""
    if is_call(node, "cases"):
        return _folded(terms, next(case.args[0] for case in node.args if terms.holds(case.args[1])), long)
    if node.op in ("add", "mul", "div", "neg"):
        parts = [_folded(terms, arg, long) for arg in node.args]
        return -parts[0] if node.op == "neg" else terms.operate(node.op, parts)
    value = terms.value(node)
    if len(str(value)) < LONG // 2 or not (node.op == "pow" or is_call(node, "factorial")):
        return value
    spelled = Node(node.op, tuple(from_sympy(_folded(terms, arg, long)) for arg in node.args), node.text)
    symbol = sympy.Symbol(f"#{show(spelled)}")
    long[symbol] = spelled
    return symbol
