"""From a problem as it is printed to the formal language. It is trusted only for prose, and does no mathematics."""

import re
from functools import lru_cache
from importlib import import_module

from got.errors import Unread
from got_tasks.maths.english.reading import Reading
from got_tasks.maths.kernel.goals import read_statements
from got_tasks.maths.kernel.stating import state
from got_tasks.prose.doubt import Doubt
from got_tools.errors import CalculatorError, LimitError
from got_tools.notation import show_all

_READERS = ("equations", "sequences", "general")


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


@lru_cache(maxsize=64)
def read(text: str) -> Reading:
    """By the first reader that accounts for all of it. Otherwise the one that came furthest says why not."""
    failures = []
    for reader in (None, *_READERS):
        try:
            found: Reading = import_module(f"{__name__}.{reader}").read(text) if reader else _as_written(text)
            return found
        except Unread as failure:
            if failure.final or isinstance(failure, Doubt):
                raise
            failures.append(failure)
    raise max(reversed(failures), key=lambda failure: failure.progress)
