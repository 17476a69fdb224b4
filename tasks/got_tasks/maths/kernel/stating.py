"""From a problem in the formal language to its explicit goal. It supplies conventions, and does no mathematics."""

from collections.abc import Callable, Iterator, Sequence

from got_tasks.maths.kernel.circular import as_conditions
from got_tasks.maths.kernel.claims import check_spelling
from got_tasks.maths.kernel.goals import FORMS, Goal, goal_of, read_statements, unchecked_goal
from got_tasks.maths.kernel.syntax import (
    NUMBER_SETS,
    TRUE,
    conjunction,
    defined,
    difference,
    functions_in,
    has_values,
    is_total,
    rational_value,
    relation,
)
from got_tasks.maths.kernel.ties import tied_names
from got_tasks.maths.kernel.variables import check_variables, without_abbreviations
from got_tools.errors import NotationError
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_call, is_term, name, number, show
from got_tools.notation.binders import (
    all_names,
    binder_of,
    bound_names,
    free_names,
    fresh,
    pattern_names,
    substitute,
)

IsNegative = Callable[[Node], bool]
_INTEGERS = name("integers")
_OF_REALS = frozenset({"sqrt", "root", "abs", "floor", "ceil", "round", "min", "max", "mod", "log", "asin", "acos"})
_OF_REALS |= {"atan", "sin", "cos", "tan", "cot", "exp", "least", "greatest", "factorial", "binomial"}
_OF_COMPLEXES = ("conjugate", "re", "im", "arg")


def state(text: str, is_negative: IsNegative | None = None) -> Goal:
    """With `is_negative`, the text is a whole problem, whose roots and powers get the meanings of the language."""
    *givens, command = _with_own_constants([_modernised(node) for node in read_statements(text)])
    if command.op != "command" or command.text not in ("find", "show", *FORMS):
        raise NotationError("A problem ends with its question: find, show, simplify, expand or factor.")
    givens = [part for given in givens for part in _split(given)]
    introduced = {text for given in givens if given.op in ("in", "=") for text in pattern_names(given.args[0])}
    givens = as_conditions([_with_binders(given, introduced) for given in givens])
    question, parameters = _with_binders(command.args[0], introduced), [arg.text for arg in command.args[1:]]
    while question.op == "for":
        question, conditions, names = _opened(question, givens)
        givens += conditions
        parameters += names if command.text == "find" else []
    givens, question = without_abbreviations(givens, question)
    goal = _declared(unchecked_goal(givens, command.text, question, parameters))
    check_variables(goal)
    if is_negative:
        changed = [_with_meanings(node, goal, is_negative) for node in (*goal.givens, goal.question)]
        goal = goal_of(changed[:-1], goal.verb, changed[-1], goal.parameters)
        goal = goal.assuming(defined(goal.question)) if goal.verb in FORMS and goal.names else goal
    check_spelling(goal)
    return goal


def _modernised(node: Node) -> Node:
    """`least(n, P)` and `count(n, P)` search the integers, unless P declares n."""
    node = node._replace(args=tuple(map(_modernised, node.args)))
    if node == name("naturals"):
        raise NotationError(
            "Readers disagree on whether 0 is a natural number: write n in integers, and n >= 0 or n >= 1."
        )
    if is_call(node, "least", "greatest", "count") and len(node.args) == 2 and not binder_of(node):
        declared = [c for c in conjuncts(node.args[1]) if c.op == "in" and c.args[0] == node.args[0]]
        binder = declared[0] if declared else relation(node.args[0], "in", _INTEGERS)
        rest = conjunction(c for c in conjuncts(node.args[1]) if c != binder)
        if binder.args[1] == name("reals") and rest.op == "=" and functions_in(rest) and node.text != "count":
            gap = difference(*rest.args)  # In a rule, where no move can solve it.
            binder, rest = relation(node.args[0], "in", call("roots", gap, node.args[0])), binder
        return call(node.text, Node("where", (binder, rest)))
    return node


def _constants_in(*patterns: Node) -> set[Node]:
    plain = (node for node in patterns if all(part.op in ("name", "tuple") for part in node.walk()))
    return {part for node in plain for part in node.walk()} & {name("E"), name("I")}


def _with_own_constants(statements: list[Node]) -> list[Node]:
    """A problem that declares, defines or binds E or I uses it as a name."""
    patterns = [part.args[0] for node in statements for part in conjuncts(node) if part.op in ("in", "=")]
    sets = [part for node in statements for part in node.walk() if part.op == "where" and part.args[0].args]
    binding = {part: TRUE for part in sets if _constants_in(part.args[0].args[0])}
    stated, bound = _constants_in(*patterns), _constants_in(*(part.args[0].args[0] for part in binding))
    for letter in sorted((bound - stated).intersection(Node("tuple", tuple(statements)).replace(binding).walk())):
        raise NotationError(f"{letter.text} is both a constant and a bound name: use another letter.")
    own = stated | bound
    renamed = {letter: name(fresh({*all_names(*statements), *"EItuvwkjmpqrsabcd"}, letter.text)) for letter in own}
    return [node.replace(renamed) for node in statements] if own else statements


