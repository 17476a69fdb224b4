"""Which letters the givens may fix. An answer must not be left in terms of those."""

from got_tasks.maths.kernel.goals import Goal, defined_by
from got_tasks.maths.kernel.syntax import functions_in, is_point, rational_value
from got_tools.notation import Node, is_call, is_term
from got_tools.notation.binders import free_names, pattern_names


def tied_names(goal: Goal) -> frozenset[str]:
    """Those of the equations that do more than name a value, and all that their names and terms stand for."""
    defined: dict[str, Node] = {}
    equations = []
    for given in goal.conditions:
        if given.op == "=" and given.args[0].op == "name" and given.args[0].text not in (*defined, *goal.parameters):
            defined[given.args[0].text] = given.args[1]
        elif given.op in ("=", "in", "or", "for") and not _is_a_datum(given):
            equations.append(given)
    if len(equations) == 1 and is_call(equations[0].args[-1], "roots") and pattern_names(equations[0].args[0]):
        equations = [equations[0].args[0]]  # It only names the roots.
    points = list(filter(_is_a_datum, goal.givens))
    tested = frozenset().union(*(functions_in(given) for given in equations if given.op != "for"))
    for function in frozenset().union(*(functions_in(point.args[0]) for point in points)):
        own = [point for point in points if function in functions_in(point.args[0])]
        if function in tested or len(own) > _order(goal, function):
            equations += own
    tied = frozenset().union(*(goal.needs(each) if each.op != "for" else free_names(each) for each in equations))
    tied |= {text for text, value in defined.items() if text in free_names(value)}
    while more := frozenset().union(*(goal.needs(defined[text]) for text in tied if text in defined)) - tied:
        tied |= more
    return tied


def _is_a_datum(given: Node) -> bool:
    """A single value, or a name for what is made of them, as in a(2) - a(1) = d."""
    is_naming = given.op == "=" and given.args[1].op == "name" and not free_names(given.args[0])
    return is_point(given) or (is_naming and len(functions_in(given)) == 1)


def _order(goal: Goal, function: str) -> int:
    """How many single values its rules leave open. Too few only costs an answer, so that is the guess."""
    used = [given for clause in goal.clauses.get(function, ()) for given in goal.defining(clause.value)]
    if function in goal.clauses and function not in map(defined_by, used):
        return 0  # It has a formula.
    spans = []
    for rule in (given for given in goal.givens if given.op == "for" and given.args[0].op == "="):
        if indices := [part.args[0] for part in rule.walk() if is_term(part) and part.text == function]:
            offsets = [sum(rational_value(part) or 0 for part in index.args) * (index.op == "add") for index in indices]
            is_formula = len(indices) == 1 and functions_in(rule) == {function}
            spans.append(0 if is_formula else max(int(max(offsets) - min(offsets)), 1))
    return max(spans, default=len(goal.givens))
