"""Moves as text. The kernel only reads them."""

from collections.abc import Sequence
from itertools import pairwise

from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.evaluate import Candidates
from got_tasks.maths.kernel.moves.induct import Induct
from got_tasks.maths.kernel.moves.move import Move
from got_tasks.maths.kernel.moves.recurrences import GeneralTerms, NewSequence, Nothing
from got_tasks.maths.kernel.moves.rewrite import Chain, Restate, Unfold
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import conjunction, relation
from got_tools.notation import Node, name, show, show_all


def written(move: Move) -> str:
    return f"{move.verb} {_arguments(move)}".strip()


def _arguments(move: Move) -> str:
    match move:
        case By(theorem, args):
            return f"{theorem} {show_all(args)}"
        case Cases(statements) | Candidates(statements) | GeneralTerms(statements):
            return show_all(statements)
        case Combine(terms):
            return show_all(Node("tuple", pair) for pair in terms)
        case Decide(procedure):
            return procedure
        case Induct(index, start, stride, strong, modulus, directly, gives):
            steps = f" by {stride}" * (stride > 1) + f" modulo {modulus}" * (modulus > 1)
            manner = " strong" * strong + " directly" * directly
            return f"{show(name(index))} from {show(start)}{steps}{manner}{_after('gives', gives)}"
        case Chain(forms):
            return show(conjunction(relation(a, "=", b) for a, b in pairwise(forms)))
        case Restate(old, new, proved):
            return show_all(old) + _after("iff" if proved else "to", new)
        case Unfold():
            return "values"
        case Substitute(equations, conditions):
            return show_all(equations) + _after("where", conditions)
        case NewSequence(equation, givens, then):
            return f"{show(equation)}{_after('where', givens)} then {written(then)}"
        case Witness(values, value, versus):
            return show_all(values) + (_after("versus", versus) or _after("gives", [value] if value else []))
        case Nothing(values):
            return f"{show_all(values)} gives nothing".strip()
    return ""


def _after(word: str, statements: Sequence[Node]) -> str:
    return f" {word} {show_all(statements)}" if statements else ""
