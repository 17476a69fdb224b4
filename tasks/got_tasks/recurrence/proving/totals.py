"""Sums and products whose length depends on the index. A closed form is used only after it has been checked."""

from functools import lru_cache
from typing import TYPE_CHECKING

import sympy
from sympy.core.function import AppliedUndef

from got_tasks.recurrence import telescoping
from got_tasks.recurrence.proving.pieces import LONGEST_PERIOD, MOST_SINGLES, PATIENCE, Later, Split
from got_tasks.recurrence.proving.shapes import index_symbol, line
from got_tasks.recurrence.proving.signs import NONNEGATIVE, NONZERO, has_sign, vanishes
from got_tools.errors import CalculatorError, LimitError, Undecided
from got_tools.notation import Node, show
from got_tools.symbolic import Expr, from_sympy

if TYPE_CHECKING:
    from got_tasks.recurrence.proving.evaluation import Evaluator, Scope


def total(evaluator: "Evaluator", node: Node, scope: "Scope") -> Expr:
    """Some first members, a run of equal blocks, and some last members. The very last always stands apart."""
    body, variable, *ends = node.args
    low, high = (evaluator.value(end, scope) for end in ends)
    if variable.op != "name":
        raise Undecided(f"`{show(variable)}` cannot be the index of a {node.text}")
    for end, value in zip(ends, (low, high), strict=True):
        evaluator.require_whole(value, end)
    join = sympy.Add if node.text == "sum" else sympy.Mul

    def members(first: Expr, count: int) -> Expr:
        if count > MOST_SINGLES:
            raise LimitError(f"a {node.text} passes the limit of {MOST_SINGLES:,} members")
        return join(*(evaluator.value(body, {**scope, variable.text: sympy.expand(first + j)}) for j in range(count)))

    count = sympy.expand(high - low + 1)
    if count.is_Integer:
        return members(low, int(count))
    index, mark = index_symbol(f"k{evaluator.depth}"), len(evaluator.met)
    skipped, width, patience = 0, 1, PATIENCE
    evaluator.depth += 1
    try:
        while True:
            del evaluator.met[mark:]
            try:
                block = members(low + skipped + width * index, width)
                break
            except (Split, Later) as snag:
                if snag.symbol != index:
                    raise
                if isinstance(snag, Split):
                    width *= snag.period
                else:
                    skipped, patience = skipped + width * (snag.count or 1), patience - (not snag.count)
                if width > LONGEST_PERIOD or skipped > MOST_SINGLES or patience < 0:
                    raise Undecided(str(snag)) from None
    finally:
        evaluator.depth -= 1
    blocks = evaluator.floor((count - skipped - 1) / width)
    doubt = f"`{show(node)}` is not shown to have members"
    if (
        not evaluator.decide(blocks, NONNEGATIVE, doubt)
        or not (left := sympy.expand(count - skipped - width * blocks)).is_Integer
    ):
        raise Undecided(doubt)
    _bury(evaluator, mark, index, blocks - 1)
    run = _run(block, index, blocks, is_sum=node.text == "sum")
    return join(members(low, skipped), run, members(high - left + 1, int(left)))


def _bury(evaluator: "Evaluator", mark: int, index: Expr, last: Expr) -> None:
    """The terms inside a run lie between those of its first and last block."""
    inside, evaluator.met[mark:] = evaluator.met[mark:], []
    for met in inside:
        if not met.position.has(index):
            evaluator.met.append(met)
        elif line(met.position - met.position.subs(index, 0), index):
            ends = (sympy.expand(met.position.subs(index, end)) for end in (0, last))
            evaluator.met += [met._replace(position=end, is_buried=True) for end in ends]
        else:
            raise Undecided(f"the terms of `{met.sequence}` in a sum are not evenly spaced")


def _run(block: Expr, index: Expr, count: Expr, *, is_sum: bool) -> Expr:
    closed = None if block.has(AppliedUndef) else _closed(block, index, is_sum)
    if closed is None:
        return (sympy.Sum if is_sum else sympy.Product)(block, (index, 0, count - 1))
    first, last = closed.subs(index, 0), closed.subs(index, count)
    return last - first if is_sum else last / first


@lru_cache(maxsize=256)
def _closed(block: Expr, index: Expr, is_sum: bool) -> Expr | None:
    """T, defined at every index, with T(k + 1) - T(k) or T(k + 1)/T(k) equal to the block."""
    from got_tasks.recurrence.proving.evaluation import Evaluator

    suggestion = (telescoping.antidifference if is_sum else telescoping.antiquotient)(block, index)
    if suggestion is None:
        return None
    try:
        closed = Evaluator().value(from_sympy(suggestion), {symbol.name: symbol for symbol in suggestion.free_symbols})
        after = closed.subs(index, index + 1)
        if is_sum:
            return closed if vanishes(after - closed - block) else None
        return closed if has_sign(closed, NONZERO) and vanishes(after - closed * block) else None
    except CalculatorError:
        return None
