"""The forms of `substitute` and `witness` that are about a whole sequence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from got_tasks.maths.kernel.claims import AMBIGUOUS, FINDINGS, IMPOSSIBLE, UNDEFINED
from got_tasks.maths.kernel.goals import Goal, defined_by, goal_of
from got_tasks.maths.kernel.moves.induct import Induct, is_plain_truth
from got_tasks.maths.kernel.moves.move import Move, Premises, expect, passed_on, statements, with_word
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import Clause, clause_of, conjunction, functions_in, has_values, in_range, relation
from got_tasks.maths.kernel.world import world_of
from got_tools.errors import Undecided
from got_tools.notation import Node, call, is_term, show
from got_tools.notation.binders import bound_names, free_names


def special_move(verb: str, text: str) -> Move | None:
    if verb == "witness" and text.endswith("gives nothing"):
        return Nothing.parse(text)
    if verb == "substitute" and " then " in text:
        return NewSequence.parse(text)
    return GeneralTerms.parse(text) if verb == "substitute" and " for " in text and " where " not in text else None


def _formula(given: Node) -> Clause:
    clause = clause_of(given)
    expect(clause and not functions_in(clause.value), "a formula such as a(n) = 2^n for n in integers is needed")
    assert clause
    return clause


@dataclass(frozen=True)
class GeneralTerms(Move):
    """`substitute a(n) = F for n >= 1`: the general term is found, and takes the place of all that is given of a.

    The new goal may have more solutions, so it can pass on only what holds in all of them.
    """

    verb = "substitute"
    formulas: tuple[Node, ...]

    @classmethod
    def parse(cls, text: str) -> "GeneralTerms":
        return cls(statements(text))

    def premises(self, goal: Goal) -> Premises:
        expect(not has_values(goal.question), "values(...) must be found first")
        parts, solved = [], {_formula(given).function for given in self.formulas}
        expect(len(solved) == len(self.formulas), "each function has one formula")
        for given in self.formulas:
            clause, bound = _formula(given), bound_names(given)
            expect(set(bound).isdisjoint(goal.names), "the formula's index must be a new name")
            givens = [*goal.givens, clause.binder, *clause.conditions]
            parts.append(goal_of(givens, "find", given.args[0].args[0], [*goal.names, *bound]))
        plain = [given for given in goal.givens if not functions_in(given)]
        unsolved = goal_of([g for g in goal.givens if defined_by(g) not in solved], "show", goal.question)
        sides = [side for given in self.formulas for side in _defined_elsewhere(goal, _formula(given))]
        return Premises(sides, [*parts, goal.given([*self.formulas, *unsolved.defining(goal.question), *plain])])

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        for given, found in zip(self.formulas, claims, strict=False):
            expect(found == _formula(given).value, "the general term is another")
        expect(claim not in (IMPOSSIBLE, AMBIGUOUS), "that does not follow from the general term")
        passed_on(goal, claims[-1:], claim)


def _defined_elsewhere(goal: Goal, formula: Clause) -> Iterator[Goal]:
    """Where the formula does not reach, the new goal gives the function a value. So it must have had one."""
    indices = formula.given.args[0].args[0].args
    expect(all(index.op == "name" for index in indices), "the formula's indices must be plain names")
    for clause in goal.clauses.get(formula.function, []):
        term = clause.given.args[0].args[0]
        expect(free_names(formula.given).isdisjoint(bound_names(clause.given)), "the rule's index is a name in use")
        reached = conjunction(in_range(formula.given, dict(zip((i.text for i in indices), term.args, strict=False))))
        if world_of(goal).truth(Node("for", (reached, clause.given.args[1]))).yes is not True:
            outside = conjunction([clause.given.args[1], Node("not", (reached,))])
            givens = goal.givens if goal.needs(term) - free_names(term) else goal.defining(term)
            yield goal_of(givens, "show", Node("for", (call("defined", term), outside)))


@dataclass(frozen=True)
class NewSequence(Move):
    """`substitute b(n) = a(n)/n where GIVENS then MOVE`: the givens lead to b, and the move confirms what that makes a.

    The proof rests on the move. The substitution is checked to hold between the two formulas.
    """

    verb = "substitute"
    equation: Node
    givens: tuple[Node, ...]
    then: Induct | Witness

    @classmethod
    def parse(cls, text: str) -> "NewSequence":
        text, _, rest = text.partition(" then ")
        (verb, _, arguments), (equations, givens) = rest.partition(" "), with_word(text, "where")
        is_named = len(equations) == 1 and equations[0].op == "=" and is_term(equations[0].args[0])
        expect(is_named and verb in ("induct", "witness"), "write substitute b(n) = ... where GIVENS then induct ...")
        return cls(equations[0], givens, (Induct if verb == "induct" else Witness).parse(arguments))

    def premises(self, goal: Goal) -> Premises:
        expect(goal.verb == "find" and is_term(goal.question) and self.then.gives, "it finds a general term")
        plain = [given for given in goal.givens if not functions_in(given)]
        part = goal_of([*self.givens, *plain], "find", self.equation.args[0], goal.parameters)
        return Premises(self.then.premises(goal).sides, [part])

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        self.then.confirm(goal, (), claim)
        expect(claims[0] not in FINDINGS, "the new sequence has no general term")
        index = free_names(goal.question)
        ranges = [given for given in goal.givens if not functions_in(given) and free_names(given) & index]
        formula = Node("for", (relation(goal.question, "=", claim), Node("and", tuple(ranges))))
        solved = goal.given([formula, *(given for given in goal.givens if not functions_in(given))])
        if not is_plain_truth(solved.showing(relation(self.equation.args[1], "=", claims[0]))):
            raise Undecided(f"{show(self.equation)[:80]} is not seen to hold")


@dataclass(frozen=True)
class Nothing(Move):
    """`witness gives nothing`: there is a solution, and what is asked for is undefined in each.

    A general term does not exist if one of its terms is missing, and `witness n = 7 gives nothing` says which.
    """

    verb = "witness"
    values: tuple[Node, ...]

    @classmethod
    def parse(cls, text: str) -> "Nothing":
        return cls(statements(text.removesuffix("gives nothing")))

    def premises(self, goal: Goal) -> Premises:
        asked = goal.question
        expect(goal.verb == "find" and not has_values(asked), "values(...) must be found first")
        is_general = is_term(asked) and goal.names == goal.parameters == tuple(arg.text for arg in asked.args)
        expect(not self.values or is_general, "only the index of a general term can be named")
        expect(all(v.op == "=" and v.args[0] in asked.args and not goal.needs(v.args[1]) for v in self.values), "n = ?")
        return Premises([goal.assuming(*self.values).showing(Node("not", (call("defined", asked),)))])

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        expect(claim == UNDEFINED, "it shows that the value is undefined")
        expect(next(world_of(goal.assuming(*self.values)).solutions(), None) is not None, "the givens are false")
