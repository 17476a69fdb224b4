"""An equation with a modulus or a conjugate, as polynomial equations in real and imaginary parts."""

from collections.abc import Iterator

from got_tasks.maths.english.equations.degrees import is_rational_in
from got_tasks.maths.english.equations.goals import Goal, equal, free_names, outermost, solutions_of, substituted
from got_tasks.maths.english.equations.sets import is_real_letter
from got_tasks.prose.trees import TWO, ZERO, Nodes, make, member, minus
from got_tools.notation import Node, call, integer_value, is_call, name

_I = name("I")
_PARTS = ("abs", "conjugate", "re", "im")
_MOST_LETTERS = 6


def in_real_parts(goal: Goal, *, is_complex: bool) -> Goal:
    """The goal itself, unless one letter at most is not real, and no polynomial equation fixes it."""
    givens, question = _as_givens(goal)
    nodes = [node for part in (*givens, question) for node in part.walk()]
    equations = [given for given in givens if given.op == "="]
    parts = [node for equation in equations for node in equation.walk() if is_call(node, *_PARTS) and free_names(node)]
    has_sets = any(solutions_of(node) for node in nodes)
    if has_sets or not parts or not all(_is_arithmetic(side) for equation in equations for side in equation.args):
        return goal
    words = frozenset().union(*map(free_names, (*givens, question)))
    unreal = [name(word) for word in words if not is_real_letter(name(word), givens)]
    letters = (name(word) for word in (*"abmnuv", *(f"m_{k}" for k in range(1, 100))) if name(word) not in nodes)
    is_real = not unreal and all(_I not in part.walk() for part in parts)
    if is_real or len(unreal) > 1 or len(words) + len(set(parts)) > _MOST_LETTERS:
        return goal
    for z in unreal:
        is_fixed = any(z in equation.walk() and is_rational_in(equation, z) for equation in equations)
        if is_fixed or not (is_complex or z == name("z") or _I in nodes or any(p.text != "abs" for p in parts)):
            return goal
        real, imaginary = next(letters), next(letters)
        written = {z.text: make("add", real, make("mul", imaginary, _I))}
        kept = (substituted(given, written) for given in givens if given != member(z, "complexes"))
        givens, question = (*kept, member(real, "reals"), member(imaginary, "reals")), substituted(question, written)
    return Goal(_without_parts(givens, letters), goal.verb, question)


def _as_givens(goal: Goal) -> tuple[Nodes, Node]:
    """A question about one set is one about the values of its unknown."""
    sets = {node for node in goal.question.walk() if node.op == "where"}
    solutions = solutions_of(next(iter(sets))) if len(sets) == 1 else None
    if not solutions or solutions.repeated or goal.givens or free_names(goal.question):
        return goal.givens, goal.question
    [whole], x = sets, solutions.unknown
    if call("simple", whole) in goal.question.walk() or any(any(outermost(test)) for test in solutions.conditions):
        return goal.givens, goal.question
    return (member(x, solutions.domain), *solutions.conditions), goal.question.replace({whole: call("values", x)})


def _is_arithmetic(node: Node) -> bool:
    """With real letters, such a formula's conjugate has -I for I."""
    if is_call(node, "sqrt"):
        return node.args[0].op == "number"
    if node.op == "pow":
        return integer_value(node.args[1]) is not None and _is_arithmetic(node.args[0])
    is_plain = node.op in ("name", "number", "add", "neg", "mul", "div") or is_call(node, *_PARTS)
    return is_plain and all(map(_is_arithmetic, node.args))


def _without_parts(givens: Nodes, letters: Iterator[Node]) -> Nodes:
    """Each modulus gets a letter, whose square is the number times its conjugate."""
    moduli: dict[Node, Node] = {}
    more: list[Node] = []

    def written(node: Node) -> Node:
        node = node._replace(args=tuple(map(written, node.args)))
        if not is_call(node, *_PARTS):
            return node
        value, conjugate = node.args[0], node.args[0].replace({_I: make("neg", _I)})
        if node.text == "abs" and value not in moduli:
            size = moduli[value] = next(letters)
            square = equal(make("pow", size, TWO), make("mul", value, conjugate))
            more.extend((square, make(">=", size, ZERO), member(size, "reals")))
        if node.text == "re":
            return make("div", make("add", value, conjugate), TWO)
        if node.text == "im":
            return make("div", minus(value, conjugate), make("mul", TWO, _I))
        return moduli[value] if node.text == "abs" else conjugate

    return (*[written(given) if given.op == "=" else given for given in givens], *more)
