"""One call to a chat model, with every odd reply normalised in one place."""

import re
from typing import Any, NamedTuple

from langchain_core.messages import HumanMessage
from langchain_core.runnables import Runnable, RunnableConfig

from got.errors import ModelError

_LONGEST_REPLY = 100_000


class Reply(NamedTuple):
    text: str
    input_tokens: int | None
    output_tokens: int | None


def get_reply(model: Runnable[Any, Any], prompt: str, sample: dict[str, object], config: RunnableConfig) -> Reply:
    # The metadata is part of a LangChain cache's key and not of the request, so each sample stays its own draw.
    message = HumanMessage(prompt, response_metadata={"sample": sample})
    try:
        response = model.invoke([message], {**config, "run_name": str(sample["role"])})
    except Exception as error:
        raise ModelError(f"the model could not be reached: {' '.join(str(error).split())[:300]}") from error
    if isinstance(response, str):
        return Reply(_spoken(response, is_cut_off=False), None, None)
    usage = getattr(response, "usage_metadata", None) or {}
    text = _spoken(str(response.text), is_cut_off=response.response_metadata.get("finish_reason") == "length")
    return Reply(text, usage.get("input_tokens"), usage.get("output_tokens"))


def _spoken(text: str, *, is_cut_off: bool) -> str:
    """The reply without its thinking, and without a last line that was cut short."""
    text = re.split(r"<think>", text.rpartition("</think>")[2], maxsplit=1)[0]
    if is_cut_off or len(text) > _LONGEST_REPLY:
        text = text[:_LONGEST_REPLY].rpartition("\n")[0]
    return text.strip()