def _split(given: Node) -> Iterator[Node]:
    for part in conjuncts(given):
        left, right = part.args if part.op == "=" else (part, part)
        if (
            left is not right
            and left.op == right.op == "tuple"
            and len(left.args) == len(right.args)
            and pattern_names(left)
        ):
            yield from (relation(a, "=", b) for a, b in zip(left.args, right.args, strict=True))
        elif part.op == "in" and all(is_call(side, "roots") for side in part.args):  # One polynomial divides the other.
            (divisor, x), (polynomial, y) = (side.args for side in part.args)
            if x != y and x.text in free_names(polynomial):
                raise NotationError(f"{x.text} is both a variable and a number in {show(part)}: use another letter.")
            rest = call("remainder", substitute(polynomial, {y.text: x}), divisor, x)
            yield Node("for", (relation(rest, "=", number(0)), relation(x, "in", name("complexes"))))
        elif left.op == "tuple" and pattern_names(left) and (right.op == "where" or is_call(right, "simple")):
            yield relation(left, "in", call("permutations", right))  # Names for all its members, in any order.
        else:
            yield part


def _with_binders(node: Node, known: set[str]) -> Node:
    """`for n >= 1` makes n an integer. Of the names compared there, it binds those not known from elsewhere."""
    if node.op == "for":
        conditions = list(conjuncts(node.args[1]))
        binders = [c for c in conditions if c.op == "in" and pattern_names(c.args[0])]
        bound = [text for binder in binders for text in pattern_names(binder.args[0])]
        compared = [side.text for c in conditions if c.op in ORDERINGS for side in c.args if side.op == "name"]
        compared = [text for text in dict.fromkeys(compared) if text in free_names(node.args[0]) and text not in bound]
        new = [text for text in compared if text not in known] or ([] if binders else compared)
        if not binders and (not new or (len(new) > 1 and not known.isdisjoint(new))):
            raise NotationError(f"Say which names run in {show(node.args[1])}, as in n in integers and n >= 1.")
        if binders and binder_of(node) and len(binders) == 1 and not new:
            return node._replace(args=tuple(_with_binders(arg, known | set(bound)) for arg in node.args))
        patterns, domains = {b.args[0]: b.args[1] for b in reversed(binders)}, {name(t): _INTEGERS for t in new}
        domains = dict(reversed(patterns.items())) | domains
        if any(not free_names(domain).isdisjoint([*bound, *new]) for domain in domains.values()) and len(domains) > 1:
            raise NotationError("One range of a `for` depends on another: write one `for` inside the other.")
        product = relation(Node("tuple", tuple(domains)), "in", call("cartesian", *domains.values()))
        binder = product if len(domains) > 1 else Node("in", next(iter(domains.items())))
        rest = [c for c in conditions if c.op != "in" or domains.get(c.args[0]) != c.args[1]]
        node = Node("for", (node.args[0], conjunction([binder, *rest])))
    return node._replace(args=tuple(_with_binders(arg, known.union(bound_names(node))) for arg in node.args))


def _opened(question: Node, givens: Sequence[Node]) -> tuple[Node, list[Node], list[str]]:
    """The range of the question joins the givens."""
    taken, used = all_names(question, *givens), frozenset().union(*map(free_names, givens))
    renamed = {}
    for text in bound_names(question):
        renamed[text] = name(fresh(taken, "nmk") if text in used else text)
        taken.add(renamed[text].text)
    (pattern, domain), conditions = conjuncts(question.args[1])[0].args, conjuncts(question.args[1])[1:]
    assumed = [relation(substitute(pattern, renamed), "in", domain), *(substitute(c, renamed) for c in conditions)]
    return substitute(question.args[0], renamed), assumed, [new.text for new in renamed.values()]


def _declared(goal: Goal) -> Goal:
    """A letter that is neither declared nor defined is a number. If no equation has it, the answer may hold it."""
    givens, parameters = list(goal.givens), list(goal.parameters)
    tied, wanted = tied_names(goal), set(goal.parameters)
    while missing := [t for t in goal.names if t not in goal.domains and (t in wanted or t not in goal.definitions)]:
        defining = {given.args[0].text for given in goal.givens if given.op == "=" and given.args[0].op == "name"}
        text = next((text for text in missing if text not in defining), missing[0])
        is_root = any(g.op == "=" and text in pattern_names(g.args[0]) for g in goal.givens)
        if not is_root and any(
            is_term(part) and text in free_names(part)
            for given in goal.givens
            for part in given.walk()
            if given.op != "for"
        ):
            raise NotationError(f"Say for which {text} the rule holds, as in `for {text} >= 1`.")
        givens.insert(0, relation(name(text), "in", name(_default_set(text, goal))))
        is_free = text not in tied
        is_asked = goal.question == name(text) or has_values(goal.question)
        parameters += [text] if goal.verb == "find" and is_free and not is_asked and text not in defining else []
        goal = unchecked_goal(givens, goal.verb, goal.question, parameters)
    return goal_of(goal.givens, goal.verb, goal.question, [*goal.parameters, *sorted(_coefficients(goal))])


