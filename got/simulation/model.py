"""A chat model that is asked the real prompts, and errs at the rates it is given."""

import json
import re
from collections.abc import Callable
from random import Random
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import Field

from got.dialogue.subject import current_subject
from got.simulation import backward, forward
from got.simulation.draw import Draw, Skill

RESPONDERS: dict[str, Callable[[Draw], str]] = {**backward.RESPONDERS, **forward.RESPONDERS}

# Words, groups of up to three digits, runs of signs and of spaces: about how GPT-4's tokenizer cuts such text.
_TOKEN = re.compile(r" ?[^\W\d]+|\d{1,3}| ?[^\w\s]+|\s+")


class SimulatedModel(BaseChatModel):
    """Each reply is a function of the seed, the prompt and the sample's identity. See `Skill` for the rates."""

    accuracy: float | None = Field(default=0.3, ge=0, le=1)
    slips: float = Field(default=0.2, ge=0, le=1)
    false_accept: float = Field(default=0.0, ge=0, le=1)
    false_reject: float = Field(default=0.0, ge=0, le=1)
    correlation: float = Field(default=0.0, ge=0, le=1)
    seed: int = 0

    @property
    def _llm_type(self) -> str:
        return "simulated"

    @property
    def _identifying_params(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Skill._fields}

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        prompt, sample = str(messages[-1].text), messages[-1].response_metadata.get("sample", {})
        subject, respond = current_subject(), RESPONDERS.get(sample.get("role"))
        text = ""
        if subject and respond:
            rng = Random(json.dumps([self.seed, prompt, sample], sort_keys=True))
            text = respond(Draw(Skill(**self._identifying_params), prompt, *subject, rng))
        asked, said = len(_TOKEN.findall(prompt)), len(_TOKEN.findall(text))
        usage = {"input_tokens": asked, "output_tokens": said, "total_tokens": asked + said}
        return ChatResult(generations=[ChatGeneration(message=AIMessage(text, usage_metadata=usage))])
