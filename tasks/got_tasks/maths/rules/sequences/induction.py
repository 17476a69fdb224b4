"""Looking ahead at what instances of the givens and induction can show."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.induct import Induct, is_plain_truth
from got_tasks.maths.kernel.syntax import functions_in, index_of
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.sequences.implicit import instances_up_to
from got_tasks.maths.rules.sequences.recurrence import first_index, least_of, reach, rules_of, sequences_of, terms_in
from got_tasks.maths.rules.sums.frame import over, value_in
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import unknowns
from got_tools.errors import CalculatorError
from got_tools.notation import Node, integer_value, is_call, name, number
from got_tools.notation.binders import bound_names, free_names

_MOST_INSTANCES = 32


@lru_cache(maxsize=1024)
def is_plain(goal: Goal) -> bool:
    with suppress(CalculatorError, Undefined):
        return is_plain_truth(goal)
    return False


@lru_cache(maxsize=1024)
def helpful_instances(goal: Goal) -> By | None:
    """Instances of the rules after which the statement is plain."""
    for values in dict.fromkeys(_instance_values(goal)) if rules_of(goal) else ():
        with suppress(CalculatorError, Undefined):
            move = By("instances", values)
            parts = move.premises(goal).parts
            if values and goal not in parts and all(map(is_plain, parts)):
                return move
    return None


def is_shown(goal: Goal) -> bool:
    return is_plain(goal) or helpful_instances(goal) is not None


def _instance_values(goal: Goal) -> Iterator[tuple[Node, ...]]:
    statements = [goal.question, *(given for given in goal.conditions if given.op != "for")]
    wanted = [term for node in statements for term in terms_in(node) if free_names(term) <= set(goal.names)]
    if moving := [term for term in wanted if free_names(term)]:
        yield (near := _matching(goal, moving))
        yield _matching(
            goal, [*moving, *(t for fact in By("instances", near).instance(goal)[1:] for t in terms_in(fact))]
        )
        return
    indices = [arg for node in statements for part in unknowns(world_of(goal).truth(node)) for arg in part.args]
    indices += [integer_value(term.args[0]) for term in wanted]
    last = max((abs(index) for index in indices if type(index) is int), default=1)
    for count in (2, last + 1, last + 7):
        if count <= _MOST_INSTANCES:
            yield tuple(dict.fromkeys(at for at, _ in instances_up_to(goal, count)))
    yield _matching(goal, wanted)


def _matching(goal: Goal, wanted: Sequence[Node]) -> tuple[Node, ...]:
    """The values at which a rule speaks of one of these terms."""
    found: list[Node] = []
    for given in rules_of(goal):
        bound = bound_names(given)
        for term in (term for term in wanted if free_names(term) <= set(goal.names)):
            index = value_in(goal, term.args[0])
            if len(bound) == 2 and term.text in functions_in(given):
                one, rest = number(1), spelled(index - 1)
                found += [Node("tuple", (spelled(index), *term.args[1:]))] if len(term.args) == 2 else []
                found += [Node("tuple", (rest, *term.args[1:]))] if len(term.args) == 2 else []
                found += [Node("tuple", (one, rest)), Node("tuple", (rest, one))] if len(term.args) == 1 else []
            for pattern in terms_in(given.args[0]) if len(bound) == 1 else ():
                place = index_of(pattern.args[0])
                if pattern.text == term.text and place and place.name in bound:
                    found.append(spelled(over(index - place.offset, place.slope)))
                elif pattern.text == term.text:
                    found.append(spelled(index))
    return tuple(dict.fromkeys(found))[:_MOST_INSTANCES]


def moduli_in(nodes: Sequence[Node], index: str | None = None) -> set[int]:
    """The periods that remainders, floors, signs and waves of an index bring in."""
    found = set()
    for part in (part for node in nodes for part in node.walk()):
        if is_call(part, "mod") and (place := index_of(part.args[0])) and place.name:
            found.add(integer_value(part.args[1]) or 1)
        elif is_call(part, "floor", "ceil") and (place := index_of(part.args[0])):
            found.add(place.slope.denominator)
        elif part.op == "pow" and integer_value(part.args[0]) == -1:
            found.add(2)
        elif is_call(part, "sin", "cos") and name("pi") in part.walk() and free_names(part):
            found |= {2 * (integer_value(each.args[1]) or 0) for each in part.walk() if each.op == "div"}
        elif part.op == "call" and functions_in(part) and part.args and (place := index_of(part.args[0])):
            found.add(int(place.slope) if index is None else 1)
    return {modulus for modulus in found if 1 < modulus <= 100}


def inductions(goal: Goal, index: str, start: int, *formulas: Node) -> Iterator[Induct]:
    """The likely shapes of an induction."""
    clauses = [clause for function in sequences_of(goal) for clause in goal.clauses.get(function, [])]
    begins = [int(c.indices[0].offset) + (least_of(c.indices[0].name or "", c.conditions) or 0) for c in clauses]
    stride = max(reach(goal), min(begins, default=start) - start)
    own = moduli_in(formulas, index) | moduli_in([goal.question], index)
    moduli = sorted(own | moduli_in(rules_of(goal)), reverse=True)[:2]
    places = [index_of(t.args[0]) for given in rules_of(goal) for t in terms_in(given.args[0])]
    is_strong = any(place is None or place.slope not in (0, 1) for place in places)
    is_late = any(first_index(goal, function) < start for function in sequences_of(goal))
    for size in (stride, stride + 1):
        for modulus in [*moduli, 1] if any(is_call(f, "cases") for f in formulas) else [1, *moduli]:
            yield Induct(index, number(start), size, is_strong and not is_late, modulus)
