"""What the letters are, where the text does not say."""

import re

from got.errors import Unread
from got_tasks.maths.english.general.meanings import COMPLEXES, INTEGERS, NUMBERS, REALS, either, equal, power, require
from got_tasks.maths.english.general.spelling import Spelled
from got_tasks.maths.kernel.goals import unchecked_goal
from got_tasks.maths.kernel.syntax import has_values
from got_tasks.prose.trees import Nodes, is_variable, make, terms_in
from got_tools.notation import ORDERINGS, Node, call, integer_value, is_call, is_term, is_total, name, number
from got_tools.notation.binders import all_names, binder_of, free_names, fresh, substitute

_OF_INTEGERS = (
    "mod",
    "divides",
    "gcd",
    "lcm",
    "prime",
    "square",
    "digits",
    "digitsum",
    "divisors",
    "factorial",
    "binomial",
    "inverse",
)
UNIT = (equal(name("i"), call("sqrt", number(-1))), equal(power(name("i"), 2), number(-1)))
_ALGEBRAIC = (
    "roots",
    "values",
    "sum",
    "product",
    "count",
    "the",
    "matrix",
    "det",
    "coefficient",
    "remainder",
    "quotient",
    "degree",
    "cartesian",
)


def with_constants(items: Nodes, spelled: Spelled) -> Nodes:
    """A free i is the imaginary unit, and a free e may be Euler's number."""
    whole = Node("tuple", items)
    parts, free = list(whole.walk()), free_names(whole)
    spoken_of = {
        part.args[0].text
        for part in parts
        if part.op == "known" or (part.op in ("in", *ORDERINGS) and part.args[0].op == "name")
    }
    has_capitals = any(text.isupper() for text in free)
    for constant in (name("I"), name("E")):
        require(not (has_capitals and constant in parts), f"{constant.text} names a constant here. Use another letter.")
    is_factored = any(item.text == "factor" for item in items) and ("i" not in free or len(free) == 1)
    if is_factored or (len(free) == 1 and free <= {"i", "e"} and _is_solved_for(name(min(free)), parts)):
        return items
    values = {"i": name("I")} if "i" in free else {}
    items = tuple(item for item in items if item not in UNIT)
    stated = (p for p in parts if p.op == "=" and p not in UNIT and (p.args[0] == name("i") or free_names(p) == {"i"}))
    is_added = any(part.op == "add" and "i" in free_names(part) for part in parts)
    is_formula = "i" in free and len(free) > 2 and free.isdisjoint("xyzw") and not is_added  # As v = ir is.
    is_letter = any(not terms_in(p) and (p in items or "i" in free) for p in stated) or is_formula
    require(not is_letter, "It is not clear whether i is the imaginary unit. Write I, or use another letter.")
    values |= eulers_number(parts, may_be_letter="e" in spoken_of or "d" in free) if "e" in free else {}
    if clash := sorted(values.keys() & spoken_of) or sorted({"i"} & free if free & {"j", "h"} else ()):
        raise Unread(f"{clash[0]} may be a letter or the constant: use another letter.", 1.0)
    is_complex = _has_complex_numbers(parts) or re.search("complex|modulus|magnitude|absolute value", spelled.text)
    require(not (is_complex and "j" in free - spoken_of), "j may be the imaginary unit: write i, or another letter.")
    if spelled.bold & {"I", "0", "i", "j", "k"} or re.search(r"(?<![A-Za-z\\])[EI](?![A-Za-z])\s*[_(=]", spelled.text):
        raise Unread(
            "I, E and the zero vector are not understood as names: write them out, or use another letter.", 1.0
        )
    subscripted = {
        part: name(f"{part.text}_{part.args[0].text}") for part in parts if _is_subscripted(part, parts, spelled)
    }
    return substitute(Node("tuple", items), values).replace(subscripted).args


