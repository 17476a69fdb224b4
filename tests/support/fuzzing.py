"""Random formulas from the function table, and what must be true of each. It runs in a worker, under its limits."""

import re
from itertools import product
from random import Random
from unittest.mock import patch

from got_tasks.maths.kernel.check import check
from got_tasks.maths.kernel.claims import claim_text
from got_tasks.maths.kernel.goals import goal_of
from got_tasks.maths.kernel.moves.evaluate import outcome
from got_tasks.maths.kernel.stating import state
from got_tasks.maths.kernel.syntax import TRUE, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.spelling import spelled, spelled_condition
from got_tasks.maths.spot import veto
from got_tools.errors import CalculatorError
from got_tools.notation import TABLE, Node, call, name, number, parse, parse_all, show
from got_tools.notation.binders import substitute

#: `values` needs a goal, and the others are spellings that only a whole problem or a reading has.
LEFT_OUT = {"values", "simple", "CRootOf"}
FORMS = [
    (row.name, form)
    for row in TABLE.values()
    for form in row.forms
    if row.name not in LEFT_OUT and form.arguments != ("variable", "condition")
]
GIVES = {"number": ("number", "integer", "value"), "collection": ("set", "tuple"), "value": ("number", "integer")}
OF_REALS = {"sqrt", "root", "abs", "floor", "min", "max", "cases", "exp", "log", "sin", "cos", "atan", "mod"}
OF_INTEGERS = {"abs", "min", "max", "mod", "gcd", "lcm", "digitsum", "digits", "divides", "prime", "square", "at"}
OF_INTEGERS |= {"sum", "count", "all", "any", "reversed", "members", "occurrences", "greatest", "between", "floor"}


class Formulas:
    def __init__(self, seed, names=(), functions=None, misfits=0.0):
        self.draw, self._misfits = Random(seed), misfits
        self._names = list(map(name, names))
        self._forms = [(text, form) for text, form in FORMS if functions is None or text in functions]

    def of(self, kind, depth):
        draw = self.draw
        if draw.random() < self._misfits:
            kind = draw.choice(["number", "set", "point", "matrix", "condition", "word"])
        forms = [(text, form) for text, form in self._forms if form.result in GIVES.get(kind, (kind,))]
        if depth > 0 and forms and draw.random() < 0.5:
            return self._call(*draw.choice(forms), depth - 1)
        return self._plain(kind, depth - 1)

    def _plain(self, kind, depth):
        draw = self.draw

        def node(op, *kinds):
            return Node(op, tuple(self.of(each, depth) for each in kinds))

        match kind:
            case "word":
                return name(draw.choice(["oo", "True", "reals", "integers", "I"]))
            case "condition" if depth > 0 and draw.random() < 0.3:
                return draw.choice([node("not", kind), node("and", kind, kind), node("or", kind, kind)])
            case "condition":
                return node(draw.choice(["=", "=", "!=", "<", ">="]), "number", "number")
            case "case":
                return node("if", "number", "condition")
            case "set" | "collection" if depth >= 0 and draw.random() < 0.3:
                binder = relation(name("k"), "in", self.of("collection", depth))
                return Node("where", (binder, *self._binding(["condition"], depth)))
            case "set" | "collection":
                return node("set", *["integer"] * draw.randint(1, 3))
            case "tuple" | "point":
                return node("tuple", *["integer"] * draw.choice([2, 2, 2, 3]))
            case "matrix":
                return call("matrix", *node("", "point", "point").args)
        if depth < 0:
            small = number(draw.choice([0, 1, 1, 2, 2, 3, 4, 6, 12, -1, -2]))
            return draw.choice([small, *self._names])
        op = draw.choice(["add", "add", "mul", "mul", "neg", "pow", "div" if kind != "integer" else "add"])
        if op == "pow":
            return Node(op, (self.of(kind, depth), self.of(kind, 0) if draw.random() < 0.3 else number(2)))
        return node(op, kind) if op == "neg" else node(op, kind, kind)

    def _binding(self, kinds, depth):
        self._names.append(name("k"))
        found = [self.of(kind, depth) for kind in kinds]
        self._names.pop()
        return found

    def _call(self, text, form, depth):
        kinds, args = [*form.arguments, *form.arguments[-1:] * form.repeats], []
        for place, kind in enumerate(kinds):
            if kind in ("variable", "binder"):
                args.append(name("k") if kind == "variable" else relation(name("k"), "in", self.of("set", depth)))
            elif place == 0 and {"variable", "binder"} & set(kinds):
                args += self._binding([kind], depth)
            else:
                args.append(self.of(kind, depth if kind != "integer" else min(depth, 1)))
        return call(text, *args)


def claim_for(goal):
    """None where the kernel declines."""
    try:
        found = outcome(goal)
        return claim_text(found if isinstance(found, Node) else spelled(found))
    except CalculatorError:
        return None


