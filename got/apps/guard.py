"""Agent middleware that verifies the mathematics of a model's reply."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, HumanMessage

from got.errors import Unread
from got.routing.reading import problem_text
from got.verifying.verification import Verification
from got.verifying.verifier import Verifier

_TRY_AGAIN = "A check found a mistake in that reply: {reason}\nWrite the whole reply again, with the mistake mended."
_FLAG = "\n\nA check found a mistake in this reply: {reason}"


class Guard(AgentMiddleware):
    """A refuted reply goes back to the model with the reason, `retries` times. If it is still wrong, it says so.

    Only the last try joins the conversation. Its `response_metadata["verification"]` is the verifier's JSON object.
    """

    def __init__(self, verifier: Verifier | None = None, *, retries: int = 1) -> None:
        if retries < 0:
            raise ValueError(f"retries must be at least 0, not {retries}")
        self.verifier = verifier or Verifier()
        self.retries = retries

    def wrap_model_call(self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]) -> ModelResponse:
        problem, left = _problem(request), self.retries
        while reply := _final_reply(response := handler(request)):
            found = self.verifier.invoke({"problem": problem, "solution": str(reply.text)})
            if found.verdict != "wrong" or not left:
                return _marked(response, reply, found)
            request, left = _handed_back(request, reply, found), left - 1
        return response

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        problem, left = _problem(request), self.retries
        while reply := _final_reply(response := await handler(request)):
            found = await self.verifier.ainvoke({"problem": problem, "solution": str(reply.text)})
            if found.verdict != "wrong" or not left:
                return _marked(response, reply, found)
            request, left = _handed_back(request, reply, found), left - 1
        return response


def _problem(request: ModelRequest) -> str | None:
    """Without it, as when it is a picture, the reply's own arithmetic can still be checked."""
    try:
        return problem_text(request.messages)
    except Unread:
        return None


def _final_reply(response: ModelResponse) -> AIMessage | None:
    last = response.result[-1]
    return last if isinstance(last, AIMessage) and last.text and not last.tool_calls else None


def _handed_back(request: ModelRequest, reply: AIMessage, found: Verification) -> ModelRequest:
    return request.override(messages=[*request.messages, reply, HumanMessage(_TRY_AGAIN.format(reason=found.reason))])


def _marked(response: ModelResponse, reply: AIMessage, found: Verification) -> ModelResponse:
    changes: dict[str, Any] = {"response_metadata": {**reply.response_metadata, "verification": found.to_dict()}}
    if found.verdict == "wrong":
        flag, content = _FLAG.format(reason=found.reason), reply.content
        changes["content"] = content + flag if isinstance(content, str) else [*content, {"type": "text", "text": flag}]
    return replace(response, result=[*response.result[:-1], reply.model_copy(update=changes)])
