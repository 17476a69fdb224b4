"""From a problem as it is printed to the formal language. It is trusted only for prose, and does no mathematics."""

import re
from contextlib import suppress
from functools import lru_cache
from importlib import import_module

from got.errors import Unread
from got_tasks.maths.english import general
from got_tasks.maths.english.general.assembly import formal_equations
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.kernel.goals import read_statements
from got_tasks.maths.kernel.stating import state
from got_tasks.prose.doubt import Doubt
from got_tools.errors import CalculatorError, LimitError
from got_tools.notation import parse_all, show_all


def _as_written(text: str) -> Reading:
    """A text that is in the formal language already."""
    if re.fullmatch("[A-Za-z ]*", text):
        raise Unread("The text has no formula.")
    try:
        statements = read_statements(text)
    except CalculatorError as error:
        is_meant_so = ";" in text and "$" not in text
        raise Unread(str(error), 0.9 * is_meant_so, final=isinstance(error, LimitError)) from None
    try:
        state(text)
    except CalculatorError as error:
        raise Unread(str(error), 0.95 * (statements[-1].op == "command"), final=isinstance(error, LimitError)) from None
    return Reading(show_all(statements))


def read_equations(text: str) -> Reading:
    """Only a problem about algebraic equations, in prose or in the formal language."""
    found = None
    with suppress(CalculatorError):
        is_formal = ";" in text or text.lstrip().startswith(("find ", "factor "))
        statements = parse_all(text) if is_formal else ()
        if statements and statements[-1].text in ("find", "factor") and "=" not in statements[-1].args[0].op:
            found = formal_equations(statements, text) or Reading(text)
    found = found or general.read(text)
    if found.label != "polynomial":
        raise Unread("The text is not about an algebraic equation.", 0.2)
    return found


@lru_cache(maxsize=64)
def read(text: str) -> Reading:
    """By the first reader that accounts for all of it. Otherwise the one that came furthest says why not."""
    failures = []
    for reader in (_as_written, read_equations, _read_sequence, general.read):
        try:
            return reader(text)
        except Unread as failure:
            if failure.final or (isinstance(failure, Doubt) and reader is _read_sequence):
                raise
            failures.append(failure)
    raise max(reversed(failures), key=lambda failure: failure.progress)


def _read_sequence(text: str) -> Reading:
    found: Reading = import_module(f"{__name__}.sequences").read(text)  # Only when it is reached, as it loads slowly.
    return found
