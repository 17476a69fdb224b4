"""Formulas, conditions, chains and tables, as the text of a paragraph."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from got_tasks.maths.kernel.syntax import FALSE, conjunction, rational_value
from got_tasks.maths.telling.patterns import formula, match, matches, rewritten
from got_tasks.maths.telling.shapes import summands
from got_tasks.maths.telling.trees import ZERO, Term, add, times, tree
from got_tools.notation import MIRRORED, ORDERINGS, Node, conjuncts, is_call, is_total, show

_LINE = 104
_LONGEST = 400
TOO_LONG = "(a long expression)"
#: What the reader spells at length, and a person would not.
_PLAINER = {
    "cases(v if P)": "v",  # The one case only guards the reading.
    "simple(S)": "S",
    "the({v})": "v",
    "mod(inverse(a, m), m)": "inverse(a, m)",
    "sum(x, x in S)": "sum(S)",
    "product(x, x in S)": "product(S)",
}
_OF_NATURALS = {"floor(mod(a, m))": "mod(a, m)", "mod(abs(a), m)": "mod(a, m)"}
# In a phrase, braces hold a formula in the pattern's letters. Brackets hold a wording, and its plural or its denial.
_NOUNS = {
    "digits(n)": "the digits of {n}",
    "digits(n, b)": "{n} in base {b}",
    "fromdigits(reversed(digits(n)), 10)": "{n} with its digits reversed",
    "count(members(digits(n)))": "the number of different digits of {n}",
    "reversed(t)": "{t} in reverse",
    "occurrences(v, t)": "the number of times that {v} occurs in {t}",
    "sum(cases(1 if P, 0 if True), B)": "the number of {B:members} for which {P:said}",
    "digitsum(n)": "the digit sum of {n}",
    "divisors(n)": "the positive divisors of {n}",
    "primefactors(n)": "the prime factors of {n}",
    "inverse(a, m)": "the inverse of {a} modulo {m}",
    "valuation(n, p)": "the exponent of {p} in {n}",
    "roots(P, x)": "the roots of {P}",
    "degree(P, x)": "the degree of {P}",
    "coefficient(coefficient(P, x, 0), y, k)": "the coefficient of {y^k} in {P}",
    "coefficient(coefficient(P, x, j), y, 0)": "the coefficient of {x^j} in {P}",
    "coefficient(coefficient(P, x, j), y, k)": "the coefficient of {x^j*y^k} in {P}",
    "coefficient(P, x, k)": "the coefficient of degree {k} in {P}",
    "remainder(P, Q, x)": "the remainder of {P} by {Q}",
    "quotient(P, Q, x)": "the quotient of {P} by {Q}",
}
_QUESTIONS = {
    "values(V)": "the values of {V}",
    "least(values(V))": "the least value of {V}",
    "greatest(values(V))": "the greatest value of {V}",
    "{x in S : P}": "the {x in S:members} for which {P:said}",
    "image(V, B)": "the values of {V} for {B:members}",
    "roots(P, x)": "the roots",
}
_MEMBERS = {
    "x in integers": "integer[|s] {x}",
    "x in rationals": "rational {x}",
    "x in reals": "real {x}",
    "x in complexes": "complex {x}",
    "x in between(a, b)": "integer[|s] {x} from {a} to {b}",
    "x in divisors(n)": "positive divisor[|s] {x} of {n}",
    "x in primefactors(n)": "prime factor[|s] {x} of {n}",
    "x in tuples(S, 2)": "ordered pair[|s] {x} from {S}",
    "x in tuples(S, 3)": "ordered triple[|s] {x} from {S}",
    "x in tuples(S, k)": "ordered {k:bare}-tuple[|s] {x} from {S}",
    "x in subsets(S)": "subset[|s] {x} of {S}",
    "x in subsets(S, k)": "{k:bare}-element subset[|s] {x} of {S}",
    "x in permutations(S)": "arrangement[|s] {x} of {S}",
    "x in permutations(S, k)": "arrangement[|s] {x} of {k} of {S}",
    "x in roots(P, t)": "root[|s] {x} of {P}",
    "x in S": "{x} in {S}",
}
_CONDITIONS = {
    "prime(n)": "{n} is[| not] prime",
    "square(n)": "{n} is[| not] a perfect square",
    "squarefree(n)": "{n} is[| not] squarefree",
    "divides(d, n)": "{d} [divides|does not divide] {n}",
    "any(P, x in S)": "there is [some|no] {x in S:member} such that {P:said}",
    "all(P, x in S)": "{P:said} for [|not ]every {x in S:member}",
    "implies(P, Q)": "[|it is false that ]if {P:said} then {Q:said}",
    "x in integers": "{x} is[| not] an integer",
    "x in rationals": "{x} is[| not] rational",
    "x in reals": "{x} is[| not] real",
    "x in complexes": "{x} is[| not] a complex number",
    "x in between(a, b)": "{x} is[| not] an integer from {a} to {b}",
    "x in members(digits(n))": "{x} is[| not] a digit of {n}",
    "x in divisors(n)": "{x} is[| not] a positive divisor of {n}",
}
_OF_MANY = {"count": "number"} | {word: word for word in ("sum", "product", "least", "greatest", "mean", "median")}
_SIGNS = {"!=": "≠", "<=": "≤", ">=": "≥"}
_DENIED = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def worded(phrase: str, letters: Mapping[str, Node], is_second: bool = False) -> str:
    styles: dict[str, Callable[[Node], str]] = {"": f, "bare": show, "said": said, "member": member, "members": plural}
    phrase = re.sub(r"\[(.*?)\|(.*?)]", lambda choice: choice[1 + is_second], phrase)
    return re.sub(r"\{(.+?):?(\w{4,}|)}", lambda part: styles[part[2]](formula(part[1], **letters)), phrase)


def _phrase(phrases: Mapping[str, str], node: Node, is_second: bool = False) -> str:
    found = (worded(text, letters, is_second) for pattern, text in phrases.items() if (letters := match(pattern, node)))
    return next(found, "")


@lru_cache(maxsize=4096)
def f(term: Term) -> str:
    """Between backticks, or in words where no notation is usual. A number of very many digits is cut in the middle."""
    node = _for_display(tree(term))
    if node.op == "number" and len(node.text) > 60:
        return f"{node.text[:12]}…{node.text[-12:]} ({len(node.text)} digits)"
    return _in_words(node) or (f"`{text}`" if len(text := show(node)) <= _LONGEST else TOO_LONG)


def _in_words(node: Node) -> str:
    if node.op != "call" or not node.args:
        return ""
    for _, _, condition in matches("least({x in S : P})", node):
        if nth := in_order(conjuncts(condition)[-1]):
            return f"number {f(nth[1])} of {asked(nth[0])}"
    if (words := _phrase(_NOUNS, node)) or node.text not in _OF_MANY or node.args[1:]:
        return words
    inner = node.args[0]
    if inner.op in ("set", "tuple") and 0 < len(inner.args) < 13:
        many = listed(map(f, inner.args)) + " alone" * (not inner.args[1:])
        return _of_many(node, f"members of {f(inner)}" if node.text == "count" else many)
    if match("digits(n, b)", inner):
        return _of_many(node, f"the digits of {f(inner)}")
    return (words := _in_words(inner)) and _of_many(node, words)


def _of_many(node: Node, things: str) -> str:
    return f"the {_OF_MANY[node.text]} of {things.removeprefix('the ') if node.text == 'count' else things}"


def in_order(node: Node) -> tuple[Node, Node] | None:
    """For count({n : P and n <= k}) = N, by which k is the Nth that has P: the set of all that have it, and N."""
    for n, domain, condition, place in matches("count({n in S : P}) = N", node):
        *others, last = conjuncts(condition)
        for bounded, k in matches("n <= k", last):
            if bounded == n and k.op == "name" and others and k not in conjunction(others).walk():
                return formula("{n in S : P}", n=n, S=domain, P=conjunction(others)), place
    return None


def _for_display(node: Node) -> Node:
    if node.op == "div" and node.text:  # A decimal, which keeps its digits there.
        return Node("number", text=node.text)
    if node.op == "div" and node.args[0].op == "neg" and node.args[0].args[0].op != "add":
        return _for_display(Node("neg", (Node("div", (node.args[0].args[0], node.args[1])),)))
    if is_call(node, "CRootOf"):
        terms = (times(*term.args) if term.op == "mul" else term for term in summands(node.args[0]))
        return node._replace(args=(add(*terms), *node.args[1:]))
    if node.op == "call":
        plain = rewritten(_PLAINER, node) or (_is_natural(node.args[0]) and rewritten(_OF_NATURALS, node))
        if plain:
            return _for_display(plain)
    return node._replace(args=tuple(map(_for_display, node.args))) if node.args else node


def _is_natural(node: Node, index: Node = ZERO) -> bool:
    """A whole number and not negative, by its looks."""
    if is_total(node):
        return node.args[2].op == node.args[3].op == "number" and _is_natural(node.args[0], node.args[1])
    is_closed = node.op in ("add", "mul", "pow") or is_call(node, "abs", "factorial", "mod")
    return node.op == "number" or node == index or (is_closed and all(_is_natural(arg, index) for arg in node.args))


def member(binder: Node) -> str:
    """What a binder ranges over, as in "integer n from 1 to 9"."""
    return _phrase(_MEMBERS, binder)


def plural(binder: Node) -> str:
    return _phrase(_MEMBERS, binder, True)


def asked(question: Node) -> str:
    """What a question asks for, as a noun."""
    question = _for_display(question)
    is_of_many = is_call(question, *_OF_MANY) and not question.args[1:]
    many = is_of_many and _phrase(_QUESTIONS, question.args[0]).startswith("the ") and asked(question.args[0])
    return _phrase(_QUESTIONS, question) or (_of_many(question, many) if many else f(question))


def all_said(conditions: Iterable[Node]) -> str:
    return said(Node("and", tuple(conditions)))


def said(condition: Node, *, denied: bool = False) -> str:
    """A condition in words, around its formulas."""
    op, args, no = condition.op, condition.args, " not" * denied
    if op == "not":
        return said(args[0], denied=not denied)
    if op in ("and", "or"):
        return _joined(condition, denied)
    if op in _DENIED:
        return _compared(_DENIED[op] if denied else op, *args)
    if words := _phrase(_CONDITIONS, condition, denied):
        return words
    for value, x, _, test in matches("v in {x in S : P}", condition):
        if x.op == "name" and not denied:
            return said(test.replace({x: value}))
    if op == "in" and args[1].op == "set" and len(args[1].args) < 9:
        return f"{f(args[0])} is{no} {listed(map(f, args[1].args), 'or')}"
    if op == "in":
        return f"{f(args[0])} is{no} {'one of' if _in_words(args[1]) else 'in'} {f(args[1])}"
    if is_call(condition, "defined"):
        return f"{listed(map(f, args))} {'are' if args[1:] else 'is'}{no} defined"
    if denied:
        return f"it is false that {said(condition)}"
    if op == "for":
        binder, *rest = conjuncts(args[1])
        return f"{said(args[0])} for every {member(binder)}" + f" with {all_said(rest)}" * bool(rest)
    return "a contradiction" if condition == FALSE else f(condition)


def _compared(op: str, left: Node, right: Node) -> str:
    for value, modulus in matches("mod(v, m)", left) if op not in ORDERINGS else ():
        sign, remainder, size = "≡" if op == "=" else "≢", rational_value(right), rational_value(modulus)
        if is_call(right, "mod") and right.args[1] == modulus:
            return congruent([value, right.args[0]], modulus, sign)
        if right == ZERO or (remainder and size and 0 < remainder < size):
            return congruent([value, right], modulus, sign)
    has_words = _in_words(left) or _in_words(right)
    return f"{f(left)} {_SIGNS.get(op, op)} {f(right)}" if has_words else f(Node(op, (left, right)))


def _joined(condition: Node, denied: bool) -> str:
    args, parts = list(condition.args), []
    while args:
        first = args.pop(0)
        between = condition.op == "and" and not denied and args and _double_inequality(first, args[0])
        if between:
            args.pop(0)
        text = between or said(first, denied=denied)
        is_nested = first.op in ("and", "or") and len(condition.args) > 1 and text.count("`") > 2
        parts.append(f"({text})" if is_nested and "` < `" not in text and "` ≤ `" not in text else text)
    return listed(parts, {"and": "or", "or": "and"}[condition.op] if denied else condition.op)


def _double_inequality(first: Node, second: Node) -> str:
    if first.op not in ORDERINGS or second.op not in ORDERINGS:
        return ""
    rising = [link if link.op[0] == "<" else Node(MIRRORED[link.op], link.args[::-1]) for link in (first, second)]
    for low, high in (rising, rising[::-1]):
        if low.args[1] == high.args[0] and rational_value(low.args[1]) is None:
            if low.args[0] == high.args[1] and low.op == high.op == "<=":
                return f(Node("=", low.args[::-1]))
            signs = [_SIGNS.get(link.op, link.op) for link in (low, high)]
            return f"{f(low.args[0])} {signs[0]} {f(low.args[1])} {signs[1]} {f(high.args[1])}"
    return ""


def listed(items: Iterable[str], word: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def formulas(terms: Iterable[Term], most: int = 40) -> str:
    written = [f(term) for term in terms]
    return ", ".join(written if len(written) <= most else [*written[: most // 4], "…", *written[-2:]])


def chain(forms: Sequence[Term], sign: str = "=") -> str:
    """On one line if it is short, and otherwise a line a step."""
    written = list(dict.fromkeys(f(form) for form in forms))
    written = [text for text in written[:-1] if text != TOO_LONG and not text.endswith("digits)")] + written[-1:]
    is_noun = sign == "=" and len(written) > 1 and written[0].startswith("the ")
    is_plural = is_noun and written[0].partition(" of ")[0].endswith("s")
    lines = [(" are " if is_plural else " is ").join(written[: 1 + is_noun])]
    for text in written[1 + is_noun :]:
        if len(lines[-1]) + len(text) < _LINE:
            lines[-1] += f" {sign} {text}"
        else:
            lines.append(f"{sign} {text}")
    return "\n".join(lines)


def congruent(forms: Sequence[Term], modulus: Term, sign: str = "≡") -> str:
    return f"{chain(forms, sign)} (mod {f(modulus)})"


def _cells(rows: Iterable[Iterable[str | Term]]) -> list[list[str]]:
    return [[cell if isinstance(cell, str) else f(cell) for cell in row] for row in rows]


def table(rows: Iterable[Iterable[str | Term]]) -> str:
    return "\n".join("\t".join(cell.replace("\n", " ") for cell in row) for row in _cells(rows))


def columns(heads: Sequence[str | Term], entries: Iterable[Iterable[str | Term]]) -> str:
    """A table that runs across the page where its entries are short."""
    titles, *rows = _cells([heads, *entries])
    across = (_LINE - max(map(len, titles))) // (max(len(cell) for row in rows for cell in row) + 1)
    if across < 5:
        return table([titles, *rows])
    blocks = [rows[start : start + across] for start in range(0, len(rows), across)]
    return "\n".join(table(zip(titles, *block, strict=True)) for block in blocks)


def sentence(text: str) -> str:
    text = text if "\t" in text.partition("\n")[0] else text[:1].upper() + text[1:]
    return text if re.search(r"[.:]$|\t[^\n]*$", text) else f"{text}."
