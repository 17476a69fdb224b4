"""The forward methods' calls, each with what it is about, which only simulated models look at."""

from collections.abc import Sequence
from typing import NamedTuple

from got.dialogue.subject import Subject
from got.methods.prompts import Move
from got.models.door import Call
from got.routing.session import Session


class NextSteps(NamedTuple):
    state: str
    wanted: int


class Ballot(NamedTuple):
    moves: Sequence[Move]
    wanted: int


def asking(session: Session, prompt: str, role: str, about: NextSteps | Move | Ballot | None, position: int) -> Call:
    """Questions on moves go to the discriminator, and the rest to the generator."""
    subject = Subject(session.task, session.problem, about)
    return Call(prompt, role, position, inspector=isinstance(about, Move | Ballot), subject=subject)
