"""Working out claims: undoing a substitution, and fitting a formula to the first terms."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

import sympy
from sympy.core.function import AppliedUndef

from got_tasks.recurrence.givens import IMPOSSIBLE, claim_of, formulas_of, goal_of
from got_tasks.recurrence.moves import values
from got_tasks.recurrence.moves.formulas import equations_of, formulas_in
from got_tasks.recurrence.moves.setting import Definition
from got_tasks.recurrence.moves.solution import Solution
from got_tasks.recurrence.proving.evaluation import Evaluator
from got_tasks.recurrence.proving.normal import expanded
from got_tasks.recurrence.proving.pieces import M, Split, for_all
from got_tasks.recurrence.rules.tidy import length, tidy, written
from got_tasks.recurrence.rules.view import View, is_nought, terms_of, view_of
from got_tasks.recurrence.spelling import equation_in, move_of
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, name, number
from got_tools.symbolic import Expr, to_sympy

Piece = tuple[Expr, Expr]  # An index, fixed or first + step*M, and the value there.


def claim_from(view: View, formula: Expr, start: int) -> str:
    """For a direct goal, from a formula that holds from `start` on."""
    return claim_of(view.goal, [patched(view, view.wanted[0], written(tidy(formula, view.n)), start)])


def patched(view: View, term: Expr, formula: Node, start: int) -> Node:
    """The terms before `start` that the formula misses become cases of their own."""
    missed = [p for p in range(view.start, start) if not _gives(view, formula, p, view.at(term, p))]
    if not missed:
        return formula
    n = name(view.n.name)
    early = [_case(written(view.at(term, p)), Node("=", (n, number(p)))) for p in range(view.start, missed[-1] + 1)]
    later = formula.args if formula.text == "cases" else (_case(formula, Node(">=", (n, number(missed[-1] + 1)))),)
    return call("cases", *early, *later)


def _case(value: Node, condition: Node) -> Node:
    return Node("if", (value, condition))


def _gives(view: View, formula: Node, position: int, value: Expr) -> bool:
    scope = {text: sympy.Symbol(text) for text in view.setting.parameters} | {view.n.name: sympy.Integer(position)}
    with suppress(CalculatorError):
        return is_nought(Evaluator().value(formula, scope) - value)
    return False


def by_residue(formulas: Mapping[int, Expr], n: Expr) -> Node:
    """One formula for each remainder of n."""
    tidied = {residue: tidy(formula, n) for residue, formula in sorted(formulas.items())}
    period = next(
        p for p in range(1, len(tidied) + 1) if all(tidied[r] == tidied[(r + p) % len(tidied)] for r in tidied)
    )
    if period == 1:
        return written(tidied[0])
    remainder = call("mod", name(n.name), number(period))
    order = [*range(1, period), 0]
    return call("cases", *(_case(written(tidied[r]), Node("=", (remainder, number(r)))) for r in order))


def joined(view: View, term: Expr, pieces: Sequence[Piece]) -> Node:
    runs = [(int(at.subs(M, 0)), int(at.coeff(M)), value) for at, value in pieces if at.has(M)]
    period = sympy.ilcm(1, *(step for _, step, _ in runs))
    formulas = {
        residue: value.subs(M, (view.n - first) / step)
        for first, step, value in runs
        for residue in range(first % step, period, step)
    }
    return patched(view, term, by_residue(formulas, view.n), max(first - step + 1 for first, step, _ in runs))


def conclude(goal: str, move: str, premises: Sequence[Sequence[str]]) -> str | None:
    if goal_of(goal).kind == "value":
        return values.conclude(goal, move, premises)
    view = view_of(goal)
    step = move_of(view.goal, move)
    solved = [(goal_of(text), claim) for text, claim in premises if goal_of(text).kind == "formula"]
    if any(claim == IMPOSSIBLE for _, claim in solved):
        return None
    if step.verb == "iterate":
        return claim_of(view.goal, formulas_of(*solved[0])) if solved else None
    formulas = formulas_in([equation for premise in solved for equation in equations_of(*premise)])
    equations = [[view.sympy(side) for side in equation_in(part).args] for part in step.parts]
    if step.verb == "substitute" and not set(view.sequences) <= set(formulas):
        formulas |= _undone(view, [left - right for left, right in equations], formulas)
    elif not set(view.sequences) <= set(formulas):
        formulas |= _from_totals(view, formulas)
    return claim_of(view.goal, [formula_of(view, term, formulas) for term in view.asked.terms])


def formula_of(view: View, term: Node, formulas: Mapping[str, Definition]) -> Node:
    """Of an expression in sequences whose formulas are known."""
    known = formulas.get(term.text)
    if known and term.args == (name(view.n.name),) and known.variables == (view.n.name,):
        return patched(view, view.sympy(term), known.body, known.start or 0)
    solution = Solution(
        view.setting, {text: sympy.Symbol(text, positive=True) for text in view.setting.parameters}, formulas
    )
    pieces = for_all(view.start, lambda at: (at, solution.value(term, {view.n.name: at})))
    return joined(view, view.sympy(view.written_out(term)), [(at, _bound_plainly(value)) for at, value in pieces])


def _bound_plainly(value: Expr) -> Expr:
    """The evaluator counts a sum from 0 with a symbol of its own, and sets the last member apart."""
    for total in value.atoms(sympy.Sum, sympy.Product):
        [(index, _, last)], k = total.limits, sympy.Symbol("k", integer=True)
        whole, member = (
            total.func(total.function.subs(index, k - 1), (k, 1, last + 2)),
            total.function.subs(index, last + 1),
        )
        value = expanded(
            value.xreplace(
                {
                    total: sympy.Symbol("_total") - member
                    if isinstance(total, sympy.Sum)
                    else sympy.Symbol("_total") / member
                }
            )
        )
        value = value.subs(sympy.Symbol("_total"), whole)
    return value.xreplace({symbol: sympy.Symbol(symbol.name) for symbol in value.free_symbols - {M}})


def _from_totals(view: View, formulas: Mapping[str, Definition]) -> dict[str, Definition]:
    """a(n) = S(n) - S(n - 1), or the quotient for a running product."""
    for total, definition in view.setting.definitions.items():
        running = view.sympy(definition.body, definition.variables[0])
        if total in formulas and isinstance(running, sympy.Sum | sympy.Product):
            [(k, _, last)], s = running.limits, sympy.Function(total)
            change = s(view.n) - s(view.n - 1) if isinstance(running, sympy.Sum) else s(view.n) / s(view.n - 1)
            return _undone(view, [running.function.subs(k, last) - change], formulas)
    return {}


def _undone(view: View, gaps: list[Expr], formulas: Mapping[str, Definition]) -> dict[str, Definition]:
    """Solve the equations of a substitution for the old sequences."""
    n = view.n
    olds = [term for term in terms_of(sympy.Tuple(*gaps), n) if term.name not in formulas]
    if len(olds) > len(gaps):
        return {}
    pieces: dict[str, list[Piece]] = {}
    starts: dict[str, int] = {}
    for roots in _roots(gaps, olds):
        with suppress(CalculatorError):
            pieces, starts = {}, {}
            for old, root in zip(olds, roots, strict=True):
                start = max((formulas[new.name].start or 0) - int(new.args[0] - n) for new in terms_of(root, n))
                found = for_all(start, partial(_piece, view, formulas, old, root))
                pieces.setdefault(old.name, []).extend(found)
                starts[old.name] = max(starts.get(old.name, view.start), int(old.args[0].subs(n, start)))
                for at, value in found:
                    if not all(
                        is_nought(value.subs(M, j).doit() - view.term(old.name, int(at.subs(M, j)))) for j in range(3)
                    ):
                        raise CalculatorError("the wrong root")
            return {
                f: Definition((n.name,), joined(view, sympy.Function(f)(n), each), (), view.start)
                for f, each in pieces.items()
            }
    return {}


def _piece(view: View, formulas: Mapping[str, Definition], old: Expr, root: Expr, at: Expr) -> Piece:
    known = {}
    for new in terms_of(root, view.n):
        formula = formulas[new.name]
        position, body = sympy.expand(new.args[0].subs(view.n, at)), formula.body
        scope = {formula.variables[0]: position}
        if body.text == "cases":
            body = next(case.args[0] for case in body.args if Evaluator().holds(case.args[1], scope))
        known[new] = to_sympy(body, scope).replace(lambda part: part.is_Pow and part.base.is_negative, _signed)
    value = root.xreplace(known).subs(view.n, at)
    position = sympy.expand(old.args[0].subs(view.n, at))
    if position.coeff(M) > 1 and any(part.base.is_negative and part.exp.has(M) for part in value.atoms(sympy.Pow)):
        raise Split("a sign alternates", M, 2)
    return position, value.replace(lambda part: isinstance(part, sympy.exp), _as_powers)


def _signed(power: Expr) -> Expr:
    exponent = sympy.expand(power.exp)
    return (-power.base) ** exponent * (-1) ** exponent if (exponent.is_even is not None) else power


def _as_powers(power: Expr) -> Expr:
    """exp(x*log(2) + y*log(3)) = 2^x*3^y."""
    exponent = expanded(power.args[0])
    logarithms = sorted(exponent.atoms(sympy.log), key=sympy.default_sort_key)
    rest = exponent.subs(dict.fromkeys(logarithms, 0))
    bases = [part.args[0].args[0] if isinstance(part.args[0], sympy.Abs) else part.args[0] for part in logarithms]
    gathered: dict[Expr, Expr] = {}
    for base, logarithm in zip(bases, logarithms, strict=True):
        count = exponent.coeff(logarithm)
        key = next((other for other in gathered if expanded(count / other).is_Rational), count)
        gathered[key] = gathered.get(key, 1) * base ** expanded(count / key)
    return sympy.exp(rest) * sympy.Mul(*(base**count for count, base in gathered.items()))


def _roots(gaps: list[Expr], olds: list[Expr]) -> list[tuple[Expr, ...]]:
    xs = [sympy.Dummy() for _ in olds]
    gaps = [gap.xreplace(dict(zip(olds, xs, strict=True))) for gap in gaps]
    news = {term: sympy.Dummy() for gap in gaps for term in gap.atoms(AppliedUndef)}
    gaps = [gap.xreplace(news) for gap in gaps]
    top = gaps[0] if gaps[0].is_polynomial(*xs) else sympy.together(gaps[0]).as_numer_denom()[0]
    if len(gaps) == 1 and top.is_polynomial(*xs) and not top.diff(xs[0]).has(*xs):
        found = [{xs[0]: -top.subs(xs[0], 0) / top.diff(xs[0])}]
    elif len(gaps) == 1 and (powers := [part for part in top.atoms(sympy.Pow) if part.exp == xs[0]]):
        found = [{xs[0]: sympy.log(value) / sympy.log(powers[0].base)} for value in sympy.solve(top, powers[0])]
    else:
        found = sympy.solve(gaps, xs, dict=True, check=False, simplify=False)
    back = {dummy: term for term, dummy in news.items()}
    return sorted(
        (tuple(each[x].xreplace(back) for x in xs) for each in found if len(each) == len(xs)),
        key=lambda roots: length(roots[0]),
    )
