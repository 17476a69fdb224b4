"""Equations and inequalities with logarithms, exponentials and angles, brought back to algebra."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import conjunction, difference, disjunction, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.reals.models import is_about_reals
from got_tasks.maths.rules.reals.solution_sets import solved_pieces
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.spelling import spelled_condition
from got_tasks.maths.theories import constants, monotone
from got_tasks.maths.theories.polynomials import (
    Form,
    Number,
    atoms,
    grouped,
    lowest,
    parts,
    quotient,
    reciprocal,
    unknowns,
)
from got_tasks.maths.theories.signs import compared
from got_tools.notation import MIRRORED, ORDERINGS, Node, call, conjuncts, integer_value, is_call, name, number
from got_tools.notation.binders import all_names, binder_of, free_names, fresh

_FUNCTIONS = ("log", "exp", "power", "sin", "cos", "tan", "cot", "asin", "acos", "atan", "angle")
_GROWING = ("log", "exp", "power")
_E = name("E")
_WAVES = ("sin", "cos", "tan", "cot")


def _is_transcendental(node: Node, functions: tuple[str, ...] = _FUNCTIONS) -> bool:
    def is_one(part: Node) -> bool:
        return (
            bool(free_names(part.args[1])) and "exp" in functions
            if part.op == "pow" or is_call(part, "power")
            else is_call(part, *functions) and bool(free_names(part))
        )

    return any(map(is_one, node.walk()))


def _balanced(gap: Number, op: str) -> Node:
    """`gap op 0`, with the constant on the right."""
    top = parts(gap)[0]
    constant = quotient({m: c for m, c in top.items() if not any(part.unknowns for part, _ in m)}, parts(gap)[1])
    if unknowns(Form(parts(gap)[1])):
        return relation(tidy(gap), op, number(0))
    rest = lowest(gap - constant)
    groups = list(grouped(parts(rest)[0], lambda part: bool(part.unknowns)).values())
    is_multiple = all(not isinstance(lowest(c * reciprocal(groups[0])), Form) for c in groups)
    lead = groups[0] if len(groups) == 1 or (groups and is_multiple and isinstance(groups[0], Form)) else 1
    op = op if constants.sign(lead) > 0 else MIRRORED[op]
    return relation(tidy(lowest(rest * reciprocal(lead))), op, tidy(lowest(-constant * reciprocal(lead))))


@rule(390, "find", "show")
def taking_inverses(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """log u = log v says that u = v > 0, and a^u = a^v that u = v; likewise for inequalities and for angles."""
    if not is_about_reals(goal):
        return
    for given in goal.conditions:
        if given.op not in MIRRORED or not _is_transcendental(given) or _is_transcendental(given, _WAVES):
            continue
        others = setting(other for other in goal.givens if other != given)
        gap, defined = world_of(others).value(difference(*given.args))
        side = constants.signs(quotient(gap.bottom)) if isinstance(gap, Form) else set()
        found = monotone.image(Form(gap.top)) if len(side) == 1 or (side and given.op in ("=", "!=")) else None
        if found and isinstance(found[0][0], Form) and not _keeps_functions(gap, found[0][0]):
            inner = Form(found[0][0].top) if given.op == "=" else found[0][0]
            plain = _balanced(inner * (side.pop() or 1), given.op)
            guards = [_plainly(guard) for guard in conjuncts(spelled_condition(defined))]
            technique = (
                "Comparing exponents"
                if any(a.head == "exp" and a.unknowns for a in atoms(gap))
                else "Undoing the function"
            )
            yield Offer(technique, Restate((given,), (conjunction([plain, *guards]),)))
            return


def _keeps_functions(gap: Form, image: Form) -> bool:
    """Logarithms are a gain only in place of a power whose base and exponent both vary."""
    before, after = ({part.head for part in atoms(value) if part.unknowns} & monotone.HEADS for value in (gap, image))
    has_varying_base = any(
        p.head == "log" and p.unknowns for a in atoms(gap) if a.head == "exp" for p in atoms(a.args[0])
    )
    return bool(after) and not (has_varying_base and after == {"log"} and before == {"exp"})


def _plainly(guard: Node) -> Node:
    """`-u < 0` as `u > 0`."""
    if guard.op != "<":
        return guard
    terms = guard.args[0].args if guard.args[0].op == "add" else guard.args[:1]
    turned = tuple(term.args[0] if term.op == "neg" else Node("neg", (term,)) for term in terms)
    return relation(Node("add", turned) if len(turned) > 1 else turned[0], ">", number(0))


@rule(391, "find")
def a_positive_base(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """x^log(x) needs x > 0, and only then can logarithms be taken."""
    nodes = (part for given in goal.conditions for part in given.walk())
    for base, exponent in (part.args for part in nodes if part.op == "pow" or is_call(part, "power")):
        is_needed = any(is_call(part, "log") and part.args[0] == base for part in exponent.walk())
        if is_needed and (positive := relation(base, ">", number(0))) not in goal.givens:
            yield Offer("The domain", Cases((positive,)), seconds=2)
            return


@rule(392, "find")
def solving_for_the_angle(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Each factor is a wave whose zeros in the range are known."""
    if len(goal.names) != 1 or relation(x := name(goal.names[0]), "in", name("reals")) not in goal.givens:
        return
    waves = [given for given in goal.conditions if _is_transcendental(given, _WAVES)]
    conditions = [given for given in goal.conditions if given != relation(x, "in", name("reals"))]
    if waves and (found := solved_pieces(goal, x, conditions)) is not None:
        yield Offer("Solving for the angle", Restate(tuple(waves), (disjunction(found),)))


