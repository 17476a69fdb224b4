"""The calculator as a model's tool."""

from got.dialogue import prompts, replies
from got.models.door import Call, Conversation
from got.routing.session import Session

_CALCULATOR_TURNS = 3
_REQUESTS_A_TURN = 8


def consult(session: Session, call: Call, *, solvers: bool) -> Conversation[str]:
    """Ask, and ask again with the calculator's results for as long as the model requests some."""
    reply: str = yield call
    for turns_left in reversed(range(_CALCULATOR_TURNS if session.calculator and session.task.calculator_guide else 0)):
        requests = replies.calculations(reply)[:_REQUESTS_A_TURN]
        if not requests:
            break
        results = [(request, session.task.calculate(request, solvers=solvers)) for request in requests]
        call = call._replace(prompt=prompts.with_results(call.prompt, results, is_last=not turns_left))
        reply = yield call
    return reply
