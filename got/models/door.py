"""Every call to a model goes through here, in waves: they run at once, and are admitted and answered in order."""

from collections import Counter
from collections.abc import Generator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from langchain_core.runnables import RunnableConfig

from got.errors import OutOfBudget
from got.models.budget import Budget
from got.models.reply import Flaw, Reply, get_reply
from got.models.traits import Model, reply_limit
from got.models.wave import run_wave
from got.subject import Subject, with_subject

T = TypeVar("T")


class Call(NamedTuple):
    prompt: str
    role: str
    position: int = 0  # Tells apart samples of one prompt, such as the inspectors of a series.
    inspector: bool = False  # Whether it goes to the inspecting model, whose reply counts only if it is whole.
    subject: Subject | None = None


#: Yields one call at a time, is sent each reply's text, and returns what it made of them.
Conversation = Generator[Call, str, T]


class Door:
    """One problem's access to the models. A sample's identity is its prompt, role, position and attempt."""

    def __init__(self, llm: Model | None, inspector: Model | None, budget: Budget, concurrency: int) -> None:
        self._llm = llm
        self._inspector = llm if inspector is None else inspector
        self._budget = budget
        self._concurrency = concurrency
        self._attempts: Counter[tuple[str, str, int]] = Counter()
        self._flaws: Counter[Flaw] = Counter()
        self.has_proposer = llm is not None
        self.has_inspector = self._inspector is not None

    @property
    def spent(self) -> str | None:
        """Why a call was refused, once one has been."""
        return self._budget.spent

    @property
    def trouble(self) -> str | None:
        """What was wrong with the replies, where that may explain a failure."""
        flaws = ", ".join(f"{count} {flaw}" for flaw, count in sorted(self._flaws.items()))
        return f"of the model's replies: {flaws}" if flaws else None

    def talk(self, conversations: Sequence[Conversation[T]], config: RunnableConfig) -> list[T | None]:
        """Advance the conversations together. One that the budget cuts short gives None."""
        outcomes: list[T | None] = [None] * len(conversations)
        heard: dict[int, Any] = dict.fromkeys(range(len(conversations)))
        while heard:
            calls = {}
            for i, text in heard.items():
                try:
                    calls[i] = conversations[i].send(text)
                except StopIteration as end:
                    outcomes[i] = end.value
            heard = dict(zip(calls, self._answer(list(calls.values()), config), strict=False))
        return outcomes

    def ask(self, calls: Sequence[Call], config: RunnableConfig) -> list[str]:
        """Single calls, all at once. Raises `OutOfBudget` unless all of them fit."""
        texts = self._answer(list(calls), config)
        if len(texts) < len(calls):
            raise OutOfBudget(self.spent)
        return texts

    def _answer(self, calls: list[Call], config: RunnableConfig) -> list[str]:
        """The replies to as many of the first calls as the budget allows."""
        texts: list[str] = []
        while waiting := calls[len(texts) :]:
            admitted = self._budget.admit([(call.prompt, reply_limit(self._model(call))) for call in waiting])
            if not admitted:
                break
            texts += self._wave(waiting[:admitted], config)
        return texts

    def _model(self, call: Call) -> Model:
        model = self._inspector if call.inspector else self._llm
        assert model is not None
        return model

    def _wave(self, calls: list[Call], config: RunnableConfig) -> list[str]:
        jobs = [partial(self._call, call, self._sample(call), config) for call in calls]
        replies = run_wave(jobs, min(self._concurrency, config.get("max_concurrency") or self._concurrency))
        self._flaws.update(reply.flaw for reply in replies if reply.flaw)
        # A verdict that was cut off might have gone on to take itself back.
        return ["" if call.inspector and reply.flaw else reply.text for call, reply in zip(calls, replies, strict=True)]

    def _sample(self, call: Call) -> dict[str, object]:
        identity = (call.prompt, call.role, call.position)
        self._attempts[identity] += 1
        return {"role": call.role, "position": call.position, "attempt": self._attempts[identity] - 1}

    def _call(self, call: Call, sample: dict[str, object], config: RunnableConfig) -> Reply:
        model = self._model(call)
        self._budget.count_call()
        reply = with_subject(call.subject, partial(get_reply, model, call.prompt, sample, config))
        self._budget.charge(call.prompt, reply_limit(model), reply)
        return reply
