"""The end of a derivation: the values are put in, and the question is worked out."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from got_tasks.maths.kernel.claims import FINDINGS, IMPOSSIBLE, UNDEFINED
from got_tasks.maths.kernel.syntax import functions_in, has_values, rational_value
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.patterns import match
from got_tasks.maths.telling.trees import at, decimal, equation, sign_and_size, times
from got_tasks.maths.telling.words import asked, chain, f
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.testing import checked, worked
from got_tools.notation import Node, call, conjuncts, is_call, name, show
from got_tools.notation.binders import free_names, substitute

_SUMMARIES = ("count", "least", "greatest", "sum", "product", "mean", "probability")


def put_in(w: Working, values: Mapping[str, Node]) -> None:
    """Names the values, and works out those that need it."""
    if values and any(w.goal.needs(clause.given) for clauses in w.goal.clauses.values() for clause in clauses):
        resolved: dict[str, Node] = {}
        for text, value in values.items():
            resolved[text] = substitute(value, resolved)
        w.world = world_of(w.goal.with_values(resolved))  # The problem's own functions depend on them.
    for text, value in values.items():
        forms = w.forms(w.filled(value))
        w.note(chain([name(text), *[value] * bool(free_names(value)), *forms]) * bool(forms[1:]))
        w.named[text] = forms[-1]


def over_values(question: Node, values: Callable[[Node], Iterable[Node]]) -> Node:
    """With a written set for each `values(V)`."""
    parts = (part for part in question.walk() if is_call(part, "values"))
    return question.replace({part: Node("set", tuple(values(part.args[0]))) for part in parts})


def gives_the_claim(w: Working, step: Step, pattern: Node, found: Sequence[Node]) -> bool:
    """Whether these solutions, which were found by another route, give what was proved."""
    question = over_values(step.goal.question, lambda value: (at(value, pattern, each) for each in found))
    answers = [question] if has_values(step.goal.question) else [at(question, pattern, each) for each in found]
    return bool(found) and all(w.holds(equation(answer, step.claim)) for answer in answers)


def conclude(page: Page, step: Step, w: Working, question: Node) -> None:
    filled = w.filled(question)
    if step.goal.verb == "show":
        tests = [checked(w, worked(w, c) if functions_in(c) or len(f(c)) > 30 else c) for c in conjuncts(filled)]
        page.write(w, *tests, "So the statement is false" * (step.claim == IMPOSSIBLE))
    elif step.claim == UNDEFINED:
        page.write(w, checked(w, equation(filled, 0)))
    else:
        forms = _to_the_answer(page, step, w, filled)
        page.write(w, _last_line(page, step, w, question, forms))
        page.name("Work it out from the inside" * (len(set(forms)) > 2 and len(page.told) == 1))


def _to_the_answer(page: Page, step: Step, w: Working, question: Node) -> list[Node]:
    """Its forms, which end with the answer as the problem asks to see it."""
    forms = w.forms(question)
    answer = step.claim.args[0] if is_call(step.goal.question, "values") and len(step.claim.args) == 1 else step.claim
    cancelled = _waves(forms[-2]) if forms[1:] and forms[-2] not in w.explained and not _waves(forms[-1]) else []
    if any(_waves(w.result(wave)) for wave in cancelled):  # They have no plain form.
        w.note("No short identity was found for the last step, which the calculator confirms exactly")
    if match("digits(n, b)", question) and answer.op == "tuple":
        return [question.args[0], call("fromdigits", answer, question.args[1])]
    if not page.in_decimals or not (written := decimal(rational_value(answer))):
        return [*forms, answer]
    if forms[-1] == written or is_call(question, "round"):
        return [*(forms[:-1] or forms), written]
    sign, size = sign_and_size(written)
    return [*forms, times(sign, size._replace(text="")), written]


def _last_line(page: Page, step: Step, w: Working, question: Node, forms: list[Node]) -> str:
    first, answer = forms[0], forms[-1]
    label = step.label.args[0] if is_call(step.label, "values") else step.label
    is_summary = is_call(first, *_SUMMARIES)
    if has_values(label) and not w.notes:
        return _named(asked(label), forms[is_summary:])
    if first.op == "where" or match("the({x in S : P})", first) or (w.notes and is_summary and len(f(first)) > 25):
        noun = asked(first)
        return _named("the result" if noun.startswith("`") or len(noun) > 40 else noun, forms[1:])
    labels = [each for each in (label, question) if free_names(each) and not has_values(each) and len(f(each)) < 120]
    forms = forms[:-1] if answer in FINDINGS or answer.op == "set" else forms
    shown = [*labels[:1], *[question] * (question in labels and len(f(question)) > 20), *forms]
    if (count := len(set(map(f, shown)))) <= 2 and page.ends_with(f"{show(equation(shown[0], answer))}`"):
        return ""
    return f"{'So ' * bool(w.notes or page.last_line)}{chain(shown)}" if count > 1 else _named("the result", [answer])


def _named(noun: str, forms: list[Node]) -> str:
    return f"So {noun} is {chain([*(form for form in forms if f(form).startswith('`')), *forms[-1:]])}"


def _waves(node: Node) -> list[Node]:
    return [part for part in node.walk() if is_call(part, "sin", "cos", "tan", "cot", "atan") and not free_names(part)]
