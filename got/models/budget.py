"""The calls and tokens that one problem may use. A wave is admitted, in order, before any of it starts."""

import threading

from got.errors import OutOfBudget
from got.models.reply import Reply
from got.result import Usage

_CHARACTERS_A_TOKEN = 2  # Mathematics takes many tokens; guessing high keeps the limit.
_USUAL_REPLY = 256


class Budget:
    def __init__(self, calls: int, tokens: int | None) -> None:
        self.spent: str | None = None  # Why a call had to be refused.
        self._most_calls = calls
        self._most_tokens = tokens
        self._lock = threading.Lock()
        self._calls = 0
        self._admitted = 0  # The calls there will have been when this wave is over.
        self._charged = 0
        self._underestimate = 0  # The most by which a call has passed its estimate.
        self._reported: tuple[int, int] | None = (0, 0)

    def admit(self, calls: list[tuple[str, int | None]]) -> int:
        """How many of these calls, each a prompt and its model's reply limit, can run together as the next wave."""
        admitted = min(len(calls), self._most_calls - self._calls)
        if not admitted:
            self.spent = f"the limit of {self._most_calls} calls was reached"
        elif self._most_tokens is not None and not (admitted := self._affordable(calls[:admitted], self._most_tokens)):
            self.spent = f"the limit of {self._most_tokens} tokens was reached"
        self._admitted = self._calls + admitted
        return admitted

    def _affordable(self, calls: list[tuple[str, int | None]], most_tokens: int) -> int:
        left = most_tokens - self._charged
        for index, (prompt, reply_limit) in enumerate(calls):
            left -= _estimate(prompt, reply_limit) + self._underestimate
            if left < 0:
                return index
            if reply_limit is None or not self._calls:
                return index + 1  # Its cost is unknown, so nothing starts after it until that is known.
        return len(calls)

    def count_call(self) -> None:
        with self._lock:
            self._calls += 1

    def count_resending(self) -> None:
        """A server may finish, and bill, a request that timed out. So sending it again is another call."""
        with self._lock:
            if self._admitted >= self._most_calls:
                self.spent = f"the limit of {self._most_calls} calls was reached"
                raise OutOfBudget(f"{self.spent} by requests that timed out")
            self._admitted += 1
            self._calls += 1

    def charge(self, prompt: str, reply_limit: int | None, reply: Reply) -> None:
        with self._lock:
            if reply.input_tokens is None or reply.output_tokens is None:
                self._reported = None
                cost = (len(prompt) + reply.characters) // _CHARACTERS_A_TOKEN
            else:
                cost = reply.input_tokens + reply.output_tokens
                if self._reported:
                    self._reported = (self._reported[0] + reply.input_tokens, self._reported[1] + reply.output_tokens)
            self._charged += cost
            self._underestimate = max(self._underestimate, cost - _estimate(prompt, reply_limit))

    def usage(self, seconds: float) -> Usage:
        input_tokens, output_tokens = self._reported or (None, None)
        return Usage(self._calls, input_tokens, output_tokens, round(seconds, 3))


def _estimate(prompt: str, reply_limit: int | None) -> int:
    return len(prompt) // _CHARACTERS_A_TOKEN + (reply_limit or _USUAL_REPLY)
