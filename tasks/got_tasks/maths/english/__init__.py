"""From a problem as it is printed to the formal language. It is trusted only for prose, and does no mathematics."""

import re
from contextlib import suppress
from copy import copy
from functools import lru_cache

from got.errors import Unread
from got_tasks.maths.english.formal import is_formal
from got_tasks.maths.english.general.assembly import assembled, formal_equations
from got_tasks.maths.english.general.spelling import spelled_out
from got_tasks.maths.english.lexicon import LEXICON
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.english.sequences.assembly import formal_sequence, worded_sequence
from got_tasks.maths.english.sequences.slips import check_typing
from got_tasks.maths.kernel.goals import read_statements
from got_tasks.maths.kernel.stating import state
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.doubts import doubt_about_commas
from got_tasks.prose.trees import is_statement
from got_tools.errors import CalculatorError, LimitError, NotationError
from got_tools.notation import parse_all, show_all


def _with_semicolons(text: str) -> str:
    """Before a formal question, commas may part the givens too."""
    with suppress(CalculatorError):
        statements = parse_all(text) if ";" in text and "," in text and not doubt_about_commas(text) else ()
        lists = [each for each in statements if each.op == "tuple" and all(map(is_statement, each.args))]
        if lists and statements[-1].op == "command":
            return show_all([part for each in statements for part in (each.args if each in lists else [each])])
    return text


def _as_written(text: str) -> Reading:
    """A text that is in the formal language already."""
    if re.fullmatch("[A-Za-z ]*", text):
        raise Unread("The text has no formula.")
    try:
        statements = read_statements(text)
    except CalculatorError as error:
        is_meant_so = ";" in text and "$" not in text
        raise Unread(str(error), 0.9 * is_meant_so, final=isinstance(error, LimitError)) from None
    if statements[-1].op == "command" and not is_formal(text, statements, _attempt):
        raise Unread("The text is prose.")
    try:
        state(text)
    except CalculatorError as error:
        raise Unread(str(error), 0.95 * (statements[-1].op == "command"), final=isinstance(error, LimitError)) from None
    return Reading(show_all(statements))


def _statements(reading: Reading) -> frozenset[str]:
    """The order of the givens does not matter."""
    return frozenset(reading.formal.split("; "))


@lru_cache(maxsize=64)
def _attempt(text: str) -> Reading | Unread:
    """A refusal is kept too, since each task that is offered the text would parse it again."""
    try:
        spelled = spelled_out(text)
        return LEXICON.read(spelled.text, "PROBLEM", lambda items: assembled(items, spelled), _statements)
    except Unread as failure:
        return copy(failure)  # Without its traceback, which holds the whole chart.


def _by_sentences(text: str) -> Reading:
    found = _attempt(text)
    if isinstance(found, Unread):
        raise copy(found)
    return found


@lru_cache(maxsize=64)
def read_sequence(text: str) -> Reading:
    """Only a problem about sequences. Its ranges and cases may be written anywhere, and are placed afterwards."""
    try:
        statements = parse_all(text)
    except NotationError:
        statements = ()
    except LimitError as error:
        raise Unread(str(error), final=True) from None
    is_whole = statements and statements[-1].op == "command" and all(each.op != "tuple" for each in statements)
    if is_whole and is_formal(text, statements, _attempt):
        return formal_sequence(statements)
    spelled = spelled_out(text)
    reading, problem = LEXICON.read(
        spelled.text, "SEQUENCE_PROBLEM", lambda items: worded_sequence(items, spelled), lambda both: frozenset(both[1])
    )
    check_typing(spelled.text, LEXICON.tokens(spelled.text), problem)
    return reading


def read_equations(text: str) -> Reading:
    """Only a problem about algebraic equations, in prose or in the formal language."""
    found, text = None, _with_semicolons(text)
    with suppress(CalculatorError):
        statements = parse_all(text) if ";" in text or text.lstrip().startswith(("find ", "factor ")) else ()
        is_whole = statements and statements[-1].text in ("find", "factor") and "=" not in statements[-1].args[0].op
        if is_whole and is_formal(text, statements, _attempt):
            found = formal_equations(statements, text) or Reading(text)
    found = found or _by_sentences(text)
    if found.label != "polynomial":
        raise Unread("The text is not about an algebraic equation.", 0.2)
    return found


@lru_cache(maxsize=64)
def read(text: str) -> Reading:
    """In the first way that accounts for all of it. Otherwise the one that came furthest says why not."""
    failures, text = [], _with_semicolons(text)
    for reader in (_as_written, read_equations, read_sequence, _by_sentences):
        try:
            return reader(text)
        except Unread as failure:
            if failure.final or (isinstance(failure, Doubt) and reader is read_sequence):
                raise
            failures.append(failure)
    raise max(reversed(failures), key=lambda failure: failure.progress)
