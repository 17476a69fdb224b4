"""Whole-number arithmetic on many cases at once, which is several times quicker than the evaluator on each.

It knows only operations that are defined on the integers that it is given. At anything else it gives up, and the cases
go to the evaluator one by one.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import chain, compress, islice, repeat
from typing import Any

from got_tasks.maths.kernel.evaluator import COMPARED, Scope, bind, is_met, key_of, plain_value, test_of
from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.theories import integers, logic
from got_tasks.maths.theories.values import Fuel, Value, has_repeats, members, settled
from got_tools.errors import CalculatorError
from got_tools.notation import Node, integer_value, is_call
from got_tools.notation.binders import binder_of, free_names, pattern_names

Column = Iterable[Any]
_BATCH = 600  # From 700 new objects on, Python would collect garbage in every batch.
_SMALLEST_BATCH = 12
_MOST_UNROLLED = 200
_JOINED: dict[str, Callable[..., Any]] = {"add": operator.add, "mul": operator.mul, "min": min, "max": max}
_JOINED |= {"gcd": math.gcd, "lcm": math.lcm, "mod": operator.mod}
_SINGLE: dict[str, Callable[..., Any]] = {"neg": operator.neg, "abs": abs}
_TOTALS: dict[str, Callable[..., Any]] = {"sum": sum, "product": math.prod, "least": min, "greatest": max}
_TESTED = {"prime": integers.is_prime, "square": integers.is_square, "squarefree": integers.is_squarefree}
_TUPLES = ("tuple", "digits", "reversed", "sorted")


class _Beyond(Exception):
    """It is not whole-number arithmetic."""


_GIVING_UP = (_Beyond, TypeError, ValueError, IndexError, ZeroDivisionError, CalculatorError, logic.Undefined)


def _only(kinds: set[type], column: Column) -> list[Any]:
    listed = list(column)
    if not kinds.issuperset(map(type, listed)):
        raise _Beyond
    return listed


def _named(pattern: Node, rows: Sequence[Value]) -> dict[str, Sequence[Value]]:
    if pattern.op == "name":
        return {pattern.text: rows}
    if set(map(tuple.__len__, rows)) != {len(pattern.args)}:
        raise _Beyond
    parts = (_named(part, list(map(operator.itemgetter(place), rows))) for place, part in enumerate(pattern.args))
    return {text: column for part in parts for text, column in part.items()}


class Table:
    """Some names have a column of values, and the others their one value in the scope."""

    def __init__(self, columns: dict[str, Sequence[Value]], scope: Scope, length: int) -> None:
        self._columns, self._scope, self._length = columns, scope, length

    def _is_fixed(self, node: Node) -> bool:
        return free_names(node).isdisjoint(self._columns)

    def _fixed(self, node: Node) -> Value:
        if (value := plain_value(node, self._scope)) is None:
            raise _Beyond
        return value

    def whole(self, node: Node) -> Column:
        key, args = key_of(node), node.args
        if self._is_fixed(node):
            return repeat(operator.index(self._fixed(node)), self._length)
        if key == "name" and type(column := self._columns[node.text]) is range:
            return column
        if key in _JOINED and len(args) > 1:
            return reduce(partial(map, _JOINED[key]), map(self.whole, args))
        if key in _SINGLE:
            return map(_SINGLE[key], self.whole(args[0]))
        if key == "pow" and (exponent := integer_value(args[1])) is not None and 0 <= exponent <= 12:
            base = list(self.whole(args[0]))
            return map(operator.mul, base, base) if exponent == 2 else map(pow, base, repeat(exponent))
        if key == "floor" and args[0].op == "div":
            return map(operator.floordiv, *map(self.whole, args[0].args))
        if key == "digitsum" and len(args) == 1 and min(whole := list(self.whole(args[0]))) >= 0:
            return map(sum, map(bytes.translate, map(b"%d".__mod__, whole), repeat(integers.DIGIT_VALUES)))
        if key == "occurrences":
            return map(operator.countOf, self._wholes(args[1]), self.whole(args[0]))
        if key == "count" and args[0].op == "where":
            domain = args[0].args[0].args[1]  # The evaluator declines a tuple with repeats here.
            _only({frozenset}, self._any(domain))
            return self._over(args[0], sum, lambda table: table.truths(Node("and", args[0].args[1:])))
        if key == "count" and is_call(args[0], "image"):
            return map(len, self._over(args[0], set, lambda table: table.whole(args[0].args[0])))
        if key == "count":
            return map(len, self._wholes(args[0]))
        if total := _TOTALS.get(key):
            if len(args) > 1:
                return self._over(node, total, lambda table: table.whole(args[0]))
            return map(operator.index, map(total, (self._any if key == "sum" else self._wholes)(args[0])))
        return map(operator.index, self._any(node))

    def _wholes(self, node: Node) -> Column:
        """Tuples or sets of integers."""
        column = _only({tuple, frozenset}, self._any(node))
        if key_of(node) not in _TUPLES:
            _only({int}, chain.from_iterable(column))
        return column

    def _any(self, node: Node) -> Column:
        key, args = key_of(node), node.args
        if key == "tuple" and args:
            return zip(*map(self.whole, args), strict=True)
        if self._is_fixed(node) and key not in _TUPLES:
            if has_repeats(value := self._fixed(node)):
                raise _Beyond
            return repeat(settled(value), self._length)
        if key == "name":
            return self._columns[node.text]
        if key == "at" and self._is_fixed(args[1]) and (place := operator.index(self._fixed(args[1]))) > 0:
            return map(operator.itemgetter(place - 1), self._any(args[0]))
        if key == "at" and min(places := list(self.whole(args[1]))) > 0:
            return map(operator.getitem, self._any(args[0]), map(operator.sub, places, repeat(1)))
        if key == "digits":
            return map(integers.digits, *map(self.whole, args))
        if key == "reversed":
            return map(operator.itemgetter(slice(None, None, -1)), self._wholes(args[0]))
        if key in ("sorted", "members"):
            column = self._wholes(args[0])
            return map(frozenset, column) if key == "members" else map(tuple, map(sorted, column))
        if key == "intersection":
            return reduce(partial(map, operator.and_), map(self._wholes, args))
        raise _Beyond

    def truths(self, node: Node) -> Column:
        key, args = key_of(node), node.args
        if key in ("and", "or"):
            return reduce(partial(map, operator.and_ if key == "and" else operator.or_), map(self.truths, args))
        if key == "not":
            return map(operator.not_, self.truths(args[0]))
        if key in ("=", "!=") and all(key_of(arg) in _TUPLES for arg in args):
            return map(COMPARED[key], *map(self._any, args))
        if key in COMPARED:
            return map(COMPARED[key], *map(self.whole, args))
        if key == "divides":
            return map(operator.not_, map(operator.mod, self.whole(args[1]), self.whole(args[0])))
        if key in _TESTED:
            return map(_TESTED[key], self.whole(args[0]))
        if key == "in" and args[1].text == "integers":
            top, bottom = args[0].args if args[0].op == "div" else (args[0], Node("number", text="1"))
            return self.truths(Node("call", (bottom, top), "divides"))
        if key == "in" and is_call(args[1], "between"):
            return self.truths(
                Node("and", (Node("<=", (args[1].args[0], args[0])), Node(">=", (args[1].args[1], args[0]))))
            )
        if key == "in" and args[1].op != "where":
            return map(operator.contains, self._wholes(args[1]), self.whole(args[0]))
        if key in ("all", "any"):
            return self._over(node, all if key == "all" else any, lambda table: table.truths(args[0]))
        raise _Beyond

    def _over(self, node: Node, join: Callable[..., Any], body: Callable[["Table"], Column]) -> Column:
        """The body for each member of the binder's set, which must have the same size in every case."""
        if binder := binder_of(node):
            pattern, domain = binder.args
        else:
            _, pattern, low, high = node.args
            _only({int}, map(self._fixed, filter(self._is_fixed, (low, high))))
            domain = Node("call", (low, high), "between")
        outer = {text: column for text, column in self._columns.items() if text not in pattern_names(pattern)}
        bodies = []
        if self._is_fixed(domain):
            for member in islice(members(self._fixed(domain)), _MOST_UNROLLED + 1):
                bind(pattern, member, inner := self._scope.inner())
                bodies.append(body(Table(outer, inner, self._length)))
        else:
            for cells in zip(*_only({tuple, frozenset}, self._any(domain)), strict=True):
                bodies.append(body(Table(outer | _named(pattern, cells), self._scope, self._length)))
        if not 0 < len(bodies) <= _MOST_UNROLLED:
            raise _Beyond
        return map(join, zip(*bodies, strict=True))


