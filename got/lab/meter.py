"""Every paid call passes the meter, which limits how many are in flight, how fast they start and what they cost."""

import math
import threading
from collections.abc import Callable
from typing import NamedTuple

from langchain_core.rate_limiters import InMemoryRateLimiter

from got.lab.records import StoredReply

CAP_REACHED = "the cap on spending was reached"
ASSUMED_REPLY_TOKENS = 256
_CHARACTERS_A_TOKEN = 2  # Guessing many tokens keeps the cap.


class Stopped(BaseException):
    """No further call may be made. Like an interrupt, it passes through the handlers of provider failures."""


class Prices(NamedTuple):
    """Dollars for a million tokens."""

    input: float
    output: float

    def cost(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class Spend(NamedTuple):
    calls: float = 0
    dollars: float = 0.0

    def plus(self, other: "Spend", times: float = 1) -> "Spend":
        return Spend(self.calls + times * other.calls, self.dollars + times * other.dollars)


class Limits(NamedTuple):
    concurrency: int = 8
    rate: float | None = None  # Calls a second.
    cap: Spend = Spend(math.inf, math.inf)
    prices: Prices | None = None

    def charge(self, reply: StoredReply) -> Spend:
        if reply.input_tokens is None or reply.output_tokens is None:
            return self.guess(reply.prompt or "", len(reply.text) // _CHARACTERS_A_TOKEN)
        return Spend(1, self.prices.cost(reply.input_tokens, reply.output_tokens) if self.prices else 0.0)

    def guess(self, prompt: str, reply_tokens: int) -> Spend:
        return Spend(1, self.prices.cost(len(prompt) / _CHARACTERS_A_TOKEN, reply_tokens) if self.prices else 0.0)


class Meter:
    def __init__(self, limits: Limits, spent: Spend, reply_tokens: int | None) -> None:
        self._limits = limits
        self._spent = spent  # With what the calls in flight might cost.
        self._reply_tokens = reply_tokens or ASSUMED_REPLY_TOKENS
        self._in_flight = 0
        self._stopped: str | None = None
        self._changed = threading.Condition()
        self._pace = limits.rate and InMemoryRateLimiter(
            requests_per_second=limits.rate, check_every_n_seconds=min(0.1, 0.1 / limits.rate)
        )

    def pay(self, prompt: str, call: Callable[[], StoredReply]) -> StoredReply:
        held, charged = self._limits.guess(prompt, self._reply_tokens), Spend()
        self._reserve(held)
        try:
            reply = call()
            charged = self._limits.charge(reply)
            return reply
        finally:
            with self._changed:
                self._spent = self._spent.plus(held, -1).plus(charged)
                self._in_flight -= 1
                self._changed.notify_all()

    def count_resending(self, prompt: str) -> None:
        """A server may bill a request that timed out, so it counts towards the cap."""
        with self._changed:
            self._spent = self._spent.plus(self._limits.guess(prompt, self._reply_tokens))
            if self._spent.calls > self._limits.cap.calls or self._spent.dollars > self._limits.cap.dollars:
                raise Stopped(CAP_REACHED)

    def keep_pace(self) -> None:
        """Before each request, a retry included."""
        if self._pace:
            self._pace.acquire()
        self.check()

    def _reserve(self, held: Spend) -> None:
        with self._changed:
            while not self._stopped:
                wanted, cap = self._spent.plus(held), self._limits.cap
                fits = wanted.calls <= cap.calls and wanted.dollars <= cap.dollars
                if fits and self._in_flight < self._limits.concurrency:
                    self._spent, self._in_flight = wanted, self._in_flight + 1
                    return
                if not self._in_flight:
                    raise Stopped(CAP_REACHED)
                self._changed.wait()  # Those in flight may cost less than was held for them.
            raise Stopped(self._stopped)

    def stop(self, reason: str) -> None:
        with self._changed:
            self._stopped = self._stopped or reason
            self._changed.notify_all()

    def check(self) -> None:
        if self._stopped:
            raise Stopped(self._stopped)

    def wait_for_calls(self, seconds: float | None = None) -> None:
        """A reply that is on its way has been paid for, and is worth keeping."""
        with self._changed:
            self._changed.wait_for(lambda: not self._in_flight, seconds)
