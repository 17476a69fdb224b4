"""Sequence problems whose formulas parse, but were typed or pasted so that they may say something else."""

import re
from collections.abc import Iterator
from itertools import pairwise

from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.respelling import respelled
from got_tasks.prose.slips import found_in, slips, undelimited
from got_tasks.prose.tokens import Token
from got_tasks.prose.trees import DOTS, ONE, Nodes, bound_variable, free_variables, is_variable, terms_in
from got_tools.notation import RELATIONS, Node, is_call, is_term, name, show
from got_tools.notation.scanner import quoted

_ANYWHERE = {
    r"(?<![A-Za-z])[0-9nkm][CP][0-9kr](?![A-Za-z])": "may count choices: write binomial(n, k)",
    r"(?:Δ|\\Delta|\\nabla)\s*(?:\^\S+\s*)?[a-zA-Z][_(]|frac\s*\{\s*d[^{}]*\}\s*\{\s*d\s*[a-z]\s*\}|\bd/d[a-z]\b": (
        "may be a difference or a derivative, and those are not understood"
    ),
    r"(?<![\w.(])[2-9]\.[2-9]\^[{(]?[a-z]": "may be a decimal or a product: put brackets round it, or write *",
}
_IN_PLAIN_TEXT = {
    r"[0-9] ?[·⋅×*] ?[0-9]+[nk]\b|\([-−][0-9]\)[nk]\b": "may have lost an exponent: write ^ or *",
    r"[A-Za-z]{3}(?: ?:[-−–]| [-−–]) +[a-zA-Z][_(]": "may hold a dash or a minus: drop it, or the space after it",
    r"(?:√|(?<!\\)sqrt) ?(?:[0-9]+ ?(?:[-+−] ?[0-9]*)?[a-z]_|[a-z]_(?:\w|\{\w\}) ?[-+−] ?(?![ √]|sqrt))": (
        "does not show where the root ends: use brackets"
    ),
}
_LOOSE_INDEX = re.compile(r"[A-Za-z]_[a-z][-+−][0-9]")
_LOOSE_POWER = re.compile(r"(\))?\^[a-z][-+−][0-9]")
_LOOSE_QUOTIENT = re.compile(r"/(?:[0-9]+|([a-z])(?:_\w|\^\w)?)[-+−]\w")
# Whoever brackets one sum with a letter in it would have bracketed the others.
_BRACKETED_SUM = re.compile(r"[({][^(){}]*(?:[a-z] ?[-+−]|[-+−] ?[0-9]*[a-z])|\$|\\[(\[]")
_ENDS_APART = r"[\w)}]\s+(?:[0-9]*[a-zA-Z](?:_\w+|_?[({][^(){}]*[)}])\s*=|[a-z]\s*(?:[>≥∈=]|\\ge|\\in))"
_SAYS_WHOLE = re.compile(r"integer|natural|whole|\\math(?:bb|bf)\s*\{?[ZN]|= ?[01], ?[12]", re.IGNORECASE)


def check_typing(text: str, tokens: list[Token], problem: Nodes) -> None:
    formulas = {token.text: token.formula for token in tokens if token.formula and token.formula.args}
    nodes = [node for token in tokens if token.formula for node in token.formula.walk()]
    text, plain = respelled(text), undelimited(text)
    doubts = [
        *slips(text, nodes, set()),
        *found_in(text, _ANYWHERE),
        *found_in(plain, _IN_PLAIN_TEXT),
        *_of_letters(nodes, plain),
        *_of_arguments(text, problem),
        *_of_divisors(problem),
    ]
    for written, formula in formulas.items():
        doubts += [*_of_brackets(written, formula, text), *_of_chains(written, formula)]
    if doubts:
        raise Doubt(doubts[0])


def _of_divisors(problem: Nodes) -> Iterator[str]:
    divisors = [part.args[1] for statement in problem for part in statement.walk() if is_call(part, "mod")]
    if any((size.args[0] if is_call(size, "abs") else size).op == "neg" for size in divisors):
        yield "People differ on the sign of a remainder on division by a negative number."


