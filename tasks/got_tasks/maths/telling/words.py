"""Formulas, conditions, chains and tables, as the text of a paragraph."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from got_tasks.maths.kernel.syntax import TRUE, conjunction, rational_value
from got_tasks.maths.telling.trees import ZERO, Term, power, times, tree
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Form
from got_tools.notation import MIRRORED, ORDERINGS, Node, conjuncts, is_call, is_total, show

_LINE = 104
_LONGEST = 400
TOO_LONG = "(a long expression)"
_PHRASES = {
    ("digits", 1): "the digits of {}",
    ("digits", 2): "{} in base {}",
    ("reversed", 1): "{} in reverse",
    ("digitsum", 1): "the digit sum of {}",
    ("divisors", 1): "the positive divisors of {}",
    ("primefactors", 1): "the prime factors of {}",
    ("inverse", 2): "the inverse of {} modulo {}",
    ("valuation", 2): "the exponent of {1} in {0}",
    ("roots", 2): "the roots of {}",
    ("degree", 2): "the degree of {}",
    ("coefficient", 3): "the coefficient of degree {2} in {0}",
    ("remainder", 3): "the remainder of {} by {}",
    ("quotient", 3): "the quotient of {} by {}",
}
_OF_MANY = {"count": "number"} | {word: word for word in ("sum", "product", "least", "greatest", "mean", "median")}
_SIGNS = {"!=": "≠", "<=": "≤", ">=": "≥"}
_DENIED = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_KINDS = {"integers": "an integer", "rationals": "rational", "reals": "real", "complexes": "a complex number"}
_PROPERTIES = {"prime": "prime", "square": "a perfect square", "squarefree": "squarefree"}
_MEMBERS = {"integers": "integer", "rationals": "rational", "reals": "real", "complexes": "complex"}


def f(term: Term) -> str:
    """Between backticks, or in words where no notation is usual. A number of very many digits is cut in the middle."""
    return _written(_for_display(tree(term)))


def _written(node: Node) -> str:
    if node.op == "number" and len(node.text) > 60:
        return f"{node.text[:12]}…{node.text[-12:]} ({len(node.text)} digits)"
    if words := _in_words(node):
        return words
    return f"`{text}`" if len(text := show(node)) <= _LONGEST else TOO_LONG


def _in_words(node: Node) -> str:
    if node.op != "call" or not node.args:
        return ""
    inner = node.args[0]
    if words := _of_a_reading(node, inner):
        return words
    if is_call(node, "fromdigits") and is_call(inner, "reversed") and is_call(inner.args[0], "digits"):
        return f"{_written(inner.args[0].args[0])} with its digits reversed"
    if (node.text, len(node.args)) in _PHRASES:
        return _PHRASES[node.text, len(node.args)].format(*map(_written, node.args))
    if node.text not in _OF_MANY or node.args[1:]:
        return ""
    if is_call(inner, "digits") and inner.args[1:]:
        return f"the {_OF_MANY[node.text]} of the digits of {_in_words(inner)}"
    if inner.op in ("set", "tuple") and 0 < len(inner.args) < 13:
        many = listed(map(_written, inner.args)) + " alone" * (not inner.args[1:])
        return (
            f"the {_OF_MANY[node.text]} of {many}" if node.text != "count" else f"the number of members of {f(inner)}"
        )
    return (
        f"the {_OF_MANY[node.text]} of {words.removeprefix('the ' * (node.text == 'count'))}"
        if (words := _in_words(inner))
        else ""
    )


def in_order(node: Node) -> tuple[Node, Node] | None:
    """For count({n : P and n <= k}) = N, by which k is the Nth that has P: the set of all that have it, and N."""
    counted, place = node.args if node.op == "=" else (ZERO, ZERO)
    space = counted.args[0] if is_call(counted, "count") else ZERO
    *conditions, last = conjuncts(space.args[1]) if space.op == "where" else [ZERO]
    is_cut = last.op == "<=" and last.args[0] == space.args[0].args[0] and last.args[1].op == "name"
    if not is_cut or not conditions or any(last.args[1] in each.walk() for each in conditions):
        return None
    return space._replace(args=(space.args[0], conjunction(conditions))), place


def _of_a_reading(node: Node, inner: Node) -> str:
    """What the reader spells at length, and a person says in a few words."""
    if is_call(node, "least") and inner.op == "where" and (nth := in_order(conjuncts(inner.args[1])[-1])):
        return f"number {f(nth[1])} of {asked(nth[0])}"
    if is_call(node, "coefficient") and is_call(inner, "coefficient"):
        monomial = times(*(power(*each.args[1:]) for each in (inner, node) if each.args[2] != ZERO))
        return f"the coefficient of {f(monomial)} in {f(inner.args[0])}"
    if is_call(node, "count") and is_call(inner, "members") and is_call(inner.args[0], "digits"):
        return f"the number of different digits of {f(inner.args[0].args[0])}"
    if is_call(node, "occurrences"):
        return f"the number of times that {f(inner)} occurs in {f(node.args[1])}"
    marks = [case.args[0].text for case in inner.args] if is_call(inner, "cases") else []
    if is_call(node, "sum") and len(node.args) == 2 and marks == ["1", "0"] and inner.args[1].args[1] == TRUE:
        return f"the number of {member(node.args[1])} for which {said(inner.args[0].args[1])}"
    return ""


def _for_display(node: Node) -> Node:
    if is_call(node, "cases") and len(node.args) == 1:  # The one case only guards the reading.
        return _for_display(node.args[0].args[0])
    if is_call(node, "mod") and is_call(node.args[0], "inverse") and node.args[0].args[1] == node.args[1]:
        return _for_display(node.args[0])
    if is_call(node, "sum", "product") and len(node.args) == 2 and node.args[1].args[:1] == node.args[:1]:
        return _for_display(node._replace(args=node.args[1].args[1:]))
    if is_call(node, "CRootOf") and node.args[0].op == "add":
        terms = (times(*term.args) if term.op == "mul" else term for term in node.args[0].args)
        return node._replace(args=(Node("add", tuple(terms)), *node.args[1:]))
    if is_call(node, "floor") and is_call(node.args[0], "mod") and _is_natural(node.args[0]):
        return _for_display(node.args[0])
    if is_call(node, "mod") and is_call(node.args[0], "abs") and _is_natural(node.args[0]):
        return _for_display(node._replace(args=(node.args[0].args[0], node.args[1])))
    if is_call(node, "simple") or (is_call(node, "the") and node.args[0].op == "set" and len(node.args[0].args) == 1):
        return _for_display(node.args[0].args[0] if node.text == "the" else node.args[0])
    if node.op == "div" and node.text:  # A decimal, which keeps its digits there.
        return Node("number", text=node.text)
    if node.op == "div" and node.args[0].op == "neg" and node.args[0].args[0].op != "add":
        return _for_display(Node("neg", (Node("div", (node.args[0].args[0], node.args[1])),)))
    return node._replace(args=tuple(map(_for_display, node.args)))


def _is_natural(node: Node, index: Node = ZERO) -> bool:
    """A whole number and not negative, by its looks."""
    if is_total(node):
        return node.args[2].op == node.args[3].op == "number" and _is_natural(node.args[0], node.args[1])
    is_closed = node.op in ("add", "mul", "pow") or is_call(node, "abs", "factorial", "mod")
    return node.op == "number" or node == index or (is_closed and all(_is_natural(arg, index) for arg in node.args))


def approximately(value: Form | Fraction | int, places: int = 3) -> str:
    return f"{float(constants.ball(value).real.mid()):.{places}f}"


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


def table(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join("\t".join(cell.replace("\n", " ") for cell in row) for row in rows)


def columns(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A table that runs across the page where its entries are short."""
    widest = max(len(cell) for row in rows for cell in row)
    across = (_LINE - max(map(len, heads))) // (widest + 1)
    if across < 5:
        return table([heads, *rows])
    blocks = [rows[start : start + across] for start in range(0, len(rows), across)]
    return "\n".join(table(zip(heads, *block, strict=True)) for block in blocks)