def eulers_number(parts: list[Node], *, may_be_letter: bool) -> dict[str, Node]:
    """What a free e stands for: the constant if it is raised to a power, or stands beside a natural logarithm."""
    is_base = any(part.op == "pow" and part.args[0] == name("e") and part.args[1].op != "number" for part in parts)
    is_euler = is_base or any(part == call("log", *part.args[:1]) for part in parts)
    require(is_euler or may_be_letter, "e may be a letter or Euler's number: write exp(1), or use another letter.")
    return {"e": name("E")} if is_euler else {}


def _is_solved_for(letter: Node, parts: list[Node]) -> bool:
    asked = (part.args[0] for part in parts if part.op in ("ask", "where_", "which") or is_call(part, "values"))
    is_stated = any(part.op == "=" for part in parts)
    return (is_stated and letter in asked) or any(part.op == "solutions" for part in parts)


def _is_subscripted(part: Node, parts: list[Node], spelled: Spelled) -> bool:
    relatives = (other for other in parts if is_term(other) and other.text == part.text)
    return (
        is_term(part)
        and f"{part.text}_" in spelled.text
        and all([a.op for a in other.args] == ["number"] for other in relatives)
    )


def _has_complex_numbers(nodes: list[Node]) -> bool:
    """Nobody takes the conjugate or the imaginary part of what is known to be real."""
    parts = (part for node in nodes for part in node.walk())
    return any(part == name("I") or is_call(part, "re", "im", "conjugate", "arg") for part in parts)


def _is_shifted(letter: Node, value: Node) -> bool:
    """Whether the value is the letter plus or minus whole numbers, so that one is whole if the other is."""
    terms = [term.args[0] if term.op == "neg" else term for term in (value.args if value.op == "add" else [value])]
    return [term for term in terms if integer_value(term) is None] == [letter]


def _domain(text: str, nodes: list[Node], spelled: Spelled, *, is_listed: bool) -> Node:
    """Whole in number theory, real beside an order or a function of reals, and otherwise complex."""
    having = [part for node in nodes for part in node.walk() if any(p == name(text) for p in part.walk())]
    if any(
        is_call(part, *_OF_INTEGERS)
        or (is_call(part, "sum", "product") and len(part.args) == 4 and text in free_names(make("", *part.args[2:])))
        for part in having
    ):
        wholes = [part.args[0] for part in having if part.op == "in" and part.args[1] == INTEGERS]
        wholes += [
            arg
            for part in having
            for arg in part.args
            if is_call(part, "factorial", "binomial", "gcd", "lcm") and text in free_names(arg)
        ]
        is_whole = text == "n" or not wholes or any(_is_shifted(name(text), whole) for whole in wholes)
        require(is_whole, f"Say whether {text} itself is an integer.")
        return INTEGERS
    everything = [part for node in nodes for part in node.walk()]
    is_complex = _has_complex_numbers(nodes) or "complex" in spelled.original or text in ("omega", "zeta")
    if any(part.op in ORDERINGS and name(text) in part.args for part in having):
        return REALS
    if is_complex and (text in ("z", "w", "omega", "zeta") or text.startswith("z_")):
        return COMPLEXES
    if is_complex:
        return (
            either("whether the letters are real", COMPLEXES, REALS)
            if is_listed or not any(is_call(p, "abs") for p in having)
            else REALS
        )
    is_real = any(
        part.op in ORDERINGS
        or (part.op == "pow" and part.args[1].op not in ("number", "neg"))
        or (part.op == "call" and not is_term(part) and part.text not in _ALGEBRAIC)
        for part in everything
        if free_names(part)
    )
    if (
        is_real
        and text in ("z", "w")
        and any(is_call(part, "abs") for part in having)
        and not any(p == name("x") for p in everything)
    ):
        raise Unread(f"{text} may be real or complex: say which.", 1.0)
    return (
        REALS
        if is_real
        else either("whether solutions that are not real count", REALS, COMPLEXES)
        if is_listed
        else COMPLEXES
    )