def closed_formula(seed):
    """It survives printing, and the spot check's own evaluator has nothing against its value."""
    formulas = Formulas(seed, misfits=0.02)
    tree = formulas.of(formulas.draw.choice(["number", "number", "set", "tuple", "condition"]), 3)
    try:
        goal = goal_of([], "find", tree)
    except CalculatorError:
        return False
    assert show(parse(show(tree))) == show(parse(show(parse(show(tree))))), show(tree)
    claim = claim_for(goal)
    assert claim is None or claim_for(goal_of([], "find", parse(show(tree)))) == claim, goal.text
    assert claim is None or not (reason := veto(goal.text, claim)), (goal.text, claim, reason)
    return claim is not None


REALS = parse_all("x in reals; n in integers")
POINTS = [{"x": parse(x), "n": parse(n)} for x, n in product(["-2", "0", "1/2", "1"], ["-1", "0", "3"])]


def at_point(node, point):
    return claim_for(goal_of([], "find", substitute(node, point)))


def normal_form(seed):
    """With numbers put in, it is defined just where the formula is, and has its value."""
    tree = Formulas(seed, "xxn", OF_REALS).of("number", 3)
    try:
        value, defined = world_of(goal_of(REALS, "find", tree)).value(tree)
        form, guard = spelled(value or 0), spelled_condition(defined)
    except CalculatorError:
        return False
    for point in POINTS:
        if (direct := at_point(tree, point)) not in (None, "undefined"):
            assert at_point(guard, point) != "False", (show(tree), point)
            assert at_point(relation(form, "=", tree), point) != "False", (show(tree), show(form), point)
        assert direct != "undefined" or at_point(guard, point) != "True", (show(tree), point)
    return True


def decision(seed):
    """A statement that signs or real arithmetic show is true at every point that meets the given."""
    formulas = Formulas(seed, "xxn", OF_REALS)
    given, statement = formulas.of("condition", 3), formulas.of("condition", 2)
    goal = goal_of([*REALS, given], "show", statement)
    try:
        check(goal.text, "decide reals" if seed % 2 else "rewrite", [], "True")
    except CalculatorError:
        return False
    for point in POINTS:
        assert at_point(given, point) != "True" or at_point(statement, point) in ("True", None), (goal.text, point)
    return True


def enumeration(seed):
    """Whole columns and bounds from the conditions leave the solutions that testing each case gives."""
    condition = Formulas(seed, "mn", OF_INTEGERS if seed % 2 else OF_REALS).of("condition", 3)
    cases = list(product(range(-1, 4), range(-2, 3)))
    truths = [at_point(condition, {"m": number(m), "n": number(n)}) for m, n in cases]
    goal = goal_of([*parse_all("m in between(-1, 3); n in between(-2, 2)"), condition], "find", parse("values((m, n))"))
    if None in truths or (found := claim_for(goal)) is None:
        return False
    solutions = [case for case, truth in zip(cases, truths, strict=True) if truth == TRUE.text]
    assert found == show(spelled(frozenset(solutions))), goal.text
    bounds = world_of(goal).bounds
    assert all(bounds.span("m").holds(m) and bounds.span("n").holds(n) for m, n in solutions), goal.text
    return bool(solutions)


PROBLEMS = [
    "a(1) = 2; a(n + 1) = a(n)^2 - n for n >= 1; find mod(a(4), 7)",
    "(p, q) = roots(x^2 - 3*x + 2, x); find p*q + coefficient((t + 1)^3, t, 2)",
    "n in between(1, 9); prime(n); find least(values(n^2)) + count(divisors(12))",
    "S = {1, 2, 3}; find probability(sum(T) > 2, T in subsets(S, 2))",
    "f(x) = cases(x if x > 0, 1/x if x < 0) for x in reals; show all(f(k) < 3, k in {1, -2})",
    "A = (0, 1); M = matrix((1, 2), (3, 4)); find norm(M^2*A)*sum(1/k, k, 1, 3) + limit(1/n, n)",
]
TOKENS = [re.findall(r"\w+|[<>]=|\S", problem) for problem in PROBLEMS]


def damaged_text(seed):
    """It is refused, or its goal reads back as itself and is worked out or declined."""
    draw = Random(seed)
    tokens = list(draw.choice(TOKENS))
    for _ in range(draw.randint(1, 2)):
        place = draw.randrange(len(tokens))
        strangers = [*draw.choice(TOKENS), "oo", "True", "reals", "0"]
        alike = [token for token in strangers if token.isalnum() == tokens[place].isalnum()]
        tokens[place : place + 1] = draw.choices(alike, k=draw.choice([0, 1, 1, 1, 1, 2]))
    try:
        goal = state(" ".join(tokens))
    except CalculatorError:
        return False
    assert state(goal.text) == goal, goal.text
    claim = claim_for(goal)
    assert claim is None or not (reason := veto(goal.text, claim)), (goal.text, claim, reason)
    return claim is not None


@patch(f"{world_of.__module__}.MAX_CASES", 5000)
def run(trial, first, count):
    """How many of the seeds got as far as a comparison, and the faults."""
    compared, faults = 0, []
    for seed in range(first, first + count):
        try:
            compared += globals()[trial](seed)
        except Exception as error:
            faults.append(f"{trial}({seed}): {error!r}")
    return compared, faults
