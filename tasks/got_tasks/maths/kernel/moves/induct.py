"""`induct`: a statement about every integer from some start."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.moves.move import Move, Premises, expect, follows, passed_on, rest_of, statements, to_show
from got_tasks.maths.kernel.moves.terms import keeps_its_terms
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import clause_of, conjunction, has_values, plus, relation, with_index
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories import logic, reals
from got_tools.errors import Undecided
from got_tools.notation import Node, integer_value, is_call, name, number, show
from got_tools.notation.binders import all_names, free_names, fresh

_SPELLING = re.compile(r"(.+?) from (.+?)(?: by (\d+))?(?: modulo (\d+))?( strong)?( directly)?(?: gives (.+))?")


@dataclass(frozen=True)
class Induct(Move):
    """`induct n from 5 by 2`: two base cases, and from n and n + 1 to n + 2. With `strong`, from all earlier ones.

    `modulo 3` takes the step for each remainder of n. `directly` leaves bases and steps to normal forms and real
    arithmetic, with no premises. So does `gives F; P`, which finds that the question is F, carrying P along.
    """

    verb = "induct"
    index: str
    start: Node
    stride: int = 1
    strong: bool = False
    modulus: int = 1
    directly: bool = False
    gives: tuple[Node, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Induct":
        found = _SPELLING.fullmatch(text.strip())
        parts = [*statements(found[1]), *statements(found[2])] if found else []
        expect(len(parts) == 2 and free_names(parts[0]) == {parts[0].text}, "write induct n from START [by STRIDE]")
        assert found
        stride, modulus = (int(digits[:4]) if digits else 1 for digits in found.group(3, 4))
        expect(1 <= stride <= 100 and 1 <= modulus <= 100, "the stride and the modulus are from 1 to 100")
        gives = statements(found[7] or "")
        return cls(parts[0].text, parts[1], stride, bool(found[5]), modulus, bool(found[6]), gives)

    def statement(self, goal: Goal) -> Node:
        expect(goal.verb == ("find" if self.gives else "show"), "induct shows a statement, or gives a formula")
        if not self.gives:
            return goal.question
        asked, (value, *carried) = goal.question, self.gives
        pairs = zip(asked.args, value.args, strict=False) if asked.op == value.op == "tuple" else [(asked, value)]
        expect(asked.op != "tuple" or len(asked.args) == len(value.args), "the formula does not fit the question")
        return conjunction([*(relation(left, "=", right) for left, right in pairs), *carried])

    def cases(self, goal: Goal) -> list[Goal]:
        """The bases, and then the steps."""
        n, statement, start = name(self.index), self.statement(goal), self.start
        expect(not has_values(statement), "values(...) must be found first")
        expect(self.index in goal.names and self.index not in goal.needs(start), "the start may not hold the index")
        others = [given for given in goal.givens if self.index not in free_names(given)]
        expect(goal_of(others, "show", start).clauses == goal.clauses, "a function depends on the index")
        expect(all(self.index not in goal.needs(given) for given in others), "a function depends on the index")

        def at(index: Node, offset: int) -> Node:
            return with_index(statement, self.index, plus(index, offset))

        def step(index: Node, least: Node) -> Goal:
            known = [at(index, offset) for offset in range(self.stride)]
            if self.strong:
                k = name(fresh(all_names(statement, *goal.givens), "kj"))
                earlier = [relation(k, "in", name("integers")), relation(k, ">=", start), relation(k, "<=", index)]
                known.append(Node("for", (at(k, 0), conjunction(earlier))))
                if clause_of(known[-1]):  # As a clause it would not say that its right side is defined.
                    known[-1] = Node("for", (Node("=", at(k, 0).args[::-1]), conjunction(earlier)))
            in_range = [relation(n, "in", name("integers")), relation(n, ">=", least)]
            return goal_of([*others, *in_range, *known], "show", at(index, self.stride))

        bases = [part for offset in range(self.stride) for part in rest_of(goal_of(others, "show", at(start, offset)))]
        if self.modulus == 1:
            return [*bases, step(n, start)]
        first = integer_value(start)
        expect(first is not None, "with a modulus, the start is a number")
        multiple = Node("mul", (number(self.modulus), n))
        return [*bases, *(step(plus(multiple, (first or 0) + r), number(0)) for r in range(self.modulus))]

    def premises(self, goal: Goal) -> Premises:
        n, cases = name(self.index), self.cases(goal)
        whole = [relation(part, "in", name("integers")) for part in (self.start, n)]
        sides = to_show(goal, *whole, relation(n, ">=", self.start))
        return Premises(sides, [] if self.directly or self.gives else cases)

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        if self.gives:
            example = Witness((relation(name(self.index), "=", self.start),), self.gives[0])
            forced = to_show(goal, relation(goal.question, "=", self.gives[0]))
            expect(example.premises(goal).sides == forced, "that the givens can be met needs a witness")
            example.confirm(goal, (), claim)
        else:
            passed_on(goal, claims, claim)
        for case in self.cases(goal) if self.directly or self.gives else ():
            keeps_its_terms(goal, case)
            if not is_plain_truth(case):
                raise Undecided(f"it is not plain that {show(case.question)[:120]}")


def is_plain_truth(goal: Goal) -> bool:
    """By normal forms, or else by real arithmetic. A chart of signs is slow and of no use for bounds on roots."""
    world = world_of(goal)
    holds = world.truth(goal.question).yes
    has_roots = goal.question.op != "=" and any(is_call(part, "sqrt") for g in goal.givens for part in g.walk())
    if holds is True or (not has_roots and follows(goal, holds)):
        return True
    return reals.is_contradictory(logic.conjunction([*world.hypotheses, logic.negation(holds)]))
