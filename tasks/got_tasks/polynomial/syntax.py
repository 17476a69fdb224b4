"""How moves and claims are written. Nothing here calculates."""

import re
from contextlib import suppress
from typing import NamedTuple

from got_tasks.polynomial.goals import (
    DOMAINS,
    Goal,
    Solutions,
    formula_of,
    free_names,
    goal_of,
    is_collection,
    outermost,
    statements_of,
)
from got_tools.errors import NotationError
from got_tools.notation import RELATIONS, Node, is_call, name, show

IMPOSSIBLE, AMBIGUOUS, TRUE = "impossible", "ambiguous", "true"

# The names after `rewrite` are one move, and differ only in how they are told.
REWRITES = ("rewrite", "clear denominators", "raise to powers", "select")
_WITH_ARGUMENT = ("factor", "deflate", "substitute")
_PLAIN = (*REWRITES, "formula", "isolate", "rational roots", "identity")
_ABOUT_VALUES = ("evaluate", "vieta", "descartes", "count roots", "sign change", "confirm", "eliminate", "cases")
MOVES = (*_WITH_ARGUMENT, *_PLAIN, *_ABOUT_VALUES)
_MOVE = re.compile(rf"(?:(?:quadratic|cubic|quartic|linear) )?({'|'.join(MOVES)})\b:?(.*)", re.IGNORECASE)
_UNFINISHED = [
    "floor",
    "ceil",
    "round",
    "mod",
    "surd",
    "coefficient",
    "min",
    "max",
    "numerator",
    "denominator",
    "digitsum",
    "gcd",
    "lcm",
    "cases",
]
_PLUS_OR_MINUS = re.compile(r"±|\\pm\b|\+/-")


class Move(NamedTuple):
    verb: str
    argument: Node | None = None

    def text(self) -> str:
        return f"{self.verb} {show(self.argument)}" if self.argument else self.verb


def move_of(text: str) -> Move:
    match = _MOVE.fullmatch(" ".join(text.replace("`", "").split()).removesuffix("."))
    if match is None:
        raise NotationError(f"the moves are: {', '.join(MOVES)}")
    verb, rest = match[1].lower(), match[2].strip()
    if verb == "vieta" and "=" in rest:
        with suppress(NotationError):
            return Move(verb, formula_of(rest))
    if verb == "deflate" or (verb == "descartes" and rest.startswith("{")):
        return Move(verb, _set_of(rest))
    if verb not in _WITH_ARGUMENT or (verb == "factor" and not rest):
        return Move(verb)
    argument = formula_of(rest)
    if verb == "substitute" and (argument.op != "=" or argument.args[0].op != "name"):
        raise NotationError("write the substitution as in `substitute t = x^2`")
    return Move(verb, argument.args[0] if verb == "factor" and argument.op == "=" else argument)


def needed(goal: Goal, premise: str) -> str:
    """The key of a premise. A bare equation means its solutions, in the goal's domain and under its assumptions."""
    premise = premise.strip().strip("`")
    last = statements_of(premise)[-1]
    equation = last.args[0] if last.op == "command" and last.text in ("solve", "find") else last
    if equation.op != "=" or ";" in premise:
        return goal_of(premise).text()
    words = free_names(equation) - (free_names(goal.question) - goal.unknowns)
    if len(words) != 1:
        raise NotationError(f"write `{premise}` as `find {{x in complexes : ...}}`")
    domain = goal.solutions.domain if goal.solutions else "complexes"
    return goal.asking(Solutions(name(min(words)), domain, (equation,)).node())


def asks_for_set(goal: Goal) -> bool:
    return goal.verb == "find" and is_collection(goal.question)


def claim_of(goal: Goal, text: str) -> Node | str:
    """A tree, or one of the three words. Raises `NotationError` if it has not the form of an answer to `goal`."""
    text = text.replace("`", "").replace("$", "").strip().removesuffix(".")
    if goal.verb == "show":
        if text.lower() != TRUE:
            raise NotationError("the claim of a `show` goal is `true`")
        return TRUE
    if goal.verb == "find" and text.lower() in (IMPOSSIBLE, AMBIGUOUS):
        return text.lower()
    claim = _set_of(text) if asks_for_set(goal) else formula_of(text)
    if asks_for_set(goal) and excluded_by(claim) is not None:
        return claim
    members = claim.args if asks_for_set(goal) else (claim,)
    for member in members:
        if any(outermost(member)) or any(
            is_call(node, *_UNFINISHED) or node.op in (*RELATIONS, "command", "dots") for node in member.walk()
        ):
            raise NotationError(f"`{show(member)}` is not a worked-out value")
    return claim


def claim_text(claim: Node | str) -> str:
    return claim if isinstance(claim, str) else show(claim)


def excluded_by(claim: Node) -> tuple[str, tuple[Node, ...]] | None:
    """The domain and the exceptions of `reals` or `{x in reals : not x in {1, 2}}`."""
    if claim.op == "name" and claim.text in DOMAINS:
        return claim.text, ()
    match claim:
        case Node("where", (Node("in", (x, domain)), Node("not", (Node("in", (y, Node("set", values))),)))):
            return (domain.text, values) if x == y and domain.op == "name" and domain.text in DOMAINS else None
    return None


def _set_of(text: str) -> Node:
    """Forgives missing braces, `x =` before a member, and a member with one ± in it."""
    if text.lower() in ("none", "no solution", "no solutions"):
        return Node("set")
    braced = text if text in (*DOMAINS, "∅", "EmptySet") or text.startswith(("{", "\\{")) else f"{{{text}}}"
    plus, minus = (formula_of(_PLUS_OR_MINUS.sub(sign, braced)) for sign in "+-")
    if plus.op != "set":
        if excluded_by(plus) is None:
            raise NotationError("list the solutions in braces, as in `{1, -2/3}`")
        return plus
    members = (
        part for member in (*plus.args, *minus.args) for part in (member.args if member.op == "or" else [member])
    )
    values = (member.args[1] if member.op == "=" and member.args[0].op == "name" else member for member in members)
    return Node("set", tuple(dict.fromkeys(values)))
