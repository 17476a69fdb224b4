"""Terms that are too far out, or too long, to be worked out."""

from collections.abc import Iterator

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import TRUE, functions_in, is_point, relation
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.implicit import is_long
from got_tasks.maths.rules.sequences.questions import from_general_terms
from got_tasks.maths.rules.sequences.recurrence import recurrence_of, sequences_of, terms_in
from got_tasks.maths.rules.sums.frame import for_every, value_in
from got_tasks.maths.rules.sums.series import free_parts
from got_tasks.maths.rules.tidying import tidy
from got_tools.notation import Node, call, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import all_names, free_names, fresh
from got_tools.notation.tree import is_total

_NEAR = 20
_FAR = 20_000


@rule(47, "find")
def towers_and_estimates(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for part in free_parts(goal.question) if sequences_of(goal) and not goal.names else ():
        term = next(terms_in(part), None) if is_call(part, "mod", "floor", "ceil") else None
        if term is None or term not in (part.args[0], *part.args[0].args[: is_call(part.args[0], "abs")]):
            continue
        if (recurrence := recurrence_of(goal, term.text, "k")) and recurrence.order == 1:
            first, step = call(term.text, number(recurrence.start)), recurrence.with_terms([name("x")])
            if part.text == "mod" and step.op == "pow" and step.args[1] == name("x"):
                yield Offer("Euler's theorem, up the tower", By("tower", (part, first, step.args[0])))
            elif part.text != "mod" and len(recurrence.values(24)) < 24:
                yield Offer("An estimate, term by term", By("estimate", (part, first, step)))


@rule(47, "find")
def remainders_step_by_step(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Where no short period was found, and the terms themselves are long."""
    for part in free_parts(goal.question) if sequences_of(goal) and not goal.names else ():
        if not is_call(part, "mod") or not is_term(term := part.args[0]) or functions_in(term.args[0]):
            continue
        is_far = type(index := value_in(goal, term.args[0])) is int and index > _NEAR
        if is_far and (recurrence := recurrence_of(goal, term.text, "k")):
            step = recurrence.with_terms([name(f"w_{i}") for i in range(recurrence.order)])
            args = (part, call(term.text, number(recurrence.start)), number(recurrence.order), step)
            yield Offer("The remainders alone", By("remainders", args))


@rule(49, "find", seconds=1)
def the_same_for_every_length(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The floor of a long sum whose terms soon become tiny."""
    for part in free_parts(goal.question) if sequences_of(goal) and not goal.names else ():
        total = next(filter(is_total, part.walk()), None) if is_call(part, "floor", "ceil") else None
        if total is None or (integer_value(total.args[3]) or 0) < 20:
            continue
        n = name(fresh(all_names(part), "mn"))
        *near, general = (
            part.replace({total: total._replace(args=(*total.args[:3], end))}) for end in (*map(number, range(8)), n)
        )
        values = [value_in(goal, each) for each in near]
        if values[-3] == values[-1]:
            lemma = for_every(relation(general, "=", tidy(values[-1])), n.text, max(values.index(values[-1]), 1))
            if lemma in goal.givens:
                yield Offer("At this length", By("instance", (lemma, total.args[3])), is_final=True)
            else:
                yield Offer("The same for every length", Cases((lemma,)))


def _far_terms(goal: Goal, node: Node) -> list[Node]:
    terms = [t for t in terms_in(node) if t.text in sequences_of(goal) and not free_names(t)]
    closed = [term for term in terms if not functions_in(term.args[0])]
    return [term for term in closed if type(index := value_in(goal, term.args[0])) is int and index > _FAR]


@rule(47, "find", seconds=3)
def a_far_term(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if sequences_of(goal) and _far_terms(goal, goal.question):
        yield from from_general_terms(goal, solve)


@rule(12, "find", seconds=3)
def a_far_term_among_the_givens(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for given in goal.conditions if sequences_of(goal) else ():
        for term in _far_terms(goal, given) if not is_point(given) else ():
            if (proof := solve(setting(goal.defining(term)).finding(term))) and proof.claim not in FINDINGS:
                yield Offer("The far term first", Substitute((relation(term, "=", proof.claim),)), is_final=True)


@rule(12, "show")
def without_a_long_sum(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """It says nothing of every index, and would slow each step."""
    if goal.question.op == "for" and sequences_of(goal) and (long := tuple(filter(is_long, goal.conditions))):
        yield Offer("From the rule alone", Restate(long, (TRUE,)))
