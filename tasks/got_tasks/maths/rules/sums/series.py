"""Sums and products in closed form: known series, and telescoping."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from got_tasks.maths.kernel.claims import FINDINGS, UNDEFINED
from got_tasks.maths.kernel.goals import FORMS, Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.induct import Induct
from got_tasks.maths.kernel.moves.recurrences import Nothing
from got_tasks.maths.kernel.moves.rewrite import Chain, Restate
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import functions_in, has_values, plus, relation, with_index
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.induction import is_plain, is_shown
from got_tasks.maths.rules.sequences.recurrence import fixed_points, running_index, sequences_of, terms_in
from got_tasks.maths.rules.sums.differences import antidifference, antiquotient
from got_tasks.maths.rules.sums.frame import ENDLESS, Frame, factors_of, filled, over, roots_in, solution, value_in
from got_tasks.maths.rules.sums.neatness import added, times
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Number, atoms, coefficients, of, parts, raised, with_atom
from got_tasks.maths.theories.values import ascending
from got_tools.errors import CalculatorError
from got_tools.notation import FUNCTIONS, Node, call, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import bound_names, free_names, replace_terms
from got_tools.notation.tree import is_total

_FEW = 10  # So many terms are simply added.
_LONGEST_BLOCK = 12
_SMOOTH = {"sqrt", "log", "factorial", "binomial", "exp", "sin", "cos", "atan", "acot"}


def free_parts(node: Node, bound: frozenset[str] = frozenset()) -> Iterator[Node]:
    """Those that hold no name bound around them, the outer ones first."""
    if free_names(node).isdisjoint(bound):
        yield node
    for arg in node.args:
        yield from free_parts(arg, bound.union(bound_names(node)))


def _totals(node: Node) -> Iterator[Node]:
    if any(map(is_total, node.walk())):
        for part in dict.fromkeys(filter(is_total, free_parts(node))):
            low, high = map(integer_value, part.args[2:])
            called = {each.text for each in part.args[0].walk() if each.op == "call" and each.text in FUNCTIONS}
            if called <= _SMOOTH and (low is None or high is None or high - low >= _FEW):
                yield part


def closed_forms(goal: Goal, total: Node, solve: Solve) -> Iterator[tuple[str, By]]:
    tree, k, low, high = total.args
    has_sequence = not functions_in(tree).isdisjoint(sequences_of(goal))
    first = integer_value(low) or 0
    frame = Frame(goal.givens, k.text, first if has_sequence else max(first, 0) + 3)
    term = frame.value(tree)
    if total.text == "sum":
        with suppress(CalculatorError, Undefined):
            yield from _known_series(goal, frame, total, term)
    poles = [frame.value(t) - p for t in terms_in(tree) if has_sequence for p in [0, *fixed_points(goal, t.text)]]
    partial = _angles(frame, tree)
    if not is_call(tree, "atan", "acot"):
        found = antidifference(frame, term, poles) if total.text == "sum" else antiquotient(frame, term, poles)
        partial = None if found is None else frame.tree(found)
    if partial is None:
        return
    is_polynomial = total.text == "sum" and atoms(term) <= {frame.atom} and not any(parts(term)[1])
    technique = "Sums of powers" if is_polynomial else f"Telescoping {total.text}"
    if high != ENDLESS:
        yield technique, By("telescoping", (total, partial))
        return
    bare = goal.given(given for given in goal.givens if given not in dict(_conditions(goal)))
    if (end := solve(bare.finding(call("limit", partial, k)))) and end.claim not in FINDINGS:
        yield technique, By("telescoping", (total, partial, end.claim))


def _known_series(goal: Goal, frame: Frame, total: Node, term: Number) -> Iterator[tuple[str, By]]:
    tree, k, low, high = total.args
    if (
        is_term(tree) and tree.text not in goal.clauses and tree.text in sequences_of(goal)
    ):  # The givens may say that it is geometric.
        second, start = (with_index(tree, k.text, plus(low, offset)) for offset in (1, 0))
        yield "Geometric series", By("geometric-series", (total, Node("div", (second, start))))
    if not frame.moves(frame.shift(term) - term) and high != ENDLESS:
        yield "Arithmetic series", By("arithmetic-series", (total,))
    ratio = over(frame.shift(term), term)
    if not frame.moves(ratio):
        yield "Geometric series", By("geometric-series", (total, spelled(ratio)))
    for line in (factor for factor, e in factors_of(term) if e == 1 and atoms(factor) == {frame.atom}):
        power, gain = over(term, line), frame.shift(line) - line
        if high == ENDLESS and not frame.moves(gain) and not frame.moves(r := over(frame.shift(power), power)):
            scale, head = (frame.value(with_index(spelled(each), k.text, low)) for each in (power, line))
            args = (total, spelled(scale * head), spelled(scale * gain), spelled(r))
            yield "The arithmetico-geometric series", By("arithmetico-geometric-series", args)
    for part in sorted(atoms(term)):
        if part.head == "binomial" and part.args[1] == frame.n and low == number(0):
            rest, n = over(term, of(part)), spelled(part.args[0])
            x, scale = over(frame.shift(rest), rest), frame.at(rest, 0)
            yield "The binomial theorem", By("binomial-theorem", (total, spelled(scale), n, spelled(x), number(1)))
    if high == ENDLESS and (first := integer_value(low)) is not None:
        for shift in range(-first, 4):
            m = frame.n + shift
            for title, factor in (("exponential", frame.value(call("factorial", spelled(m)))), ("logarithmic", m)):
                if not frame.moves(x := over(frame.shift(term * factor), term * factor)):
                    scale = over(term * factor, frame.value(filled("x^m", x=x, m=m)))
                    args = (total, spelled(scale), spelled(x), number(first + shift))
                    yield f"The {title} series", By(f"{title}-series", args)


def _angles(frame: Frame, tree: Node) -> Node | None:
    """acot(u) is atan(x(k + 1)) - atan(x(k)), for an x that is linear in k or a ratio of neighbouring terms."""
    if not is_call(tree, "atan", "acot"):
        return None
    u = frame.value(tree.args[0]) if tree.text == "acot" else over(1, frame.value(tree.args[0]))
    if atoms(u) == {frame.atom} and not any(parts(u)[1]) and max(powers := coefficients(u, frame.atom)) == 2:
        x = frame.n * powers[2] + over(powers.get(1, 0) - powers[2], 2)
    elif tree.args[0].op == "pow":
        base = frame.value(tree.args[0].args[0])
        x = over(frame.shift(base, -1), base)
    else:
        return None
    fits = constants.is_zero(over(x * frame.shift(x) + 1, frame.shift(x) - x) - u)
    return call("atan", spelled(x)) if fits else None


@rule(44, "find", *FORMS, seconds=0.6)
def a_series_in_the_question(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for total in _totals(goal.question) if not has_values(goal.question) else ():
        if functions_in(total).isdisjoint(sequences_of(goal)):
            yield from (Offer(*pair, seconds=1.5) for pair in closed_forms(goal, total, solve))


@rule(92, "find", seconds=3)
def a_series_of_terms(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for total in _totals(goal.question) if not has_values(goal.question) else ():
        if not functions_in(total).isdisjoint(sequences_of(goal)):
            yield from (Offer(*pair) for pair in closed_forms(goal, total, solve))


@rule(93, "find", seconds=1)
def a_change_of_sign(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A sum of absolute values has one formula up to the index at which the sign changes, and another after it."""
    total, running = goal.question, running_index(goal)
    if not running or not is_call(total, "sum") or total.args[3:] != (name(running[0]),):
        return
    n, start = name(running[0]), integer_value(total.args[2]) or 0
    frame = Frame(goal.givens, n.text, start)
    term = frame.value(with_index(total.args[0], total.args[1].text, n))
    for part in (part for part in sorted(atoms(term)) if part.head == "abs"):
        turn, formulas = constants.floor(ascending(roots_in(part.args[0], frame.atom))[-1]), []
        late = part.args[0] * constants.sign(frame.at(part.args[0], turn + 1))
        for size, op, known in ((-late, "<=", start - 1), (late, ">", turn)):
            if (partial := antidifference(frame, with_atom(term, part, size))) is not None:
                formula = frame.shift(partial) - frame.at(partial, known + 1) + frame.at(total, known)
                formulas.append(Node("if", (frame.tree(formula), relation(n, op, number(turn)))))
        claim = call("cases", *formulas)
        yield Offer("Splitting where the sign changes", Induct(n.text, number(running[1]), gives=(claim,)), claim)


