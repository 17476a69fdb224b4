"""`substitute`: one thing for another, without capture. The questions of both goals have the same values."""

from collections.abc import Sequence
from dataclasses import dataclass

from got_tasks.maths.kernel.claims import FINDINGS, flaw_in
from got_tasks.maths.kernel.goals import Goal, defined_by, goal_of
from got_tasks.maths.kernel.moves.evaluate import is_about_all_solutions
from got_tasks.maths.kernel.moves.move import (
    Move,
    Premises,
    expect,
    passed_on,
    rest_of,
    same,
    setting,
    to_show,
    with_word,
)
from got_tasks.maths.kernel.syntax import TRUE, conjunction, defined, functions_in, has_values, relation
from got_tools.notation import Node, call, conjuncts, integer_value, is_call, name, show
from got_tools.notation.binders import free_names, pattern_names, replace_terms, substitute


@dataclass(frozen=True)
class Substitute(Move):
    """`substitute old = new; ... where conditions`. What `old` is decides which of four things that means."""

    verb = "substitute"
    equations: tuple[Node, ...]
    conditions: tuple[Node, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Substitute":
        equations, conditions = with_word(text, "where")
        expect(equations and all(part.op == "=" for part in equations), "substitute takes equations")
        return cls(equations, conditions)

    def kind(self, goal: Goal) -> str:
        lefts = [equation.args[0] for equation in self.equations]
        if all(left.op == "name" and left.text in goal.names for left in lefts):
            return "parametrise" if self.conditions else "eliminate"
        if all(left.op == "name" and pattern_names(left) and left.text not in goal.names for left in lefts):
            return "name"
        expect(len(lefts) == 1 and not self.conditions, "a term is replaced on its own")
        return "replace"

    def premises(self, goal: Goal) -> Premises:
        kind = self.kind(goal)
        for old, new in (equation.args for equation in self.equations):
            is_definition = kind == "name" or (old.op == "name" and goal.definitions.get(old.text) == new)
            expect(is_definition or not any(map(goal.lists_roots, (old, new))), "roots(...) is no set or tuple")
        if kind == "replace":
            return _replaced(goal, *self.equations[0].args)
        _require_inside_values(goal, [equation.args[1] for equation in self.equations] if kind == "name" else [])
        expect(not any(map(has_values, (*self.equations, *self.conditions))), "values(...) must be found first")
        pairs = {equation.args[0].text: equation.args[1] for equation in self.equations}
        expect(len(pairs) == len(self.equations), "a name is substituted twice")
        if kind == "eliminate":
            return Premises(to_show(goal, *self.equations), rest_of(_eliminated(goal, pairs)))
        return (_named if kind == "name" else _parametrised)(goal, pairs, self.conditions)

    def confirm(self, goal: Goal, claims: Sequence[Node], claim: Node) -> None:
        if self.kind(goal) == "replace" and _is_found(goal, *self.equations[0].args):
            expect(claims[0] not in FINDINGS, f"{show(self.equations[0].args[0])[:80]} has no value")
            same(goal, claims[0], self.equations[0].args[1])
            claims = claims[1:]
        passed_on(goal, claims, claim)


def _eliminated(goal: Goal, pairs: dict[str, Node]) -> Goal:
    """Each equation holds in every solution, so its name can go. That its value exists stays a given."""
    givens, question, values = list(goal.givens), goal.question, dict(pairs)
    for text in pairs:
        value = values.pop(text)
        expect(text not in Goal(tuple(givens), "", question).needs(value), f"{text} is put in terms of itself")
        givens = [substitute(given, {text: value}) for given in givens] + [defined(value)]
        question = substitute(question, {text: value})
        values = {other: substitute(node, {text: value}) for other, node in values.items()}
    return _like(goal, givens, question)


def _like(goal: Goal, givens: Sequence[Node], question: Node) -> Goal:
    changed = goal_of(givens, goal.verb, question, goal.parameters)
    counts = [sum(map(len, each.clauses.values())) for each in (goal, changed)]
    expect(counts[0] == counts[1], "the substitution would turn a condition into a rule for a function")
    return changed


def _parametrised(goal: Goal, pairs: dict[str, Node], conditions: tuple[Node, ...]) -> Premises:
    """x = g(t) for new unknowns t. That every solution is of this form is a premise."""
    declared = goal_of([*goal.givens, *conditions], "show", conjunction(conditions))
    new = [text for text in declared.names if text not in goal.names]
    expect(new and all(declared.needs(value).isdisjoint(pairs) for value in pairs.values()), "new unknowns are needed")
    expect(all(declared.domains.get(text, [name("")])[0].args[:1] == (name(text),) for text in new), "declare each one")
    binders = [declared.domains[text][0] for text in new]
    others = [given for given in declared.givens if given not in goal.givens and given not in binders]
    covered = conjunction([*others, *(relation(name(text), "=", value) for text, value in pairs.items())])
    for binder in reversed(binders):
        covered = call("any", covered, binder)
    givens = [substitute(given, pairs) for given in (*binders, *others, *goal.givens)] + [defined(*pairs.values())]
    changed = _like(goal, givens, substitute(goal.question, pairs))
    is_plain = not others and _are_coordinates(goal, pairs, {b.args[0]: b.args[1] for b in binders})
    return Premises([] if is_plain else [goal.showing(covered)], rest_of(changed))


def _are_coordinates(goal: Goal, pairs: dict[str, Node], domains: dict[Node, Node]) -> bool:
    """A = (u, v) for a point and z = a + b*I for a complex number leave nothing out."""
    used: list[Node] = []
    for text, value in pairs.items():
        declared = [given.args[1] for given in goal.domains.get(text, []) if given.args[0] == name(text)]
        if value.op == "add" and len(value.args) == 2 and value.args[1].args[1:] == (name("I"),):
            parts = (value.args[0], value.args[1].args[0])
            fits = value.args[1].op == "mul" and name("complexes") in declared
            wanted = name("reals")
        else:
            spaces = [d for d in declared if is_call(d, "tuples") and integer_value(d.args[1]) == len(value.args)]
            parts, fits = value.args, value.op == "tuple" and bool(spaces)  # type: ignore[assignment]
            wanted = spaces[0].args[0] if spaces else value
        if not fits or any(domains.get(part) != wanted for part in parts):
            return False
        used += parts
    return sorted(used) == sorted(domains)


def _named(goal: Goal, pairs: dict[str, Node], conditions: tuple[Node, ...]) -> Premises:
    """t = g(x) for a new name t, which takes the place of g(x). The equation stays among the givens."""
    expect(all(free_names(value) <= set(goal.names) for value in pairs.values()), "only what is there can be named")
    expect(free_names(conjunction(conditions)) <= {*goal.names, *pairs}, "the conditions bring in another name")
    changes = {value: name(text) for text, value in pairs.items() if value.args}
    kept = [given if defined_by(given) else replace_terms(given, changes) for given in goal.givens]
    equations = [relation(name(text), "=", value) for text, value in pairs.items()]
    changed = _like(goal, [*kept, *conditions, *equations], replace_terms(goal.question, changes))
    wanted = [substitute(part, pairs) for condition in conditions for part in conjuncts(condition)]
    return Premises(to_show(goal, defined(*pairs.values()), *wanted), rest_of(changed))


def _require_inside_values(goal: Goal, terms: Sequence[Node]) -> None:
    """Such a question has an answer even with no solution, so what holds in all solutions says nothing outside."""
    found = {part: TRUE for part in goal.question.walk() if is_call(part, "values")}
    expect(not found or set(terms).isdisjoint(goal.question.replace(found).walk()), "values(...) must be found first")


def _is_found(goal: Goal, old: Node, new: Node) -> bool:
    """Whether the term's value is the answer to a goal of its own, and not a statement to show."""
    return has_values(old) or (not goal.needs(old) and not flaw_in(new, goal_of((), "find", name("pi"))))


def _replaced(goal: Goal, old: Node, new: Node) -> Premises:
    """A term that has the same value as another in every solution."""
    question = replace_terms(goal.question, {old: new})
    givens = [given if defined_by(given) else replace_terms(given, {old: new}) for given in goal.givens]
    expect(question != goal.question or tuple(givens) != goal.givens, f"{show(old)[:80]} does not occur")
    expect(not has_values(new), "values(...) cannot be brought in")
    expect(
        not any(call("simple", old) in node.walk() for node in (*goal.givens, goal.question)), "first show it simple"
    )
    if not _is_found(goal, old, new):
        equation = relation(old, "=", new)
        if not free_names(equation) and not functions_in(equation):
            return Premises(to_show(setting([]), equation), rest_of(_like(goal, givens, question)))
        _require_inside_values(goal, [old])
        givens = [given if given == equation else changed for given, changed in zip(goal.givens, givens, strict=True)]
        is_used = tuple(givens) != goal.givens
        return Premises(to_show(goal, equation), rest_of(_like(goal, [*givens, *[equation] * is_used], question)))
    if not has_values(old):
        part = goal_of(goal.defining(old), "find", old)
        return Premises((), [part, *rest_of(_like(goal, givens, question))])
    expect(
        is_about_all_solutions(goal.finding(old)) and not free_names(new), "the term must be about values(...) alone"
    )
    if is_about_all_solutions(goal) and not has_values(question):  # The solutions have no more to say.
        return Premises((), [goal.finding(old), *rest_of(goal_of(goal.defining(question), goal.verb, question))])
    return Premises((), [goal.finding(old), *rest_of(goal.asking(question))])
