"""The calls and tokens that one problem may use. Calls are reserved in order, before any of a wave starts."""

from got.models.reply import Reply
from got.result import Usage

_CHARACTERS_A_TOKEN = 2  # Mathematics takes many tokens; guessing high keeps the limit.


class Budget:
    def __init__(self, calls: int, tokens: int | None) -> None:
        self.spent: str | None = None  # Why a call had to be refused.
        self._most_calls = calls
        self._most_tokens = tokens
        self._calls = 0
        self._charged = 0
        self._reserved = 0
        self._input: int | None = 0
        self._output: int | None = 0

    def reserve(self, prompt: str, reply_tokens: int) -> bool:
        tokens = len(prompt) // _CHARACTERS_A_TOKEN + reply_tokens
        if self._calls >= self._most_calls:
            self.spent = f"the limit of {self._most_calls} calls was reached"
        elif self._most_tokens is not None and self._charged + self._reserved + tokens > self._most_tokens:
            self.spent = f"the limit of {self._most_tokens} tokens was reached"
        else:
            self._calls += 1
            self._reserved += tokens
            return True
        return False

    def settle(self, prompts: list[str], replies: list[Reply]) -> None:
        """Replace a wave's reservations by what it used."""
        self._reserved = 0
        for prompt, reply in zip(prompts, replies, strict=True):
            if reply.input_tokens is None or reply.output_tokens is None:
                self._input = self._output = None
                self._charged += (len(prompt) + len(reply.text)) // _CHARACTERS_A_TOKEN
                continue
            self._charged += reply.input_tokens + reply.output_tokens
            if self._input is not None and self._output is not None:
                self._input += reply.input_tokens
                self._output += reply.output_tokens

    def usage(self, seconds: float) -> Usage:
        return Usage(self._calls, self._input, self._output, round(seconds, 3))
