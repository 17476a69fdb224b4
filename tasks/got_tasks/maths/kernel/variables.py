"""The variable of a polynomial or a limit, which the problem's other names may hold or hide."""

from collections.abc import Iterable, Iterator

from got_tasks.maths.kernel.goals import Goal, unchecked_goal
from got_tasks.maths.kernel.syntax import conjunction, has_values, relation
from got_tools.errors import NotationError
from got_tools.notation import Node, call, is_call, is_total, name
from got_tools.notation.binders import KEEP_THEIR_VARIABLE, bound_names, free_names, variable_of


def _polynomials(statements: Iterable[Node]) -> Iterator[tuple[Node, str]]:
    """Each call that takes a formula in a variable, with that variable."""
    for part in (part for node in statements for part in node.walk()):
        if (variable := variable_of(part)) and not is_total(part):
            yield part, variable.text


def check_variables(goal: Goal) -> None:
    """A name or a function that holds the variable would pass for a constant."""
    equations = [given for given in goal.conditions if given.op == "=" and not any(_polynomials([given]))]
    named = [sides for given in equations for sides in (given.args, given.args[::-1]) if sides[0].op == "name"]
    for part, variable in _polynomials([*goal.givens, goal.question]):
        keeps = part.text in KEEP_THEIR_VARIABLE  # Then the variable is the problem's own, and any equation ties it.
        formula = Node("tuple", part.args[:-1] if keeps else part.args[:1])
        links = [(given, given) for given in equations] if keeps else named
        hidden = frozenset().union(*map(free_names, goal.defining(formula)))
        for _ in links:
            used = hidden | free_names(formula) - {variable}
            hidden = hidden.union(*(goal.needs(value) for key, value in links if goal.needs(key) & used))
        if variable in hidden:
            raise NotationError(f"The formula in {part.text}(...) depends on {variable} through a given: write it out.")
    for part in (part for node in (*goal.givens, goal.question) for part in node.walk() if is_call(part, "CRootOf")):
        if any(key.text in bound_names(part) and free_names(value) for key, value in named):
            raise NotationError("CRootOf takes a polynomial, and not a name for one: write it out.")


def _check_capture(statements: list[Node], shorthand: str, kept: frozenset[str]) -> None:
    """Nothing may bind the shorthand, and where it is used, only a polynomial's call may bind one of `kept`."""
    polynomials = dict(_polynomials(statements))
    for part in (part for node in statements for part in node.walk()):
        captured = kept if shorthand in free_names(part) and part not in polynomials else frozenset()
        for clash in sorted({shorthand, *captured}.intersection(bound_names(part))):
            raise NotationError(f"{clash} is both defined and bound: use another name for one of them.")


def without_abbreviations(givens: list[Node], question: Node) -> tuple[list[Node], Node]:
    """A name for `values(...)`, or for a polynomial whose variable is bound where it is used, is only shorthand."""
    variables = {variable for _, variable in _polynomials([*givens, question])}
    declared = unchecked_goal(givens, "", question).domains
    named = [(g.args[0].text, g.args[1]) for g in givens if g.op == "=" and g.args[0].op == "name"]
    for text, value in named:
        if text in declared or text in free_names(value) or not free_names(name(text)):
            continue
        is_polynomial = text not in variables and not free_names(value).isdisjoint(variables)
        if has_values(value) or is_polynomial:
            # Only a variable that is nothing else may be captured, as in `P = 0 for x in reals`.
            kept = free_names(value) - variables.difference(declared, dict(named)) if is_polynomial else frozenset()
            _check_capture([*givens, question], text, kept)
            rest = [given.replace({name(text): value}) for given in givens if given != relation(name(text), "=", value)]
            return without_abbreviations(rest, question.replace({name(text): value}))
    if assertions := [given for given in givens if has_values(given)]:
        question = call("cases", Node("if", (question, conjunction(assertions))))
    return [given for given in givens if given not in assertions], question
