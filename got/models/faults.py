"""Which failures of a call may pass, how long to wait for them, and how to tell of the others."""

import random
import re
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import TypeVar

from got.clock import check_clock
from got.dialogue.replies import shorten
from got.errors import Cancelled, ModelError, OutOfBudget
from got.models.traits import Model, retries_itself, secrets

T = TypeVar("T")

TRIES = 7
FIRST_WAIT = 0.1  # Seconds. Each later wait is twice the last.
PATIENCE = 300.0  # Seconds after which a call's faults count as lasting.

_PASSING_STATUSES = (408, 409, 425, 429)
_NETWORK_ERRORS = {"APIConnectionError", "TransportError", "ConnectionError", "TimeoutError"}
# What LangChain raises when a body under HTTP 200 is no completion. No client retries these.
_GARBLED = (LookupError, TypeError, ValueError, AttributeError)
_CREDENTIALS = re.compile(r"\bsk-[\w*.-]{4,}|(?<=Bearer )[^\s'\"]+|(?<=://)[^/\s@]+(?=@)")
_SHORTEST_SECRET = 5


def with_retries(model: Model, request: Callable[[], T]) -> T:
    """The one layer of retries: what the model's own client has tried again is not tried again here."""
    started, tries = time.monotonic(), 0
    while True:
        check_clock()
        tries += 1
        try:
            return request()
        except (Cancelled, OutOfBudget):
            raise
        except Exception as error:
            wait = max(_retry_after(error), FIRST_WAIT * 2 ** (tries - 1) * random.SystemRandom().uniform(0.75, 1))
            if tries == TRIES or not _is_worth_retrying(model, error) or time.monotonic() + wait > started + PATIENCE:
                # Without its cause, whose traceback would show whatever the server echoed of the key.
                raise ModelError(_explain(model, error, tries)) from None
        _sleep(wait)


def _is_worth_retrying(model: Model, error: Exception) -> bool:
    if status := _status(error):
        is_out_of_credit = getattr(error, "code", None) == "insufficient_quota"
        return (status in _PASSING_STATUSES or status >= 500) and not is_out_of_credit and not retries_itself(model)
    if _is_network_error(error) or getattr(error, "is_retryable", False):
        return not retries_itself(model)
    return _is_garbled(model, error)


def _status(error: Exception) -> int | None:
    status = getattr(error, "status_code", None)
    return status if isinstance(status, int) else None


def _is_network_error(error: Exception) -> bool:
    """By name, since each provider has classes of its own, and importing them is slow."""
    return any(kind.__name__ in _NETWORK_ERRORS for kind in type(error).__mro__)


def _is_garbled(model: Model, error: Exception) -> bool:
    """From a model that has no server, these errors are bugs."""
    return isinstance(error, _GARBLED) and hasattr(model, "max_retries")


def _retry_after(error: Exception) -> float:
    """The seconds that the server asked for, as a number or as a date."""
    headers = getattr(getattr(error, "response", None), "headers", None) or {}
    asked = headers.get("retry-after", "")
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", asked):
        return float(asked)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(asked).timestamp() - time.time()
    return 0.0


def _sleep(seconds: float) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        check_clock()
        time.sleep(min(left, 0.05))


def _explain(model: Model, error: Exception, tries: int) -> str:
    url = getattr(model, "openai_api_base", None)
    cause = _cause(model, error)
    for secret in secrets(model):
        cause = cause.replace(secret, "[key]") if len(secret) >= _SHORTEST_SECRET else cause
    where = f" at {url}" if url else ""
    often = f" in {tries} tries" if tries > 1 else ""
    message = _CREDENTIALS.sub("[key]", f"the model{where} could not be reached{often}: {cause}")
    return shorten(message, 400) + _advice(model, error)


def _cause(model: Model, error: Exception) -> str:
    if status := _status(error):
        body = getattr(error, "body", None)
        return f"HTTP {status}: {body.get('message', body) if isinstance(body, dict) else error}"
    if _is_garbled(model, error):
        return f"its reply holds no completion ({error})"
    return str(error) or type(error).__name__


def _advice(model: Model, error: Exception) -> str:
    variable = (getattr(model, "metadata", None) or {}).get("key_variable")
    if _status(error) in (401, 403) and variable:
        return f" (the key for this server is read from {variable})"
    wait = _retry_after(error)
    return f" (it asks for a wait of {wait:.0f} s)" if wait >= 1 else ""
