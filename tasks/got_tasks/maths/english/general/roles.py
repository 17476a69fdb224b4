"""Whether each letter is fixed, varies, or stands for every number. The language lets them all vary."""

import re

from got_tasks.maths.english.general.claims import is_algebraic
from got_tasks.maths.english.general.meanings import COMPLEXES, REALS, Draft, require
from got_tasks.maths.kernel.goals import unchecked_goal
from got_tasks.prose.trees import Nodes, make
from got_tools.notation import ORDERINGS, Node, is_call, name
from got_tools.notation.binders import bound_names, free_names

_VARIABLES, _PARAMETERS = frozenset("xyzt"), frozenset("abckmpqM")


def parameters_for(x: Node, givens: list[Node]) -> Nodes:
    """To solve one equation for x is to take its other letters as fixed."""
    equations = [g for g in givens if g.op == "=" and (g.args[0].op != "name" or free_names(g.args[1]))]
    is_plain = len(equations) == 1 and is_algebraic(equations[0], free_names(x))
    return tuple(map(name, sorted(free_names(equations[0]) - {x.text}))) if is_plain else ()


def require_plain_roles(draft: Draft, text: str) -> None:
    """In a range of values that has both, an a most likely stays fixed while x varies, or is to suit every x."""
    goal = unchecked_goal(draft.givens, "find", draft.question)
    tied = frozenset().union(*(goal.needs(given) for given in goal.conditions if given.op in ("=", "for")))
    for asked in (goal.needs(part) for part in draft.question.walk() if is_call(part, "values")):
        fixed = asked & _PARAMETERS - tied
        require(not (fixed and "x" in asked), f"It is not clear whether {min(fixed, default='')} is fixed, or varies.")
        compared = (goal.needs(given) for given in goal.conditions if given.op in ORDERINGS)
        is_open = asked.isdisjoint(_VARIABLES) and any(names & fixed and names & _VARIABLES for names in compared)
        require(not is_open or re.search("exist|for some", text), 'Say if it holds "for all" or "for some" values.')


def require_no_lost_range(draft: Draft) -> None:
    """In "the domain of 1/x for x > 0", the question has an x of its own, or none, and the condition is lost."""
    own = {text for part in draft.question.walk() for text in bound_names(part)}
    for text in sorted(free_names(make("", *draft.givens)) - free_names(draft.question)):
        said = [given for given in draft.givens if text in free_names(given) and given.op != "known"]
        limits = [given for given in said if given.args[1:] not in ((REALS,), (COMPLEXES,))]
        is_alone = all(given.op in ("in", "!=", *ORDERINGS) and free_names(given) == {text} for given in limits)
        is_limited = is_alone and any(given.op != "in" for given in limits)
        is_limited = is_limited or (text in own and bool(limits) and all(given.op != "=" for given in limits))
        require(not is_limited, f"It is not clear what {text} is limited for.")


def require_no_parameter(givens: list[Node], question: Node, known: set[str], text: str) -> None:
    """In "solve ax = 1 for x", a is fixed, and does not range over all that it can be."""
    for asked in (part for part in question.walk() if is_call(part, "values")):
        others = frozenset().union(*map(free_names, givens)) - free_names(asked)
        equations = [g for g in givens if g.op == "=" and not is_call(g.args[0], "mod")]
        is_extreme = re.search(r"possible|(?:least|greatest|largest|smallest|m..imum) value|m..imum of|range of", text)
        is_fixed = len(equations) >= len(others) + (not is_extreme) or all(
            any(g.op == "=" and free_names(g) == {t} for g in givens) for t in others
        )
        letter = min((t for t in others if not t.startswith("#")), default="the rest")
        require(
            not others
            or is_fixed
            or (is_extreme and (others <= known or "x" not in others or asked.args[0].op != "name")),
            f"It is not clear whether {letter} is fixed, or may be anything.",
        )