def _worked(node: Node, table: Callable[[], Table], how: Callable[[Table, Node], Column]) -> list[Any] | None:
    try:
        return None if functions_in(node) else list(how(table(), node))
    except _GIVING_UP:
        return None


def _table(pattern: Node, rows: Sequence[Value], scope: Scope) -> Table:
    if len(rows) < _SMALLEST_BATCH:
        raise _Beyond
    return Table(_named(pattern, rows), scope, len(rows))


def column_of(node: Node, pattern: Node, rows: Sequence[Value], scope: Scope) -> list[int] | None:
    """The formula's values with each row put for the pattern, if they are plainly integers."""
    return _worked(node, partial(_table, pattern, rows, scope), Table.whole)


def batches(rows: Iterable[Value]) -> Iterator[Sequence[Value]]:
    stream, done = iter(rows), 0
    while batch := rows[done : done + _BATCH] if type(rows) is range else list(islice(stream, _BATCH)):
        Fuel.spend(len(batch))
        yield batch
        done += _BATCH


def sifted(pattern: Node, rows: Iterable[Value], conditions: Sequence[Node], scope: Scope) -> Iterator[Sequence[Value]]:
    """The rows that meet the conditions, in their order, some at a time."""
    for batch in batches(rows):
        tests = []
        for condition in conditions:
            if (truths := _worked(condition, partial(_table, pattern, batch, scope), Table.truths)) is None:
                tests.append(test_of(condition))
            else:
                batch = list(compress(batch, truths))
        if not tests and batch:
            yield batch
        for row in batch if tests else ():
            bind(pattern, row, scope)
            for test in tests:
                if (outcome := test(scope)) is not True and (outcome is False or not is_met(outcome)):
                    break
            else:
                yield [row]
