"""Settle which sequence each reference means, and where each sequence starts."""

from dataclasses import dataclass, field
from itertools import groupby, pairwise

from got_tasks.maths.english.sequences.famous import is_particular_term, with_famous_rules
from got_tasks.maths.english.sequences.items import (
    FROM_IT,
    FROM_LAST,
    FROM_THAT,
    HERE,
    SAME,
    SERIES,
    STOP,
    THE,
    common_step,
    declared,
    first_index,
    near,
    unclear,
)
from got_tasks.maths.english.sequences.naming import named
from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.prose.trees import (
    INFINITY,
    IT,
    ONE,
    Nodes,
    free_variables,
    fresh_variable,
    is_variable,
    make,
    member,
    minus,
    plus,
    substitute,
    terms_in,
)
from got_tools.notation import Node, integer_value, is_call, is_term, is_total, name, number

_REAL_ARGUMENTS = [(name(letter),) for letter in "xyz"]
_DECLARATIONS = frozenset({"declared", "starts", "ends", "may end", "famous", "domain", "progression"})


@dataclass
class Extents:
    """Where the sequences and functions are defined, by name."""

    first: dict[str, int] = field(default_factory=dict)
    last: dict[str, int] = field(default_factory=dict)
    domains: dict[str, Nodes] = field(default_factory=dict)
    sequences: set[str] = field(default_factory=set)
    # How many terms are listed of those that may have no more.
    may_end: dict[str, int] = field(default_factory=dict)
    # Those whose first index the text states, or shows by naming the term.
    anchored: set[str] = field(default_factory=set)
    stated_start: set[str] = field(default_factory=set)
    # The common difference or ratio of each progression, and which it is.
    steps: dict[Node, str] = field(default_factory=dict)
    # The terms that an equation gives.
    given: set[Node] = field(default_factory=set)
    of_reals: set[str] = field(default_factory=set)
    # Those that a rule extends over all the integers.
    two_sided: set[str] = field(default_factory=set)

    def start(self, *nodes: Node) -> int:
        return max((self.first.get(term.text, 1) for term in terms_in(*nodes)), default=1)

    def require_known_end(self, *nodes: Node) -> None:
        if any(term.text in self.may_end for term in terms_in(*nodes)):
            raise unclear("It is not clear whether the sequence ends with the terms listed.")

    def end(self, node: Node) -> Node:
        self.require_known_end(node)
        letters = {term.text for term in terms_in(node)}
        lasts = [self.last[letter] for letter in letters if letter in self.last]
        return number(min(lasts)) if lasts else INFINITY


def resolve(items: Nodes, starts: dict[str, int]) -> tuple[Nodes, Extents]:
    """The items without declarations, and with plain terms for references. `starts` overrides first indices."""
    items = _without_series(_described_first(items))
    index = _index_letter(items)
    items = with_famous_rules(named(tuple(map(_without_pronouns, items)), index))
    extents = _extents(items)
    extents.first |= starts
    items = tuple(item.replace(_last_given(item, items)) for item in items)
    items = _with_common_steps(items, extents)
    resolved: list[Node] = []
    for item in items:
        if item.op not in _DECLARATIONS:
            resolved.append(_placed(_with_left_side(_looked_up(item, extents), resolved), index))
    extents.given = {item.args[0] for item in resolved if item.op == "="}
    return tuple(resolved), extents


def _described_first(items: Nodes) -> Nodes:
    """Move what is said of a sequence in passing to the start of its sentence."""
    said = {part.args for item in items for part in item.walk() if part.op == "in passing" and part.args[0] == THE}
    if sum(any(item.op == "=" for item in each) for each in said) > 1:
        raise unclear("There seem to be two sequences: give each a name.")
    moved: list[Node] = []
    for _, run in groupby(items, lambda item: item == STOP):
        sentence = list(run)
        mentions = {part: part.args[0] for item in sentence for part in item.walk() if part.op == "in passing"}
        moved += [item for mention in mentions for item in (declared(mention.args[0]), *mention.args[1:])]
        moved += [item.replace(mentions) for item in sentence]
    return tuple(moved)


