"""Values of the problem's own functions and sequences."""

from collections.abc import Iterator

from got_tasks.maths.kernel.syntax import Clause, is_point
from got_tasks.maths.telling.trees import div, minus
from got_tasks.maths.telling.words import all_said, chain, columns, f
from got_tasks.maths.telling.working.sheet import INNER, OUTER, Working, way
from got_tasks.maths.theories.polynomials import unknowns
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, integer_value, is_call, is_term, number
from got_tools.notation.binders import free_names, substitute

_WORKED_TERMS = 6
_TABLED_TERMS = 36
_FARTHEST = 20_000


def unfolded(w: Working, term: Node) -> Node | None:
    """The right side of the rule that gives it."""
    for given in filter(is_point, w.goal.givens):
        if given.args[0] == term:
            return w.filled(given.args[1])
    clauses = w.goal.clauses.get(term.text, [])
    for clause in clauses:
        values = _matched(w, clause, term)
        conditions = [w.filled(substitute(each, values or {})) for each in (clause.binder, *clause.conditions)]
        may_apply = len(clauses) == 1 and not any(w.holds(Node("not", (each,))) for each in conditions if values)
        if values is not None and (may_apply or all(map(w.holds, conditions))):
            return _with_plain_indices(w, w.filled(substitute(clause.value, values)))
    return None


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
        clauses = w.goal.clauses.get(node.text, [])
        for clause in clauses if clauses[1:] else ():
            tests = [w.filled(substitute(each, _matched(w, clause, node) or {})) for each in clause.conditions]
            if tests and not any(map(free_names, tests)) and all(map(w.holds, tests)):
                w.note(f"As {all_said(tests)}, {f(node)} is given by the formula {f(clause.value)}")
        w.note("", f"Put the values into the definition of `{node.text}`, working from the inside.")
        yield from w.forms(body)[is_call(body, "cases") :]


@way(OUTER, "term")
def as_given(w: Working, node: Node) -> Iterator[Node]:
    if any(is_point(given) and given.args[0] == node for given in w.goal.givens):
        yield w.result(node)


@way(INNER, "term")
def by_recursion(w: Working, node: Node) -> Iterator[Node]:
    if not _is_recursive(w, node.text) or free_names(node) or unknowns(w.value(node)):
        return
    needed = _needed(w, node)
    w.note("", "Work out the first terms from the rule, and look for a pattern.")
    for term in needed[: _WORKED_TERMS if len(needed) > _WORKED_TERMS * 2 else None]:
        body = _branch(w, unfolded(w, term) or term)
        known = body.replace({part: w.result(part) for part in body.walk() if is_term(part)})
        w.note(chain([term, body, known, w.result(term)]))
    if len(needed) > _WORKED_TERMS * 2 and not _period(w, node, needed):
        rest = needed[_WORKED_TERMS:]
        is_long = len(rest) > _TABLED_TERMS
        w.note(
            f"Going on in the same way through all {len(needed)} terms, the last are:"
            if is_long
            else "In the same way:"
        )
        w.note(columns(["term", "value"], [[f(term), f(w.result(term))] for term in (rest[-4:] if is_long else rest)]))
    yield w.result(node)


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
        if len(waiting) + len(done) > _FARTHEST:
            raise CalculatorError("there are too many terms to follow")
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
            shown = needed[: start + period + 3]
            w.note(columns(["term", "value"], [[f(term), f(w.result(term))] for term in shown]))
            same = needed[start + (len(needed) - 1 - start) % period]
            w.note(f"The values have come back, so they repeat with period {period}, and {chain([node, same])}")
            return True
    return False
