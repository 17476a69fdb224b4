"""Which failures of a call may pass, how long to wait for them, and how to tell of the others."""

import random
import re
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

from langchain_core.messages import AIMessage, UsageMetadata

from got.dialogue.replies import shorten
from got.errors import Cancelled, ModelError, OutOfBudget
from got.models.traits import Model, retries_itself, secrets
from got.models.wave import check_clock_while_waiting

T = TypeVar("T")

TRIES = 7
TRIES_WHEN_BUSY = 14  # A rate limit or an overload takes minutes to pass.
FIRST_WAIT = 0.1  # Seconds. Each later wait is twice the last.
LONGEST_WAIT = 60.0
PATIENCE = 300.0  # Seconds after which a call's faults count as lasting.

_PASSING_STATUSES = (408, 409, 425, 429)
_BUSY_STATUSES = (429, 503, 529)
_TIMEOUTS = {"APITimeoutError", "ReadTimeout", "ReadTimeoutError", "ModelTimeoutError", "TimeoutError"}
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|(?:prompt|input) is too long", re.IGNORECASE)
_WAIT_IN_BODY = re.compile(r"(?:retryDelay\W+|retry in |try again in )([0-9]{1,9}(?:\.[0-9]+)?) ?s")
_NUMBER = re.compile(r"[0-9]{1,9}(\.[0-9]+)?")
_NETWORK_ERRORS = {"APIConnectionError", "TransportError", "ConnectionError", "TimeoutError"}
# What LangChain raises when a body under HTTP 200 is no completion. No client retries these.
_GARBLED = (LookupError, TypeError, ValueError, AttributeError)
_CREDENTIALS = re.compile(r"\bsk-[\w*.-]{4,}|(?<=Bearer )[^\s'\"]+|(?<=://)[^/\s@]+(?=@)")
_SHORTEST_SECRET = 5


def with_retries(model: Model, request: Callable[[], T], resending: Callable[[], None] = lambda: None) -> T | AIMessage:
    """The one layer of retries: what the model's own client has tried again is not tried again here."""
    started, tries = time.monotonic(), 0
    while True:
        check_clock_while_waiting()
        tries += 1
        try:
            return request()
        except (Cancelled, OutOfBudget):
            raise
        except Exception as error:
            if _is_too_long(error) or getattr(error, "code", None) == "content_filter":
                return _no_reply("context_overflow" if _is_too_long(error) else "content_filter")
            backoff = min(FIRST_WAIT * 2 ** (tries - 1), LONGEST_WAIT) * random.SystemRandom().uniform(0.75, 1)
            wait = max(_retry_after(error), backoff)
            is_last = tries >= (TRIES_WHEN_BUSY if _status(error) in _BUSY_STATUSES else TRIES)
            if is_last or not _is_worth_retrying(model, error) or time.monotonic() + wait > started + PATIENCE:
                # Without its cause, whose traceback would show whatever the server echoed of the key.
                raise ModelError(_explain(model, error, tries)) from None
            if _is_one_of(error, _TIMEOUTS):
                resending()
        _sleep(wait)


def _no_reply(cause: str) -> AIMessage:
    """The server will not take this prompt, though it may take others. That costs one reply, and not the problem."""
    usage = UsageMetadata(input_tokens=0, output_tokens=0, total_tokens=0)
    return AIMessage("", response_metadata={"finish_reason": cause}, usage_metadata=usage)


def _is_too_long(error: Exception) -> bool:
    is_said = _status(error) in (400, 413) and bool(_TOO_LONG.search(f"{error} {getattr(error, 'code', '')}"))
    return is_said or _is_one_of(error, {"ContextOverflowError"})


def _is_worth_retrying(model: Model, error: Exception) -> bool:
    if status := _status(error):
        is_out_of_credit = getattr(error, "code", None) == "insufficient_quota"
        return (status in _PASSING_STATUSES or status >= 500) and not is_out_of_credit and not retries_itself(model)
    if _is_one_of(error, _NETWORK_ERRORS) or getattr(error, "is_retryable", False):
        return not retries_itself(model)
    return _is_garbled(model, error)


def _status(error: Exception) -> int | None:
    places = (getattr(error, "status_code", None), getattr(error, "code", None), _boto(error).get("HTTPStatusCode"))
    return next((status for status in places if isinstance(status, int) and status >= 100), None)


def _boto(error: Exception) -> dict[str, Any]:
    """Botocore's errors hold their response as a dictionary."""
    response = getattr(error, "response", None)
    return dict(response.get("ResponseMetadata", {})) if isinstance(response, dict) else {}


def _is_one_of(error: Exception, names: set[str]) -> bool:
    """By name, since each provider has classes of its own, and importing them is slow."""
    return any(kind.__name__ in names for kind in type(error).__mro__)


def _is_garbled(model: Model, error: Exception) -> bool:
    """From a model that has no server, these errors are bugs."""
    return isinstance(error, _GARBLED) and hasattr(model, "max_retries")


def _retry_after(error: Exception) -> float:
    """The seconds that the server asked for, in a header or in its message."""
    headers = getattr(getattr(error, "response", None), "headers", None) or _boto(error).get("HTTPHeaders", {})
    if _NUMBER.fullmatch(asked := headers.get("retry-after-ms", "")):
        return float(asked) / 1000
    if _NUMBER.fullmatch(asked := headers.get("retry-after", "")):
        return float(asked)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(asked).timestamp() - time.time()
    said = _WAIT_IN_BODY.search(str(error))
    return float(said[1]) if said else 0.0


def _sleep(seconds: float) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        check_clock_while_waiting()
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
