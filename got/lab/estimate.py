"""What a run will cost, told before it spends: a few cases are tried on a simulated stand-in with the real prompts."""

import math

from langchain_core.messages import BaseMessage

from got.lab.arms import value_of
from got.lab.meter import ASSUMED_REPLY_TOKENS, Limits, Meter, Prices, Spend
from got.lab.models import RATES, Connection, simulated_spec
from got.lab.plan import Arm, Plan, is_real
from got.lab.recording import Source, Tape
from got.lab.records import StoredReply
from got.lab.running import Job
from got.lab.trial import try_case
from got.lab.wording import dollars

_PILOT_CASES = 4
_CALLS_AN_INSPECTOR = 2  # One to work a step out again, and one to compare.
_AGREEABLE = f"STEP: {'and so on ' * 40}\nCLAIM: 1\nRESULT: 1\nANSWER: 1\nVERDICT: yes"


class _Pilot(Tape):
    """A simulated model has nothing to say to prose, and that would end every series at once."""

    def reply(self, spec: str, message: BaseMessage) -> StoredReply:
        reply = super().reply(spec, message)
        return reply if reply.text else reply.model_copy(update={"text": _AGREEABLE})


def estimate(plan: Plan, jobs: list[Job], prices: Prices | None) -> str:
    # Each has a spec of its own, or the stand-ins for two models would share their samples.
    stand_ins = {spec: simulated_spec(**RATES) + "," * i for i, spec in enumerate(plan.real_models, 1)}
    pilot = jobs[: _PILOT_CASES // 2] + jobs[_PILOT_CASES // 2 :][-_PILOT_CASES // 2 :]
    drawn: list[StoredReply] = []
    source = Source(plan.seed, plan.sampling, Connection(), Meter(Limits(), Spend(), None), drawn.append)
    for job in pilot:
        list(try_case(job.case, [_replaced(arm, stand_ins) for arm in job.arms], _Pilot(job.case.id, (), source)))
    paid, scale = [reply for reply in drawn if reply.model in stand_ins.values()], len(jobs) / max(len(pilot), 1)
    calls, tokens_in = math.ceil(len(paid) * scale), sum(reply.input_tokens or 0 for reply in paid) * scale
    reply_tokens = plan.sampling.reply_tokens or ASSUMED_REPLY_TOKENS
    cost = f"about {dollars(prices.cost(tokens_in, calls * reply_tokens))}" if prices else "give --prices for the cost"
    most = sum(_most_calls(arm, plan) for job in jobs for arm in job.arms if any(map(is_real, arm.models)))
    return (
        f"Estimate, from a simulated pilot: about {calls:,} calls (the budgets allow {most:,}) and {tokens_in:,.0f} "
        f"tokens in, with {calls * reply_tokens:,} out at {reply_tokens} a reply; {cost}."
    )


def _replaced(arm: Arm, stand_ins: dict[str, str]) -> Arm:
    roles = {"model": arm.model, "inspector_model": arm.inspector_model}
    return arm.model_copy(update={role: stand_ins.get(spec, spec) for role, spec in roles.items() if spec})


def _most_calls(arm: Arm, plan: Plan) -> int:
    if plan.kind != "checker":
        return int(value_of(arm, "max_calls"))
    return 0 if arm.settings.get("calculator") else _CALLS_AN_INSPECTOR * max(plan.counts)  # Those share every call.
