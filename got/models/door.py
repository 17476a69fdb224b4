"""Every call to a model goes through here, in waves: they run at once, and are reserved and settled in order."""

from collections import Counter
from collections.abc import Generator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from langchain_core.runnables import Runnable, RunnableConfig

from got.clock import check_clock
from got.errors import OutOfBudget
from got.models.budget import Budget
from got.models.reply import get_reply
from got.models.wave import run_wave
from got.subject import Subject, with_subject

T = TypeVar("T")

_ASSUMED_REPLY_TOKENS = 256


class Call(NamedTuple):
    prompt: str
    role: str
    position: int = 0  # Tells apart samples of one prompt, such as the inspectors of a series.
    inspector: bool = False  # Whether it goes to the inspecting model.
    subject: Subject | None = None


#: Yields one call at a time, is sent each reply's text, and returns what it made of them.
Conversation = Generator[Call, str, T]


class Door:
    """One problem's access to the models. A sample's identity is its prompt, role, position and attempt."""

    def __init__(
        self, llm: Runnable[Any, Any] | None, inspector: Runnable[Any, Any] | None, budget: Budget, concurrency: int
    ) -> None:
        self._llm = llm
        self._inspector = llm if inspector is None else inspector
        self._budget = budget
        self._concurrency = concurrency
        self._attempts: Counter[tuple[str, str, int]] = Counter()
        self.has_proposer = llm is not None
        self.has_inspector = self._inspector is not None

    @property
    def spent(self) -> str | None:
        """Why a call was refused, once one has been."""
        return self._budget.spent

    def talk(self, conversations: Sequence[Conversation[T]], config: RunnableConfig) -> list[T | None]:
        """Advance the conversations together. One that the budget cuts short gives None."""
        outcomes: list[T | None] = [None] * len(conversations)
        heard: dict[int, Any] = dict.fromkeys(range(len(conversations)))
        while heard:
            calls = {}
            for i, text in heard.items():
                try:
                    call = conversations[i].send(text)
                except StopIteration as end:
                    outcomes[i] = end.value
                    continue
                if self._budget.reserve(call.prompt, self._reply_tokens(call)):
                    calls[i] = call
            heard = dict(zip(calls, self._wave(list(calls.values()), config), strict=True))
        return outcomes

    def ask(self, calls: Sequence[Call], config: RunnableConfig) -> list[str]:
        """One wave of single calls. Raises `OutOfBudget` unless all of them fit."""
        texts = self.talk([_once(call) for call in calls], config)
        if None in texts:
            raise OutOfBudget(self.spent)
        return [text for text in texts if text is not None]

    def _model(self, call: Call) -> Runnable[Any, Any]:
        model = self._inspector if call.inspector else self._llm
        assert model is not None
        return model

    def _reply_tokens(self, call: Call) -> int:
        return getattr(self._model(call), "max_tokens", None) or _ASSUMED_REPLY_TOKENS

    def _wave(self, calls: list[Call], config: RunnableConfig) -> list[str]:
        check_clock()
        jobs = []
        for call in calls:
            identity = (call.prompt, call.role, call.position)
            sample = {"role": call.role, "position": call.position, "attempt": self._attempts[identity]}
            self._attempts[identity] += 1
            job = partial(get_reply, self._model(call), call.prompt, sample, config)
            jobs.append(partial(with_subject, call.subject, job))
        replies = run_wave(jobs, min(self._concurrency, config.get("max_concurrency") or self._concurrency))
        self._budget.settle([call.prompt for call in calls], replies)
        return [reply.text for reply in replies]


def _once(call: Call) -> Conversation[str]:
    return (yield call)