def sentence(text: str) -> str:
    text = text if "\t" in text.partition("\n")[0] else text[:1].upper() + text[1:]
    return text if re.search(r"[.:]$|\t[^\n]*$", text) else f"{text}."


def all_said(conditions: Iterable[Node]) -> str:
    return said(Node("and", tuple(conditions)))


def said(condition: Node, *, denied: bool = False) -> str:
    """A condition in words, around its formulas."""
    op, args, no = condition.op, condition.args, " not" * denied
    if op == "not":
        return said(args[0], denied=not denied)
    if op in ("and", "or"):
        return _joined(condition, denied)
    if (
        op in ("=", "!=")
        and is_call(args[0], "mod")
        and (congruence := _congruence(args[0], args[1], denied != (op == "!=")))
    ):
        return congruence
    if op in _DENIED:
        op = _DENIED[op] if denied else op
        has_words = any(map(_in_words, args))
        return f"{f(args[0])} {_SIGNS.get(op, op)} {f(args[1])}" if has_words else f(Node(op, args))
    if op == "in":
        return _membership(args[0], args[1], no)
    if is_call(condition, *_PROPERTIES):
        return f"{f(args[0])} is{no} {_PROPERTIES[condition.text]}"
    if is_call(condition, "divides"):
        return f"{f(args[0])} {'does not divide' if denied else 'divides'} {f(args[1])}"
    if is_call(condition, "defined"):
        return f"{listed(map(f, args))} {'are' if args[1:] else 'is'}{no} defined"
    if is_call(condition, "any", "all") and args[1].op == "in":
        if condition.text == "any":
            return f"there is {'no' if denied else 'some'} {member(args[1])} such that {said(args[0])}"
        return f"{said(args[0])} for {'not ' * denied}every {member(args[1])}"
    if denied:
        return f"it is false that {said(condition)}"
    if op == "for":
        binder, *rest = args[1].args if args[1].op == "and" else [args[1]]
        return f"{said(args[0])} for every {member(binder)}" + f" with {all_said(rest)}" * bool(rest)
    if is_call(condition, "implies"):
        return f"if {said(args[0])} then {said(args[1])}"
    return {"False": "a contradiction"}.get(condition.text) or f(condition)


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
            signs = [link.op.replace("<=", "≤") for link in (low, high)]
            return f"{f(low.args[0])} {signs[0]} {f(low.args[1])} {signs[1]} {f(high.args[1])}"
    return ""


