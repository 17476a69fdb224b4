"""What a step about a value may take from its premises."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from got_tasks.recurrence.givens import IMPOSSIBLE, TRUE, Goal, Statement, asked_of, formulas_of, goal_of
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.trees import bound_name, free_names
from got_tools.errors import Refuted
from got_tools.notation import Node, is_call, is_term, name, parse, show

AMBIGUOUS = "ambiguous"
Premises = Sequence[Sequence[str]]


@dataclass
class Knowledge:
    question: Node  # With the parts whose values are known replaced by them.
    formulas: list[Law] = field(default_factory=list)
    limits: dict[str, Node] = field(default_factory=dict)
    shown: set[Node] = field(default_factory=set)  # Givens that follow from the other givens.
    is_consistent: bool = False
    missing: Node | None = None  # A part that the question needs, and that has no value.


def knowledge_of(goal: Goal, premises: Premises) -> Knowledge:
    known = Knowledge(goal.question)
    parts: dict[Node, Node] = {}
    stated = [(goal_of(text), claim) for text, claim in premises]
    known.shown = {premise.question for premise, claim in stated if premise.kind == "show" and claim == TRUE}
    for premise, claim in stated:
        if premise.kind == "show":
            if not set(premise.givens) <= set(goal.givens) - known.shown:
                raise Refuted("a constraint must be shown from the other givens: leave it out of the premise's")
        elif set(premise.givens) != set(goal.givens):
            raise Refuted("a premise must repeat the goal's givens, all of them and no others")
        elif claim == IMPOSSIBLE and premise.kind == "value" and _needs(goal.question, premise.question):
            known.missing = premise.question
        elif claim in (IMPOSSIBLE, AMBIGUOUS):
            raise Refuted(f"nothing follows here from `{show(premise.question)}` being {claim}")
        elif premise.kind == "formula":
            known.is_consistent = True
            known.formulas += _general_terms(premise, claim)
        else:
            known.is_consistent = True
            parts |= _values(premise.question, parse(claim))
    known.limits = {sequence: value for part, value in parts.items() if (sequence := _limited(part))}
    known.question = _replaced(goal.question, parts)
    return known


def _general_terms(premise: Goal, claim: str) -> list[Law]:
    terms, index, start = asked_of(premise)
    pairs = zip(terms, formulas_of(premise, claim), strict=True)
    plain = (Node("=", pair) for pair in pairs if is_term(pair[0]) and pair[0].args == (name(index),))
    return [Law.of(Statement(equation, index, start).node(), {}) for equation in plain]


def _values(part: Node, value: Node) -> dict[Node, Node]:
    is_several = part.op == value.op == "tuple" and len(part.args) == len(value.args)
    return {part: value} | (dict(zip(part.args, value.args, strict=True)) if is_several else {})


def _limited(part: Node) -> str | None:
    """The sequence a, for `limit(a(n), n)`."""
    is_plain = is_call(part, "limit") and is_term(part.args[0]) and part.args[0].args == (part.args[1],)
    return part.args[0].text if is_plain else None


def _replaced(node: Node, parts: dict[Node, Node]) -> Node:
    """Under a binder, a part or a value that has its variable would mean something else."""
    if node in parts:
        return parts[node]
    bound = bound_name(node)
    safe = {part: value for part, value in parts.items() if bound not in free_names(part) | free_names(value)}
    return Node(node.op, tuple(_replaced(arg, safe) for arg in node.args), node.text)


def _needs(node: Node, part: Node) -> bool:
    return node == part or (
        not bound_name(node) and not is_call(node, "cases") and any(_needs(arg, part) for arg in node.args)
    )