def _without_series(items: Nodes) -> Nodes:
    if SERIES in items and any(is_call(part, "limit") and HERE in part.args for item in items for part in item.walk()):
        raise unclear("The limit of a series may be its sum or the limit of its terms: say which.")
    return tuple(item for item in items if item != SERIES)


def _index_letter(items: Nodes) -> Node:
    """`n`, unless the problem uses that for a particular number."""
    uses = [item for item in items if HERE in item.walk() or item.op == "command"]
    particular = [item for item in items if item.op == "=" and name("n") in item.args]
    is_taken = particular or any(HERE in item.walk() and name("n") in _outside_sequences(item) for item in uses)
    return fresh_variable(*items) if is_taken else name("n")


def _outside_sequences(node: Node) -> list[Node]:
    return [] if node.op == "sequence" else [node, *(part for arg in node.args for part in _outside_sequences(arg))]


def _without_pronouns(item: Node) -> Node:
    """In "the previous term plus the term before that", "that" is the previous term. So may "it" be."""
    if item.op == "command" and any(
        part.op == "add" and {HERE, FROM_IT, FROM_THAT} & {*part.args} for part in item.walk()
    ):
        raise unclear("It is not clear which term the question counts from.")
    if item.op != "for" and FROM_LAST in item.walk():
        raise unclear('It is not clear which term is "the last".')
    item = item.replace({FROM_LAST: HERE})
    if near(-1) in item.walk() and FROM_IT in item.walk():
        raise unclear('It is not clear which term "it" is.')
    item = item.replace({FROM_IT: HERE})
    return item.replace({FROM_THAT: plus(HERE, -1) if near(-1) in item.walk() else HERE})


def _extents(items: Nodes) -> Extents:
    extents = Extents()
    for item in items:
        for part in item.walk():
            for letter, index in _fixed_indices(part):
                extents.first[letter] = min(index, extents.first.get(letter, 1))
                extents.anchored.update([letter] if index <= 1 and item.op != "command" else [])
        body = item.args[0] if item.op == "for" else item
        extents.of_reals.update(term.text for term in terms_in(body) if term.args in _REAL_ARGUMENTS)
    for item in items:
        if item.op == "domain":
            extents.domains[item.args[0].text] = item.args[1:]
        elif item.op in _DECLARATIONS:
            _note(item, extents)
    for letter in _real_functions(items) - extents.sequences:
        extents.domains.setdefault(letter, (member(IT, "reals"),))
    return extents


def _real_functions(items: Nodes) -> set[str]:
    """Functions that a formula defines, and that are applied to something which need not be a whole number."""
    equations = [item.args for item in items if item.op == "=" and index_variables(item)]
    defined = {left.text for left, _ in equations if is_term(left) and is_variable(left.args[0])}
    recursive = {term.text for left, right in equations for term in terms_in(right) if is_call(left, term.text)}
    inexact = ("div", "call")
    applied = {term.text for term in terms_in(*items) if any(part.op in inexact for part in term.args[0].walk())}
    return (defined & applied & set("fgh")) - recursive


def _fixed_indices(node: Node) -> list[tuple[str, int]]:
    """The particular terms that this node names: itself, or the first of a sum."""
    if is_total(node):
        terms = [term for term in terms_in(node.args[0]) if term.args[0] == node.args[1]]
        return [(term.text, low) for term in terms if (low := integer_value(node.args[2])) is not None]
    index = integer_value(node.args[0]) if is_term(node) else None
    return [] if index is None else [(node.text, index)]


def _note(declaration: Node, extents: Extents) -> None:
    for term in terms_in(declaration.args[0]):
        extents.sequences.add(term.text)
        if declaration.op == "may end":
            extents.may_end[term.text] = int(declaration.args[1].text)
        if declaration.op in ("starts", "ends"):
            index = integer_value(declaration.args[1])
            if index is None:
                raise unclear("A sequence of unknown length is not understood.")
            if declaration.op == "ends":
                extents.last[term.text] = index
            else:
                known = extents.first.get(term.text, 1)
                if index > known and term.text in extents.anchored | extents.stated_start:
                    raise unclear(f"It is not clear at which index {term.text} starts.")
                extents.stated_start.add(term.text)
                extents.first[term.text] = min(index, known) if known < 1 else index


