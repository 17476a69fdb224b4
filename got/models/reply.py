"""One call to a chat model, with every odd reply normalised in one place."""

import re
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from langchain_core.messages import BaseMessage, HumanMessage
from langchain_core.runnables import RunnableConfig

from got.calling.stage import is_in_graph, is_watched
from got.errors import ModelError
from got.models.faults import with_retries
from got.models.traits import Model, is_chat_model

LONGEST_REPLY = 100_000

Flaw = Literal["cut off", "refused", "empty", "over the context limit"]

_ENDINGS: dict[str, Flaw] = {
    **dict.fromkeys(("length", "max_tokens", "incomplete", "abort", "error"), "cut off"),
    **dict.fromkeys(("content_filter", "refusal", "safety"), "refused"),
    "context_overflow": "over the context limit",
}
_ENDING_KEYS = ("finish_reason", "normalized_finish_reason", "stop_reason", "stopReason", "done_reason", "status")
_THINKING_BEGINS = re.compile(r"<think(?:ing)?>|\[THINK\]|<\|channel\|>analysis")
_THINKING_ENDS = re.compile(r"</think(?:ing)?>|\[/THINK\]|<\|channel\|>final<\|message\|>")
_UNSTREAMED = "nostream"  # LangGraph keeps a call with this tag out of the user's stream of messages.


class Reply(NamedTuple):
    text: str
    characters: int  # Of all that the model wrote, its thinking included.
    input_tokens: int | None = None
    output_tokens: int | None = None
    flaw: Flaw | None = None


def get_reply(
    model: Model,
    prompt: str,
    sample: Mapping[str, object],
    config: RunnableConfig,
    resending: Callable[[], None] = lambda: None,
) -> Reply:
    # The metadata is part of a LangChain cache's key and not of the request, so each sample stays its own draw.
    message = HumanMessage(_encodable(prompt), response_metadata={"sample": sample})
    # Under `astream_events` a chat model would stream, and many servers then report no usage.
    options = {"stream": False} if is_watched(config) and is_chat_model(model) else {}
    named: RunnableConfig = {**config, "run_name": str(sample["role"])}
    if is_in_graph(config):
        named["tags"] = [*config.get("tags", ()), _UNSTREAMED]
    response = with_retries(model, lambda: model.invoke([message], named, **options), resending)
    if isinstance(response, str):
        return _normalised(response, prompt, None)
    if not isinstance(response, BaseMessage):
        raise ModelError(f"a model must return a message or a string, not {type(response).__name__}")
    reply = _normalised(str(response.text), prompt, _flaw(response))
    read, written = tokens_used(response)
    return reply._replace(input_tokens=read, output_tokens=written)


def tokens_used(message: BaseMessage) -> tuple[int | None, int | None]:
    usage = getattr(message, "usage_metadata", None) or {}
    read, written = usage.get("input_tokens"), usage.get("output_tokens")
    if read is not None and written is not None:  # Some servers count thinking only in the total.
        written = max(written, usage.get("total_tokens", 0) - read)
    return read, written


def ending(message: BaseMessage) -> str | None:
    """Why the reply ended, under whichever key its provider uses. A bad ending comes first."""
    endings = [str(found).lower() for key in _ENDING_KEYS if (found := message.response_metadata.get(key))]
    return min(endings, key=lambda found: found not in _ENDINGS, default=None)


def _flaw(message: BaseMessage) -> Flaw | None:
    if message.additional_kwargs.get("refusal"):
        return "refused"
    return _ENDINGS.get(ending(message) or "")


def _normalised(written: str, prompt: str, flaw: Flaw | None) -> Reply:
    """Without the prompt, which plain pipelines repeat, its thinking, or a last line that was cut short."""
    written = written.rpartition(prompt)[2] if prompt else written
    text, *unfinished = _THINKING_BEGINS.split(_THINKING_ENDS.split(written)[-1], maxsplit=1)
    if unfinished or len(text) > LONGEST_REPLY:
        flaw = flaw or "cut off"
    if flaw:
        text = text[:LONGEST_REPLY].rpartition("\n")[0] if flaw == "cut off" else ""
    text = _encodable(text).strip()
    return Reply(text, len(written), flaw=flaw or (None if text else "empty"))


def _encodable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no request or terminal can."""
    return text.encode(errors="replace").decode()
