"""Arithmetic and geometric sequences, told by their difference or ratio and not by their recurrence."""

from collections.abc import Sequence

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.syntax import functions_in, is_point
from got_tasks.maths.telling.calculating import conclude
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.identities import is_identity
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.patterns import formula, matches
from got_tasks.maths.telling.trees import ONE, add, belongs, div, equation, minus, mul, power, root
from got_tasks.maths.telling.words import all_said, chain, f, listed, worded
from got_tasks.maths.telling.working import Working, require
from got_tasks.maths.telling.working.testing import worked
from got_tools.notation import Node, call, conjuncts, name, number

_K = name("k")


def as_a_progression(page: Page, step: Step) -> bool:
    goal = step.goal
    rules = list(filter(is_identity, goal.givens))
    require(step.finds_a_value and not goal.names and len(rules) == 1 and len(functions_in(rules[0])) == 1)
    [sequence], n = functions_in(rules[0]), conjuncts(rules[0].args[1])[0].args[0]
    a, b, c = (call(sequence, index) for index in (n, add(n, 1), add(n, 2)))
    w, facts = page.working(setting([])), [given for given in goal.givens if given.op == "="]
    is_arithmetic = rules[0].args[0] == equation(minus(c, b), minus(b, a))
    require(is_arithmetic or rules[0].args[0] == equation(mul(c, a), power(b, 2)))
    if is_arithmetic and len(list(filter(is_point, facts))) < 2:
        return _by_linear_equations(page, step, w, sequence, facts)
    w.hint(f"Find the common {'difference' if is_arithmetic else 'ratio'}.")
    term, question = (_arithmetic if is_arithmetic else _geometric)(w, sequence, facts, goal.question)
    general = equation(call(sequence, _K), term)
    w.note(f"So {f(general)}" * bool(functions_in(question)))
    require((w := _with_formula(w, general)).holds(equation(question, step.claim)))
    page.open(f"{'Arithmetic' if is_arithmetic else 'Geometric'} sequence")
    conclude(page, step, w, question)
    return True


def in_two_letters(page: Page, step: Step) -> bool:
    """The formula of an arithmetic or geometric sequence is quoted, and its induction goes without saying."""
    if step.technique != "The formula of a progression" or not isinstance(step.move, Restate):
        return False
    page.resume(step.technique)
    page.say(f"Then {all_said(step.move.new)}")
    page.hint("Write everything in these two letters.")
    page.go_on(step)
    return True


def _with_formula(w: Working, general: Node, *givens: Node) -> Working:
    return w.under(setting([*givens, Node("for", (general, belongs(_K, "integers")))]))


def _by_linear_equations(page: Page, step: Step, w: Working, sequence: str, facts: Sequence[Node]) -> bool:
    require(sequence not in ("c", "d"))
    general = equation(call(sequence, _K), formula("c + (k - 1)*d"))
    declared = formula("(c, d) in tuples(complexes, 2)")
    w.note(f"With the first term `c` and the difference `d`, {f(general)}")
    w.hint("Write everything in the first term and the difference.")
    inner = _with_formula(w, general, declared)
    *equations, wanted = (worked(inner, each) for each in (*facts, equation(step.goal.question, step.claim)))
    require(from_the_givens(w.under(setting([declared])), equations, wanted))
    page.open("Arithmetic sequence")
    page.write(w, f"So {chain([step.label, step.claim])}")
    return True


def _arithmetic(w: Working, sequence: str, facts: Sequence[Node], question: Node) -> tuple[Node, Node]:
    """The general term, and the question."""
    first, second, *_ = filter(is_point, facts)
    (i, a), (j, b) = ((point.args[0].args[0], point.args[1]) for point in (first, second))
    forms = w.forms(div(minus(b, a), minus(j, i)))
    w.note(f"From {f(first)} and {f(second)}, the difference is {chain(forms)}")
    return add(a, mul(minus(_K, i), forms[-1])), question


def _geometric(w: Working, sequence: str, facts: Sequence[Node], question: Node) -> tuple[Node, Node]:
    """The general term, and the question with the whole series summed."""
    known, first = {fact.args[0]: fact.args[1] for fact in facts}, call(sequence, ONE)
    points = [(fact.args[0].args[0], fact.args[1]) for fact in facts if is_point(fact)]
    if given := known.get(div(call(sequence, number(2)), first)):
        w.note(f"The ratio is {f(ratio := w.result(given))}")
    else:
        require(points[1:] and (apart := w.whole(minus(points[1][0], points[0][0]))) % 2)
        change = div(points[1][1], points[0][1])
        *_, ratio = forms = w.forms(root(change, apart) if apart != 1 else change)
        w.note(f"From {listed(map(f, list(filter(is_point, facts))[:2]))}, the ratio is {chain(forms)}")
    sums = matches("sum(t, k, 1, oo)", *add(question, *known).walk())
    series = [formula("sum(t, k, 1, oo)", t=term, k=k) for term, k in sums if term == call(sequence, k)]
    if series:
        w.note(worded("As {abs(r) < 1}, the series adds up to {a/(1 - r)}", {"a": first, "r": ratio}))
    if not points:
        require(totals := [known[each] for each in series if each in known])
        forms = w.forms(mul(totals[0], minus(1, ratio)))
        w.note(f"This is {f(totals[0])}, so {chain([first, *forms])}")
        points = [(ONE, forms[-1])]
    start, value = points[0]
    total = div(value if start == ONE else first, minus(1, ratio))
    return mul(value, power(ratio, minus(_K, start))), question.replace(dict.fromkeys(series, total))
