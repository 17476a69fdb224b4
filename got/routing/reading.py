"""From what a caller passes in to a problem that one task has read in full."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage, convert_to_messages
from langchain_core.prompt_values import PromptValue

from got.errors import Unread
from got.limits import MAX_CHARACTERS as MAX_CHARACTERS
from got.routing.following import with_givens
from got.steps import Problem
from got.task import Task

_CLOSE = 0.5  # Of a text, the share that a narrow task must know before the failure is put down to it.
_FEW_WORDS = 20
_FIGURE = re.compile(r"\[asy\]|\\includegraphics|\\begin\{tikz|\b(?:figure|diagram|picture)\b")

Input = str | Mapping[str, Any] | PromptValue | BaseMessage | Sequence[Any]


def problem_text(given: Input) -> str:
    """A string, `{"problem": ...}`, or a conversation's last human message, with the givens that it follows up."""
    if isinstance(given, Mapping):
        if "problem" not in given and "messages" not in given:
            raise Unread("the input has no `problem` key", final=True)
        given = given["problem"] if "problem" in given else given["messages"]
        if isinstance(given, Mapping):
            raise Unread("the problem must be text or messages, not a mapping", final=True)
    if isinstance(given, str):
        return given
    if isinstance(given, BaseMessage):
        return _text_of(given)
    try:
        messages = given.to_messages() if isinstance(given, PromptValue) else convert_to_messages(given)
    except (TypeError, ValueError, KeyError, NotImplementedError):
        raise Unread(f"the problem must be text or messages, not {type(given).__name__}", final=True) from None
    asked = [message for message in messages if isinstance(message, HumanMessage)]
    if not asked:
        raise Unread("none of the messages is from the user", final=True)
    earlier = [str(message.text) if _is_short_text(message) else "" for message in asked[:-1]]
    return reduce(with_givens, [*earlier, _text_of(asked[-1])])


def _is_short_text(message: BaseMessage) -> bool:
    return len(message.text) <= MAX_CHARACTERS and all(block["type"] == "text" for block in message.content_blocks)


def problem_id(given: Input) -> str | int | None:
    """Any other kind of id, such as a UUID, becomes text, so that the result can be saved."""
    label = given.get("id") if isinstance(given, Mapping) else None
    return label if label is None or type(label) is int else str(label)


def _text_of(message: BaseMessage) -> str:
    """A picture or a file may hold part of the problem, so it is never skipped."""
    if others := [block["type"] for block in message.content_blocks if block["type"] not in ("text", "reasoning")]:
        raise Unread(f"the message holds a block of type {others[0]}, and only text can be read", final=True)
    return str(message.text)


def read(text: str, tasks: Iterable[Task]) -> tuple[Task, Problem]:
    """The first task that can account for all of the text. Otherwise the last says why not, unless one came close."""
    if not text.strip():
        raise Unread("the problem is empty", final=True)
    if len(text) > MAX_CHARACTERS:
        raise Unread(f"the problem has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}", final=True)
    failures = []
    for task in tasks:
        try:
            return task, task.read(text)
        except Unread as failure:
            if failure.final:  # A broken limit is the answer: a later task could only misread the text.
                raise
            failures.append(failure)
    if not failures:
        raise Unread("no task is installed")
    *narrow, widest = failures
    close = [failure for failure in narrow if failure.progress >= _CLOSE]
    raise max([widest, *close], key=lambda failure: failure.progress)


def refusal(error: Unread, text: str, *, has_model: bool) -> str:
    """Why the text was not read, whether rewording would help, and what else to do."""
    cause = str(error).rstrip(".")
    if error.final and "limit" in cause:
        return f"{cause}. Rewording will not help, nor will a model: the problem must be smaller."
    if error.final or has_model:
        return str(error)
    if _FIGURE.search(text):
        return f"{cause}. No reader sees a figure: state what it shows in the formal language, or use --model."
    if "limit" in cause:
        return f"{cause}. A shorter wording may help, or the formal language, or --model."
    is_mostly_formulas = re.search(r"[=<>^$]", text) and len(re.findall(r"(?<![\\\w])[A-Za-z]{2,}", text)) <= _FEW_WORDS
    if error.progress >= _CLOSE or is_mostly_formulas:
        return f"{cause}. Rewording that part may help. Otherwise write it in the formal language, or use --model."
    return (
        f"{cause}. Rewording helps only if it comes down to formulas and one question, as in "
        '"x + y = 7; x*y = 5; find x^3 + y^3" (the formal language). For a problem in words, use --model.'
    )