def _with_common_steps(items: Nodes, extents: Extents) -> Nodes:
    for item in (item for item in items if item.op == "progression"):
        extents.steps[_looked_up(common_step(item.args[0], item.text).args[0], extents)] = item.text
    steps = {part: part.args[0] for item in items for part in item.walk() if part.op == "common"}
    for common, step in steps.items():
        if _looked_up(step, extents) not in extents.steps:
            raise unclear(f"The sequence has a common difference or ratio only if it is said to be {common.text}.")
    return tuple(item.replace(steps) for item in items)


def _last_given(rule: Node, items: Nodes) -> dict[Node, Node]:
    """The index of the last of the opening terms that come before a rule for "each later term"."""
    opening = [item.args[0] for item in items[: items.index(rule)] if item.op == "="]
    found = {}
    for part in (part for part in rule.walk() if part.op == "given"):
        terms = [term for term in opening if is_particular_term(term, part.args[0])]
        places = [integer_value(term.args[-1]) or 0 for term in terms]
        if any(later > earlier + 1 for earlier, later in pairwise(sorted(places))):
            raise unclear("It is not clear after which of the given terms the rule starts.")
        found[part] = start = first_index(part.args[0])
        if terms:
            last = number(places[-1])
            found[part] = make("add", start, last, number(-1)) if terms[-1].op == "nth" else last
    return found


def _looked_up(node: Node, extents: Extents) -> Node:
    if node.op not in ("at", "nth", "first index", "last", "position"):
        changed = Node(node.op, tuple(_looked_up(arg, extents) for arg in node.args), node.text)
        return _folded(changed) if changed != node and changed.op == "add" else changed
    term, variable = node.args[0].args
    start = extents.start(term)
    if node.op == "first index":
        return number(start)
    if node.op == "last":
        return extents.end(term)
    index = _looked_up(node.args[1], extents)
    if node.op == "position":
        if start != 1:
            raise unclear(f"The sequence starts at index {start}, so ask for an index, not for a position.")
        return index
    if node.op == "nth" and start != 1:
        if integer_value(index) is None or (start == 0 and integer_value(index) not in (1, 2, 3)):
            raise unclear(f"The sequence starts at index {start}, so name its terms by index, not by position.")
        index = _folded(minus(make("add", index, number(start)), ONE))
    return _tidied(substitute(term, {variable: index}))


def _tidied(node: Node) -> Node:
    """Add up the numbers in indices."""
    args = tuple(_folded(arg) if is_term(node) and arg.op == "add" else _tidied(arg) for arg in node.args)
    return Node(node.op, args, node.text)


def _folded(total: Node) -> Node:
    parts = [part for arg in total.args for part in (arg.args if arg.op == "add" else (arg,))]
    rest = [part for part in parts if integer_value(part) is None]
    constant = sum(integer_value(part) or 0 for part in parts)
    if len(rest) > 1 or (rest and rest[0].op not in ("name", "here", "search")):
        return total
    return plus(rest[0], constant) if rest else number(constant)


def _with_left_side(item: Node, earlier: list[Node]) -> Node:
    if SAME not in item.args:
        return item
    for before in reversed(earlier):
        if before.op == "=" and is_term(before.args[0]) and free_variables(before.args[0]):
            return item.replace({SAME: before.args[0]})
        if before == STOP:
            break
    raise unclear("A case is given without the term that it defines.")


def _placed(item: Node, index: Node) -> Node:
    """Put a real index for `HERE`."""
    if HERE not in item.walk():
        return item
    if item.op in ("for", "command") or any(is_call(side, "limit") and HERE in side.args for side in item.args):
        return item.replace({HERE: index})
    if item.op == "=" and is_term(item.args[0]) and HERE not in item.args[0].walk():
        return _tidied(item.replace({HERE: item.args[0].args[0]}))
    raise unclear('It is not clear which term "the previous term" comes before.')
