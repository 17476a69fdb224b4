"""The conventions of a problem about algebraic equations, which has the label `polynomial`.

Its letters are complex unless a radical makes them real, and "find x" asks for all the solutions.
"""

import re
from collections.abc import Iterator

from got.errors import Unread
from got_tasks.maths.english.general.claims import USUALLY_COMPLEX, is_algebraic, is_nonlinear, is_over_reals, meant_by
from got_tasks.maths.english.general.meanings import COMPLEXES, NUMBERS, REALS, SUPPLIED, Draft, require
from got_tasks.maths.english.general.polynomials import leading, side
from got_tasks.maths.english.general.surds import in_surd_form
from got_tasks.maths.kernel.syntax import NUMBER_SETS, functions_in, has_values
from got_tasks.prose import in_lowest_terms
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import IT, ZERO, Nodes, is_variable, make, terms_in
from got_tools.limits import MAX_DEGREE, MAX_LISTED_DEGREE
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_call, name, show
from got_tools.notation.binders import all_names, free_names, fresh

_SAYS_COMPLEX = re.compile(r"complex|imaginary|non-?\s?real|(?:not|necessarily) real|\\mathbb\s*\{?C|ℂ", re.IGNORECASE)
_ZEROS_OF_FUNCTION = re.compile(r"(?=.*\bzeroe?s?\b)(?=.*(?:function|\b[fgh]\s*\())(?!.*polynomial)", re.DOTALL)
_OF_POLYNOMIALS = ("roots", "coefficient", "remainder")


def as_equations(draft: Draft, text: str) -> Draft | None:
    """None if the problem is of another kind."""
    if draft.verb == "factor":
        degrees = [leading(draft.question, name(letter)) for letter in free_names(draft.question)]
        if draft.givens or not degrees or None in degrees:
            return None
        _require_degree(max(found[0] for found in degrees if found), MAX_DEGREE)
        return draft
    if draft.verb != "find" or SUPPLIED in draft.givens or terms_in(*draft.givens, draft.question):
        return None
    givens = tuple(_for_reals(given) for given in draft.givens if given.op != "known")
    givens, question, solved = _with_sets(givens, draft.question, draft.letters)
    givens, question = in_lowest_terms(givens, question)
    givens, question = in_surd_form(givens, question, name(fresh(all_names(*givens, question), "rsuvw")))
    if not _is_about_equations(givens, question):
        return None
    for form in draft.forms:
        x = question.args[0].args[0] if question.op == "where" else None
        require(x or not has_values(question) or question.text != "values", "A form is asked of several values.")
        question = call("image", form.replace({IT: x}), make("in", x, question)) if x else form.replace({IT: question})
    givens = (*givens, *_domains(givens, question, text), *real_roots(givens, question))
    givens = (*givens, *_left_complex(givens, question))
    require_relevant(givens, question)
    for node in _sets(*givens, question):
        found = leading(side(conjuncts(node.args[1])[0]), node.args[0].args[0])
        is_listed = node == question and node.args[0].args[1] in (REALS, COMPLEXES)
        _require_degree(found[0] if found else 0, MAX_LISTED_DEGREE if is_listed else MAX_DEGREE)
    for node in (node for part in (*givens, question) for node in part.walk() if is_call(node, "roots")):
        _require_degree((leading(*node.args) or [0])[0], MAX_DEGREE)
    letters = () if question.op == "where" else draft.letters
    return Draft(tuple(sorted(set(givens), key=show)), "find", question, letters, (), draft.doubtful | solved)


def over_reals(draft: Draft, text: str) -> tuple[str, Draft] | None:
    """An equation's roots and solutions are complex. A letter's values and a function's zeros need not be."""
    is_listed = draft.question.op == "where" and re.search(r"\b(?:[Aa]ll|every)\b", text)
    if is_listed or _SAYS_COMPLEX.search(text):  # A list shows which members are real, so it hides nothing.
        return None
    parts = (*draft.givens, draft.question)
    written = set(re.findall(r"[A-Za-z]", re.sub(r"[A-Za-z]{3,}", " ", text)))
    letters = set(draft.doubtful)
    if _ZEROS_OF_FUNCTION.match(text):
        letters |= {node.args[0].args[0].text for node in _sets(*parts)}
    tied = frozenset().union(*(free_names(given) for given in draft.givens if given.op in ("=", "for")))
    if any(map(has_values, parts)):
        roots = [given for given in draft.givens if given.op == "=" and is_call(given.args[1], "roots")]
        named = {letter for given in roots for letter in free_names(given.args[0]) - free_names(given.args[1])}
        letters |= {letter for letter in tied - named if letter[0] in written or len(letter) > 3}
    letters = {each for each in letters if {"x", "y"} & written or each.partition("_")[0] not in USUALLY_COMPLEX}
    real = {make("in", name(letter), COMPLEXES): make("in", name(letter), REALS) for letter in letters}
    more = (make("in", name(letter), REALS) for letter in letters & tied if not _is_real(name(letter), draft.givens))
    givens = {*more, *(given if given.op == "for" else given.replace(real) for given in draft.givens)}
    rival = draft._replace(givens=tuple(sorted(givens, key=show)), question=draft.question.replace(real))
    # A given that names nothing is true or false, and leads to no other answer.
    if rival.question == draft.question and not any(map(free_names, givens - {*draft.givens})):
        return None
    return f"whether {' and '.join(sorted(letters))} may be complex, or must be real", rival


