"""One equation's solutions, by the conventions on domains and repeated roots, and the givens that speak of them."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from got_tasks.maths.english.general.meanings import (
    COMPLEXES,
    INTEGERS,
    MEMBER,
    NUMBERS,
    REALS,
    REST,
    apart,
    either,
    equal,
    require,
)
from got_tasks.maths.english.general.polynomials import degree_of, is_rational_in, leading, side
from got_tasks.maths.kernel.syntax import NUMBER_SETS, conjunction, declarations
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import ONE, ZERO, Nodes, make
from got_tools.notation import ORDERINGS, Node, call, conjuncts, integer_value, is_call, name, number, show
from got_tools.notation.binders import all_names, free_names, substitute

USUALLY_COMPLEX = ("z", "omega", "zeta")
_ALGEBRAIC = {"sqrt", "root", "abs", "conjugate", "re", "im", "sum", "product", "coefficient", "remainder", "surd"}
_OF_SETS = {"roots", "simple", "values", "count", "least", "greatest", "the", "mean"}
_MOST_NAMED = 8


def is_algebraic(node: Node, letters: frozenset[str]) -> bool:
    """Whether the letters stand in no exponent, and under no function but radicals and parts of a complex number."""
    outside = (
        part.args[1] if part.op == "pow" else part
        for part in node.walk()
        if part.op == "pow" or (part.op == "call" and part.text not in _ALGEBRAIC | _OF_SETS)
    )
    return not any(letters & free_names(part) for part in outside)


def is_over_reals(equation: Node, x: Node) -> bool:
    """Radical equations are. With I or a letter such as z, an absolute value is more likely a modulus."""
    inside = [part for part in equation.walk() if part.op in ("call", "pow") and x.text in free_names(part)]
    powers = (part._replace(args=(x, *part.args[1:])) for part in inside if part.op == "pow")
    has_radical = any(is_call(part, "sqrt", "root", "abs") for part in inside)
    has_radical = has_radical or not all(is_rational_in(part, x) for part in powers)
    has_modulus = x.text.partition("_")[0] in (*USUALLY_COMPLEX, "w") and any(is_call(part, "abs") for part in inside)
    return has_radical and not (has_modulus or name("I") in equation.walk())


class Meant(NamedTuple):
    """`{x in domain : tests}`, whose first test is the equation, with the marks of its mention."""

    x: Node
    domain: Node
    tests: Nodes
    marks: frozenset[str]

    @property
    def degree(self) -> int | None:
        return degree_of(self.tests[0], self.x)

    @property
    def is_algebraic(self) -> bool:
        return self.tests[0].op == "=" and is_algebraic(self.tests[0], frozenset({self.x.text}))

    @property
    def is_whole(self) -> bool:
        """All the complex solutions."""
        return self.domain == COMPLEXES and len(self.tests) == 1

    @property
    def has_parameters(self) -> bool:
        return bool(free_names(self.node()))

    @property
    def conditions(self) -> Nodes:
        return (*self.tests, *[make("in", self.x, self.domain)] * (self.domain not in (COMPLEXES, NUMBERS)))

    def node(self) -> Node:
        """The set of the distinct members."""
        return make("where", make("in", self.x, self.domain), conjunction(self.tests))

    def roots(self) -> Node:
        require(self.degree, f"Only a polynomial's roots have multiplicities, and {show(self.tests[0])} has none.")
        whole, rest = call("roots", side(self.tests[0]), self.x), self.conditions[1:]
        return (
            make("where", make("in", self.x, whole), conjunction(sorted(rest, key=self.tests.__contains__)))
            if rest
            else whole
        )

    def listing(self, members: Sequence[Node]) -> Node:
        return equal(make("tuple", *members), self._replace(domain=COMPLEXES, tests=self.tests[:1]).roots())

    def collection(self, use: str) -> Node:
        """The conventions on repeated roots. Where there is no firm one, `simple` declines if it would matter."""
        is_total = use in ("sum", "product", "mean", "median")
        if "repeated" in self.marks and (is_total or use == "count"):
            return self.roots()
        is_whole_number = self.domain == INTEGERS or any(is_call(node, "mod") for node in self.tests[0].walk())
        is_each_once = not is_rational_in(self.tests[0], self.x) if self.is_algebraic else is_whole_number
        is_each_once = is_each_once or "distinct" in self.marks
        if is_each_once or not (is_total or (use == "count" and "solution" not in self.marks)):
            return self.node()
        is_vieta = is_total and "root" in self.marks and self.is_whole and self.degree
        return self.roots() if is_vieta else call("simple", self.node())


def meant_by(x: Node, statements: Iterable[Node], marks: frozenset[str]) -> Meant:
    """Polynomial and rational equations are over the complex numbers, and radical ones over the reals."""
    said = list(
        dict.fromkeys(part for each in statements for part in (declarations(each) if each.op == "in" else [each]))
    )
    kinds = [make("in", x, name(kind)) for kind in NUMBER_SETS]
    tests = sorted((test for test in said if test not in kinds), key=lambda t: (t.op != "=", not is_nonlinear(t, x)))
    require(tests, f"No equation in {x.text} is given.", 0.5)
    meant = Meant(x, NUMBERS, tuple(tests), marks)
    usual = NUMBERS if not meant.is_algebraic else REALS if is_over_reals(tests[0], x) else COMPLEXES
    domain = next((kind.args[1] for kind in kinds if kind in said), usual)
    if domain == COMPLEXES and any(test.op in ORDERINGS and x in test.args for test in tests):
        domain = REALS
    denied = (part for test in tests if test.op == "not" for part in test.args)
    if domain == COMPLEXES and any(part.op in ORDERINGS and x in part.args for part in denied):
        raise Doubt("It is not clear whether a solution that is not real counts as failing an inequality.")
    return meant._replace(domain=domain)


def is_nonlinear(statement: Node, x: Node) -> bool:
    """Such an equation is over the complex numbers, whatever else is said of |x|."""
    return statement.op == "=" and is_rational_in(statement, x) and degree_of(statement, x) not in (0, 1)


class Claims:
    def __init__(self, statements: Nodes) -> None:
        self._statements, taken = statements, all_names(*statements)
        self._letters = (name(text) for text in (*"rsuvwdgh", *(f"r_{k}" for k in range(1, 999))) if text not in taken)

    def fresh(self, count: int) -> Nodes:
        """Letters for roots that the problem does not name."""
        return tuple(islice(self._letters, count))

    def givens(self, kind: str, meant: Meant, values: Nodes, how_many: int | None) -> Nodes:
        if kind == "are":
            return self.are(meant, values, how_many)
        if kind == "mapped":
            return self._mapped(meant, *values)
        if kind in ("chain", "pair", "ratio"):
            return self._patterned(kind, meant, values[0], how_many)
        size = call("count", meant.node())
        if kind == "some":
            return self.among(meant, *self.fresh(1)) if "common" in meant.marks else (make(">=", size, ONE),)
        if kind in ORDERINGS:  # "At least two roots"
            is_sure = "distinct" in meant.marks or (kind, how_many) == (">=", 1)
            return (
                make(kind, size if is_sure else call("count", call("simple", meant.node())), number(how_many or 0)),
            )
        counted = self.counted(meant, how_many)
        if kind == "all":
            passing = meant_by(
                meant.x, (*meant.conditions, *(v.replace({MEMBER: meant.x}) for v in values)), meant.marks
            )
            return (*counted, equal(call("count", passing.node()), size))
        if kind == "simple":
            require(is_rational_in(meant.tests[0], meant.x), "Only a polynomial's roots have multiplicities.")
            return (
                *counted,
                equal(call("count", meant.roots() if meant.degree else call("simple", meant.node())), size),
            )
        return counted

    def counted(self, meant: Meant, how_many: int | None) -> Nodes:
        """That there are so many. A polynomial has as many roots as its degree, if they are counted that way."""
        if how_many is None:
            return ()
        if how_many == 0:
            return (equal(call("count", meant.node()), ZERO),)
        if not meant.has_parameters and not meant.marks & {"distinct", "repeated"}:
            # Where the count only describes a known equation, either way of counting bears it out.
            meant = meant._replace(marks=meant.marks - {"solution"} | {"distinct" if how_many == 1 else "root"})
        if how_many == meant.degree and not meant.marks & {"distinct", "solution"}:
            is_evident = meant.is_whole and integer_value(self._leading(meant))
            if meant.has_parameters and meant.domain == REALS and how_many == len(meant.tests) + 1 == 2:
                size = call("count", meant.node())
                return (either("whether a double root counts twice", equal(size, number(2)), make(">=", size, ONE)),)
            return () if is_evident else (equal(call("count", meant.roots()), number(how_many)),)
        if how_many + 1 == meant.degree and how_many < 3 and self._lacks_one_only_if_double(meant):
            roots = self.fresh(how_many)
            real = (make("in", name(text), REALS) for text in free_names(meant.node()) if meant.domain == REALS)
            return (meant.listing((roots[0], *roots)), *real, *apart(roots))
        return (equal(call("count", meant.collection("count")), number(how_many)),)

    def _lacks_one_only_if_double(self, meant: Meant) -> bool:
        """Of a quadratic or cubic whose degree cannot drop. With complex coefficients, one root alone may be real."""
        has_complex = any(node in (name("I"), COMPLEXES) for part in self._statements for node in part.walk())
        is_clear = meant.is_whole or (meant.domain == REALS and len(meant.tests) == 1 and not has_complex)
        return is_clear and meant.has_parameters and "repeated" not in meant.marks and self._keeps_degree(meant)

    def _leading(self, meant: Meant) -> Node:
        return (leading(side(meant.tests[0]), meant.x) or (0, meant.x))[1]

    def _keeps_degree(self, meant: Meant) -> bool:
        return not free_names(first := self._leading(meant)) or make("!=", first, ZERO) in self._statements

    def are(self, meant: Meant, members: Nodes, how_many: int | None) -> Nodes:
        count, degree, is_distinct = len(members), meant.degree or 0, "distinct" in meant.marks
        require(how_many in (None, count), f"{how_many} solutions are spoken of, and {count} are listed.")
        is_misnamed = name("pi") in members and not meant.has_parameters and name("pi") not in meant.node().walk()
        require(not is_misnamed, "pi names a constant here. Please use another letter.")
        if count == degree > 1:
            tests = [meant.node()] if is_distinct else [] if meant.is_whole else [meant.roots()]
            return (meant.listing(members), *(equal(call("count", test), number(count)) for test in tests))
        if "definite" in meant.marks:
            is_short = meant.is_whole and count < degree and not is_distinct
            require(not is_short, f"The degree is {degree}, and only {count} roots are listed.")
            return (equal(make("tuple", *members), meant.collection("sum")),)
        among = tuple(given for root in members for given in self.among(meant, root))
        if is_distinct or count == 1 or (len(set(members)) == count and not any(map(free_names, members))):
            return (*among, *(apart(members) if is_distinct else ()))
        # They may be one repeated root, so they take two places among all the roots.
        if not (how_many and 0 < degree - count <= 2 and self._keeps_degree(meant)):
            raise Doubt("It is not clear whether these are all the solutions, or may be equal.")
        return (*(() if meant.is_whole else among), meant.listing((*members, *self.fresh(degree - count))))

    def among(self, meant: Meant, root: Node) -> Nodes:
        """With unknown coefficients the set is not known, so its conditions are said of the root itself."""
        if meant.is_algebraic and not meant.has_parameters:
            return (make("in", root, meant.node()),)
        if root.op != "name" and not is_rational_in(meant.tests[0], meant.x):
            [letter] = self.fresh(1)  # The root of a letter is real, where that of a negative number need not be.
            return (equal(letter, root), *self.among(meant, letter))
        return tuple(substitute(test, {meant.x.text: root}) for test in meant.conditions)

    def _mapped(self, meant: Meant, term: Node, others: Node) -> Nodes:
        """Each root is `term` of a root of the other polynomial."""
        other = meant_by(others.args[0].args[0], [others.args[0], *conjuncts(others.args[1])], frozenset())
        is_alike = meant.is_whole and other.is_whole and other.degree == meant.degree in range(1, _MOST_NAMED + 1)
        require(is_alike, "Roots are compared only between two small polynomials of one degree.")
        roots = self.fresh(meant.degree or 0)
        return other.listing(roots), meant.listing([term.replace({MEMBER: root}) for root in roots])

    def _patterned(self, kind: str, meant: Meant, step: Node, how_many: int | None) -> Nodes:
        """Names all the roots. The step gives each from the one before in a chain, and otherwise one from others."""
        degree = meant.degree or 0
        is_all = 2 <= degree <= _MOST_NAMED and how_many in ((None, degree) if meant.is_whole else (degree,))
        require(is_all, "A pattern among the roots is understood only of all the roots of a small polynomial.")
        is_kept = degree == 2 or how_many or self._keeps_degree(meant)
        require(is_kept, "Say that the leading coefficient is not zero: otherwise there may be fewer roots.")
        first, second = self.fresh(2)
        made = step.replace({MEMBER: first, REST: second})
        if kind == "chain":
            roots = [
                *accumulate(range(degree - 1), lambda r, _: step.replace({MEMBER: r, REST: second}), initial=first)
            ]
        elif REST in step.walk():
            require(degree == 3, 'Only a cubic has "the other two" roots.')
            roots = [first, second, made]
        else:
            roots = [first, made, *self.fresh(degree - 2)]
        more = [substitute(test, {meant.x.text: root}) for test in meant.conditions[1:] for root in roots]
        more += apart(tuple(roots)) if "distinct" in meant.marks else []
        has_ratio = kind == "ratio" or (kind, step.op) == ("chain", "mul")  # Zeros have none.
        return (meant.listing(roots), *more, *[make("!=", made, ZERO)] * has_ratio)