def _is_endless(node: Node) -> bool:
    return is_total(node) and node.args[3] == ENDLESS


@rule(91, "find", seconds=0.3)
def a_series_in_blocks(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """With remainders or floors in its terms, every pth term may form a known series."""
    if _is_endless(goal.question) and goal.question.text == "sum" and not goal.names:
        tree, k, low, _ = goal.question.args
        terms = [value_in(goal, with_index(tree, k.text, plus(low, i))) for i in range(4 * _LONGEST_BLOCK)]
        for order, kind in ((1, "geometric"), (2, "arithmetico-geometric")):
            for p in range(1, _LONGEST_BLOCK + 1):
                if weights := solution([terms[i::p][: order + 1] for i in range(len(terms) - order * p)], order):
                    args = (goal.question, number(p), spelled(over(weights[-1], order)))
                    if p > 1:
                        yield Offer("Adding in blocks", By(f"{kind}-blocks", args), seconds=2)
                    return


def with_powers_at(node: Node, index: str, value: int) -> Node:
    """With this value for the index in the exponents of constants, except under a remainder or another function."""
    if node.op == "pow" and not free_names(node.args[0]):
        return with_index(node, index, number(value))
    if node.op == "call":
        return node
    return node._replace(args=tuple(with_powers_at(arg, index, value) for arg in node.args))


@rule(90, "find", seconds=1)
def a_series_that_settles(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """If c(k) repeats after a few terms, the tail of the sum of c(k)*r^k is r^k times a sum of remainders of k."""
    total = goal.question
    if not _is_endless(total) or total.text != "sum" or goal.names or (low := integer_value(total.args[2])) is None:
        return
    tree, k = total.args[:2]

    def at(node: Node, index: int) -> Number:
        return value_in(goal, with_index(node, k.text, number(index)))

    c = [at(with_powers_at(tree, k.text, 0), low + i) for i in range(4 * _LONGEST_BLOCK)]
    shapes = product(range(2 * _LONGEST_BLOCK), range(1, _LONGEST_BLOCK + 1))
    skipped, p = next(((i, p) for i, p in shapes if c[i + p :] == c[i:-p]), (0, 1))
    if skipped:
        late, first = low + skipped, next(i for i, each in enumerate(c) if each != 0)
        r = over(at(with_powers_at(tree, k.text, 1), low + first), c[first])
        tails = {i: over(sum(at(tree, i + j) for j in range(p)), raised(r, p) - 1) for i in range(late, late + p)}
        basis = [number(1), *(call("mod", plus(k, i), number(p)) for i in range(p - 1))]
        weights = solution([[*(at(b, i) for b in basis), over(x, raised(r, i))] for i, x in tails.items()], p)
        steady = filled("x*r^k", x=added(list(map(times, map(spelled, weights or []), basis))), r=r, k=k)
        cases = [Node("if", (steady, relation(k, ">=", number(late))))]
        for i in reversed(range(low, late)):
            tails[i] = tails[i + 1] - at(tree, i)
            cases.insert(0, Node("if", (spelled(tails[i]), relation(k, "=", number(i)))))
        yield Offer("Telescoping sum", By("telescoping", (total, call("cases", *cases), number(0))), seconds=4)


@rule(200, "find")
def no_sum(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if _is_endless(goal.question):
        yield Offer("Divergence", Nothing(()), UNDEFINED, seconds=1.5)


@rule(43, "show", seconds=1)
def diverging(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The terms do not tend to 0, or they telescope to something without bound."""
    for total in filter(_is_endless, free_parts(goal.question)):
        if goal.question == Node("not", (call("defined", total),)):
            yield Offer("The terms do not tend to 0", By("divergence", (total,)), seconds=0.5)
            frame = Frame(goal.givens, total.args[1].text, 3)
            found = (antidifference if total.text == "sum" else antiquotient)(frame, frame.value(total.args[0]))
            if found is not None:
                yield Offer(f"Telescoping {total.text}", By("divergence", (total, frame.tree(found))))


@rule(155, "find", seconds=0.3)
def a_formula_in_the_index(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if goal.names == goal.parameters and not goal.clauses and (running := running_index(goal)):
        frame = Frame(goal.givens, *running)
        value = frame.value(goal.question)
        if all(part.head in ("name", "exp", "factorial") for part in atoms(value)):
            tree = frame.tree(value)
            if tree != goal.question:
                yield Offer("Simplifying", Chain((goal.question, tree)))
            elif goal.names == running[:1]:
                example = relation(name(running[0]), "=", number(running[1]))
                yield Offer("An example", Witness((example,), tree))


def _conditions(goal: Goal) -> Iterator[tuple[Node, Node]]:
    """Each sum in a given, unless the given just says what it comes to."""
    for given in goal.conditions:
        yield from ((given, total) for total in _totals(given) if given.op != "for")


@rule(138, "show", seconds=2)
def a_series_under_a_floor(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Induction cannot see through a floor."""
    if any(is_call(part, "floor", "ceil") and any(map(is_total, part.walk())) for part in goal.question.walk()):
        yield from a_series_in_a_statement(goal, solve)


@rule(147, "show", seconds=2)
def a_series_in_a_statement(goal: Goal, solve: Solve) -> Iterator[Offer]:
    asked, given = list(_totals(goal.question)), [total for _, total in _conditions(goal)]
    if given and is_plain(goal):
        yield Offer("Real arithmetic", Decide("reals"))
    for total in dict.fromkeys([*asked, *given]):
        for technique, move in closed_forms(goal, total, solve):
            conclusion = move.instance(goal).conclusion
            if conclusion in goal.givens:
                break
            if total in asked or is_shown(goal.assuming(conclusion)):
                yield Offer(technique, move)


@rule(78, "find", seconds=2)
def a_series_in_the_givens(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for given, total in _conditions(goal):
        if sequences_of(goal) and total.args[3] != ENDLESS:
            continue
        for technique, move in islice(closed_forms(goal, total, solve), 1):
            conclusion = move.instance(goal).conclusion
            if move.theorem == "geometric-series" and total.args[3] == ENDLESS:
                convergence = By("convergence", move.args)
                small = convergence.instance(goal).conclusion
                if small not in goal.givens and not is_plain(goal.showing(small)):
                    yield Offer("A series that converges", convergence, is_final=True)
                    continue
            closed = replace_terms(given, {total: conclusion.args[1]})
            if not sequences_of(goal):
                yield Offer(technique, Restate((given,), (closed,), proved=True))
            elif conclusion not in goal.givens:
                yield Offer(technique, move, is_final=True)


@rule(143, "show", seconds=1)
def a_difference_of_angles(goal: Goal, solve: Solve) -> Iterator[Offer]:
    angles = [part for part in goal.question.args[-1].walk() if is_call(part, "atan")] if goal.question.args else []
    if goal.question.op == "=" and len(angles) == 2 and is_call(goal.question.args[0], "atan", "acot"):
        later, earlier = (angle.args[0] for angle in angles)
        is_cotangent = goal.question.args[0].text == "acot"
        move = By("arccotangents", (earlier, later)) if is_cotangent else By("arctangents", (later, earlier))
        if move.instance(goal).conclusion not in goal.givens:
            yield Offer("The difference of two angles", move)