def _for_reals(given: Node) -> Node:
    return given.replace({NUMBERS: REALS}) if given.op == "for" else given


def _sets(*parts: Node) -> list[Node]:
    return [node for part in parts for node in part.walk() if node.op == "where" and node.args[0].args[1].op != "call"]


def _is_plain(statement: Node) -> bool:
    return not any(node.op in ("where", "for") or is_call(node, "roots", "values") for node in statement.walk())


def _with_sets(givens: Nodes, question: Node, parameters: Nodes) -> tuple[Nodes, Node, frozenset[str]]:
    """The values of a letter are a set of solutions, if the givens that speak of it speak of it alone."""
    question = call("values", question.args[0]) if question.op == "which" else question
    valued = {node.args[0] for part in (*givens, question) for node in part.walk() if is_call(node, "values")}
    solved: frozenset[str] = frozenset()
    for x in filter(is_variable, valued | {question}):
        about_x = [given for given in givens if x.text in free_names(given) and not has_values(given)]
        is_alone = frozenset().union(*map(free_names, about_x)) <= {x.text, *(each.text for each in parameters)}
        is_picked = any(given.op == "=" and given.args[0] == x and has_values(given) for given in givens)
        if not (is_alone and all(map(_is_plain, about_x)) and any(given.op == "=" for given in about_x)):
            is_identity = is_alone and any(
                given.op == "for" and given.args[0].args[0].text != "remainder" for given in about_x
            )
            question = call("values", x) if question == x and is_identity else question
            continue
        meant, real = (meant_by(x, [*about_x, *more], frozenset()) for more in ([], [make("in", x, REALS)]))
        changes = {call(extreme, call("values", x)): call(extreme, real.node()) for extreme in ("least", "greatest")}
        changes[call("values", x)] = meant.node()
        question = meant.node() if question == x and not is_picked else question.replace(changes)
        rest = tuple(given.replace(changes) for given in givens if given not in about_x)
        givens = (*rest, *about_x) if x.text in free_names(question) and not is_picked else rest
        solved |= {x.text}
    return givens, question, solved


def _is_about_equations(givens: Nodes, question: Node) -> bool:
    """Every equation is algebraic, and each letter that is asked about is spoken of."""
    nodes, sets = [node for part in (*givens, question) for node in part.walk()], _sets(*givens, question)
    equations = [given for given in givens if given.op in ("=", "for") and free_names(given)]
    letters = frozenset().union(*map(free_names, givens))
    if any(map(_is_of_another_subject, nodes)) or not all(_is_algebraic_given(given, letters) for given in givens):
        return False
    # With fewer equations than letters, a least value is an inequality's matter, and its letters are real.
    count = sum(len(each.args[0].args) if each.args[0].op == "tuple" else 1 for each in equations)
    is_extreme = any(is_call(node, "least", "greatest") and has_values(node) for node in nodes)
    if is_extreme and count < len(letters) and not all(_is_real(name(letter), givens) for letter in letters):
        return False
    polynomials = [node for node in nodes if is_call(node, *_OF_POLYNOMIALS)]
    known = letters.union(*map(free_names, (*sets, *polynomials)))
    return bool(equations or sets or polynomials) and free_names(question) <= known


def _is_of_another_subject(node: Node) -> bool:
    if node in _sets(node)[:1]:
        (x, domain), first = node.args[0].args, conjuncts(node.args[1])[0]
        return domain.text not in NUMBER_SETS or first.op != "=" or not is_algebraic(first, free_names(x))
    is_open = node in (NUMBERS, name("naturals")) or node.op == "either"
    return is_open or is_call(node, "tuples", "matrix", "between") or (node.op == "=" and node.args[1].op == "tuple")


