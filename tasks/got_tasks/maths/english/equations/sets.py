"""From a mention of solutions to the set it means: its equation, unknown, domain and way of counting."""

from collections.abc import Iterator
from typing import NamedTuple

from got.errors import Unread
from got_tasks.maths.english.equations.degrees import degree_of, has_radical_in, is_rational_in, leading, side
from got_tasks.maths.english.equations.goals import DOMAINS, Solutions, all_of, equal, free_names, outermost, roots_of
from got_tasks.maths.english.equations.mentions import MEMBER, UNSTATED, Mention
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import Nodes, is_variable, make, member
from got_tools.notation import ORDERINGS, Node, call, integer_value, is_call, name, show

_USUAL_UNKNOWNS = "xzyt"
USUALLY_COMPLEX = ("z", "omega", "zeta")
_OFTEN_COMPLEX = (*USUALLY_COMPLEX, "w")


class Meant(NamedTuple):
    solutions: Solutions
    marks: frozenset[str]

    @property
    def degree(self) -> int | None:
        return degree_of(self.solutions.equation, self.solutions.unknown)

    @property
    def has_plain_degree(self) -> bool:
        """Whether the leading coefficient is written as a number other than zero."""
        found = leading(side(self.solutions.equation), self.solutions.unknown)
        return bool(found and integer_value(found[1]))

    @property
    def is_whole(self) -> bool:
        """All the complex solutions."""
        return self.solutions.domain == "complexes" and not self.solutions.filters

    def roots(self) -> Node:
        if not self.degree:
            raise Unread(
                f"Only a polynomial's roots have multiplicities, and {show(self.solutions.equation)} has none.", 1.0
            )
        unknown, domain, _, _ = self.solutions
        whole = roots_of(side(self.solutions.equation), unknown)
        tests = [*([member(unknown, domain)] if domain != "complexes" else []), *self.solutions.filters]
        return make("where", make("in", unknown, whole), all_of(tests)) if tests else whole

    def collection(self, use: str) -> Node:
        """The conventions on repeated roots. Where there is no firm one, `simple` declines if it would matter."""
        plain = self.solutions.node()
        if use not in ("sum", "product", "size", "count"):
            return plain
        if "repeated" in self.marks:
            return self.roots()
        if self.marks & {"distinct", "value"} or not is_rational_in(self.solutions.equation, self.solutions.unknown):
            return plain
        if use == "count" and "solution" in self.marks:
            return plain
        is_vieta = use != "count" and "root" in self.marks and self.is_whole and self.degree
        return self.roots() if is_vieta else call("simple", plain)


def unknown_of(mention: Mention, constants: frozenset[str]) -> Node:
    """`constants` are names that the problem speaks of apart from the equation."""
    formula = mention.source.formula
    if formula.op == "name":
        raise Unread(f"{show(formula)} is a letter, and not an equation or a polynomial.", 0.5)
    names = free_names(formula)
    stated = {variable for variable in (mention.variable, mention.source.variable) if variable != UNSTATED}
    if stated:
        candidates = {variable.text for variable in stated}
    else:
        usual = names & set(_USUAL_UNKNOWNS)
        usual = usual - constants if "x" not in constants and "x" in usual else usual
        is_clear = usual and ("x" in usual or not usual & constants)
        candidates = set(names if len(names) == 1 else usual if is_clear else () if usual else names - constants)
        if len(candidates) == 1 and _is_outranked(min(candidates), names - constants, mention):
            candidates = set()
    if len(candidates) != 1 or not candidates <= names:
        raise Unread(f'It is not clear which letter is the unknown in {show(formula)}. Say "for x".', 1.0)
    x = name(min(candidates))
    if "root" in mention.marks and formula.op == "=" and is_variable(left := formula.args[0]) and left != x:
        raise Doubt(f"{show(formula)} may define a function. Ask for the roots of its right side, or solve it.", 1.0)
    return x


def _is_outranked(word: str, letters: frozenset[str], mention: Mention) -> bool:
    """In m^2 - 3*m + t, the usual letter is more likely a coefficient. So is x, if it cannot have several roots."""
    polynomial = side(equation_of(mention.source.formula))
    found = {letter: leading(polynomial, name(letter)) for letter in letters | {word}}
    degrees = {letter: top[0] for letter, top in found.items() if top}
    is_doubtful = word != "x" or (degrees.get(word) == 1 and {"root", "plural"} <= mention.marks)
    return is_doubtful and word in degrees and degrees[word] < max(degrees.values())


