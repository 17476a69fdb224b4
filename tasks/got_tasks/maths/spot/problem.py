"""The givens, sorted into rules that define functions and conditions on the unknowns."""

from collections.abc import Iterable
from typing import NamedTuple

from got_tasks.maths.spot.arithmetic import require
from got_tools.notation import ORDERINGS, Node, conjuncts, integer_value, is_call, is_term, name

DOMAINS = ("integers", "rationals", "reals", "complexes")
_CONSTANTS = frozenset({*DOMAINS, "pi", "oo", "E", "I", "True", "False"})
BINDERS = ("sum", "product", "mean", "all", "any", "probability", "image", "list")
OF_POLYNOMIALS = ("roots", "coefficient", "degree")


class Slot(NamedTuple):
    """An argument on the left of a rule: `scale*variable + shift`."""

    variable: str
    scale: int
    shift: int


class Rule(NamedTuple):
    slots: tuple[Slot, ...]
    body: Node
    within: Node


def names(node: Node) -> set[str]:
    return {part.text for part in node.walk() if part.op == "name"}


def binding(node: Node) -> tuple[Node, ...]:
    """A binder's pattern, then what lies outside its reach: its set, or its bounds."""
    if node.op in ("where", "for"):
        binder = conjuncts(node.args[node.op == "for"])[0]
    elif is_call(node, *BINDERS, *OF_POLYNOMIALS) and len(node.args) > 1:
        binder = node.args[1]
    else:
        return ()
    return binder.args if binder.op == "in" else (binder, *node.args[2:])


def variables(node: Node) -> set[str]:
    return {word for pattern in binding(node)[:1] for word in names(pattern)}


def is_real_part(condition: Node) -> bool:
    """Whether this is `x in {t in reals : P}`, which `split` declares as `x in reals` too."""
    if condition.op != "in" or condition.args[1].op != "where":
        return False
    return binding(condition.args[1])[1:] == (name("reals"),)


def split(condition: Node, unknowns: set[str]) -> list[Node]:
    """Take a condition apart, so that `(x, y) in tuples(S, 2)` declares each name by itself."""
    if condition.op == "and":
        return [part for arg in condition.args for part in split(arg, unknowns)]
    if is_real_part(condition):
        return [Node("in", (condition.args[0], name("reals"))), condition]
    if condition.op != "in" or not is_call(condition.args[1], "tuples", "cartesian"):
        return [condition]
    member, space = condition.args
    spaces = space.args
    if space.text == "tuples":
        spaces = spaces[:1] * min(integer_value(spaces[1]) or 0, 31)
    if member.op == "name" and member.text.partition("[")[0] in unknowns and 0 < len(spaces) <= 30:
        entries = Node("tuple", tuple(name(f"{member.text}[{i + 1}]") for i in range(len(spaces))))
        return [Node("=", (member, entries)), *split(Node("in", (entries, space)), unknowns)]
    if member.op == "tuple" and len(member.args) == len(spaces) <= 30:
        pairs = zip(member.args, spaces, strict=True)
        return [part for pair in pairs for part in split(Node("in", pair), unknowns)]
    return [condition]


def term_name(function: str, arguments: Iterable[object]) -> str:
    """A term that no rule covers, such as a(1), is an unknown of this name."""
    return f"{function}({', '.join(map(str, arguments))})"


def _slot(node: Node) -> Slot | None:
    if node.op == "name":
        return Slot(node.text, 1, 0)
    if node.op not in ("add", "mul") or len(node.args) != 2:
        return None
    for constant, rest in (node.args, node.args[::-1]):
        value, slot = integer_value(constant), _slot(rest)
        if value and slot:
            scale, shift = (1, value) if node.op == "add" else (value, 0)
            return Slot(slot.variable, slot.scale * scale, slot.shift * scale + shift)
    return None


def _rule(given: Node) -> Rule | None:
    if given.op != "for" or given.args[0].op != "=" or not is_term(given.args[0].args[0]):
        return None
    require(conjuncts(given.args[1])[0].op == "in")
    head, body = given.args[0].args
    slots = tuple(slot for arg in head.args if (slot := _slot(arg)))
    if len(slots) != len(head.args) or sorted(slot.variable for slot in slots) != sorted(variables(given)):
        return None
    return Rule(slots, body, given.args[1])


class Problem:
    def __init__(self, givens: Iterable[Node]) -> None:
        self.rules: dict[str, list[Rule]] = {}
        self.conditions: list[Node] = []
        # What each function's rules mention: names and functions.
        self.uses: dict[str, set[str]] = {}
        self._mentions: dict[int, tuple[Node, frozenset[str]]] = {}
        for given in (part for node in givens for part in conjuncts(node)):
            if rule := _rule(given):
                function = given.args[0].args[0].text
                self.rules.setdefault(function, []).append(rule)
                used = self.mentions(Node("for", (rule.body, rule.within)))
                self.uses.setdefault(function, set()).update(used)
            else:
                self.conditions.append(given)
        # Rules that might contradict each other are a condition that is never certain.
        self.conditions += [Node("doubt", (Node("call", (), f),)) for f in self.rules if not self._is_definition(f)]

    def mentions(self, node: Node) -> frozenset[str]:
        """The free names, and the problem's own functions, which are written `f()`."""
        if id(node) not in self._mentions:
            found = {word for arg in node.args for word in self.mentions(arg)} - variables(node)
            found.update(*map(self.mentions, binding(node)[1:]))
            if is_term(node):
                found.add(f"{node.text}()")
            elif node.op == "name":
                found.add(node.text)
            self._mentions[id(node)] = node, frozenset(found)
        return self._mentions[id(node)][1]

    def needs(self, node: Node) -> set[str]:
        """Everything that the node's value depends on, through any function."""
        found = set(self.mentions(node))
        waiting = list(found)
        while waiting:
            word = waiting.pop()
            new = self.uses.get(word[:-2], set()) - found if word.endswith("()") else set()
            found |= new
            waiting += new
        return found

    def unknowns(self) -> set[str]:
        introduced = {c.args[0].text for c in self.conditions if c.op in ("=", "in") and c.args[0].op == "name"}
        needed = {word for c in self.conditions for word in self.needs(c) if not word.endswith("()")}
        return (needed - _CONSTANTS) | (introduced & {"E", "I"})

    def _is_definition(self, function: str) -> bool:
        """Whether it has one rule, which is explicit or steps up from a first index."""
        rule, *others = self.rules[function]
        if others or f"{function}()" in self.needs(rule.within):
            return False
        circular = [p for p in rule.body.walk() if is_term(p) and f"{function}()" in self.needs(p._replace(args=()))]
        if not circular:
            return True
        head = rule.slots[0]
        rebound = any(head.variable in variables(part) for part in rule.body.walk())
        earlier = [_slot(term.args[0]) for term in circular]
        return (
            len(rule.slots) == head.scale == 1
            and not rebound
            and any(_is_lower_bound(c, head.variable) for c in conjuncts(rule.within))
            and all(slot and slot[:2] == head[:2] and slot.shift < head.shift for slot in earlier)
        )


def _is_lower_bound(condition: Node, variable: str) -> bool:
    if condition.op not in ORDERINGS:
        return False
    low, high = condition.args if "<" in condition.op else condition.args[::-1]
    return high == name(variable) and integer_value(low) is not None
