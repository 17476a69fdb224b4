"""Relations with letters.

Any of them may be a new fact about the problem. So one is blamed only if the text gives it as an identity or as a
consequence, a counterexample is found, and nothing stated earlier explains it.
"""

from collections.abc import Iterator, Sequence

from got_tasks.marking import calculating, context
from got_tasks.marking.equations import Equation, agree, are_multiples, normal_form, parting, solutions
from got_tasks.marking.lines import Line, Link
from got_tools.notation import ORDERINGS, Node, is_call, name, number, show
from got_tools.notation.binders import free_names

_NEARBY = 3  # Lines.


def _equalities(line: Line) -> list[Link]:
    """Those about letters that have one meaning and are no identities."""
    if line.formula.modulus or line.words.is_modular():
        return []
    plain = [link for link in line.links if link.relation == "=" and not link.is_ambiguous and link.equation.letters]
    return [link for link in plain if not link.equation.is_identity()]


def false_identities(lines: Sequence[Line], index: int) -> Iterator[str]:
    """A later link of a chain, an expansion, or what is said to hold for all values."""
    line = lines[index]
    for link in _equalities(line) if line.words.is_asserted() else ():
        claim = link.equation
        if free_names(claim.left) != free_names(claim.right) or "name" in (claim.left.op, claim.right.op):
            continue
        if any(is_call(part, "gcd", "lcm", "mod", "abs") for part in claim.difference.walk()):
            continue  # These depend on divisibility or a sign, which is stated in words.
        is_said = link.place or line.words.claims_identity(claim.letters) or _looks_expanded(claim)
        is_likely = line.words.claims_rewriting() or len(line.links) > 1 or link.left.is_applied
        if not (is_said or is_likely) or not (point := claim.counterexample()):
            continue
        later = [one for one in context.stated(lines[index + 1 : index + 1 + _NEARBY]) if not free_names(one.right)]
        is_solved_later = any(other.letters <= claim.letters and agree(claim, other) for other in later)
        if (is_said or not is_solved_later) and not context.may_be_rewritten(claim, lines[:index]):
            sides = " and ".join(f"`{calculating.told(side, point)}`" for side in (claim.left, claim.right))
            yield f"{link} is false at `{calculating.told_point(point)}`: its sides are {sides}"


def _looks_expanded(claim: Equation) -> bool:
    """A product on one side, and on the other most of its terms."""
    if {claim.left.op, claim.right.op} not in ({"mul", "add"}, {"pow", "add"}):
        return False
    left, right, difference = (len(_terms(node)) for node in (claim.left, claim.right, claim.difference))
    return max(difference, 2) < min(left, right)


def _terms(node: Node) -> tuple[Node, ...]:
    form = normal_form(node) or node
    return form.args if form.op == "add" else (form,)


def false_inequalities(lines: Sequence[Line], index: int) -> Iterator[str]:
    line = lines[index]
    for link in line.links if line.words.is_asserted() else ():
        left, right, *_ = link.equation
        if link.relation in ORDERINGS and free_names(left) and free_names(left) == free_names(right):
            points = list(calculating.samples(free_names(left), 40))[20:]
            fails = [point for point in points if calculating.holds(Node(link.relation, (left, right)), point) is False]
            if len(fails) == len(points) and line.words.claims_identity(free_names(left)):
                yield f"{link} is false at `{calculating.told_point(fails[0])}`"


def non_sequiturs(lines: Sequence[Line], index: int) -> Iterator[str]:
    """An equation that is said to come from the one before it."""
    line, before = lines[index], lines[index - 1]
    if not index or not line.equations or not before.equations:
        return
    premise, claim, is_said = before.equations[-1], line.equations[0], line.words.follows_previous()
    if premise.is_value or before.words.is_definition() or not _have_one_set_of_letters(premise, claim):
        return
    if _are_conjugates(premise, claim):
        return
    if not (is_said or (is_said is None and _is_being_worked(lines, index - 1, claim))):
        return
    where = parting(premise, claim) or _changed_side(premise, claim) or _parting_in_a_block(premise, claim)
    if where and not context.may_come_from(premise, claim, lines[:index]):
        yield f"`{premise.text}` does not lead to `{claim.text}`: {where}"


def _are_conjugates(first: Equation, second: Equation) -> bool:
    """As x = 1 + √2 and x = 1 - √2, which are two solutions."""
    ours, theirs = ([(part.op, part.text) for part in one.right.walk() if part.op != "neg"] for one in (first, second))
    return first.left == second.left and first.left.op == "name" and not free_names(first.right) and ours == theirs


