"""An answer as the problem asks to see it. Formulas stand in backticks."""

import re

from got_tasks.maths.answers import interval_of
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.telling.trees import decimal
from got_tasks.maths.telling.words import f
from got_tools.notation import Node, call, conjuncts, is_call, name, show


def shown(goal: Goal, claim: Node, text: str) -> str | None:
    """None if the claim is best shown as it is."""
    question = goal.question
    if is_call(question, "digits") and len(question.args) == 2 and claim.op == "tuple":
        return f"`{show(call('fromdigits', claim, question.args[1]))}`"
    if wants_decimals(text) and (written := decimal(rational_value(claim))):
        return f(written)
    if claim.op == "where" and claim.args[0].args[1] == name("reals") and "interval" in text:
        x, condition = claim.args[0].args[0], claim.args[1]
        parts = [_interval(part, x) for part in (condition.args if condition.op == "or" else [condition])]
        return " ∪ ".join(filter(None, parts)) if all(parts) else None
    return None


def wants_decimals(text: str) -> bool:
    return bool(re.search(r"as a decimal|nearest (tenth|hundredth|thousandth)|\d\.\d", text)) and "fraction" not in text


def _interval(condition: Node, x: Node) -> str | None:
    if not all(x in link.args for link in conjuncts(condition)):
        return None
    if condition.op == "=":
        return f"{{`{show(condition.args[condition.args[0] == x])}`}}"
    if not (interval := interval_of(condition, x)):
        return None
    low, high, (has_low, has_high) = interval
    return f"{'[' if has_low else '('}`{show(low)}`, `{show(high)}`{']' if has_high else ')'}"
