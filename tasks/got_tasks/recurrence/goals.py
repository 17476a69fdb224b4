"""From what a person or a model wrote to a whole goal. Nothing here needs SymPy."""

from contextlib import suppress

from got.errors import Unread
from got_tasks.recurrence import reader
from got_tasks.recurrence.givens import Goal, asked_of, goal_from, goal_of, sequence_names
from got_tools.errors import NotationError
from got_tools.notation import Node, name


def read_goal(text: str) -> Goal:
    """Raises `Unread`."""
    try:
        return goal_from(reader.read(text))
    except NotationError as error:
        raise Unread(str(error)) from None


def completed(text: str, parent: Goal) -> Goal:
    """A goal without givens takes those of `parent`, and one without ranges is read as a problem would be."""
    text, goal = text.strip(" .`"), None
    with suppress(NotationError):
        goal = goal_of(text)
    if goal and not goal.givens and sequence_names([goal.question]):
        goal = goal._replace(givens=parent.givens)
    if goal is None or any(map(_lacks_range, (*goal.givens, goal.question))):
        try:
            goal = read_goal(goal.text() if goal else text)
        except Unread as error:
            raise NotationError(f"{error} Write a goal as `GIVENS; find ...` or `show ...`, with ranges.") from None
    if goal.kind == "formula":
        asked_of(goal)
    return goal


def _lacks_range(node: Node) -> bool:
    """Whether it speaks of terms at an n that nothing binds."""
    binds = node.op in ("for", "where") or (node.op == "call" and name("n") in node.args[:2] and len(node.args) > 1)
    if binds:
        return False
    is_term = node.op == "call" and node.text in sequence_names([node])
    return (
        name("n") in node.walk()
        if is_term and len(node.args) == 1 and not any(p.op == "call" for p in node.args[0].walk())
        else any(map(_lacks_range, node.args))
    )
