"""Linear recurrences with constant coefficients, used without solving them."""

from collections.abc import Iterator, Mapping

from got_tasks.offer import Offer
from got_tasks.recurrence.moves.values.outcome import outcome_of
from got_tasks.recurrence.rules.values.offers import asked, recursive_sequences, sketch, tried
from got_tools.notation import is_call, name


def linear_recurrence_first(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Where the general term would be full of surds, or the question is a remainder or a series, do without it."""
    terms, question = sketch(goal), asked(goal)
    found = [terms.recurrence_of(sequence, ()) for sequence in recursive_sequences(terms.system, question)]
    if not all(found):
        return
    is_suited = not found or any(is_call(node, "mod") or node == name("oo") for node in question.walk())
    if is_suited or any(
        each and (len(each.coefficients) > 6 or not all(root.is_Rational for root in each.roots)) for each in found
    ):
        yield from linear_recurrence(goal, conditions)


def linear_recurrence(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """x^n modulo the characteristic polynomial gives a(n), and its roots decide convergence."""
    terms = sketch(goal)
    found = [terms.recurrence_of(sequence, ()) for sequence in recursive_sequences(terms.system, asked(goal))]
    is_plain_search = any(is_call(node, "least") for node in asked(goal).walk()) and not _is_about_remainders(goal)
    if is_plain_search or (found and not any(found)):
        return
    for offer in tried("linear recurrence", goal, "linear"):
        working = outcome_of(goal, "linear", ()).reasoner
        if working is None or working.notes:
            yield offer


def _is_about_remainders(goal: str) -> bool:
    return any(is_call(node, "mod") for node in asked(goal).walk())
