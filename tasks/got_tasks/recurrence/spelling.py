"""How moves are written: a verb, then perhaps equations. Nothing here needs SymPy."""

from typing import NamedTuple

from got_tasks.recurrence.givens import Goal
from got_tools.errors import NotationError
from got_tools.notation import Node, conjuncts, integer_value, parse_all, show_all

VERBS = {
    "formula": (
        "substitute",
        "replace",
        "telescope",
        "characteristic",
        "periodic",
        "induct",
        "evaluate",
        "iterate",
        "compute",
    ),
    "show": ("derive", "induct"),
}
_SYNONYMS = {
    **dict.fromkeys(["let", "set", "define", "substitution", "split"], "substitute"),
    **dict.fromkeys(["induction", "guess"], "induct"),
    **dict.fromkeys(["rewrite", "simplify", "shift", "combine", "subtract"], "derive"),
    "telescoping": "telescope",
}


class Move(NamedTuple):
    """The parts are equations, or for `compute` one number. After `with`, they give other sequences' formulas."""

    verb: str
    parts: tuple[Node, ...] = ()

    def text(self) -> str:
        link = " " if self.verb in ("substitute", "compute") else " with "
        return self.verb + link + show_all(self.parts) if self.parts else self.verb


def move_of(goal: Goal, text: str) -> Move:
    """Raises `NotationError`."""
    word, _, rest = " ".join(text.replace("`", "").split()).rstrip(".").partition(" ")
    verb = _SYNONYMS.get(word.lower().rstrip(":,"), word.lower().rstrip(":,"))
    verb = "replace" if (verb, goal.kind) == ("derive", "formula") else verb
    if verb not in VERBS[goal.kind]:
        raise NotationError(f"`{word}` is no move for this goal; the moves are {', '.join(VERBS[goal.kind])}")
    if verb == "compute":
        parts = parse_all(rest.removeprefix("up to ") or "20")
        if len(parts) != 1 or integer_value(parts[0]) is None:
            raise NotationError("write `compute` with the last index to work out, as in `compute 10`")
        return Move(verb, parts)
    if verb != "substitute":
        rest = rest.partition("with ")[2] if "=" in rest and goal.kind == "formula" else ""
    parts = tuple(part for statement in parse_all(rest) for part in conjuncts(statement)) if rest else ()
    if (verb == "substitute" and not parts) or any(equation_in(part).op != "=" for part in parts):
        raise NotationError(f"`{verb}` takes equations separated by `;`, such as `b(n) = a(n) + 1`")
    return Move(verb, parts)


def equation_in(part: Node) -> Node:
    return part.args[0] if part.op == "for" else part
