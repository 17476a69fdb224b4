"""The rules and the kernel in this process, which is quicker than through the workers."""

from got_tasks.maths.answers import answer_text
from got_tasks.maths.kernel.check import check, needed
from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.closed import is_negative
from got_tasks.maths.kernel.stating import state
from got_tasks.maths.rules.planning import Planner
from got_tools.errors import CalculatorError
from got_tools.notation import show


def goal(text):
    return state(text, lambda constant: is_negative(show(constant)))


def proof(text, seconds=20):
    return Planner()(goal(text), seconds)


def solved(text, seconds=20):
    """The answer, a finding such as "impossible", or None."""
    found = proof(text, seconds)
    return found and (found.claim.text if found.claim in FINDINGS else answer_text(found.claim))


def accepts(text, move, claim, parts=()):
    """Whether the kernel passes the step, taking its sides as shown and `parts` as the claims of its last premises."""
    at = goal(text).text
    try:
        premises = needed(at, move)
        check(at, move, list(zip(premises, ["True"] * (len(premises) - len(parts)) + list(parts), strict=True)), claim)
    except CalculatorError:
        return False
    return True