def solutions_where(x: Node, conditions: Nodes) -> Solutions:
    """Polynomial and rational equations are over the complex numbers, and radical ones over the reals."""
    conditions = tuple(dict.fromkeys(condition.replace({MEMBER: x}) for condition in conditions))
    stated = [domain for domain in DOMAINS if member(x, domain) in conditions]
    rest = [condition for condition in conditions if condition not in [member(x, domain) for domain in stated]]
    rest.sort(key=lambda condition: (condition.op != "=", not _is_nonlinear(condition, x)))
    if not rest or rest[0].op != "=":
        raise Unread(f"No equation in {show(x)} is given.", 0.5)
    is_ordered = any(test.op in ORDERINGS and x in test.args for test in rest)
    domain = stated[0] if stated else "reals" if _is_over_reals(rest[0], x) else "complexes"
    if domain == "complexes" and is_ordered:
        domain = "reals"
    negated = (part for test in rest if test.op == "not" for part in test.walk())
    if domain == "complexes" and any(part.op in ORDERINGS and x in part.args for part in negated):
        raise Doubt("It is not clear whether a solution that is not real counts as failing an inequality.", 1.0)
    return Solutions(x, domain, tuple(rest))


def _is_nonlinear(statement: Node, x: Node) -> bool:
    """Such an equation is over the complex numbers, whatever else is said of |x|."""
    if statement.op != "=" or any(outermost(statement)) or not is_rational_in(statement, x):
        return False
    return degree_of(statement, x) not in (0, 1)


def _is_over_reals(equation: Node, x: Node) -> bool:
    """With I or a letter such as z, an absolute value is more likely a modulus."""
    has_modulus = x.text.partition("_")[0] in _OFTEN_COMPLEX and any(is_call(n, "abs") for n in equation.walk())
    is_complex = name("I") in equation.walk() or has_modulus
    return has_radical_in(equation, x) and not is_complex


def equation_of(formula: Node) -> Node:
    return formula if formula.op == "=" else equal(formula)


def has_complex_numbers(*parts: Node) -> bool:
    signs = (name("I"), name("complexes"))
    nodes = (node for part in parts for node in part.walk())
    return any(node in signs or is_call(node, "re", "im", "conjugate", "roots") for node in nodes)


def is_real_letter(x: Node, statements: Nodes) -> bool:
    return any(member(x, domain) in statements for domain in DOMAINS[:-1])


def _may_be_vectors(statements: Nodes, question: Node) -> bool:
    """As with |a| and |a + b|, where nothing makes a or b real."""
    nodes = [node for part in (*statements, question) for node in part.walk()]
    inside = [node.args[0] for node in nodes if is_call(node, "abs")]
    lengths = {x.text for x in inside if is_variable(x) and not is_real_letter(x, statements)}
    is_ordered = any(node.op in ORDERINGS for node in nodes)
    return not is_ordered and any(len(free_names(x)) > 1 and free_names(x) & lengths for x in inside)


def domains_of_letters(statements: Nodes, question: Node, *, are_roots: bool) -> Iterator[Node]:
    """A letter under a radical or in an absolute value is real, unless the problem has complex numbers or roots."""
    is_complex = are_roots or has_complex_numbers(*statements, question)
    if not is_complex and _may_be_vectors(statements, question):
        raise Doubt("The letters between bars may be vectors or complex numbers. Say if they are real.", 1.0)
    for equation in (s for s in statements if s.op == "=" and not any(outermost(s))):
        letters = [x for x in map(name, free_names(equation)) if _is_over_reals(equation, x)]
        letters = [x for x in letters if not is_real_letter(x, statements)]
        has_radical = any(is_call(node, "sqrt", "root") and free_names(node) for node in equation.walk())
        if not (is_complex and has_radical):
            for x in letters:
                is_root = any(_is_nonlinear(statement, x) for statement in statements)
                yield member(x, "complexes" if is_complex or (is_root and not has_radical) else "reals")
        elif letters:
            raise Unread("Equations with radicals are solved over the reals only.", 1.0)
