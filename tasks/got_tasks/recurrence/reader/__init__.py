"""Reads a problem about sequences, as printed, into the formal notation. docs/notation.md says what is read."""

from got.errors import Unread
from got_tasks.recurrence.reader.assembly import Reading, assemble
from got_tasks.recurrence.reader.assumptions import runs_forward
from got_tasks.recurrence.reader.checks import check_remainders
from got_tasks.recurrence.reader.items import STOP
from got_tasks.recurrence.reader.phrases import LEXICON
from got_tasks.recurrence.reader.slips import check_typing
from got_tools.errors import LimitError, NotationError
from got_tools.notation import Node, parse_all


def read(text: str) -> tuple[Node, ...]:
    """The givens, each with its range, and then the question. Raises `Unread`."""
    return _reading(text).problem


def may_be_to_blame(text: str) -> bool:
    """Whether something that the reader supplied could be why the problem has no answer."""
    try:
        reading = _reading(text)
    except Unread:
        return False  # A model translated it.
    return not (reading.is_as_written or runs_forward(reading.problem))


def _reading(text: str) -> Reading:
    try:
        statements = parse_all(text)
    except NotationError:
        statements = ()
    except LimitError as error:
        raise Unread(str(error), final=True) from None
    if statements and statements[-1].op == "command" and all(statement.op != "tuple" for statement in statements):
        return assemble(tuple(item for statement in statements for item in (statement, STOP)), is_formal=True)
    reading = LEXICON.read(
        text, "PROBLEM", lambda items: assemble(items, is_formal=False), key=lambda each: frozenset(each.problem)
    )
    check_remainders(reading.problem)
    check_typing(text, LEXICON.tokens(text), reading.problem)
    return reading
