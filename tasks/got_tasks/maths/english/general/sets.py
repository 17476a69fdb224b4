"""From each mention of solutions to the set that it means, and from what is said of them to givens."""

from itertools import combinations

from got_tasks.maths.english.general.claims import Claims, Meant, meant_by
from got_tasks.maths.english.general.meanings import (
    COMPLEXES,
    INTEGERS,
    MEMBER,
    REALS,
    Solutions,
    bound,
    equal,
    power,
    require,
    solutions_in,
)
from got_tasks.maths.english.general.polynomials import degree_of, is_rational_in, leading, open_names, side, unknown_of
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import ONE, ZERO, Nodes, is_statement, is_variable, joined, make, minus
from got_tools.notation import Node, call, conjuncts, is_call, name, show
from got_tools.notation.binders import binder_of, free_names

_CHOICES = ("the", "least", "greatest")
_MOST_NAMED = 4


class Resolved:
    """A problem with no mention left. `doubtful` are the unknowns that one book takes as real, and another not."""

    def __init__(self, givens: Nodes, question: Node, parameters: Nodes) -> None:
        self._stated, self._asked = givens, question
        self._constants = frozenset().union(*map(open_names, (*givens, question, *parameters)))
        self._absorbed: set[Node] = set()  # Statements that became conditions of a set.
        self._added = [given for note in givens for given in self._noted(note)]
        self._claims = Claims((*givens, *self._added, question))
        self._named: dict[Node, Nodes] = {}
        self.doubtful: set[str] = set()
        self.question = self._formal(question)
        found = [
            (given, self._givens(given)) for given in givens if given.op not in ("type", "coefficients", "unknown")
        ]
        kept = (part for given, parts in found if given not in self._absorbed for part in parts)
        self.givens = tuple(dict.fromkeys((*kept, *self._added)))

    def _unknown(self, formula: Node, roots: Solutions | None = None) -> Node:
        stated = {given.args[1] for given in self._stated if given.op == "unknown" and given.args[0] == formula}
        marks = roots.marks if roots else frozenset()
        x = (roots and roots.variable) or next(iter(stated), None)
        x = x or unknown_of(formula, self._constants, has_several_roots={"root", "plural"} <= marks)
        require(x.text in free_names(formula), f"{x.text} is not in {show(formula)}.")
        if "root" in marks and formula.op == "=" and is_variable(left := formula.args[0]) and left != x:
            raise Doubt(f"{show(formula)} may define a function. Ask for the roots of its right side, or solve it.")
        return x

    def _noted(self, note: Node) -> Nodes:
        """What "cubic" and "with real coefficients" say."""
        if note.op not in ("type", "coefficients"):
            return ()
        x, polynomial = self._unknown(note.args[0]), side(note.args[0])
        degree, first = leading(polynomial, x) or (0, ZERO)
        is_so = degree and (note.op != "type" or str(degree) == note.args[1].text)
        require(is_so, f"{show(note.args[0])} is not written as a polynomial of the degree stated.")
        if note.op == "type":
            return (make("!=", first, ZERO),) * bool(free_names(first))
        terms = [leading(term.args[0] if term.op == "neg" else term, x) or (0, x) for term in polynomial.args]
        alone = [coefficient for k, coefficient in terms if [other for other, _ in terms].count(k) == 1]
        letters = [name(text) for text in sorted(free_names(polynomial) - {x.text})]
        for letter in letters:
            require(polynomial.op == "add" and letter in alone, f"Say what kind of number {letter.text} is.")
        return tuple(test.replace({MEMBER: letter}) for letter in letters for test in note.args[1:])

    def _meant(self, roots: Solutions) -> Meant:
        """Other statements about the unknown choose among the solutions, unless it also names one number."""
        x = self._unknown(roots.formula, roots)
        about_x = [given for given in self._stated if x.text in open_names(given) and not solutions_in(given)]
        rest = (self._asked, *(given for given in self._stated if given not in about_x))
        about_x = [] if any(x.text in open_names(part) for part in rest) else about_x
        formulas = {other.formula for other in solutions_in(*self._stated, self._asked)}
        is_shared = about_x and sum(x.text in free_names(formula) for formula in formulas) > 1
        require(not is_shared, f"It is not clear which equation the condition on {x.text} belongs to.")
        self._absorbed.update(about_x)
        own = [self._formal(test).replace({MEMBER: x}) for test in roots.conditions if test.op != "known"]
        self._added += [test for test in own if x.text not in free_names(test)]
        require(
            is_statement(roots.formula) or roots.formula.op == "add" or "root" in roots.marks, "No equation is given."
        )
        stated = conjuncts(roots.formula) if is_statement(roots.formula) else (equal(roots.formula, ZERO),)
        self._added += [test for test in stated if x.text not in free_names(test) and test.op != "="]
        stated = tuple(test for test in stated if x.text in free_names(test) or test.op == "=")
        tests = [*stated, *about_x, *(test for test in own if x.text in free_names(test))]
        equations = {test for test in tests if test.op == "=" and is_rational_in(test, x)}
        equations -= set() if "solved" in roots.marks else {test for test in own if x in test.args}
        if len(equations) > 1 and "common" not in roots.marks:
            raise Doubt(f"It is not clear whether {x.text} must satisfy both equations.")
        if (
            roots.how_many is not None and not roots.conditions
        ):  # "The two solutions" of a quartic may be its real ones.
            self.doubtful.add(x.text)
        return meant_by(x, tests, roots.marks)

    def _formal(self, node: Node) -> Node:
        binder = binder_of(node)
        if node.op == "solutions":
            return self._over("all", Solutions.of(node), MEMBER)
        if node.op == "call" and binder and binder.args[1].op == "solutions":
            term = self._formal(node.args[0]).replace({binder.args[0]: MEMBER})
            return self._over(node.text, Solutions.of(binder.args[1]), term)
        if node.op in ("call", "spread") and [arg.op for arg in node.args] == ["solutions"]:
            return self._over(node.text or node.op, Solutions.of(node.args[0]), MEMBER)
        if node.op in ("discriminant", "coefficient sum"):
            return self._measured(node.op, node.args[0])
        return node._replace(args=tuple(map(self._formal, node.args)))

    def _over(self, use: str, roots: Solutions, term: Node) -> Node:
        """`use` is a function of a set, and `term` what it takes of each member."""
        if use in ("sum", "mean") and is_call(term, "re", "im"):  # So that Vieta's formulas apply.
            return call(term.text, self._over(use, roots, term.args[0]))
        if "other" in roots.marks:
            return self._over_others(use, roots, term)
        is_ordered = use in ("least", "greatest") and term == MEMBER
        meant = self._meant(roots.narrowed([make("in", MEMBER, REALS)] * is_ordered))
        if roots.how_many and roots.how_many == meant.degree:  # "The two solutions" of a quadratic are its roots.
            meant = meant._replace(marks=meant.marks - {"solution"} | {"root"})
        if use == "count" and "solution" in roots.marks:
            self.doubtful.add(meant.x.text)
        if use == "spread":
            pair = self._claims.fresh(2)
            self._added += self._claims.are(meant._replace(marks=meant.marks | {"definite"}), pair, None)
            return call("abs", minus(*pair))
        if use in ("sum", "product") and self._fixes_coefficients(roots, meant):
            if meant.node() not in self._named:
                self._named[meant.node()] = self._claims.fresh(meant.degree or 0)
                self._added.append(meant.listing(self._named[meant.node()]))
            return _total(use, term, self._named[meant.node()])
        if "solved" in roots.marks and not meant.is_algebraic:  # The rest of the text may say more of an angle.
            self._added += meant.conditions
            return call("values", meant.x) if use == "all" else call(use, call("values", meant.x))
        self._added += self._claims.counted(meant, roots.how_many)
        members, x = meant.collection(use), bound(term) if meant.x.text in free_names(term) else meant.x
        if term == MEMBER:
            return members if use == "all" else call(use, members)
        return call(use, term.replace({MEMBER: x}), make("in", x, members))

    def _fixes_coefficients(self, roots: Solutions, meant: Meant) -> bool:
        """ "The sum of the roots is 5" is an equation for an unknown coefficient, once the roots have names."""
        is_given = any(roots in solutions_in(given) for given in self._stated if given.op != "said")
        is_small = meant.is_whole and 0 < (meant.degree or 0) <= _MOST_NAMED and "distinct" not in meant.marks
        return is_given and is_small and meant.has_parameters

    def _over_others(self, use: str, roots: Solutions, term: Node) -> Node:
        require(roots in solutions_in(self._asked), '"Other" is understood only in the question.')
        listings = [given for given in self._stated if (given.op, given.text) == ("said", "are")]
        known = [root for each in listings if each.args[0].args[0] == roots.formula for root in each.args[1:]]
        require(known, 'No solution is given for "other" to refer to.', 0.8)
        is_next = all(mark == f"#{len(known) + 1}" for mark in roots.marks if mark.startswith("#"))
        require(is_next, "It is not clear in what order the solutions are numbered.")
        whole = self._meant(Solutions(frozenset({"root"}), formula=roots.formula, variable=roots.variable))
        missing = (whole.degree or 0) - len(known)
        is_plain = not roots.conditions and roots.how_many in (None, missing) and 0 < missing <= _MOST_NAMED
        is_named = is_plain and (use in ("sum", "product") or (use == "all" and roots.how_many))
        if "distinct" not in roots.marks and (is_named or (use, missing) == ("the", 1)):
            # One of them may equal a known root, so they are named rather than told apart by value.
            others = self._named.setdefault(roots.node(), self._claims.fresh(missing))
            self._added += [
                whole.listing((*known, *others)),
                *(c.replace({MEMBER: others[0]}) for c in roots.conditions),
            ]
            return call("values", others[0]) if use == "all" else _total(use, term, others)
        if use not in ("all", *_CHOICES):
            raise Doubt("It is not clear whether a repeated root is among the other roots.")
        rest = roots.narrowed([make("!=", MEMBER, root) for root in known])
        return self._over(use, rest._replace(marks=roots.marks - {"other"}), term)

    def _measured(self, measure: str, formula: Node) -> Node:
        x = self._unknown(formula)
        if x.text in self._constants:
            raise Doubt(f"It is not clear whether {x.text} is a number or the letter of a polynomial.")
        degree, first = leading(side(formula), x) or (0, ZERO)
        require(degree, f"{show(formula)} is not a polynomial.")
        if measure == "coefficient sum":
            k = bound(formula)
            return call("sum", call("coefficient", formula, x, k), k, ZERO, Node("number", text=str(degree)))
        is_small = 2 <= (degree_of(formula, x) or 0) <= _MOST_NAMED and not free_names(first)
        require(is_small, f"A discriminant needs a degree from 2 to {_MOST_NAMED}, and a known leading coefficient.")
        # By its definition: a power of the leading coefficient, times the squared differences of the roots.
        roots = self._claims.fresh(degree)
        self._added.append(equal(make("tuple", *roots), call("roots", side(formula), x)))
        scale = [power(first, 2 * degree - 2)] * (first != ONE)
        return joined("mul", [*scale, *(power(minus(*pair), 2) for pair in combinations(roots, 2))])

    def _require_one_sense(self, kind: str, roots: Solutions, meant: Meant) -> None:
        """Where what an equation has is a condition on its coefficients."""
        degree = meant.degree or 0
        stated = {part for given in (*self._stated, self._asked) for part in given.walk()}
        letters = [name(text) for text in free_names(meant.node())]
        is_plain = roots.how_many == degree > 2 or any(make("in", x, COMPLEXES) in stated for x in letters)
        if roots.conditions == (make("in", MEMBER, COMPLEXES),) and not is_plain:
            raise Doubt('It is not clear whether "complex" means "nonreal" here.')
        if kind != "some" or "plural" not in roots.marks or "common" in roots.marks:
            return
        if "distinct" in roots.marks:
            raise Doubt("Say how many distinct solutions it has.")
        # One root of a quadratic shows that the other is real or rational too, and whole if it is monic and whole.
        polynomial = side(meant.tests[0])
        is_monic = leading(polynomial, meant.x) == (2, ONE) and all(part.op != "div" for part in polynomial.walk())
        is_whole = is_monic and all(make("in", x, INTEGERS) in stated for x in letters)
        is_plain = all(REALS in test.walk() or call("im", meant.x) in test.args for test in meant.tests[1:])
        are_alike = degree != 3 and is_plain and (meant.domain != INTEGERS or is_whole)
        if degree > 1 and not are_alike:
            raise Doubt("It is not clear whether one root is to be of that kind, or all of them.")

    def _givens(self, given: Node) -> Nodes:
        match given:
            case Node("said", (mention, *values), kind):
                roots = Solutions.of(mention)
                meant = self._meant(roots)
                if kind in ("some", "exist") and meant.has_parameters:
                    self._require_one_sense(kind, roots, meant)
                return self._claims.givens(kind, meant, tuple(map(self._formal, values)), roots.how_many)
            case Node("=", (Node("call", (Node("solutions") as mention,), use), value)) if use in _CHOICES:
                # If "the least root is 3", then 3 is a root, which may fix an unknown coefficient.
                meant = self._meant(Solutions.of(mention))
                is_telling = meant.has_parameters and not free_names(value)
                return (self._formal(given), *(self._claims.among(meant, value) if is_telling else ()))
        return (self._formal(given),)


def _total(use: str, term: Node, roots: Nodes) -> Node:
    return joined("mul" if use == "product" else "add", (term.replace({MEMBER: root}) for root in roots))
