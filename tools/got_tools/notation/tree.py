"""The plain tree that every formula is parsed into. It is never simplified, so `x/x` keeps its pole.

| op | text | args | written |
|---|---|---|---|
| `number` | decimal digits | | `12`; `0.25` is `div(25, 100)` |
| `name` | the name | | `x`, `alpha`; the constants `pi`, `oo`, `I`, `E`, `True`, `False`; sets such as `reals` |
| `call` | the function | its arguments | `sqrt(x)`; `a(n)` and `a_n`; `f(n, x)` and `f_n(x)`; `sum(a(k), k, 1, n)` |
| `add`, `mul` | | two or more | `a - b` is `add(a, neg(b))` |
| `neg` | | one | `-x` |
| `div`, `pow` | | two | `a/b`, `a^b` |
| `=` `!=` `<` `<=` `>` `>=` `in` | | two | a chain `1 <= n < 5` is an `and` of its links |
| `and`, `or` | | two or more | |
| `not` | | one | |
| `tuple`, `set` | | the members | `(a, b)`, `(a,)`, `{1, 2}` |
| `where` | | member, condition | `{x in reals : x^2 = 2}`, whose member is `x in reals` |
| `if` | | value, condition | only in `cases(1 if n > 0, 2 if n <= 0)` |
| `for` | | statement, range | `a(n) > 0 for n >= 1` |
| `command` | the verb | one, then any letters | `find a(n)`, `show a(n) > 0 for n >= 1`, `find V in terms of x, y` |
| `dots` | | | an ellipsis, which a reader must resolve |

A binder, as in `sum(V, (x, y) in S)`, is an `in` node. Elsewhere `x in (1, 2)` is an interval, unlike `x in (1, 2,)`.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from got_tools.notation.functions import FUNCTIONS

ORDERINGS = ("<", "<=", ">", ">=")
#: What a comparison becomes when its sides change places.
MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
RELATIONS = frozenset({"=", "!=", *ORDERINGS, "in"})


class Node(NamedTuple):
    op: str
    args: tuple["Node", ...] = ()
    text: str = ""

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            if node.args:
                waiting += node.args[::-1]

    def replace(self, changes: Mapping["Node", "Node"]) -> "Node":
        """Swap whole subtrees, all at once. It knows nothing of bound variables."""
        if self in changes:
            return changes[self]
        return Node(self.op, tuple([arg.replace(changes) for arg in self.args]), self.text) if self.args else self


def name(text: str) -> Node:
    return Node("name", (), text)


def call(function: str, *args: Node) -> Node:
    return Node("call", args, function)


def conjuncts(node: Node) -> tuple[Node, ...]:
    return tuple(part for arg in node.args for part in conjuncts(arg)) if node.op == "and" else (node,)


def is_term(node: Node) -> bool:
    """Whether this is a value of a sequence or function that the problem itself names."""
    return node.op == "call" and node.text not in FUNCTIONS


def is_call(node: Node, *functions: str) -> bool:
    return node.op == "call" and node.text in functions


def is_total(node: Node) -> bool:
    """Whether this is a sum or a product between two bounds."""
    return is_call(node, "sum", "product") and len(node.args) == 4
