"""`induct`: a statement about every integer from some start."""

from collections.abc import Sequence
from dataclasses import dataclass

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.moves.move import Move, Premises, expect, passed_on, rest_of, statements, to_show
from got_tasks.maths.kernel.syntax import clause_of, conjunction, has_values, rational_value, relation
from got_tools.notation import Node, integer_value, name, number, show
from got_tools.notation.binders import all_names, free_names, fresh, substitute


@dataclass(frozen=True)
class Induct(Move):
    """`induct n from 5 by 2`: two base cases, and from n and n + 1 to n + 2. With `strong`, from all earlier ones."""

    verb = "induct"
    index: str
    start: Node
    stride: int = 1
    strong: bool = False

    @classmethod
    def parse(cls, text: str) -> "Induct":
        index, _, rest = text.removesuffix(" strong").partition(" from ")
        start, _, stride = rest.partition(" by ")
        parts = [*statements(index), *statements(start), *statements(stride or "1")]
        expect(
            len(parts) == 3 and free_names(parts[0]) == {parts[0].text}, "write induct n from START, or ... by STRIDE"
        )
        expect(1 <= (integer_value(parts[2]) or 0) <= 100, "the stride is a whole number from 1 to 100")
        return cls(parts[0].text, parts[1], integer_value(parts[2]) or 1, text.endswith(" strong"))

    def arguments(self) -> str:
        stride = f" by {self.stride}" if self.stride > 1 else ""
        return f"{show(name(self.index))} from {show(self.start)}{stride}{' strong' * self.strong}"

    def premises(self, goal: Goal) -> Premises:
        n, statement, start = name(self.index), goal.question, self.start
        expect(goal.verb == "show" and not has_values(statement), "induct shows a statement")
        expect(
            self.index in goal.names and self.index not in goal.needs(start), "the start may not depend on the index"
        )
        others = [given for given in goal.givens if self.index not in free_names(given)]
        expect(goal_of(others, "show", start).clauses == goal.clauses, "a function depends on the index")
        expect(all(self.index not in goal.needs(given) for given in others), "a function depends on the index")

        def at(index: Node, offset: int) -> Node:
            whole = rational_value(index)
            moved = Node("add", (index, number(offset))) if whole is None else number(whole + offset)
            return substitute(statement, {self.index: moved if offset else index})

        in_range = [relation(n, "in", name("integers")), relation(n, ">=", start)]
        known = [at(n, offset) for offset in range(self.stride)]
        if self.strong:
            k = name(fresh(all_names(statement, *goal.givens), "kj"))
            earlier = [relation(k, "in", name("integers")), relation(k, ">=", start), relation(k, "<=", n)]
            known.append(Node("for", (at(k, 0), conjunction(earlier))))
            if clause_of(known[-1]):  # As a clause it would not say that its right side is defined.
                known[-1] = Node("for", (relation(at(k, 0).args[1], "=", at(k, 0).args[0]), conjunction(earlier)))
        bases = [part for offset in range(self.stride) for part in rest_of(goal_of(others, "show", at(start, offset)))]
        step = goal_of([*others, *in_range, *known], "show", at(n, self.stride))
        return Premises(to_show(goal, relation(start, "in", name("integers")), *in_range), [*bases, step])

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        passed_on(goal, claims, claim)
