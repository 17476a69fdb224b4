"""The game as the engine sees it."""

from collections.abc import Iterator, Mapping
from random import Random

from got.errors import Malformed
from got.extending.grading import Example
from got.steps import UNDECIDED, Answer, Premise, Problem, Proposal, Recomputation, Step, Verdict
from got.task import Style, Task
from got_tasks.game24 import moves, problems, prompts, reader, rules
from got_tasks.game24.expressions import evaluate, join
from got_tasks.game24.forward import ForwardGame
from got_tasks.game24.notation import EXHAUST, IMPOSSIBLE, parse_goal, parse_split, require_hand
from got_tasks.game24.oracle import Game24Oracle

_TECHNIQUES = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}


class Game24(Game24Oracle, Task):
    name = "game24"
    notation = prompts.NOTATION
    calculator_guide = prompts.CALCULATOR
    reply_format = prompts.REPLY_FORMAT

    def read(self, text: str) -> Problem:
        goal = str(reader.read(text))
        return Problem(text, self.name, f"make {goal}", goal)

    def key(self, problem: Problem, goal: str) -> str:
        return str(parse_goal(goal))

    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        if proposal.move.lower().strip(".") == EXHAUST:
            return Proposal(EXHAUST, (), IMPOSSIBLE, "enumerate")
        split = parse_split(parse_goal(goal), proposal.move)
        return Proposal(str(split), split.premises(), None, _TECHNIQUES[split.sign])

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        if claim != IMPOSSIBLE:
            require_hand(parse_goal(goal), evaluate(claim).numbers)
        elif goal != problem.goal:
            raise Malformed("a part that cannot be made is of no use")
        return claim

    def answer(self, problem: Problem, claim: str) -> Answer:
        if claim == IMPOSSIBLE:
            return Answer(None, finding="impossible", reason=f"no expression makes {problem.goal}")
        return Answer(claim, f"`{claim} = {parse_goal(problem.goal).target}`")

    def check(self, problem: Problem, step: Step) -> Verdict:
        try:
            return moves.check(step)
        except Malformed as error:
            return Verdict("reject", str(error))

    def screen(self, problem: Problem, goal: str, proposal: Proposal) -> Verdict:
        if proposal.move == EXHAUST:
            return UNDECIDED
        return moves.check_arithmetic(parse_goal(goal), parse_split(parse_goal(goal), proposal.move))

    def screen_answer(self, problem: Problem, answer: str | None) -> Verdict:
        if answer is None:
            return self.check(problem, Step(problem.goal, EXHAUST, (), IMPOSSIBLE))
        try:
            value, numbers = evaluate(answer)
            require_hand(parse_goal(problem.goal), numbers)
        except Malformed as error:
            return Verdict("reject", str(error))
        return UNDECIDED if value == parse_goal(problem.goal).target else Verdict("reject", "it misses the target")

    def calculate(self, request: str, *, solvers: bool) -> str:
        try:
            value = evaluate(request.removeprefix("evaluate")).value
        except Malformed as error:
            return f"Error: {error}"
        return "undefined" if value is None else str(value)

    def rules(self, problem: Problem, goal: str, conditions: Mapping[str, str]) -> Iterator[Proposal]:
        for split in rules.splits(parse_goal(goal)):
            yield Proposal(str(split))
        if goal == problem.goal:
            yield Proposal(EXHAUST)

    def guide(self, problem: Problem) -> str:
        return prompts.GUIDE

    def guide_for(self, problem: Problem, goal: str) -> str:
        return prompts.PAIR_GUIDE if goal != problem.goal and len(parse_goal(goal).numbers) == 2 else prompts.GUIDE

    def assemble(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str:
        split, claims = parse_split(parse_goal(goal), move), dict(premises)
        left, right = (claims.get(str(part), str(part.target)) for part in (split.left, split.right))
        return join(left, split.sign, right)

    def distance(self, problem: Problem, goal: str) -> float:
        return len(parse_goal(goal).numbers)

    def statement(self, problem: Problem, step: Step) -> str:
        goal = parse_goal(step.goal)
        if step.move == EXHAUST:
            return f"It is impossible to make {goal} with + - * / and brackets, using each number exactly once."
        return f"{parse_split(goal, step.move).arithmetic()} = {goal.target}"

    def recomputation(self, problem: Problem, step: Step) -> Recomputation | None:
        goal = parse_goal(step.goal)
        if step.move == EXHAUST:
            return None
        return Recomputation(f"What is {parse_split(goal, step.move).arithmetic()}?", str(goal.target))

    def describe(self, problem: Problem, step: Step) -> str:
        if step.move == EXHAUST:
            return f"Going through every order, bracketing and choice of operations, none makes {step.goal}."
        return f"`{self.statement(problem, step)}`, which makes {step.goal}."

    def typeset(self, formula: str, style: Style) -> str | None:
        if not set(formula) <= set("0123456789+-*/()= "):
            return None
        return " ".join(formula.replace("*", " × " if style == "text" else " \\times ").split())

    def stepwise(self, problem: Problem) -> ForwardGame:
        return ForwardGame(parse_goal(problem.goal))

    def generate(self, rng: Random) -> Example:
        return problems.generate(rng)

    def same_answer(self, problem: Problem, first: str, second: str) -> bool | None:
        return problems.same_answer(first, second)

    def is_right(self, problem: Problem, answer: str, expected: str | None) -> bool | None:
        return problems.is_right(parse_goal(problem.goal), answer, expected)