@rule(394, "find")
def a_new_unknown(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """t = a^x, or t = log x, where x occurs only so."""
    if not is_about_reals(goal) or not any(_is_transcendental(node, _GROWING) for node in _statements(goal)):
        return
    t = name(fresh(all_names(goal.question, *goal.givens)))
    declared = relation(t, "in", name("reals"))
    for x in (name(text) for text in goal.names if relation(name(text), "in", name("reals")) in goal.givens):
        having = [part for node in _statements(goal) for part in node.walk() if x.text in free_names(part)]
        powers = [part.args[0] for part in having if part.op == "pow" and not free_names(part.args[0])]
        logarithms = [(*part.args, _E)[1] for part in having if is_call(part, "log")]
        moves = [
            Substitute((relation(x, "=", _log(t, base)),), (declared, relation(t, ">", number(0))))
            for base in _bases(powers + [_E] * any(is_call(part, "exp") for part in having))
        ]
        moves += [
            Substitute((relation(x, "=", Node("pow", (base, t))),), (declared,))
            for base in _bases([base for base in logarithms if not free_names(base)] or [_E] * bool(logarithms))[:1]
        ]
        for move in moves:
            [changed] = move.premises(goal).parts
            if _without_functions(changed, t):
                yield Offer("Substitution", move)
                return


def _statements(goal: Goal) -> list[Node]:
    return [*goal.conditions, goal.ranging or goal.question]


def _log(value: Node, base: Node) -> Node:
    return call("log", value) if base == _E else call("log", value, base)


def _bases(written: list[Node]) -> list[Node]:
    """The smallest first, with 2 for 4 and 8."""
    wholes = [whole for node in written if (whole := integer_value(node)) and 1 < whole < 10**6]
    roots = {root for whole in wholes for k in range(1, 8) if (root := round(whole ** (1 / k))) ** k == whole}
    return [*map(number, sorted(roots)), *dict.fromkeys(node for node in written if integer_value(node) is None)]


def _without_functions(goal: Goal, t: Node) -> bool:
    """Whether the conditions, and a question about all values, have become algebraic in t."""
    bounds = [g for g in goal.givens if g.op in ORDERINGS and any(_is_transcendental_in_one_step(s, t) for s in g.args)]
    world = world_of(setting(given for given in goal.givens if given not in bounds))
    values = [value for hypothesis in world.hypotheses for value in compared(hypothesis)]
    values += (
        [world.value(goal.ranging)[0]] if goal.ranging and not _is_transcendental_in_one_step(goal.ranging, t) else []
    )
    [unknown] = atoms(world.value(t)[0])
    found = [part for value in values if isinstance(value, Form) for part in atoms(value) if unknown in part.unknowns]
    return unknown in found and not any(part.head in monotone.HEADS for part in found)


def _is_transcendental_in_one_step(value: Node, t: Node) -> bool:
    return t in value.args and (value.op == "pow" or is_call(value, "log"))


@rule(30, "show")
def the_inverse_substitution(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """x = log(t, a) at t = a^x, and x = a^t at t = log(x, a)."""
    binder = binder_of(goal.question) if is_call(goal.question, "any") else None
    for link in conjuncts(goal.question.args[0]) if binder else ():
        assert binder
        t, (x, value) = binder.args[0], link.args if link.op == "=" else (link, link)
        if is_call(value, "log") and value.args[0] == t:
            yield Offer("The inverse", Witness((relation(t, "=", Node("pow", ((*value.args, name("E"))[1], x))),)))
        elif value.op == "pow" and value.args[1] == t:
            yield Offer("The inverse", Witness((relation(t, "=", call("log", x, value.args[0])),)))