def _have_one_set_of_letters(premise: Equation, claim: Equation) -> bool:
    """Letters that cancel do not count."""
    form = normal_form(premise.difference)
    return claim.letters in (premise.letters, form and free_names(form))


def _is_being_worked(lines: Sequence[Line], index: int, claim: Equation) -> bool:
    """Equations that only follow one another may be a system. That has seldom one letter, brackets, or a rewriting."""
    equation, earlier = lines[index].equations[-1], context.stated(lines[max(0, index - 1) : index])
    has_brackets = any(arg.op == "add" for side in equation[:2] for part in side.walk() for arg in part.args)
    has_one_letter = len(equation.letters) == 1 and equation.left.op != "name"
    is_rewritten = equation.left.op != "name" and any(are_multiples(other, equation) for other in earlier)
    return lines[index].step >= 0 and (has_one_letter or is_rewritten or (has_brackets and _are_alike(equation, claim)))


def _are_alike(first: Equation, second: Equation) -> bool:
    """Whether they share a side, or most of their terms."""
    ours, theirs = (set(_terms(one.difference)) for one in (first, second))
    shared = set.intersection(*({normal_form(side) or side for side in one[:2]} for one in (first, second)))
    return bool(shared - {number(0)}) or 2 * len(ours & theirs) >= len(ours)


def _changed_side(premise: Equation, claim: Equation) -> str | None:
    """For equations that cannot be solved: if one side stays as it is, the other must keep its value."""
    kept = {premise.left, premise.right} & {claim.left, claim.right}
    if len(kept) != 1 or number(0) in kept or solutions(premise, premise.letters) or not premise.counterexample():
        return None
    if len({part.text for one in (premise, claim) for part in _blocks(one.difference)}) > 1:
        return None  # Different functions may agree at just the solutions, as sin and cos do.
    old, new = (one.right if one.left in kept else one.left for one in (premise, claim))
    point = Equation(old, new).counterexample() if free_names(old) == free_names(new) else None
    at = f" at `{calculating.told_point(point)}`" if point else ""
    return None if point is None else f"one side is kept, and the other changes its value{at}"


def _parting_in_a_block(premise: Equation, claim: Equation) -> str | None:
    """For equations in one block, such as sin(x), which is then their unknown."""
    blocks = {block for one in (premise, claim) for block in _blocks(one.difference)}
    renamed = {block: name(show(block)) for block in blocks}
    first, second = (Equation(one.left.replace(renamed), one.right.replace(renamed)) for one in (premise, claim))
    is_exact = not premise.is_rough and not claim.is_rough
    return parting(first, second) if is_exact and len(blocks) == len(first.letters | second.letters) == 1 else None


def _blocks(node: Node) -> list[Node]:
    if node.op == "call" and free_names(node):
        return [node]
    return [block for arg in node.args for block in _blocks(arg)]


def false_roots(lines: Sequence[Line], index: int) -> Iterator[str]:
    """A value that is given for the one letter of an equation just before."""
    line = lines[index]
    claim = next(iter(line.equations), None)
    if not claim or not claim.is_value or not line.words.gives_root() or not line.words.is_asserted():
        return
    recent = [one for one in context.stated(lines[max(0, index - _NEARBY) : index]) if one.letters & claim.letters]
    equation = next((one for one in reversed(recent) if not one.is_value), None)
    if equation and equation.letters == claim.letters:
        for point in solutions(claim, claim.letters):
            if equation.holds(point, roughly=claim.is_rough) is False and not context.may_follow(claim, lines[:index]):
                sides = " and ".join(f"`{calculating.told(side, point)}`" for side in (equation.left, equation.right))
                yield f"`{claim.text}` does not satisfy `{equation.text}`: its sides are then {sides}"


def contradictions(lines: Sequence[Line], index: int) -> Iterator[str]:
    """What is worked out from the values and definitions so far, and does not agree with them."""
    line = lines[index]
    for link in _equalities(line) if line.words.is_asserted() else ():
        if link.place or (line.words.follows_earlier() and not link.equation.is_value):
            evidence = context.contradicted(link.equation, [] if line.words.opens_case else lines[:index])
            if evidence and not context.may_follow(link.equation, lines[:index]):
                yield f"{link} is false where `{evidence}`"