def _coefficients(goal: Goal) -> frozenset[str]:
    """The declared numbers that nothing ties, in an equation whose solutions are asked about."""
    if goal.verb != "find" or has_values(goal.question):
        return frozenset()
    sets = [part for part in goal.question.walk() if part.op == "where" or is_call(part, "roots")]
    sets += [given.args[1] for given in goal.givens if given.op == "=" and is_call(given.args[1], "roots")]
    if not sets:
        return frozenset()
    said = [given for given in goal.givens if given.op != "in" or given.args[1].text not in NUMBER_SETS]
    free = goal.domains.keys() - tied_names(unchecked_goal(said, goal.verb, goal.question, goal.domains))
    return frozenset().union(*map(goal.needs, sets)).intersection(free)


def _default_set(text: str, goal: Goal) -> str:
    parts = [part for node in (*goal.givens, goal.question) for part in node.walk() if text in free_names(part)]
    is_modulus = text in ("z", "w", "omega", "zeta") and any(is_call(part, "abs") for part in parts)
    is_root = any(part.op == "=" and text in pattern_names(part.args[0]) and part.args[0].args for part in parts)
    if is_modulus or is_root or text in goal.definitions or any(is_call(part, *_OF_COMPLEXES) for part in parts):
        return "complexes"
    # Taking it for real could leave an equation with no solution, from which anything would follow.
    has_unit = any(name("I") in given.walk() for given in goal.givens)
    is_tied = any(g.op == "=" and text in free_names(g) and (has_unit or not functions_in(g)) for g in goal.givens)
    if is_tied:  # That its size is asked for does not make it real.
        stated = {part for given in goal.givens for part in given.walk()}
        parts = [part for part in parts if part in stated or not is_call(part, "abs")]
    is_real = (not is_tied and (goal.verb != "find" or goal.clauses)) or any(
        p.op in ORDERINGS or is_call(p, *_OF_REALS) for p in parts
    )
    return "reals" if is_real else "complexes"


def _with_meanings(node: Node, goal: Goal, is_negative: IsNegative, unknowns: frozenset[str] | None = None) -> Node:
    """In a goal an even root is real and 0^0 is 1, whatever is substituted. So the exceptions are spelled out."""
    unknowns = frozenset(goal.names).difference(goal.letters) if unknowns is None else unknowns
    counts = node.op == "for" or is_call(node, "sum", "product", "coefficient")
    inner = unknowns.difference(bound_names(node)) if counts else unknowns.union(bound_names(node))
    node = node._replace(args=tuple(_with_meanings(arg, goal, is_negative, inner) for arg in node.args))
    if node.op == "pow" and goal.verb == "find" and all(free_names(arg) & unknowns for arg in node.args):
        return call("power", *node.args)
    exponent = rational_value(node.args[1]) if node.op == "pow" or is_call(node, "root") else None
    is_even = exponent is not None and (exponent.denominator if node.op == "pow" else exponent.numerator) % 2 == 0
    if not is_even and not is_call(node, "sqrt"):
        return node
    radicand = node.args[0]
    if _may_be_complex(radicand, goal):
        raise NotationError(f"Readers disagree on which root {show(node)} is, where its radicand may be complex.")
    if (
        free_names(radicand)
        or functions_in(radicand)
        or has_values(radicand)
        or not _is_below_zero(radicand, is_negative)
    ):
        return node
    if not is_call(node, "sqrt"):
        raise NotationError(f"Readers disagree on which root {show(node)} is: write it with sqrt or I.")
    size = radicand.args[0] if radicand.op == "neg" else Node("neg", (radicand,))
    return name("I") if size == number(1) else Node("mul", (call("sqrt", size), name("I")))


def _may_be_complex(node: Node, goal: Goal) -> bool:
    if node.op == "name":
        return [given.args[1] for given in goal.domains.get(node.text, [])] == [name("complexes")]
    return not is_call(node, "abs", "re", "im", "values", "count") and any(
        _may_be_complex(arg, goal) for arg in node.args
    )


def _is_below_zero(constant: Node, is_negative: IsNegative) -> bool:
    if (value := rational_value(constant)) is not None:
        return value < 0
    is_plain = is_total(constant) and all(
        part.op != "neg" and part.text not in ("I", "sin", "cos") for part in constant.walk()
    )
    return not is_plain and is_negative(constant)
