"""Reads a problem about sequences, as printed, into the formal notation. docs/english.md says what is read."""

from got.errors import Unread
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.english.sequences.assembly import Reading as Assembled, assemble
from got_tasks.maths.english.sequences.assumptions import runs_forward
from got_tasks.maths.english.sequences.checks import check_remainders
from got_tasks.maths.english.sequences.items import STOP
from got_tasks.maths.english.sequences.phrases import LEXICON
from got_tasks.maths.english.sequences.slips import check_typing
from got_tasks.prose.trees import ONE, ZERO, Nodes, make, terms_in
from got_tools.errors import LimitError, NotationError
from got_tools.notation import Node, call, is_call, name, parse_all, show_all


def read(text: str) -> Reading:
    """The givens, each with its range, and then the question. Raises `Unread`."""
    found = _reading(text)
    problem = tuple(map(_unsigned, found.problem)) if "remainder" in text else found.problem
    rival = _from_zero(problem) if "natural" in text else problem
    rivals = (("whether 0 is a natural number", show_all(rival)),) * (rival != problem)
    return Reading(show_all(problem), not (found.is_as_written or runs_forward(found.problem)), rivals)


def _from_zero(problem: Nodes) -> Nodes:
    """Only a statement about no sequence can start at 0 as well."""
    *givens, question = problem
    if givens or question.text != "show":
        return problem
    return (question.replace({make(">=", name("n"), ONE): make(">=", name("n"), ZERO)}),)


def _unsigned(node: Node) -> Node:
    """A remainder is never negative, whatever the sign of the divisor."""
    node = node._replace(args=tuple(map(_unsigned, node.args)))
    is_open = is_call(node, "mod") and terms_in(node.args[1])
    return call("mod", node.args[0], call("abs", node.args[1])) if is_open else node


def _reading(text: str) -> Assembled:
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
