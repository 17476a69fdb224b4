"""Answers in a form such as (a + b*sqrt(c))/d, whose letters are read off the value in lowest terms."""

from got_tasks.maths.english.general.meanings import equal
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.trees import ONE, TWO, ZERO, Nodes, make, member, provided
from got_tools.notation import Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import free_names, substitute


def in_surd_form(statements: Nodes, question: Node, value: Node) -> tuple[Nodes, Node]:
    """`value` is a free letter for the number so written. What is said of the form's letters is kept, and checked."""
    for statement in statements:
        if statement.op not in ("=", "in") or statement.args[0].op == "tuple":
            continue
        for form, other in (statement.args, statement.args[::-1]) if statement.op == "=" else [statement.args]:
            letters = _letters(form, value)
            if not letters or letters.keys() & free_names(other):
                continue
            said = [s for s in statements if s != statement and letters.keys() & free_names(s)]
            if not (_fix_the_form(said, form, letters) and all(map(_is_usual, said))):
                continue
            rest = [s for s in statements if s != statement and s not in said]
            tests = [_squarefree(substitute(s, letters)) for s in (equal(value, form), *said)]
            tests = [test for test in tests if test.op != "in" or any(node.op == "div" for node in test.walk())]
            rest, asked = [*rest, member(value, "reals")], substitute(question, letters)
            if statement.op == "in":  # The form says which of the members is meant.
                return (make("in", value, other), *tests, *rest), asked
            ranges = (part for part in question.walk() if part.op == "where" or is_call(part, "values"))
            if any(letters.keys() & free_names(part) for part in ranges):  # Every way of writing it is meant.
                continue
            # If lowest terms do not fit, others may, so the problem is not called false.
            return (make("in", value, make("set", other)), *rest), provided(asked, conjunction(tests))
    return statements, question


def _fix_the_form(said: list[Node], form: Node, letters: dict[str, Node]) -> bool:
    domains = ("integers", "rationals") if _is_rigid(form) else ("integers",)
    return all(any(member(name(word), domain) in said for domain in domains) for word in letters)


def _is_rigid(form: Node) -> bool:
    """In a + b*sqrt(2) nothing can cancel, so the value fixes even rational letters."""
    return not any(free_names(node.args[-1]) for node in form.walk() if node.op == "div" or is_call(node, "sqrt"))


def _is_usual(statement: Node) -> bool:
    """What, if it can be true of the letters at all, is true of them in lowest terms."""
    if statement.op == "=":
        return is_call(statement.args[0], "gcd") and statement.args[1] == ONE
    if statement.op == "in":
        return statement.args[0].op == "name" and statement.args[1] in (name("integers"), name("rationals"))
    return is_call(statement, "squarefree") or (statement.op in (">", "!=") and statement.args[1] == ZERO)


def _letters(form: Node, value: Node) -> dict[str, Node]:
    """What each letter of the form stands for, or nothing if it is no such form."""
    a, b, c, d = (call("surd", value, number(place)) for place in (1, 2, 3, 4))
    top, bottom = form.args if form.op == "div" else (form, ONE)
    if (bottom.op != "name" and bottom != ONE) or _is_rigid(form):
        a, b = (make("div", part if bottom == ONE else make("mul", bottom, part), d) for part in (a, b))
    pairs = [(bottom, d)]
    terms = top.args if top.op == "add" else (top,)
    for term in terms:
        is_negative, size = term.op == "neg", term.args[0] if term.op == "neg" else term
        *multiple, last = size.args if size.op == "mul" else (size,)
        if not is_call(last, "sqrt"):
            pairs.append((size, make("neg", a) if is_negative else a))
        elif multiple:
            pairs += [(make("mul", *multiple) if multiple[1:] else multiple[0], make("neg", b) if is_negative else b)]
            pairs.append((last.args[0], c))
        else:
            pairs.append((last.args[0], make("mul", make("pow", b, TWO), c)))
    named = [(part.text, meaning) for part, meaning in pairs if part.op == "name"]
    radicals = sum(is_call(node, "sqrt") for node in form.walk())
    is_form = radicals == 1 and len(terms) <= 2 and all(_is_plain(part, meaning == c) for part, meaning in pairs[1:])
    is_form = is_form and bottom.op in ("name", "number")
    return dict(named) if is_form and len(dict(named)) == len(named) else {}


def _is_plain(part: Node, is_radicand: bool) -> bool:
    """With any other number in it, the form need not be in lowest terms."""
    return part.op == "name" or (is_radicand and integer_value(part) in (2, 3, 5, 6, 7, 10, 11, 13, 14, 15, 17, 19))


def _squarefree(statement: Node) -> Node:
    """The radicand of a surd is squarefree, so b^2*c is just if b^2 = 1."""
    if not is_call(statement, "squarefree"):
        return statement
    [radicand] = statement.args
    if radicand.op == "mul" and is_call(radicand.args[1], "surd"):
        return equal(radicand.args[0], ONE)
    return make(">", radicand, ONE) if is_call(radicand, "surd") and radicand.args[1] == number(3) else statement
