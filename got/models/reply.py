"""One call to a chat model, with every odd reply normalised in one place."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from langchain_core.messages import BaseMessage, HumanMessage
from langchain_core.runnables import RunnableConfig

from got.calling.stage import is_watched
from got.errors import ModelError
from got.models.faults import with_retries
from got.models.traits import Model, is_chat_model

LONGEST_REPLY = 100_000

Flaw = Literal["cut off", "refused", "empty"]

_ENDINGS: dict[str, Flaw] = {
    **dict.fromkeys(("length", "max_tokens", "incomplete", "abort", "error"), "cut off"),
    **dict.fromkeys(("content_filter", "refusal", "safety"), "refused"),
}
_ENDING_KEYS = ("finish_reason", "stop_reason", "done_reason", "status")  # Each provider has its own.


class Reply(NamedTuple):
    text: str
    characters: int  # Of all that the model wrote, its thinking included.
    input_tokens: int | None = None
    output_tokens: int | None = None
    flaw: Flaw | None = None


def get_reply(model: Model, prompt: str, sample: Mapping[str, object], config: RunnableConfig) -> Reply:
    # The metadata is part of a LangChain cache's key and not of the request, so each sample stays its own draw.
    message = HumanMessage(_encodable(prompt), response_metadata={"sample": sample})
    # Under `astream_events` a chat model would stream, and many servers then report no usage.
    options = {"stream": False} if is_watched(config) and is_chat_model(model) else {}
    named: RunnableConfig = {**config, "run_name": str(sample["role"])}
    response = with_retries(model, lambda: model.invoke([message], named, **options))
    if isinstance(response, str):
        return _normalised(response, prompt, None)
    if not isinstance(response, BaseMessage):
        raise ModelError(f"a model must return a message or a string, not {type(response).__name__}")
    usage = getattr(response, "usage_metadata", None) or {}
    reply = _normalised(str(response.text), prompt, _flaw(response))
    return reply._replace(input_tokens=usage.get("input_tokens"), output_tokens=usage.get("output_tokens"))


def _flaw(message: BaseMessage) -> Flaw | None:
    if message.additional_kwargs.get("refusal"):
        return "refused"
    endings = (str(message.response_metadata.get(key)).lower() for key in _ENDING_KEYS)
    return next((_ENDINGS[ending] for ending in endings if ending in _ENDINGS), None)


def _normalised(written: str, prompt: str, flaw: Flaw | None) -> Reply:
    """Without the prompt, which plain pipelines repeat, its thinking, or a last line that was cut short."""
    written = written.rpartition(prompt)[2] if prompt else written
    text, *unfinished = re.split(r"<think(?:ing)?>", re.split(r"</think(?:ing)?>", written)[-1], maxsplit=1)
    if unfinished or len(text) > LONGEST_REPLY:
        flaw = flaw or "cut off"
    if flaw:
        text = text[:LONGEST_REPLY].rpartition("\n")[0] if flaw == "cut off" else ""
    text = _encodable(text).strip()
    return Reply(text, len(written), flaw=flaw or (None if text else "empty"))


def _encodable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no request or terminal can."""
    return text.encode(errors="replace").decode()
