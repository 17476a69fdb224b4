"""Reads a problem about sequences, as printed, into the formal notation. docs/english.md says what is read."""

from functools import lru_cache

from got.errors import Unread
from got_tasks.maths.english import general
from got_tasks.maths.english.general.doubts import doubts
from got_tasks.maths.english.general.letters import with_letters
from got_tasks.maths.english.general.spelling import Spelled, spelled_out
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.english.sequences import phrases
from got_tasks.maths.english.sequences.assembly import assemble
from got_tasks.maths.english.sequences.checks import check_remainders
from got_tasks.maths.english.sequences.items import STOP, unclear
from got_tasks.maths.english.sequences.slips import check_typing
from got_tasks.maths.english.sequences.wordings import has_sequence, with_naturals
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import Nodes
from got_tools.errors import LimitError, NotationError
from got_tools.notation import Node, parse_all, show_all
from got_tools.notation.scanner import to_ascii_forms

_LEXICON = Lexicon(general._LEXICON, phrases.LEXICON)


@lru_cache(maxsize=64)
def read(text: str) -> Reading:
    """The givens, each with its range, and then the question. Raises `Unread`."""
    try:
        statements = parse_all(text)
    except NotationError:
        statements = ()
    except LimitError as error:
        raise Unread(str(error), final=True) from None
    if statements and statements[-1].op == "command" and all(statement.op != "tuple" for statement in statements):
        problem, is_supplied = assemble(tuple(item for each in statements for item in (each, STOP)), is_formal=True)
        return Reading(show_all(problem), is_supplied)
    spelled = spelled_out(text)
    reading, problem = _LEXICON.read(
        spelled.text, "SEQUENCE_PROBLEM", lambda items: _finished(items, spelled), key=lambda each: frozenset(each[1])
    )
    check_remainders(problem)
    check_typing(spelled.text, _LEXICON.tokens(spelled.text), problem)
    return reading


def _chosen(node: Node, doubt: str) -> Node:
    if node.op == "either":
        return _chosen(node.args[node.text == doubt], doubt)
    return node._replace(args=tuple(_chosen(arg, doubt) for arg in node.args))


def _finished(items: Nodes, spelled: Spelled) -> tuple[Reading, Nodes]:
    is_respelled = spelled.text != to_ascii_forms(spelled.original)
    if spelled.inverses or spelled.bold or (is_respelled and not has_sequence(items)):
        raise Unread("The problem names no sequence.")
    items = with_naturals(items)
    nodes = [node for item in items for node in item.walk()]
    problem, is_supplied = assemble(tuple(_chosen(item, "") for item in items), is_formal=False)
    for doubt in doubts(spelled.original, nodes):
        raise unclear(doubt)
    rivals = {
        assemble(tuple(_chosen(item, doubt) for item in items), is_formal=False)[0]: doubt
        for doubt in dict.fromkeys(node.text for node in nodes if node.op == "either")
    }
    written = tuple((doubt, show_all(with_letters([*rival]))) for rival, doubt in rivals.items() if rival != problem)
    return Reading(show_all(with_letters([*problem])), is_supplied, written), problem
