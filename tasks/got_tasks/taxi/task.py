"""The taxi as the engine sees it. Backward it has one move, `play`, whose claim is a whole plan."""

from collections.abc import Iterator, Mapping
from random import Random

from got.errors import Malformed
from got.extending.grading import Example
from got.steps import ACCEPT, Problem, Proposal, Step, Verdict
from got.task import Task
from got_tasks.taxi import prompts, reader
from got_tasks.taxi.forward import PLAY, Trip
from got_tasks.taxi.routes import shortest_plan
from got_tasks.taxi.world import LANDMARKS, SIDE, Situation, flaw_in, parse_plan, parse_situation


class Taxi(Task):
    name = "taxi"
    reply_format = prompts.REPLY_FORMAT

    def read(self, text: str) -> Problem:
        situation = str(reader.read(text))
        return Problem(text, self.name, situation, situation)

    def key(self, problem: Problem, goal: str) -> str:
        return str(parse_situation(goal))

    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        if proposal.move.lower().strip(".") != PLAY:
            raise Malformed(f"the only step is `{PLAY}`, with the plan as its claim")
        return Proposal(PLAY, (), proposal.claim, PLAY)

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        return ", ".join(parse_plan(claim))

    def check(self, problem: Problem, step: Step) -> Verdict:
        try:
            flaw = flaw_in(parse_situation(step.goal), parse_plan(step.claim))
        except Malformed as error:
            flaw = str(error)
        return Verdict("reject", flaw) if flaw else ACCEPT

    def rules(self, problem: Problem, goal: str, conditions: Mapping[str, str]) -> Iterator[Proposal]:
        yield Proposal(PLAY, (), ", ".join(shortest_plan(parse_situation(goal))))

    def guide(self, problem: Problem) -> str:
        return prompts.GUIDE

    def statement(self, problem: Problem, step: Step) -> str:
        return f"{prompts.GUIDE}\nWith the {step.goal}, this plan delivers the passenger: {step.claim}"

    def describe(self, problem: Problem, step: Step) -> str:
        return f"With the {step.goal}, this plan delivers the passenger: {step.claim}."

    def stepwise(self, problem: Problem) -> Trip:
        return Trip(parse_situation(problem.goal))

    def generate(self, rng: Random) -> Example:
        situation = Situation(rng.randrange(SIDE), rng.randrange(SIDE), *rng.sample(list(LANDMARKS), 2))
        return Example(str(situation), ", ".join(shortest_plan(reader.read(str(situation)))))

    def same_answer(self, problem: Problem, first: str, second: str) -> bool | None:
        try:
            return parse_plan(first) == parse_plan(second)
        except Malformed:
            return None

    def is_right(self, problem: Problem, answer: str, expected: str | None) -> bool | None:
        return self.check(problem, Step(problem.goal, PLAY, (), answer)) == ACCEPT
