"""A chat model that answers by a function of the prompt."""

from collections.abc import Callable

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import Field


class Scripted(BaseChatModel):
    respond: Callable[[str, str], str]  # From the prompt and the call's role to the reply.
    calls: list[tuple[str, str]] = Field(default_factory=list)

    @property
    def _llm_type(self):
        return "scripted"

    def _generate(self, messages, stop=None, run_manager=None, **kwargs):
        prompt, role = messages[-1].text, messages[-1].response_metadata["sample"]["role"]
        self.calls.append((prompt, role))
        return ChatResult(generations=[ChatGeneration(message=AIMessage(self.respond(prompt, role)))])

    def roles(self):
        return [role for _, role in self.calls]


def goal_in(prompt):
    return prompt.rpartition("\nGOAL: ")[2].partition("\n")[0]


def proposing(replies, otherwise=""):
    """Answers each goal's prompt from the dictionary, and every other call with `otherwise`."""
    return Scripted(respond=lambda prompt, role: replies.get(goal_in(prompt), "") if role == "propose" else otherwise)


def by_role(**replies):
    """Roles are spelled with underscores. A list is given out in turn, and any other role says yes."""

    def respond(prompt, role):
        reply = replies.get(role.replace(" ", "_"), "VERDICT: yes")
        return reply.pop(0) if isinstance(reply, list) else reply

    return Scripted(respond=respond)
