"""An equation that holds for every value of a letter, whose two sides therefore have the same coefficients."""

from collections.abc import Iterable

from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.combining import from_the_givens
from got_tasks.maths.telling.deriving import without_fractions
from got_tasks.maths.telling.shapes import summands, varying
from got_tasks.maths.telling.trees import ONE, equation, minus
from got_tasks.maths.telling.words import chain, f, listed
from got_tasks.maths.telling.working import Working, tentative
from got_tasks.maths.telling.working.testing import worked
from got_tasks.maths.theories.polynomials import grouped, parts, unknowns
from got_tools.notation import Node, conjuncts


def is_identity(given: Node) -> bool:
    return given.op == "for" and given.args[0].op == "="


def comparing(w: Working, identity: Node) -> list[Node]:
    """Gives the equations that it comes to, if they can be written down."""
    binder, given = conjuncts(identity.args[1])[0], w.filled(identity.args[0])
    inner, x = w.under(w.goal.assuming(binder)), binder.args[0]
    if inner.gap(given) is not None:
        if any(inner.fraction(term)[1] != ONE for term in summands(minus(*given.args))):
            given = tentative(without_fractions)(inner, given, equation(x, 0)) or given
        waves = {wave: inner.result(wave) for wave in varying(given, "sin", "cos") if wave.args[0].op in ("mul", "add")}
        for pair in waves.items():
            w.note(chain(pair))
        sides = [parts(inner.value(side)) for side in worked(inner, given.replace(waves)).args]
        left, right = (grouped(top, lambda part: bool(part.unknowns & unknowns(inner.value(x)))) for top, _ in sides)
        terms = sorted({*left, *right}, reverse=True)
        are_independent = all(part.head in ("name", "sin", "cos") for term in terms for part, _ in term)
        if are_independent and not any(any(bottom) for _, bottom in sides):
            pairs = ((left.get(term, 0), right.get(term, 0)) for term in terms)
            found = list(dict.fromkeys(equation(tidy(a), tidy(b)) for a, b in pairs if a != b))
            w.note(f"The two sides agree for every {f(x)}, so their coefficients agree: {listed(map(f, found))}")
            return found
    w.note(f"The two sides of {f(given)} agree for every {f(x)}, so compare their coefficients")
    return []


def from_identities(w: Working, identities: Iterable[Node], wanted: Iterable[Node]) -> None:
    """Coefficients are compared, and the equations are solved for each value that is wanted."""
    equations = [each for identity in identities for each in comparing(w, identity)]
    for each in wanted:
        from_the_givens(w, equations, each)
