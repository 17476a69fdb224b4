"""The puzzle forward: name each person's role in turn.

state   known: A is a knight; next: B
step    B is a knave
"""

import re
from collections.abc import Sequence

from got.errors import Malformed
from got.extending.stepwise import Stepwise, Transition
from got.steps import ACCEPT, Problem, Step, Verdict
from got_tasks.knights import problems, prompts
from got_tasks.knights.logic import Is, Roles
from got_tasks.knights.notation import Argument, Deduction, claim_text, facts, parse_goal, parse_roles
from got_tasks.knights.reader import in_usual_words

_NOTHING = "nothing"


class ForwardPuzzle(Stepwise):
    guide = f"{prompts.RULES} Find each person's role."
    step_format = "<the next person> is a <knight or knave>, because <a short reason>"
    answer_format = "<everybody's role, as in A: knight, B: knave>"
    value_guide = "Roles are promising if the other people can be given roles that make every statement fit."

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._puzzle = parse_goal(problem.goal).puzzle
        self.start = self._state({})
        self.depth = len(self._puzzle.people)

    def apply(self, state: str, step: str) -> Transition:
        known = self._known(state)
        if self.is_finished(state):
            raise Malformed("everybody has a role already")
        name, step = self._puzzle.people[len(known)], in_usual_words(step.replace("*", ""), self._problem.text)
        # The conclusion stands first, or else last, after its reasons.
        stated = list(re.finditer(rf"\b{name}(?:: ?| is | must be )(?:a )?(knight|knave)\b(?!/| or )", step))
        if not stated:
            raise Malformed(f"the next step is `{name} is a knight` or `{name} is a knave`")
        knight = stated[0 if stated[0].start() == 0 else -1][1] == "knight"
        return Transition(str(Is(name, knight)), self._state({**known, name: knight}))

    def is_finished(self, state: str) -> bool:
        return len(self._known(state)) == self.depth

    def answer(self, path: Sequence[Transition]) -> str | None:
        return claim_text(self._puzzle, [self._known(path[-1].state)]) if self.is_finished(path[-1].state) else None

    def check(self, state: str, transition: Transition) -> Verdict:
        known = self._known(transition.state)
        source = next((source for source in self._puzzle.sources() if not self._puzzle.ways(known, [source])), None)
        return Verdict("reject", f"it contradicts the words of {source}") if source else ACCEPT

    def derivation(self, path: Sequence[Transition]) -> list[Step]:
        """One deduction from all the statements, which the check accepts only if no other roles fit."""
        roles = self._known(path[-1].state)
        argument = Argument((Deduction(roles, self._puzzle.sources()),), "solution")
        return [Step(self._problem.goal, str(argument), (), claim_text(self._puzzle, [roles]))]

    def tidy(self, answer: str) -> str:
        return problems.tidy(answer, self._puzzle, self._problem.text)

    def subproblem(self, state: str) -> str:
        return f"{self._puzzle}; {state}"

    def valid_steps(self, state: str) -> list[Transition]:
        upcoming = self._puzzle.people[len(self._known(state)) :][:1]
        both = [self.apply(state, str(Is(name, knight))) for name in upcoming for knight in (True, False)]
        return [transition for transition in both if self.check(state, transition) == ACCEPT]

    def steps_left(self, state: str) -> int | None:
        known, sources = self._known(state), self._puzzle.sources()
        is_determined = self._puzzle.ways({}, sources).bit_count() == 1
        return self.depth - len(known) if is_determined and self._puzzle.ways(known, sources) else None

    def _state(self, known: Roles) -> str:
        upcoming = self._puzzle.people[len(known) :]
        return f"known: {facts(known) or _NOTHING}" + (f"; next: {upcoming[0]}" if upcoming else "")

    def _known(self, state: str) -> dict[str, bool]:
        known = state.removeprefix("known: ").partition(";")[0]
        return {} if known == _NOTHING else parse_roles(self._puzzle, known)
