"""Every call to a model goes through here, in waves: they run at once, and are admitted and answered in order."""

from collections import Counter
from collections.abc import Generator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from langchain_core.runnables import RunnableConfig

from got.dialogue.subject import Subject, with_subject
from got.errors import OutOfBudget
from got.models.budget import Budget
from got.models.reply import Flaw, Reply, get_reply
from got.models.traits import Model, reply_limit
from got.models.wave import run_wave

T = TypeVar("T")

_REDRAWS = 2
_LISTING_ROLES = ("propose", "approaches")  # Each line stands alone, and is checked later.


class Call(NamedTuple):
    prompt: str
    role: str
    position: int = 0  # Tells apart samples of one prompt, such as the inspectors of a series.
    inspector: bool = False  # Whether it goes to the inspecting model, whose reply counts only if it is whole.
    subject: Subject | None = None


#: Yields a call and is sent the reply's text, or a list of calls for a list of texts. It returns what it made of them.
Conversation = Generator[Call | list[Call], Any, T]


def together(conversations: Sequence[Conversation[T]]) -> Conversation[list[T]]:
    """Several as one, whose calls go out at once."""
    outcomes: dict[int, T] = {}
    heard: dict[int, Any] = dict.fromkeys(range(len(conversations)))
    while asked := _advance(conversations, heard, outcomes):
        heard = _shared_out((yield _flat(asked)), asked)
    return [outcomes[i] for i in range(len(conversations))]


def _advance(
    conversations: Sequence[Conversation[T]], heard: dict[int, Any], outcomes: dict[int, T]
) -> dict[int, Call | list[Call]]:
    asked = {}
    for i, text in heard.items():
        try:
            asked[i] = conversations[i].send(text)
        except StopIteration as end:
            outcomes[i] = end.value
    return asked


def _flat(asked: dict[int, Call | list[Call]]) -> list[Call]:
    return [call for calls in asked.values() for call in (calls if isinstance(calls, list) else [calls])]


def _shared_out(texts: list[str], asked: dict[int, Call | list[Call]]) -> dict[int, Any]:
    """Only to those whose calls were all answered."""
    heard, start = {}, 0
    for i, calls in asked.items():
        end = start + (len(calls) if isinstance(calls, list) else 1)
        if end <= len(texts):
            heard[i] = texts[start:end] if isinstance(calls, list) else texts[start]
        start = end
    return heard


class Door:
    """One problem's access to the models. A sample's identity is its prompt, role, position and attempt."""

    def __init__(
        self, llm: Model | None, inspector: Model | None, budget: Budget, concurrency: int, at_once: bool = False
    ) -> None:
        self._llm = llm
        self._inspector = llm if inspector is None else inspector
        self._budget = budget
        self._concurrency = concurrency
        self._attempts: Counter[tuple[str, str, int]] = Counter()
        self._flaws: Counter[Flaw] = Counter()
        self._losses_last = False  # Once redrawing has failed, it would only multiply the cost.
        self.inspects_at_once = at_once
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
        outcomes: dict[int, T] = {}
        heard: dict[int, Any] = dict.fromkeys(range(len(conversations)))
        while asked := _advance(conversations, heard, outcomes):
            heard = _shared_out(self._answer(_flat(asked), config), asked)
        return [outcomes.get(i) for i in range(len(conversations))]

    def ask(self, calls: Sequence[Call], config: RunnableConfig) -> list[str]:
        """Single calls, all at once. Raises `OutOfBudget` unless all of them fit."""
        texts = self._answer(list(calls), config)
        if len(texts) < len(calls):
            raise OutOfBudget(self.spent)
        return texts

    def _answer(self, calls: list[Call], config: RunnableConfig) -> list[str]:
        """The replies to as many of the first calls as the budget allows."""
        replies = self._draw(calls, config)
        for _ in range(0 if self._losses_last else _REDRAWS):
            lost = [i for i, reply in enumerate(replies) if _is_lost(reply)]
            for i, reply in zip(lost, self._draw([calls[i] for i in lost], config), strict=False):
                replies[i] = reply
        self._losses_last |= any(map(_is_lost, replies))
        # What was cut off may be thinking that no tag marks, so it gives no answer.
        pairs = zip(calls, replies, strict=False)
        return ["" if reply.flaw and call.role not in _LISTING_ROLES else reply.text for call, reply in pairs]

    def _draw(self, calls: list[Call], config: RunnableConfig) -> list[Reply]:
        replies: list[Reply] = []
        while waiting := calls[len(replies) :]:
            admitted = self._budget.admit([(call.prompt, reply_limit(self._model(call))) for call in waiting])
            if not admitted:
                break
            replies += self._wave(waiting[:admitted], config)
        return replies

    def _model(self, call: Call) -> Model:
        model = self._inspector if call.inspector else self._llm
        assert model is not None
        return model

    def _wave(self, calls: list[Call], config: RunnableConfig) -> list[Reply]:
        jobs = [partial(self._call, call, self._sample(call), config) for call in calls]
        replies = run_wave(jobs, min(self._concurrency, config.get("max_concurrency") or self._concurrency))
        self._flaws.update(reply.flaw for reply in replies if reply.flaw)
        return replies

    def _sample(self, call: Call) -> dict[str, object]:
        identity = (call.prompt, call.role, call.position)
        self._attempts[identity] += 1
        return {"role": call.role, "position": call.position, "attempt": self._attempts[identity] - 1}

    def _call(self, call: Call, sample: dict[str, object], config: RunnableConfig) -> Reply:
        model = self._model(call)
        self._budget.count_call()
        reply = with_subject(
            call.subject, partial(get_reply, model, call.prompt, sample, config, self._budget.count_resending)
        )
        self._budget.charge(call.prompt, reply_limit(model), reply)
        # A verdict that was cut off might have gone on to take itself back.
        return reply._replace(text="") if call.inspector and reply.flaw else reply


def _is_lost(reply: Reply) -> bool:
    """An empty reply is not lost: it is all that the model had to say. And a prompt that is too long stays so."""
    return not reply.text and reply.flaw not in ("empty", "over the context limit")