def _congruence(left: Node, right: Node, denied: bool) -> str:
    value, modulus = left.args
    if is_call(right, "mod") and right.args[1] == modulus:
        return congruent([value, right.args[0]], modulus, "≢" if denied else "≡")
    remainder, size = rational_value(right), rational_value(modulus)
    if right == ZERO or (remainder is not None and size is not None and 0 <= remainder < size):
        return congruent([value, right], modulus, "≢" if denied else "≡")
    return ""


def congruent(forms: Sequence[Term], modulus: Term, sign: str = "≡") -> str:
    return f"{chain(forms, sign)} (mod {f(modulus)})"


def _membership(value: Node, domain: Node, no: str) -> str:
    if domain.op == "name" and domain.text in _KINDS:
        return f"{f(value)} is{no} {_KINDS[domain.text]}"
    if is_call(domain, "between"):
        return f"{f(value)} is{no} an integer from {f(domain.args[0])} to {f(domain.args[1])}"
    if is_call(domain, "members") and is_call(domain.args[0], "digits") and not domain.args[0].args[1:]:
        return f"{f(value)} is{no} a digit of {f(domain.args[0].args[0])}"
    if is_call(domain, "divisors"):
        return f"{f(value)} is{no} a positive divisor of {f(domain.args[0])}"
    if domain.op == "where" and domain.args[0].args[0].op == "name" and not no:
        return said(domain.args[1].replace({domain.args[0].args[0]: value}))
    if domain.op == "set" and len(domain.args) < 9:
        return f"{f(value)} is{no} {listed(map(f, domain.args), 'or')}"
    return f"{f(value)} is{no} {'one of' if _in_words(domain) else 'in'} {f(domain)}"


def member(binder: Node, *, plural: bool = False) -> str:
    """What a binder ranges over, as in "integer n from 1 to 9"."""
    (pattern, domain), s = binder.args, "s" * plural
    x, args = f(pattern), domain.args
    if domain.op == "name" and domain.text in _MEMBERS:
        return f"{_MEMBERS[domain.text]}{s * (domain.text == 'integers')} {x}"
    if is_call(domain, "between"):
        return f"integer{s} {x} from {f(args[0])} to {f(args[1])}"
    if is_call(domain, "divisors", "primefactors"):
        return f"{'positive divisor' if domain.text == 'divisors' else 'prime factor'}{s} {x} of {f(args[0])}"
    if is_call(domain, "tuples"):
        kind = {"2": "pair", "3": "triple"}.get(args[1].text, f"{show(args[1])}-tuple")
        return f"ordered {kind}{s} {x} from {f(args[0])}"
    if is_call(domain, "subsets"):
        return f"{f'{show(args[1])}-element ' if args[1:] else ''}subset{s} {x} of {f(args[0])}"
    if is_call(domain, "permutations"):
        return f"arrangement{s} {x} of {f'{f(args[1])} of ' if args[1:] else ''}{f(args[0])}"
    if is_call(domain, "roots"):
        return f"root{s} {x} of {f(args[0])}"
    return f"{x} in {f(domain)}"


def asked(question: Node) -> str:
    """What a question asks for, as a noun."""
    question = _for_display(question)
    inner = question.args[0] if question.args else question
    if is_call(question, "values"):
        return f"the values of {f(inner)}"
    if is_call(question, "least", "greatest") and is_call(inner, "values"):
        return f"the {question.text} value of {f(inner.args[0])}"
    if question.op == "where":
        return f"the {member(inner, plural=True)} for which {all_said(question.args[1:])}"
    if is_call(question, "roots"):
        return "the roots"
    if is_call(question, "image"):
        return f"the values of {f(inner)} for {member(question.args[1], plural=True)}"
    is_of_a_set = inner.op == "where" or is_call(inner, "values", "image", "roots")
    if (
        is_call(question, "count", "sum", "product", "least", "greatest", "mean")
        and is_of_a_set
        and not question.args[1:]
    ):
        return f"the {_OF_MANY[question.text]} of {asked(inner).removeprefix('the ' * (question.text == 'count'))}"
    return f(question)
