"""Values of the problem's own functions and sequences."""

from collections.abc import Iterable, Iterator

from got_tasks.maths.kernel.syntax import Clause, is_point
from got_tasks.maths.telling.trees import div, minus
from got_tasks.maths.telling.words import all_said, chain, columns, f
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, way
from got_tasks.maths.telling.working.values import require
from got_tools.notation import Node, call, integer_value, is_call, is_term, number
from got_tools.notation.binders import free_names, substitute

_WORKED_TERMS = 6
_TABLED_TERMS = 36
_FARTHEST = 20_000


def _rule_for(w: Working, term: Node) -> tuple[Clause, dict[str, Node]] | None:
    """The rule that gives it, with the values of that rule's indices."""
    clauses = w.goal.clauses.get(term.text, [])
    for clause in clauses:
        if (values := _matched(w, clause, term)) is not None:
            conditions = [w.filled(substitute(each, values)) for each in (clause.binder, *clause.conditions)]
            may_apply = len(clauses) == 1 and not any(w.holds(Node("not", (each,))) for each in conditions)
            if may_apply or all(map(w.holds, conditions)):
                return clause, values
    return None


def unfolded(w: Working, term: Node) -> Node | None:
    """The right side of the given or the rule that gives it."""
    for given in filter(is_point, w.goal.givens):
        if given.args[0] == term:
            return w.filled(given.args[1])
    rule = _rule_for(w, term)
    return rule and _with_plain_indices(w, w.filled(substitute(rule[0].value, rule[1])))


def _matched(w: Working, clause: Clause, term: Node) -> dict[str, Node] | None:
    values = {}
    for index, arg in zip(clause.indices, term.args, strict=True):
        if index.name:
            is_bare = index.slope == 1 and not index.offset
            values[index.name] = arg if is_bare else w.result(div(minus(arg, index.offset), index.slope))
        elif w.value(arg) != index.offset:
            return None
    return values


def _with_plain_indices(w: Working, node: Node) -> Node:
    """`a(4)`, and not `a(5 - 1)`."""
    if node.op == "if" or not node.args:
        return node
    is_index = is_term(node) and not any(is_term(part) or part.op == "name" for arg in node.args for part in arg.walk())
    return node._replace(args=tuple(w.result(arg) if is_index else _with_plain_indices(w, arg) for arg in node.args))


def _is_recursive(w: Working, function: str) -> bool:
    clauses = w.goal.clauses.get(function, [])
    return any(clauses[0].given in w.goal.defining(clause.value) for clause in clauses)


@way(INNER, "term")
def by_its_formula(w: Working, node: Node) -> Iterator[Node]:
    if not _is_recursive(w, node.text) and (body := unfolded(w, node)):
        is_chosen = len(w.goal.clauses.get(node.text, [])) > 1 and not free_names(node)
        if is_chosen and (rule := _rule_for(w, node)) and rule[0].conditions:
            tests = all_said(w.filled(substitute(each, rule[1])) for each in rule[0].conditions)
            w.note(f"As {tests}, {f(node)} is given by the formula {f(rule[0].value)}")
        w.hint(f"Put the values into the definition of `{node.text}`, working from the inside.")
        yield from w.forms(body)[is_call(body, "cases") :]


@way(OUTER, "term")
def as_given(w: Working, node: Node) -> Iterator[Node]:
    if any(is_point(given) and given.args[0] == node for given in w.goal.givens):
        yield w.result(node)


@way(INNER, "term")
def by_recursion(w: Working, node: Node) -> Iterator[Node]:
    require(_is_recursive(w, node.text) and not free_names(node) and w.is_constant(node))
    needed = _needed(w, node)
    w.hint("Work out the first terms from the rule, and look for a pattern.")
    for term in needed[: _WORKED_TERMS if len(needed) > _WORKED_TERMS * 2 else None]:
        body = _branch(w, unfolded(w, term) or term)
        known = body.replace({part: w.result(part) for part in body.walk() if is_term(part)})
        w.note(chain([term, body, known, w.result(term)]))
    if len(needed) > _WORKED_TERMS * 2 and not _period(w, node, needed):
        is_long = len(needed) > _WORKED_TERMS + _TABLED_TERMS
        w.note(f"In the same way{f' through all {len(needed)} terms, the last are' * is_long}:")
        note_values(w, needed[-4 if is_long else _WORKED_TERMS :])
    yield w.result(node)


def note_values(w: Working, terms: Iterable[Node]) -> None:
    w.note(columns(["term", "value"], [(term, w.result(term)) for term in terms]))


def _branch(w: Working, body: Node) -> Node:
    while is_call(body, "cases"):
        body = _with_plain_indices(w, next(case.args[0] for case in body.args if w.holds(case.args[1])))
    return body


def _needed(w: Working, node: Node) -> list[Node]:
    """The terms that it rests on and that are not given, each after those that it needs."""
    given = {each.args[0] for each in w.goal.givens if is_point(each)}
    done: dict[Node, None] = {}
    waiting = [node]
    while waiting:
        require(len(waiting) + len(done) <= _FARTHEST)
        body = _branch(w, unfolded(w, waiting[-1]) or number(0))
        inner = [call(part.text, *map(w.result, part.args)) for part in body.walk() if is_term(part)]
        if missing := [term for term in inner if term not in done and term not in given]:
            waiting.append(missing[-1])
        else:
            done[waiting.pop()] = None
    return [term for term in done if unfolded(w, term)]


def _period(w: Working, node: Node, needed: list[Node]) -> bool:
    indices = [integer_value(term.args[0]) for term in needed if term.text == node.text and len(term.args) == 1]
    if None in indices or len(indices) != len(needed) or sorted(filter(None, indices)) != [i for i in indices if i]:
        return False
    values = [w.value(term) for term in needed]
    for period in range(1, min(len(values) // 3, 16)):
        start = next((k for k in range(10) if values[k:-period] == values[k + period :]), None)
        if start is not None:
            note_values(w, needed[: start + period + 3])
            same = needed[start + (len(needed) - 1 - start) % period]
            return w.note(f"The values have come back, so they repeat with period {period}, and {chain([node, same])}")
    return False
