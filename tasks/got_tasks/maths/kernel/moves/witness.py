"""`witness`: values that show that something exists."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from got_tasks.maths.kernel.claims import AMBIGUOUS, IMPOSSIBLE
from got_tasks.maths.kernel.evaluator import Scope, test_of, value_of
from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.moves.move import (
    Move,
    Premises,
    expect,
    follows,
    same,
    setting,
    statements,
    to_show,
    with_word,
)
from got_tasks.maths.kernel.moves.terms import sees_gaps
from got_tasks.maths.kernel.sequences import kind_of_terms, may_be_compound
from got_tasks.maths.kernel.syntax import TRUE, clause_of, conjunction, defined, functions_in, has_values, relation
from got_tasks.maths.kernel.world import worked_out, world_of
from got_tasks.maths.theories import ideals, logic
from got_tasks.maths.theories.polynomials import symbol
from got_tasks.maths.theories.values import Value, equal
from got_tools.errors import Undecided
from got_tools.notation import Node, call, is_call, name, number
from got_tools.notation.binders import all_names, binder_of, free_names, fresh, pattern_names, substitute


@dataclass(frozen=True)
class Witness(Move):
    """`witness x = 3; y = 6 gives 12`. The givens fill in the other names. A function's witness is its clauses.

    | Goal | What it shows | Premise |
    |---|---|---|
    | `find V` | There is a solution | V = 12 |
    | `find least(values(V))` | The bound is attained | V >= 12 |
    | `find values(V)` | (no values are named) | V is in the set, and each member is a value |
    | `find V`, with `versus` and other values | There are two answers | |
    | `show any(P, t in S)` | Which t it is | P of that t |
    | `show P` | A counterexample | |
    """

    verb = "witness"
    values: tuple[Node, ...]
    gives: Node | None = None
    versus: tuple[Node, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Witness":
        text, _, other = f" {text} ".partition(" versus ")
        values, gives = with_word(text, "gives")
        expect(len(gives) <= 1, "a witness gives one value")
        return cls(values, gives[0] if gives else None, statements(other))

    def _instance(self, goal: Goal) -> Node | None:
        """What is left of `any(P, t in S)`, where the values are for t."""
        statement, values = goal.question, {value.args[0]: value.args[1] for value in self.values if value.op == "="}
        wanted = []
        while is_call(statement, "any") and (binder := binder_of(statement)) and binder.args[0] in values:
            pattern, value = binder.args[0], values.pop(binder.args[0])
            pairs = [(pattern, value)] if pattern.op == "name" else zip(pattern.args, value.args, strict=False)
            is_flat = pattern.op == "name" or (value.op == "tuple" and len(value.args) == len(pattern.args))
            expect(is_flat and all(not part.args for part in pattern.args), "the value does not fit the names")
            wanted += [relation(value, "in", binder.args[1])]
            statement = substitute(statement.args[0], {part.text: member for part, member in pairs})
        return conjunction([*wanted, statement]) if wanted and goal.verb == "show" else None

    def premises(self, goal: Goal) -> Premises:
        if instance := self._instance(goal):
            return Premises(to_show(goal, instance))
        expect(not has_values(goal.question) or goal.ranging, "values(...) must be found first")
        asked = goal.ranging or goal.question
        if self.gives and is_call(goal.question, "values"):
            return Premises(_range_premises(goal, asked, self.gives))
        sides = [
            side for values in {self.values: 0, self.versus or self.values: 0} for side in at_witness(goal, values)[1]
        ]
        if goal.verb == "show" or self.versus:
            expect(not goal.ranging, "two witnesses show nothing of all the values")
            return Premises(sides)
        expect(self.gives and not (goal.ranging and is_call(goal.question, "count")), "say what the witness gives")
        assert self.gives
        if not goal.ranging:
            return Premises([*to_show(goal, relation(asked, "=", self.gives)), *sides])
        bound = relation(asked, ">=" if is_call(goal.question, "least") else "<=", self.gives)
        return Premises([*to_show(goal.assuming(defined(asked)), bound), *sides])

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        if self._instance(goal):
            expect(claim == TRUE, "a witness for any(...) shows it to be true")
        elif goal.verb == "show":
            expect(claim == IMPOSSIBLE, "a witness for the goal's own names is a counterexample")
            expect(test_of(goal.question)(_solution(goal, self.values)) is False, "the statement is not false there")
        elif self.versus:
            first, second = (_value(goal, values, goal.question) for values in (self.values, self.versus))
            expect(claim == AMBIGUOUS and not goal.letters and equal(first, second) is False, "the values are the same")
        else:
            assert self.gives
            expect(free_names(self.gives) <= goal.letters and not functions_in(self.gives), "it must give an answer")
            if goal.ranging and not is_call(goal.question, "values"):
                attained = equal(_value(goal, self.values, goal.ranging), _value(goal, self.values, self.gives))
                expect(attained is True and not free_names(self.gives), "the bound is not attained there")
            elif not goal.ranging and (self.values or not _has_a_solution(at_witness(goal, ())[0])):
                _solution(goal, self.values)
            same(goal, self.gives, claim)


def at_witness(goal: Goal, values: tuple[Node, ...]) -> tuple[Goal, list[Goal]]:
    """The givens that can be tested at the witness, with it; and the goals of showing the others from those."""
    expect(all(free_names(value) <= set(goal.names) for value in values), "the witness names a stranger")
    chosen = {clause.function for clause in filter(None, map(clause_of, values))}
    hard = [g for g in goal.givens if functions_in(g) & chosen or (not clause_of(g) and _has_endless_range(g, goal))]
    tested = goal_of([*values, *(given for given in goal.givens if given not in hard)], "show", goal.question)
    lost = {clause.function for clause in filter(None, map(clause_of, hard))} - chosen
    expect(not lost, "give the witness's formula for each function that depends on the others")
    terms = tuple(value for value in values if functions_in(value))
    expect(kind_of_terms(Goal(terms, "show", TRUE)) in ("real", kind_of_terms(goal)), "the terms here are real")
    rights = [clause.value if (clause := clause_of(term)) else term.args[-1] for term in terms]
    expect(not any(map(may_be_compound, rights)), "a function's witness takes finite numbers as its values")
    # A function without a rule has a value everywhere, so its witness may not lack one.
    formulas = (value for value in values if clause_of(value) and value not in goal.givens)
    total = [Node("for", (call("defined", given.args[0].args[1]), given.args[1])) for given in formulas]
    is_seen = sees_gaps([*hard, Node("not", (goal.question,))], chosen)
    return tested, [tested.showing(given) for given in (*hard, *total * is_seen)]


def _has_endless_range(given: Node, goal: Goal) -> bool:
    if given.op == "=" and given.args[0].text in goal.definitions:
        return False
    binders = filter(None, map(binder_of, given.walk()))
    return any(part.text in ("integers", "rationals", "reals", "complexes") for b in binders for part in b.walk())


def _has_a_solution(goal: Goal) -> bool:
    """Whether that is known without one being found."""
    if _only_names_roots(goal):
        return True
    world = world_of(goal)
    with suppress(Undecided):
        are_complex = all(world.value(name(text))[0] == symbol(text, "complex") for text in goal.names)
        if goal.names and are_complex and not any(map(functions_in, goal.givens)):
            return ideals.can_be_met(logic.conjunction(world.truth(given).yes for given in goal.givens))
    return False


def _only_names_roots(goal: Goal) -> bool:
    """A polynomial of degree n has n complex roots, so givens that follow from naming them can be met."""
    for given in goal.conditions if not goal.clauses else ():
        if given.op == "=" and given.args[0].op == "tuple" and is_call(given.args[1], "roots"):
            names, roots = given.args[0].args, given.args[1]
            if sorted(names) == sorted(map(name, goal.names)) and not free_names(roots) and not functions_in(roots):
                named = setting([*(relation(part, "in", name("complexes")) for part in names), given])
                world = world_of(named)
                with suppress(Undecided):
                    has_degree = world.truth(relation(call("degree", *roots.args), "=", number(len(names)))).yes
                    return has_degree is True and all(follows(named, world.truth(g).yes) for g in goal.givens)
    return False


def _solution(goal: Goal, values: tuple[Node, ...]) -> Scope:
    found = next(world_of(at_witness(goal, values)[0]).solutions(), None)
    expect(found is not None, "the witness does not meet the givens")
    assert found is not None
    return found


def _value(goal: Goal, values: tuple[Node, ...], node: Node) -> Value:
    found = worked_out(value_of(node), _solution(goal, values))
    expect(found is not None, "the value is undefined at the witness")
    return found


def _range_premises(goal: Goal, asked: Node, region: Node) -> list[Goal]:
    rules = [given for given in goal.givens if clause_of(given)]
    is_plain = len(rules) == len(goal.clauses) and not any(map(free_names, (region, *rules)))
    expect(is_plain, "put in the functions' formulas first")
    expect(world_of(setting(rules)).value(region)[1] is True, "the set of values is undefined")
    inside = to_show(goal.assuming(defined(asked)), relation(asked, "in", region))
    if asked.op == "name" and goal.names == (asked.text,):
        return [*inside, *to_show(goal_of([*rules, relation(asked, "in", region)], "show", TRUE), *goal.conditions)]
    expect(not goal.definitions, "put in the defined names first")
    member = name(fresh(all_names(asked, *goal.givens), "yv"))
    binders = list(dict.fromkeys(goal.domains[text][0] for text in goal.names))
    patterns = Node("tuple", tuple(binder.args[0] for binder in binders))
    expect(not binders or pattern_names(patterns), "each unknown must be declared once")
    attained = conjunction(
        [*(given for given in goal.conditions if given not in binders), relation(asked, "=", member)]
    )
    for binder in reversed(binders):
        attained = call("any", attained, binder)
    expect(free_names(attained) == {member.text}, "the unknowns must be declared in order")
    return [*inside, goal_of([*rules, relation(member, "in", region)], "show", attained)]
