"""An answer as a claim in the formal language, to be put back into its problem. Only workers import this."""

from got_tasks.marking import regions
from got_tasks.marking.answers import Reading, cleaned, readings
from got_tasks.marking.finding import final_answer
from got_tasks.maths.kernel.goals import parse_goal
from got_tools.notation import Node, is_call, name, show
from got_tools.notation.binders import free_names


def claims(answer: str, goal: str) -> list[str]:
    parsed = parse_goal(goal)
    question = parsed.question
    asks_for_set = question.op == "where" or is_call(question, "values", "image", "divisors", "primefactors")
    nodes = [_claim(reading, asks_for_set=asks_for_set) for reading in readings(cleaned(final_answer(answer)))]
    found = [node for node in nodes if node and free_names(node) <= parsed.letters]
    return list(map(show, found)) if parsed.verb != "show" else []


def _claim(reading: Reading, *, asks_for_set: bool) -> Node | None:
    if reading.kind == "region":
        return Node("where", (Node("in", (regions.X, name("reals"))), reading.node)) if asks_for_set else None
    value = _value(reading)
    if value and asks_for_set and reading.kind not in ("set", "list"):
        return Node("set", (value,))
    return None if value and value.op == "set" and not asks_for_set else value


def _value(reading: Reading) -> Node | None:
    """A unit or a decimal may stand for another number than the one written."""
    if reading.kind == "number":
        return None if reading.unit or "." in reading.text else reading.node
    if reading.kind not in ("set", "list", "tuple", "named"):
        return None
    members = [next(filter(None, map(_value, readings(part))), None) for part in reading.parts]
    op = "set" if reading.kind in ("set", "list") else "tuple"
    return None if None in members else Node(op, tuple(filter(None, members)))