def _is_algebraic_given(given: Node, letters: frozenset[str]) -> bool:
    if given.op == "for" and given.args[0].op != "=":
        return False
    is_of_a_form = any(is_call(node, "surd") for node in given.walk())
    return is_algebraic(given, letters) or is_call(given, "divides", "prime") or is_of_a_form


def _is_real(x: Node, givens: Nodes) -> bool:
    return any(make("in", x, name(kind)) in givens for kind in NUMBER_SETS[:-1])


def _domains(givens: Nodes, question: Node, text: str) -> Iterator[Node]:
    """A letter under a radical or in an absolute value is real, unless the problem has complex numbers or roots."""
    nodes = [node for part in (*givens, question) for node in part.walk()]
    is_complex = any(
        node in (name("I"), COMPLEXES) or is_call(node, "re", "im", "conjugate", "roots") for node in nodes
    )
    inside = [node.args[0] for node in nodes if is_call(node, "abs")]
    lengths = {x.text for x in inside if is_variable(x) and not _is_real(x, givens)}
    may_be_vectors = any(len(free_names(each)) > 1 and free_names(each) & lengths for each in inside)
    if may_be_vectors and not is_complex and not _sets(question) and not any(node.op in ORDERINGS for node in nodes):
        raise Doubt("The letters between bars may be vectors or complex numbers. Say if they are real.")
    for node in _sets(*givens, question):
        (x, domain), equation = node.args[0].args, conjuncts(node.args[1])[0]
        parts = [part for part in equation.walk() if part.op == "call" and x.text in free_names(part)]
        is_modulus = x == name("z") or name("I") in nodes or _SAYS_COMPLEX.search(text)
        refused = (
            ("sqrt", "root") if is_modulus or any(is_call(p, "conjugate") for p in parts) else ("sqrt", "root", "abs")
        )
        is_refused = domain == COMPLEXES and any(is_call(part, *refused) for part in parts)
        require(not is_refused, "Equations with radicals or absolute values are solved over the reals only.")
    for equation in (given for given in givens if given.op == "=" and _is_plain(given)):
        has_radical = any(is_call(node, "sqrt", "root") and free_names(node) for node in equation.walk())
        for x in (name(letter) for letter in free_names(equation) if is_over_reals(equation, name(letter))):
            if not _is_real(x, givens):
                require(not (is_complex and has_radical), "Equations with radicals are solved over the reals only.")
                is_root = not has_radical and any(is_nonlinear(given, x) for given in givens)
                yield make("in", x, COMPLEXES if is_complex or is_root else REALS)


def real_roots(givens: Nodes, question: Node) -> Iterator[Node]:
    """To ask for a square root of the roots of a known polynomial is to take them all for real."""
    plain = question.replace({part: ZERO for part in question.walk() if is_call(part, "abs", "re", "im")})
    radicands = free_names(make("", *(part for part in plain.walk() if is_call(part, "sqrt", "root"))))
    for names, roots in (given.args for given in givens if given.op == "=" and is_call(given.args[1], "roots")):
        if free_names(names) & radicands and not free_names(roots) and not has_values(question):
            yield from (make("in", name(letter), REALS) for letter in sorted(free_names(names)))


def _left_complex(givens: Nodes, question: Node) -> Iterator[Node]:
    """The formal language takes the letters of a least value as real, and an equation's solutions need not be."""
    if any(is_call(node, "least", "greatest") and has_values(node) for node in question.walk()):
        equations = [given for given in givens if given.op == "=" and _is_plain(given)]
        others = make("", *(given for given in givens if given not in equations and given.op != "!="))
        for letter in free_names(make("", *equations)) - free_names(others):
            yield make("in", name(letter), COMPLEXES)


def require_relevant(givens: Nodes, question: Node) -> None:
    """An equation that has no bearing on the question most likely defines something, unless it just fixes a letter."""
    linked, *named = (free_names(part) | functions_in(part) for part in (question, *givens))
    for _ in givens:
        linked = linked.union(*(names for names in named if names & linked))
    for given, names in zip(givens, named, strict=True):
        is_fixing = given.op != "=" or (len(names) < 2 and (linked or not free_names(given.args[1])))
        if not is_fixing and not names & linked and _is_plain(given):
            raise Doubt(f"It is not clear what {show(given)} has to do with the question.", 0.9)


def _require_degree(degree: int, limit: int) -> None:
    if degree > limit:
        purpose = " to list roots" if limit == MAX_LISTED_DEGREE else ""
        raise Unread(f"The degree is {degree:,}, and the limit{purpose} is {limit:,}.", 1.0, final=True)
