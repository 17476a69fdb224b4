"""Bound and free names, and the one substitution, which never captures."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from itertools import count

from got_tools.errors import NotationError
from got_tools.notation.tree import Node, conjuncts, is_call, is_total, name

#: Names that mean the same everywhere.
FIXED = frozenset({"pi", "oo", "I", "E", "True", "False", "integers", "rationals", "reals", "complexes", "naturals"})
_OVER_A_SET = frozenset({"sum", "product", "mean", "all", "any", "probability", "image", "list", "least", "greatest"})
_OF_A_VARIABLE = frozenset({"limit", "roots", "coefficient", "degree"})
#: These bind their last argument, and their value is again a formula in it.
KEEP_THEIR_VARIABLE = frozenset({"derivative", "quotient", "remainder"})

Change = Callable[[Node], Node]


def pattern_names(node: Node) -> tuple[str, ...]:
    """The names of `x` or `(x, (y, z))`. Anything else, a repeated name too, is no pattern and gives none."""
    if node.op == "name":
        return () if node.text in FIXED else (node.text,)
    parts = [pattern_names(arg) for arg in node.args] if node.op == "tuple" else []
    names = tuple(text for part in parts for text in part)
    return names if all(parts) and len(set(names)) == len(names) else ()


def binder_of(node: Node) -> Node | None:
    """The `pattern in S` by which this node binds names, if it does so."""
    if node.op == "where":
        binder = node.args[0]
    elif node.op == "for":
        binder = conjuncts(node.args[1])[0]
    elif node.op == "call" and node.text in _OVER_A_SET and len(node.args) in (2, 3):
        binder = node.args[1]
    else:
        return None
    return binder if binder.op == "in" and pattern_names(binder.args[0]) else None


def variable_of(node: Node) -> Node | None:
    """What stands as the variable of a sum, a limit, or a function of polynomials."""
    if is_call(node, *KEEP_THEIR_VARIABLE):
        return node.args[-1]
    return node.args[1] if is_call(node, *_OF_A_VARIABLE) or is_total(node) else None


def bound_names(node: Node) -> tuple[str, ...]:
    if binder := binder_of(node):
        return pattern_names(binder.args[0])
    if (variable := variable_of(node)) and node.text not in KEEP_THEIR_VARIABLE:
        return pattern_names(variable)
    return tuple(free_names(node.args[0])) if is_call(node, "CRootOf") else ()


def _rebuilt(node: Node, inside: Change, outside: Change) -> Node:
    """Apply `inside` where the node's bound names are in force, their pattern included, and `outside` elsewhere."""
    binder = binder_of(node)
    if binder is None:
        reach = 1 if node.text == "CRootOf" else 2  # It has no pattern.
        return node._replace(args=tuple((inside if i < reach else outside)(arg) for i, arg in enumerate(node.args)))
    changed = Node("in", (inside(binder.args[0]), outside(binder.args[1])))
    if node.op == "for":
        rest = tuple(map(inside, conjuncts(node.args[1])[1:]))
        return Node("for", (inside(node.args[0]), Node("and", (changed, *rest)) if rest else changed))
    place = 0 if node.op == "where" else 1
    return node._replace(args=tuple(changed if i == place else inside(arg) for i, arg in enumerate(node.args)))


@lru_cache(maxsize=65_536)
def free_names(node: Node) -> frozenset[str]:
    if node.op == "name":
        return frozenset() if node.text in FIXED else frozenset({node.text})
    bound = bound_names(node)
    if not bound:
        return frozenset().union(*map(free_names, node.args))
    found: set[str] = set()

    def noting(hidden: Collection[str]) -> Change:
        def note(part: Node) -> Node:
            found.update(free_names(part).difference(hidden))
            return part

        return note

    _rebuilt(node, noting(bound), noting(()))
    return frozenset(found)


def all_names(*nodes: Node) -> set[str]:
    """Every name in use, bound ones and functions' too."""
    return {part.text for node in nodes for part in node.walk() if part.op in ("name", "call")}


def fresh(taken: Collection[str], wanted: str = "t") -> str:
    """The first of the wanted letters that is not taken, or else another name."""
    numbered = (f"{wanted[0]}_{index}" for index in count(1))
    return next(text for names in (wanted, "tuvwkjmpqrsabcd", numbered) for text in names if text not in taken)


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """Put values for free names, all at once."""
    return replace_terms(node, {name(text): value for text, value in values.items()})


def replace_terms(node: Node, changes: Mapping[Node, Node]) -> Node:
    """Swap each occurrence of a term in which its names are free. A binder that would capture is renamed."""
    if node in changes:
        return changes[node]
    if not node.args or not changes:
        return node
    if node.op == "call" and node.text in KEEP_THEIR_VARIABLE:
        changes = _beside_a_variable(node, changes)
    bound = bound_names(node)
    if not bound:
        return node._replace(args=tuple(replace_terms(arg, changes) for arg in node.args))
    here = free_names(node)
    inner = {old: new for old, new in changes.items() if free_names(old) <= here.difference(bound)}
    if is_call(node, "CRootOf"):  # It would bind any name that was put in.
        inner = {old: new for old, new in inner.items() if not free_names(new)}
    taken = all_names(node, *changes, *changes.values())
    for text in bound:
        if any(text in free_names(new) for new in inner.values()):
            inner[name(text)] = name(fresh(taken))
            taken.add(inner[name(text)].text)
    return _rebuilt(node, lambda part: replace_terms(part, inner), lambda part: replace_terms(part, changes))


def _beside_a_variable(node: Node, changes: Mapping[Node, Node]) -> Mapping[Node, Node]:
    """What is true at one x says nothing of a derivative there, so no change may involve the variable."""
    variable = node.args[-1].text
    present = set(node.walk())
    if any(old in present and variable in free_names(old) | free_names(new) for old, new in changes.items()):
        raise NotationError(f"{node.text} must be worked out before anything is put for {variable}.")
    return changes