def _of_letters(nodes: list[Node], plain: str) -> Iterator[str]:
    x = name("x")
    between = sum(node.args[1:-1].count(x) for node in nodes if node.op == "mul")
    if between and between == nodes.count(x) and re.search(r"[\w)}] ?x ?[\w(]", plain):
        yield "x may be a letter or a times sign: write *."
    for letter in sorted({node.text for node in nodes if is_term(node)}):
        for before, after in (pair for node in nodes if node.op == "mul" for pair in pairwise(node.args)):
            if before == name(letter) and is_variable(after) and re.search(rf"(?<![a-z]){letter}{after.text}\b", plain):
                yield f"{letter}{after.text} may be a term or a product: write {letter}_{after.text}, or use *."


def _of_arguments(text: str, problem: Nodes) -> Iterator[str]:
    """The t of f(t) is an integer only if the text says so. That matters where the question runs over it."""
    question = problem[-1].args[0]
    running = [bound_variable(node) for node in question.walk() if node.text not in ("sum", "product")]
    running += free_variables(question.args[1]) if question.op == "for" else []
    rules = [given.args[0] for given in problem if given.op == "for"]
    # A rule from one step to the next shows that time is discrete, unless its letter is that of a function.
    letters = {term.text for rule in rules for term in terms_in(rule) if len(terms_in(rule)) == 1 or term.text in "fgh"}
    for term in terms_in(question):
        for variable in free_variables(term):
            is_typed = Node("in", (variable, name("reals"))) in question.walk() or _SAYS_WHOLE.search(text)
            is_function = term.text in letters and re.search(rf"{term.text}\s*(?:\\left)?\(", text)
            if variable in running and variable.text not in "nmkij" and is_function and not is_typed:
                yield f"Say whether {variable.text} is an integer or a real number."


def _of_brackets(written: str, formula: Node, text: str) -> Iterator[str]:
    """`a_n+1`, `2^n-1` and `1/n+1` are taken as written, unless nobody would write the result that way."""
    index, power, quotient = (loose.search(written) for loose in (_LOOSE_INDEX, _LOOSE_POWER, _LOOSE_QUOTIENT))
    if not (index or power or quotient) or DOTS in formula.walk():
        return
    is_careful = _BRACKETED_SUM.search(text)
    is_odd = any(map(_is_unsimplified, formula.walk()))
    terms = terms_in(formula)
    is_circular = len(terms) > 1 and len({*terms}) == 1 and all(node.op != "pow" for node in formula.walk())
    is_exposed = len(terms) > len({*terms}) or _LOOSE_INDEX.match(written) or re.search(r"_1 ?=", text)
    if index and (is_odd or (is_circular and formula.op == "=") or (is_exposed and not is_careful)):
        yield f"{quoted(index[0])} does not show where the index ends: write a_(n+1), or a_n + 1 with spaces."
    if power and (is_odd or (power[1] and not is_careful and "*" not in written)):
        yield f"{quoted(power[0])} does not show where the exponent ends: write 2^(n-1), or 2^n - 1 with spaces."
    if quotient and (is_odd or (quotient[1] and not is_careful)):
        yield f"{quoted(quotient[0])} does not show where the divisor ends: write 1/(n+1), or 1/n + 1 with spaces."


def _is_unsimplified(node: Node) -> bool:
    if node.op == "div":
        return node.args[1] in (ONE, node.args[0])
    if node.op == "mul":
        return ONE in node.args or any(is_term(left) and left == right for left, right in pairwise(node.args))
    kinds = [_without_numbers(part) for part in node.args] if node.op == "add" else []
    return len(kinds) > len({*kinds}) and bool(free_variables(node))


def _without_numbers(node: Node) -> Nodes:
    """What like terms share."""
    if node.op in ("neg", "mul") or (node.op == "div" and node.args[1].op == "number"):
        return tuple(factor for arg in node.args for factor in _without_numbers(arg))
    return () if node.op == "number" else (node,)


def _of_chains(written: str, formula: Node) -> Iterator[str]:
    """Without its comma, `a_1 = 2 a_2 = 3` is a chain."""
    first, second = formula.args[:2] if formula.op == "and" else (formula, formula)
    if first == second or first.op != "=" or second.op not in RELATIONS or first.args[1] != second.args[0]:
        return
    left, middle = first.args
    is_mixed = is_term(left) and not free_variables(left) and index_variables(middle) and not is_term(middle)
    if is_mixed or (terms_in(left) and left.op != "mul" and re.search(_ENDS_APART, written.partition("=")[2])):
        yield f"{quoted(show(middle))} may run two statements together: put a comma between them, or write *."
