"""What a problem says of an equation's solutions, as givens."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from got.errors import Unread
from got_tasks.maths.english.equations.degrees import is_rational_in, leading, side
from got_tasks.maths.english.equations.goals import equal, free_names, roots_of, solutions_of, substituted
from got_tasks.maths.english.equations.mentions import MEMBER, REST, mentions_in
from got_tasks.maths.english.equations.sets import Meant, solutions_where
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import ZERO, Nodes, make, member
from got_tools.notation import Node, call, name, number

_MOST_NAMED = 8


class Claims:
    """`letters` are those that the problem does not use, for roots that it does not name."""

    def __init__(self, letters: Iterator[Node], statements: Nodes) -> None:
        self._letters, self._statements = letters, statements

    def givens(self, kind: str, meant: Meant, values: Nodes, how_many: int | None) -> Nodes:
        readers: dict[str, Callable[[], Nodes]] = {
            "are": lambda: self._are(meant, values, how_many),
            "exist": lambda: self.counted(meant, how_many),
            "some": lambda: self.among(meant, next(self._letters)),
            "all": lambda: (*self.counted(meant, how_many), self._all(meant, values)),
            "simple": lambda: (*self.counted(meant, how_many), self._simple(meant)),
            "mapped": lambda: self._mapped(meant, *values),
            "factor": lambda: self._divisible(meant, values[0]),
        }
        return readers[kind]() if kind in readers else self._patterned(kind, meant, values, how_many)

    def counted(self, meant: Meant, how_many: int | None) -> Nodes:
        """That there are so many. A polynomial has as many roots as its degree, if they are counted that way."""
        if how_many is None:
            return ()
        if not free_names(meant.solutions.node()) and not meant.marks & {"distinct", "value", "repeated"}:
            # Where the count only describes a known equation, either way of counting bears it out.
            meant = meant._replace(marks=meant.marks - {"solution"} | {"distinct" if how_many == 1 else "root"})
        if how_many == meant.degree and not meant.marks & {"distinct", "value", "solution"}:
            is_evident = meant.is_whole and meant.has_plain_degree
            return () if is_evident else (equal(call("count", meant.roots()), number(how_many)),)
        if how_many + 1 == meant.degree and how_many in (1, 2) and self._lacks_one_only_if_double(meant):
            roots = [next(self._letters) for _ in range(how_many)]
            real = sorted(free_names(meant.solutions.node())) if meant.solutions.domain == "reals" else []
            tests = (*(member(name(word), "reals") for word in real), *_unequal(roots))
            return (_listing(meant, (roots[0], *roots)), *tests)
        return (equal(call("count", meant.collection("count")), number(how_many)),)

    def _lacks_one_only_if_double(self, meant: Meant) -> bool:
        """Of a quadratic or cubic with an unknown coefficient, whose degree cannot drop."""
        is_unrestricted = not meant.solutions.filters and meant.solutions.domain in ("reals", "complexes")
        nodes = {node for part in (meant.solutions.equation, *self._statements) for node in part.walk()}
        # With complex coefficients, one root may be real and the other not.
        is_clear = meant.is_whole or not nodes & {name("I"), name("complexes")}
        has_unknowns = bool(free_names(meant.solutions.node())) and "repeated" not in meant.marks
        return is_unrestricted and is_clear and has_unknowns and self._keeps_degree(meant)

    def _keeps_degree(self, meant: Meant) -> bool:
        found = leading(side(meant.solutions.equation), meant.solutions.unknown)
        return found is not None and (not free_names(found[1]) or make("!=", found[1], ZERO) in self._statements)

    def _are(self, meant: Meant, members: Nodes, how_many: int | None) -> Nodes:
        if how_many not in (None, len(members)):
            raise Unread(f"{how_many} solutions are spoken of, and {len(members)} are listed.", 1.0)
        if name("pi") in members and not free_names(whole := meant.solutions.node()) and name("pi") not in whole.walk():
            raise Unread("pi names a constant here. Please use another letter.", 0.9)
        count, is_distinct = number(len(members)), "distinct" in meant.marks
        if len(members) == meant.degree and len(members) > 1:
            tests = [] if meant.is_whole else [meant.roots()]
            tests = [meant.solutions.node()] if is_distinct else tests
            return (_listing(meant, members), *(equal(call("count", test), count) for test in tests))
        if "definite" in meant.marks:
            if meant.is_whole and len(members) < (meant.degree or 0) and not is_distinct:
                raise Unread(f"The degree is {meant.degree}, and only {len(members)} roots are listed.", 1.0)
            return (equal(make("tuple", *members), meant.collection("sum")),)
        among = tuple(given for root in members for given in self.among(meant, root))
        if is_distinct:
            return (*among, *_unequal(members))
        if len(members) == 1 or (len(set(members)) == len(members) and not any(map(free_names, members))):
            return among
        # They may be one repeated root, so they take two places among all the roots.
        missing = (meant.degree or 0) - len(members)
        if not (how_many and 0 < missing <= 2 and self._keeps_degree(meant)):
            raise Doubt("It is not clear whether these are all the solutions, or may be equal.", 1.0)
        rest = (next(self._letters) for _ in range(missing))
        return (*(() if meant.is_whole else among), _listing(meant, (*members, *rest)))

    def among(self, meant: Meant, root: Node) -> Nodes:
        """With unknown coefficients the set is not known, so its conditions are said of the root itself."""
        if not free_names(meant.solutions.node()):
            return (make("in", root, meant.solutions.node()),)
        x, domain, conditions, _ = meant.solutions
        if root.op != "name" and not is_rational_in(meant.solutions.equation, x):
            letter = next(self._letters)  # The root of a letter is real, where that of a negative number need not be.
            return (equal(letter, root), *self.among(meant, letter))
        tests = [*conditions, *([member(x, domain)] if domain != "complexes" else [])]
        return tuple(substituted(test, {x.text: root}) for test in tests)

    def _all(self, meant: Meant, conditions: Nodes) -> Node:
        x, domain, tests, _ = meant.solutions
        passing = solutions_where(x, (*tests, member(x, domain), *conditions))
        return equal(call("count", passing.node()), call("count", meant.solutions.node()))

    def _simple(self, meant: Meant) -> Node:
        plain = meant.solutions.node()
        if not is_rational_in(meant.solutions.equation, meant.solutions.unknown):
            raise Unread("Only a polynomial's roots have multiplicities.", 1.0)
        return equal(call("count", meant.roots() if meant.degree else call("simple", plain)), call("count", plain))

    def _divisible(self, meant: Meant, divisor: Node) -> Nodes:
        x = meant.solutions.unknown
        if any(x.text in free_names(statement) for statement in self._statements if not mentions_in(statement)):
            raise Doubt(f"It is not clear whether polynomials are divided, or numbers made from {x.text}.", 1.0)
        found = leading(divisor, x)
        if not (found and found[0] and meant.degree and meant.is_whole) or free_names(found[1]):
            raise Unread("A factor must be a polynomial in the same letter, with a known leading coefficient.", 1.0)
        if found[0] > 1:
            return (make("in", roots_of(divisor, x), meant.roots()),)
        root = next(self._letters)
        return (equal(substituted(divisor, {x.text: root})), *self.among(meant, root))

    def named(self, meant: Meant) -> tuple[Nodes, Node]:
        """Letters for all the roots, and the given that says so."""
        roots = tuple(next(self._letters) for _ in range(meant.degree or 0))
        return roots, _listing(meant, roots)

    def _mapped(self, meant: Meant, term: Node, collection: Node) -> Nodes:
        """Each root is `term` of a root of the other polynomial."""
        other = Meant(solutions_of(collection) or meant.solutions, frozenset())
        if not (meant.is_whole and other.is_whole and 0 < (meant.degree or 0) == (other.degree or 0) <= _MOST_NAMED):
            raise Unread("Roots are compared only between two small polynomials of one degree.", 1.0)
        roots, listing = self.named(other)
        return listing, _listing(meant, tuple(term.replace({MEMBER: root}) for root in roots))

    def _patterned(self, kind: str, meant: Meant, values: Nodes, how_many: int | None) -> Nodes:
        """Names all the roots, in the pattern that is claimed of them."""
        degree = meant.degree or 0
        if not 2 <= degree <= _MOST_NAMED or how_many not in ((None, degree) if meant.is_whole else (degree,)):
            raise Unread("A pattern among the roots is understood only of all the roots of a small polynomial.", 1.0)
        if degree > 2 and how_many is None and not self._keeps_degree(meant):
            raise Unread("Say that the leading coefficient is not zero: otherwise there may be fewer roots.", 1.0)
        first, second = next(self._letters), next(self._letters)
        if kind == "arithmetic":
            roots = [first, *(make("add", first, make("mul", number(k), second)) for k in range(1, degree))]
        elif values and REST in values[0].walk():
            if degree != 3:
                raise Unread('Only a cubic has "the other two" roots.', 1.0)
            roots = [first, second, values[0].replace({MEMBER: first, REST: second})]
        elif kind == "equal":
            roots = [first] * degree
        elif kind == "geometric":
            roots = [first, *(make("mul", first, *[second] * k) for k in range(1, degree))]
        else:
            partner = first if kind == "double" else values[0].replace({MEMBER: first})
            roots = [first, partner, *(next(self._letters) for _ in range(degree - 2))]
        tests = [member(meant.solutions.unknown, meant.solutions.domain), *meant.solutions.filters]
        more = [substituted(test, {meant.solutions.unknown.text: root}) for test in tests for root in roots]
        more = [] if meant.is_whole else more
        more += _unequal(roots) if "distinct" in meant.marks else []
        if kind in ("geometric", "proportional"):  # Zeros have no ratio.
            more.append(make("!=", roots[1], ZERO))
        return (_listing(meant, tuple(roots)), *more)


def _unequal(members: Sequence[Node]) -> list[Node]:
    return [make("!=", *pair) for pair in combinations(members, 2)]


def _listing(meant: Meant, members: Nodes) -> Node:
    whole = meant._replace(solutions=meant.solutions.where(meant.solutions.equation)._replace(domain="complexes"))
    return equal(make("tuple", *members), whole.roots())
