"""The replies for one case. A sample is drawn once, which gives arms shared samples, and runs resume and replay.

Cases share nothing: one lucky verdict must not count in every problem where the same step comes up.
"""

import hashlib
import json
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable, RunnableConfig

from got.lab.meter import Meter
from got.lab.models import Connection, real_model, simulated_model
from got.lab.plan import RANDOM, Sampling, is_real
from got.lab.records import StoredReply, Use
from got.models.faults import with_retries
from got.models.reply import ending, tokens_used


class Source(NamedTuple):
    """Where replies that are not on record come from, and where they go."""

    seed: int
    sampling: Sampling
    connection: Connection
    meter: Meter
    keep: Callable[[StoredReply], None]


class Tape:
    def __init__(self, case: str, known: Iterable[StoredReply], source: Source) -> None:
        self.source = source
        self._case = case
        self._known = {reply.key: reply for reply in known}
        self._drawing: dict[str, threading.Lock] = {}
        self._simulated: dict[str, Runnable[Any, Any]] = {}

    def reply(self, spec: str, message: BaseMessage) -> StoredReply:
        identity = json.dumps([spec, message.text, message.response_metadata["sample"]], sort_keys=True)
        key = hashlib.sha256(identity.encode()).hexdigest()[:24]
        with self._drawing.setdefault(key, threading.Lock()):
            if key not in self._known:
                draw = partial(self._draw, key, spec, message)
                self._known[key] = self.source.meter.pay(str(message.text), draw) if is_real(spec) else draw()
            return self._known[key]

    def _draw(self, key: str, spec: str, message: BaseMessage) -> StoredReply:
        model, started = self._model(spec), time.monotonic()

        def request() -> Any:
            if is_real(spec):
                self.source.meter.keep_pace()
            return model.invoke([message], {"callbacks": []})

        response = with_retries(model, request, partial(self.source.meter.count_resending, str(message.text)))
        input_tokens, output_tokens = (0, 0) if spec == RANDOM else tokens_used(response)
        reply = StoredReply(
            case=self._case,
            key=key,
            model=spec,
            sample=message.response_metadata["sample"],
            prompt=str(message.text) if is_real(spec) else None,
            text=str(response.text),
            finish_reason=ending(response),
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            seconds=round(time.monotonic() - started, 4),
            served_model=response.response_metadata.get("model_name"),
            fingerprint=response.response_metadata.get("system_fingerprint"),
        )
        self.source.keep(reply)
        return reply

    def _model(self, spec: str) -> Runnable[Any, Any]:
        if is_real(spec):
            return real_model(spec, self.source.sampling, self.source.connection)
        if spec not in self._simulated:
            self._simulated[spec] = simulated_model(spec, f"{self.source.seed} {self._case}")
        return self._simulated[spec]


class Tally:
    """The replies that one arm was given, and the time that it spent other than waiting for them."""

    def __init__(self, tape: Tape) -> None:
        self.tape = tape
        self._replies: list[StoredReply] = []
        self._waiting = 0
        self._working = 0.0
        self._working_since = time.monotonic()
        self._counting = threading.Lock()

    def model(self, spec: str | None) -> "RecordedModel | None":
        return RecordedModel(spec, self) if spec else None

    def reply(self, spec: str, message: BaseMessage) -> StoredReply:
        self._wait(+1)
        try:
            reply = self.tape.reply(spec, message)
        finally:
            self._wait(-1)
        self._replies.append(reply)
        return reply

    def _wait(self, change: int) -> None:
        with self._counting:
            now = time.monotonic()
            self._working += 0 if self._waiting else now - self._working_since
            self._working_since = now
            self._waiting += change

    def take(self) -> Use:
        """What was used since the last time."""
        self._wait(0)
        replies, working, self._replies, self._working = self._replies, self._working, [], 0.0
        calls = [
            Use(calls=1, input_tokens=r.input_tokens, output_tokens=r.output_tokens, seconds=r.seconds) for r in replies
        ]
        return total([*calls, Use(seconds=working)])


def total(uses: Sequence[Use]) -> Use:
    def tokens(counts: list[int | None]) -> int | None:
        return None if None in counts else sum(filter(None, counts))

    return Use(
        calls=sum(use.calls for use in uses),
        input_tokens=tokens([use.input_tokens for use in uses]),
        output_tokens=tokens([use.output_tokens for use in uses]),
        seconds=round(sum(use.seconds for use in uses), 4),
    )


class RecordedModel(Runnable[Sequence[BaseMessage], AIMessage]):
    """What a method takes for its chat model."""

    def __init__(self, spec: str, tally: Tally) -> None:
        self.max_tokens = tally.tape.source.sampling.reply_tokens
        self._spec = spec
        self._tally = tally

    def invoke(self, input: Sequence[BaseMessage], config: RunnableConfig | None = None, **kwargs: Any) -> AIMessage:
        reply = self._tally.reply(self._spec, input[-1])
        message = AIMessage(reply.text, response_metadata={"finish_reason": reply.finish_reason})
        if reply.input_tokens is not None and reply.output_tokens is not None:
            message.usage_metadata = {
                "input_tokens": reply.input_tokens,
                "output_tokens": reply.output_tokens,
                "total_tokens": reply.input_tokens + reply.output_tokens,
            }
        return message
