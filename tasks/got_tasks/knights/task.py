"""The puzzle as the engine sees it."""

from collections.abc import Iterator, Mapping
from random import Random

from got.errors import Malformed, Unread
from got.extending.grading import Example
from got.extending.stepwise import Stepwise
from got.steps import UNDECIDED, Answer, Premise, Problem, Proposal, Step, Verdict
from got.task import Task
from got_tasks.knights import moves, problems, prompts, reader, rules, wording
from got_tasks.knights.forward import ForwardPuzzle
from got_tasks.knights.logic import Puzzle
from got_tasks.knights.notation import EXAMPLES, IMPOSSIBLE, Goal, claim_text, parse_argument, parse_claim, parse_goal
from got_tasks.knights.oracle import KnightsOracle
from got_tasks.knights.reader.vocabulary import defined_words

_TECHNIQUES = {"solution": "deduction", "contradiction": "contradiction", "cases": "case analysis"}


class Knights(KnightsOracle, Task):
    name = "knights"
    notation = prompts.NOTATION
    reply_format = prompts.REPLY_FORMAT

    def read(self, text: str) -> Problem:
        reading = str(puzzle := reader.read(text))
        # Goals hold the puzzle as this text, so it must mean the same when it is read again.
        if _meaning(again := reader.read(reading)) != _meaning(puzzle):
            raise Unread("the puzzle cannot be written in the formal notation", 0.95)
        return Problem(text, self.name, str(again), str(Goal(again, {})))

    def key(self, problem: Problem, goal: str) -> str:
        return str(parse_goal(goal))

    def admit(self, problem: Problem, goal: str, proposal: Proposal) -> Proposal:
        case = parse_goal(goal)
        if proposal.move.lower().startswith(EXAMPLES):
            claim = self.admit_claim(problem, goal, proposal.move[len(EXAMPLES) :].strip(": "))
            if " or " not in claim:
                raise Malformed("`examples` takes two solutions, with `or` between them")
            return Proposal(f"{EXAMPLES} {claim}", (), claim, "two solutions")
        argument = parse_argument(case, proposal.move)
        return Proposal(str(argument), argument.premises(case), None, _TECHNIQUES[argument.ending])

    def admit_claim(self, problem: Problem, goal: str, claim: str) -> str:
        puzzle = parse_goal(goal).puzzle
        return claim_text(puzzle, parse_claim(puzzle, claim))

    def answer(self, problem: Problem, claim: str) -> Answer:
        solutions = parse_claim(_puzzle(problem), claim)
        if not solutions:
            return Answer(None, finding="impossible", reason="no roles fit all the statements")
        if len(solutions) > 1:
            return Answer(None, finding="ambiguous", reason=f"there are several solutions, such as {claim}")
        words = defined_words(problem.text)
        key = f" (the knights are the {words['knight']}, and the knaves the {words['knave']})" if words else ""
        return Answer(claim, wording.roles_in_words(solutions[0]) + key)

    def check(self, problem: Problem, step: Step) -> Verdict:
        try:
            return moves.check(step)
        except Malformed as error:
            return Verdict("reject", str(error))

    def screen(self, problem: Problem, goal: str, proposal: Proposal) -> Verdict:
        case = parse_goal(goal)
        flaw = moves.flaw(case, parse_argument(case, proposal.move)) if proposal.premises else None
        return Verdict("reject", flaw) if flaw else UNDECIDED

    def screen_answer(self, problem: Problem, answer: str | None) -> Verdict:
        if self.is_right(problem, IMPOSSIBLE if answer is None else answer, None):
            return UNDECIDED
        return Verdict("reject", "it is not what the statements force")

    def rules(self, problem: Problem, goal: str, conditions: Mapping[str, str]) -> Iterator[Proposal]:
        yield Proposal(rules.best_move(parse_goal(goal)))

    def guide(self, problem: Problem) -> str:
        return prompts.GUIDE

    def assemble(self, problem: Problem, goal: str, move: str, premises: tuple[Premise, ...]) -> str:
        case = parse_goal(goal)
        return moves.conclusion(case, parse_argument(case, move), premises)

    def distance(self, problem: Problem, goal: str) -> float:
        return len(parse_goal(goal).unknown())

    def statement(self, problem: Problem, step: Step) -> str:
        return wording.statement(step)

    def describe(self, problem: Problem, step: Step) -> str:
        return wording.describe(step)

    def stepwise(self, problem: Problem) -> Stepwise:
        return ForwardPuzzle(problem)

    def generate(self, rng: Random) -> Example:
        return problems.generate(rng)

    def same_answer(self, problem: Problem, first: str, second: str) -> bool | None:
        return len({problems.tidy(answer, _puzzle(problem), problem.text) for answer in (first, second)}) == 1

    def is_right(self, problem: Problem, answer: str, expected: str | None) -> bool | None:
        puzzle = _puzzle(problem)
        return problems.tidy(answer, puzzle, problem.text) == problems.right_answer(puzzle)


def _puzzle(problem: Problem) -> Puzzle:
    return parse_goal(problem.goal).puzzle


def _meaning(puzzle: Puzzle) -> object:
    return puzzle.people, [puzzle.ways({}, [source]) for source in puzzle.sources()]
