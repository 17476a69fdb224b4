"""`rewrite`: equal forms of a value, and equivalent forms of conditions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from got_tasks.maths.kernel.claims import IMPOSSIBLE, flaw_in
from got_tasks.maths.kernel.goals import Goal, defined_by, goal_of
from got_tasks.maths.kernel.moves.move import (
    Move,
    Premises,
    expect,
    keeps_its_meaning,
    must_follow,
    passed_on,
    rest_of,
    same,
    setting,
    statements,
    to_show,
    with_word,
)
from got_tasks.maths.kernel.sequences import kind_of_terms
from got_tasks.maths.kernel.syntax import (
    NUMBER_SETS,
    TRUE,
    clause_of,
    conjunction,
    defined,
    functions_in,
    has_values,
    relation,
)
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.polynomials import unknowns
from got_tasks.maths.theories.values import equal
from got_tools.notation import Node, call, conjuncts, is_call, name, show
from got_tools.notation.binders import binder_of, free_names, replace_terms


class Rewrite(Move):
    verb = "rewrite"

    @classmethod
    def parse(cls, text: str) -> "Rewrite":
        if text.strip() in ("", "values"):
            return Unfold() if text.strip() else Compare()
        for word in ("to", "iff"):
            if f" {word} " in text:
                return Restate(*with_word(text, word), proved=word == "iff")
        links = [link for statement in statements(text) for link in conjuncts(statement)]
        is_chain = all(link.op == "=" for link in links) and all(a.args[1] == b.args[0] for a, b in pairwise(links))
        expect(is_chain, "rewrite takes a chain A = B = C, or conditions P to Q")
        return Chain((links[0].args[0], *(link.args[1] for link in links)))


@dataclass(frozen=True)
class Compare(Rewrite):
    """`rewrite`: the statement follows from the givens, or they just say that the unknown is in the claimed set."""

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        if goal.verb == "show":
            expect(claim == TRUE, "rewrite shows a statement to be true")
            must_follow(goal, world_of(goal).truth(goal.question).yes)
        elif claim == IMPOSSIBLE and not has_values(goal.question):
            must_follow(goal, False)
        else:
            _confirm_solved(goal, claim)


def _confirm_solved(goal: Goal, claim: Node) -> None:
    is_plain = is_call(goal.question, "values") and len(goal.names) == 1 and not any(map(functions_in, goal.givens))
    expect(is_plain and goal.ranging == name(goal.names[0]), "rewrite alone settles a statement or values(x)")
    unknown = name(goal.names[0])
    declared = [given for given in goal.domains.get(unknown.text, []) if given.args[1].text in NUMBER_SETS][:1]
    expect(declared, "the unknown must be declared as a number")
    world = world_of(base := setting(declared))
    exists = world.value(claim)[1]
    is_member, is_solution = world.truth(relation(unknown, "in", claim)).yes, world.truth(conjunction(goal.givens)).yes
    inside = world.truth(call("subset", claim, declared[0].args[1])).yes
    must_follow(base, logic.conjunction([exists, inside, _iff(is_member, is_solution)]))


def _iff(first: logic.Condition, second: logic.Condition) -> logic.Condition:
    return first == second or logic.conjunction([logic.implication(first, second), logic.implication(second, first)])


@dataclass(frozen=True)
class Chain(Rewrite):
    """`rewrite A = B = C`: C takes the place of A in the question."""

    forms: tuple[Node, ...]

    def premises(self, goal: Goal) -> Premises:
        keeps_its_meaning(goal)
        first, last = self.forms[0], self.forms[-1]
        question = replace_terms(goal.question, {first: last})
        expect(question != goal.question or first == last, f"{show(first)[:80]} does not occur in the question")
        sides = to_show(goal, *map(defined, self.forms))
        if goal.verb == "show" and question == relation(last, "=", last):
            return Premises(sides)
        is_answer = question == last and not flaw_in(last, goal) and plainly_has_a_solution(goal)
        return Premises(sides, [] if is_answer else rest_of(goal.asking(question)))

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        world = world_of(goal)
        for first, second in pairwise(self.forms):
            (a, a_defined), (b, b_defined) = world.value(first), world.value(second)
            agree = a_defined is not False and b_defined is not False and equal(a, b)
            expect(agree is not False, f"{show(first)[:80]} is not {show(second)[:80]}")
            unseen = f"the normal forms do not show that {show(first)[:80]} is {show(second)[:80]}"
            must_follow(goal, logic.implication(logic.conjunction([a_defined, b_defined]), agree), unseen)
        if claims or goal.verb == "show":
            passed_on(goal, claims, claim)
        else:
            same(goal, self.forms[-1], claim)


def plainly_has_a_solution(goal: Goal) -> bool:
    """The givens only say which numbers the names are, and give each function one clause."""
    declared = all(given.op == "in" and given.args[0].op == "name" and free_names(given) for given in goal.conditions)
    plain = declared and all(given.args[1] in map(name, NUMBER_SETS) for given in goal.conditions)
    return plain and all(len(clauses) == 1 for clauses in goal.clauses.values())


@dataclass(frozen=True)
class Restate(Rewrite):
    """`rewrite P to Q`: Q takes the place of the givens P, or of the statement to be shown.

    Under the other givens they must be equivalent: by their normal forms, or with `iff` by premises. To show a
    statement, weaker givens or a stronger statement are enough.
    """

    old: tuple[Node, ...]
    new: tuple[Node, ...]
    proved: bool = False

    def _implications(self, goal: Goal) -> tuple[list[Node], list[tuple[Node, Node]], Goal]:
        """The givens that stay, what must imply what under them, and the new goal."""
        old, new = conjunction(self.old), conjunction(self.new)
        if goal.verb == "show" and old == conjunction([goal.question]):
            expect(not has_values(old) and not has_values(new), "values(...) must be found first")
            return list(goal.givens), [(new, old)], goal.asking(new)
        rewritable = goal.givens if self.proved else goal.conditions  # A premise shows a rule to hold, sides defined.
        expect(set(conjuncts(old)) <= set(rewritable), "what is rewritten must be givens, as they are written")
        rest = [given for given in goal.givens if given not in conjuncts(old)]
        place = min(map(goal.givens.index, conjuncts(old)))
        changed = goal.given([*rest[:place], new, *rest[place:]])
        expect(set(changed.names) <= set(goal.names), "rewriting brings in no new name")
        expect(self.proved or changed.clauses == goal.clauses, "rewriting brings in no rule for a function")
        # Without its rule a function has a value everywhere, so to drop one is not to assume less.
        is_one_way = goal.verb == "show" and not has_values(goal.question) and not any(map(clause_of, conjuncts(old)))
        return rest, [(old, new)] if is_one_way else [(old, new), (new, old)], changed

    def premises(self, goal: Goal) -> Premises:
        rest, implications, changed = self._implications(goal)
        sides = [side for a, b in implications for side in to_show(setting([*rest, a]), b)] if self.proved else []
        # A function that loses its rule becomes total, so it must have been.
        rules = [given for given in goal.givens if clause_of(given) and given not in changed.givens]
        return Premises([*sides, *(goal.showing(rule) for rule in rules)], rest_of(changed))

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        rest, implications, _ = self._implications(goal)
        for first, second in [] if self.proved else implications:
            assumed = goal_of([*rest, first], "show", goal.question)  # The question may make the terms complex.
            unseen = f"the normal forms do not show that {show(second)[:80]} follows"
            must_follow(assumed, world_of(assumed).truth(second).yes, unseen)
        passed_on(goal, claims, claim)


@dataclass(frozen=True)
class Unfold(Rewrite):
    """`rewrite values`: `find {x in S : P}` is `x in S; P; find values(x)`; likewise for an image or a least."""

    def premises(self, goal: Goal) -> Premises:
        is_outer = is_call(goal.question, "least", "greatest", "count") and len(goal.question.args) == 1
        inner = goal.question.args[0] if is_outer else goal.question
        binder = binder_of(inner) if inner.op == "where" or is_call(inner, "image") else None
        expect(goal.verb == "find" and binder and not goal.names, "only a set with no other unknown is unfolded")
        assert binder
        expect(not free_names(binder.args[1]) and not _keeps_repeats(binder.args[1], goal), "its members may repeat")
        conditions, value = (inner.args[1:], binder.args[0]) if inner.op == "where" else ((), inner.args[0])
        question = call(goal.question.text, call("values", value)) if is_outer else call("values", value)
        opened = goal_of([*goal.givens, binder, *conditions], "find", question)
        rules = [[given for given in each.givens if defined_by(given)] for each in (goal, opened)]
        expect(rules[0] == rules[1], "a condition of the set would pass for a rule")
        if not all(_has_a_formula(opened, function) for function in functions_in(inner)):
            base = setting([*goal.givens, binder, *(c for c in opened.conditions if not functions_in(c))])
            expect(_is_determined(base, conditions, value), "the set depends on terms that are not given")
        return Premises(to_show(goal, defined(binder.args[1])), [opened])

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        expect(next(world_of(goal).solutions(), None) is not None, "the givens are false")
        passed_on(goal, claims, claim)


def _has_a_formula(goal: Goal, function: str) -> bool:
    """For every number that the goal can put into it."""
    clauses = goal.clauses.get(function, []) if kind_of_terms(goal) == "real" else []
    everywhere = (c for c in clauses if c.binder.args[1] == name("reals") and not c.conditions)
    return any(not functions_in(c.value) and c.given.args[0].args[0].args == c.binder.args[:1] for c in everywhere)


def _is_determined(base: Goal, conditions: Sequence[Node], value: Node) -> bool:
    """Otherwise `values` would range over the unknown terms as well."""
    world, whole = world_of(base), Node("tuple", (*conditions, value))
    functions = "|".join(frozenset().union(*map(functions_in, (whole, *base.defining(whole)))))
    found = unknowns((*world.truth(conjunction(conditions)), *world.value(value)))
    return not any(re.search(rf"\b(?:{functions})\(", part) for part in found)  # A sum's text names those in it.


def _keeps_repeats(domain: Node, goal: Goal) -> bool:
    if domain.op == "where":
        return _keeps_repeats(domain.args[0].args[1], goal)
    if domain.op == "name":
        return domain.text in goal.definitions and _keeps_repeats(goal.definitions[domain.text], goal)
    if is_call(domain, "tuples", "cartesian", "subsets", "multisets", "permutations"):
        bases = domain.args if domain.text == "cartesian" else domain.args[:1]
        is_distinct = domain.text == "permutations" and bases[0].op == "tuple"
        return not is_distinct and any(_keeps_repeats(base, goal) for base in bases)
    sets = ("between", "divisors", "primefactors", "image", "union", "intersection", "difference", "members")
    return domain.op != "set" and not is_call(domain, *sets)