def _counter(givens: list[Node], claim: Node) -> list[Node]:
    """An n in an exponent, a factorial or a sum's limit counts from 1, as in a proof by induction."""
    n = name("n")
    counted = (part.args[-1] for part in claim.walk() if part.op == "pow" or is_call(part, "factorial", "sum"))
    if "n" not in free_names(claim) or not any(n in part.walk() for part in counted):
        return []
    said = [given for given in givens if n in given.walk()]
    is_typed = any(given.op == "in" and given.args[0] == n for given in said)
    return [] if is_typed else [make("in", n, INTEGERS), *[make(">=", n, number(1))] * (not said)]


def declarations_for(givens: list[Node], verb: str, question: Node, spelled: Spelled) -> list[Node]:
    """A declaration for each letter that has none, then the givens, and last the question."""
    nodes = [*givens, question]
    is_a_series = is_total(question) and question.args[2:] == (number(1), name("n"))
    declared = _counter(givens, question) if verb == "show" or is_a_series else []
    while True:
        goal = unchecked_goal([*declared, *givens], verb, question)
        missing = [text for text in goal.names if text not in goal.domains and text not in goal.definitions]
        if not missing:
            break
        defining = {given.args[0].text for given in givens if given.op == "=" and given.args[0].op == "name"}
        text = next((text for text in missing if text not in defining), missing[0])
        vectors = (part.args for node in nodes for part in node.walk() if part.op == "tuple")
        sizes = {len(members) for members in vectors if not all(map(is_variable, members))}
        if text in spelled.bold and text.islower() and len(sizes) == 1 and "matrix" not in spelled.text:
            declared.append(make("in", name(text), call("tuples", REALS, number(sizes.pop()))))
            continue
        if text in spelled.bold or not text.isascii() or text.startswith("#"):
            raise Unread(f"{text} is a vector or a matrix that is not given.", 1.0)
        is_root = any(
            given.op == "="
            and given.args[0].op == "tuple"
            and name(text) in given.args[0].args
            and is_call(given.args[1], "roots")
            for given in givens
        )
        is_tied = any(given.op == "=" and text in free_names(given) for given in givens)
        is_general = verb != "find" and not is_tied and not _has_complex_numbers(nodes)
        domain = _domain(text, nodes, spelled, is_listed=has_values(question))
        declared.append(
            make("in", name(text), COMPLEXES if is_root else REALS if is_general and domain == COMPLEXES else domain)
        )
    return [
        *declared,
        *(_with_domains(given, nodes, spelled) for given in givens),
        _with_domains(question, nodes, spelled),
    ]


def _with_domains(node: Node, nodes: list[Node], spelled: Spelled) -> Node:
    binder = binder_of(node)
    if binder and NUMBERS in binder.args[1].walk():
        text = min(free_names(binder.args[0]))
        domain = _domain(text, [node, *nodes], spelled, is_listed=node.op == "where")
        is_rule = node.op == "for" and not is_term(node.args[0].args[0])
        is_partial = any(is_call(part, "sqrt", "log") and text in free_names(part) for part in node.walk())
        require(not (is_rule and is_partial and node.args[1] == binder), f"Say for which {text} it holds.")
        node = node.replace({binder: binder.replace({NUMBERS: REALS if is_rule and domain == COMPLEXES else domain})})
    return node._replace(args=tuple(_with_domains(arg, nodes, spelled) for arg in node.args))


def with_letters(statements: list[Node]) -> list[Node]:
    """Letters for the names that the reader made up. One may ask for a letter, as `#m` does."""
    taken, letters = all_names(*statements), {}
    for text in sorted(text for text in taken if text.startswith("#")):
        letters[name(text)] = name(fresh(taken, f"{text[1]}abcdghuvw" if text[1:2].isalpha() else "nkmd"))
        taken.add(letters[name(text)].text)
    return [statement.replace(letters) for statement in statements]
