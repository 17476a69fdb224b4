"""Works a term out from the inside. Each kind of term has its ways, and the evaluator confirms every form they give."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.trees import DOTS, decimal, is_degrees, neg
from got_tasks.maths.telling.words import TOO_LONG, chain, f, sentence
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.values import Value, equal
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import RELATIONS, Node, is_call, is_term, name, number, show
from got_tools.notation.binders import KEEP_THEIR_VARIABLE, bound_names, free_names, substitute

Way = Callable[["Working", Node], Iterable[Node]]
#: Tried on a term as it stands, and then once its parts are worked out. A way that does not apply gives no form.
OUTER: dict[str, list[Way]] = {}
INNER: dict[str, list[Way]] = {}

_SPACES = ("between", "tuples", "subsets", "permutations", "multisets", "cartesian", "matrix", "roots", "CRootOf")
# The evaluator spells these by one another, which a reader does not need.
_RESPELLED = ("log", "sin", "cos", "tan", "cot", "asin", "acos", "atan", "exp")
_MOST_DIGITS = 24
_MOST_FORMS = 9
_MOST_TERMS = 400
_log = logging.getLogger("got.rules")


def way(table: dict[str, list[Way]], *heads: str) -> Callable[[Way], Way]:
    def enter(function: Way) -> Way:
        for head in heads:
            table.setdefault(head, []).append(function)
        return function

    return enter


class Working:
    def __init__(self, goal: Goal, *, decimals: bool = False) -> None:
        self.goal = goal
        self.world = world_of(goal)
        self.decimals = decimals  # Whether the problem is written in them.
        self.notes: list[str] = []  # What must be said before the chain.
        self.ideas: list[str] = []  # For hints.
        self.known = goal  # All that holds, where the sheet itself assumes less.
        self.named: dict[str, Node] = {}
        self.explained: set[Node] = set()  # The terms whose values the notes account for.
        self._values: dict[Node, Value] = {}
        self._apart: dict[Node, Node] = {}
        self._left = _MOST_TERMS

    # Values

    def value(self, node: Node) -> Value:
        if node not in self._values:
            self._values[node] = self.world.value(node)[0]
        if self._values[node] is None:
            raise Undefined(f"{show(node)} has no value")
        return self._values[node]

    def rational(self, node: Node) -> Fraction | None:
        value = self.value(node)
        return Fraction(value) if isinstance(value, int | Fraction) else None

    def holds(self, condition: Node) -> bool:
        return self.world.truth(condition).yes is True

    def is_true(self, condition: Node) -> bool:
        """For a condition that is reported either way, and so must be decided."""
        return logic.decided(self.world.truth(condition).yes)

    def result(self, node: Node) -> Node:
        value = self.value(node)
        is_decimal = any(part.op == "div" and part.text for part in node.walk())
        found = (is_decimal and isinstance(value, Fraction) and decimal(value)) or tidy(value)
        return node if any("#" in part.text for part in found.walk()) else found  # A sum that has no closed form.

    def filled(self, node: Node) -> Node:
        """With the values of the names that are known, and its decimals marked."""
        node = node.replace({part: Node("pow", part.args) for part in node.walk() if is_call(part, "power")})
        return substitute(_marked(node) if self.decimals else node, self.named)

    def identity(self, *forms: Node) -> str:
        """A chain that is not of this sheet's own making, once the evaluator has confirmed it."""
        if not all(self._agrees(forms[0], form) for form in forms[1:]):
            raise Undecided(f"{show(forms[0])} is not seen to have these forms")
        return chain(forms)

    # Notes

    def note(self, text: str, idea: str = "") -> None:
        if text and not text.startswith(TOO_LONG) and (text := sentence(text)) not in self.notes:
            follows_a_table = self.notes and "\t" in self.notes[-1].rpartition("\n")[2]
            self.notes += [*["Next:"] * bool(follows_a_table and "\t" in text.partition("\n")[0]), text]
        if idea:
            self.ideas.append(idea)

    def apart(self, node: Node, *, briefly: bool = False) -> Node:
        """Works it out on a line of its own."""
        if node not in self._apart:
            notes, forms = len(self.notes), self.forms(node)
            self._apart[node] = forms[-1]
            if briefly and len(forms) > 3:
                del self.notes[notes:]
                forms = [
                    node,
                    next((form for form in forms[1:] if form.text not in (node.text, "cases")), forms[-1]),
                    forms[-1],
                ]
            is_said = len(forms) == 2 and any(
                text.startswith(f"{f(node)} = ") and text.endswith(f" = {f(forms[1])}.") for text in self.notes
            )
            if len(forms) > 1 and not is_said:
                self.note(chain(forms))
        return self._apart[node]

    def lines(self, text: str = "") -> list[str]:
        """The notes so far, and then this."""
        self.note(text)
        notes, self.notes = self.notes, []
        return notes

    # Forms

    def forms(self, node: Node) -> list[Node]:
        """From the term itself to its value."""
        self._left -= 1
        if not node.args or node.op in (*RELATIONS, "and", "or", "not", "for", "if") or _is_written_out(node):
            return [node]
        if node in self._apart:
            return [node, self._apart[node]]
        forms = [node]
        with suppress(CalculatorError, Undefined):
            if node.op in ("mul", "div", "add") and _in_order(self.result(node)) == _in_order(node):
                return forms
            found = self._by(OUTER, node)
            if not found:
                forms += self._of_parts(node)
                found = [] if self._is_final(forms[-1]) else self._by(INNER, forms[-1])
            forms += found
            if not self._is_final(forms[-1]):
                forms.append(self.result(node if DOTS in forms[-1].walk() else forms[-1]))
        forms = list(dict.fromkeys(reversed(forms)))[::-1] if forms[-1] != node else [node]
        return forms if len(forms) <= _MOST_FORMS else [*forms[:3], *forms[3:-3:2], *forms[-3:]]

    def _by(self, table: dict[str, list[Way]], node: Node) -> list[Node]:
        for function in table.get("term" if is_term(node) else node.text if node.op == "call" else node.op, []):
            notes, ideas = len(self.notes), len(self.ideas)
            try:
                found = list(function(self, node)) if self._left > 0 else []
                if found and all(self._agrees(node, form) for form in found):
                    self.explained.update([node] * (len(self.notes) > notes))
                    return found
            except (CalculatorError, Undefined):
                pass
            except Exception:  # A way is only a help to the reader: the value stands without it.
                _log.debug("%s failed", function.__name__, exc_info=True)
            del self.notes[notes:], self.ideas[ideas:]
        return []

    def _agrees(self, node: Node, form: Node) -> bool:
        has_dots = any(part.op == "dots" for part in form.walk())
        return has_dots or form == node or equal(self.value(node), self.value(form)) is True

    def _of_parts(self, node: Node) -> Iterator[Node]:
        if bound_names(node) or is_call(node, *KEEP_THEIR_VARIABLE):
            return
        parts = [self._of_part(arg) for arg in node.args]
        for stage in range(1, max(map(len, parts))):
            yield node._replace(args=tuple(forms[min(stage, len(forms) - 1)] for forms in parts))

    def _of_part(self, part: Node) -> list[Node]:
        """A function with much working would crowd the line."""
        forms = self.forms(part)
        if len(forms) > 3 and part.op == "call" and not is_call(part, "sqrt", "root", "abs", "matrix"):
            self._apart[part] = forms[-1]
            self.note(chain(forms))
            return [part, forms[-1]]
        return forms

    def _is_final(self, node: Node) -> bool:
        if any(part.op == "dots" for part in node.walk()):
            return False
        if is_call(node, *_SPACES) or node.op in ("tuple", "set") or _is_written_out(node):
            return True
        result = self.result(node)
        if "cases" in _heads(result):
            return True
        is_unwieldy = len(show(result)) > max(_MOST_DIGITS, 4 * len(show(node))) and node.op != "div"
        is_huge = rational_value(result) is not None or len(show(result)) > 200
        is_respelled = not _heads(result).isdisjoint(_RESPELLED) and not _heads(node).isdisjoint(_RESPELLED)
        is_respelled = (
            is_respelled and len(show(result)) >= len(show(node)) and not _heads(node) - {*_RESPELLED, "sqrt"}
        )
        is_a_power = node.op == "pow" and rational_value(node.args[1]) is None and len(show(result)) >= len(show(node))
        is_a_power = is_a_power and bool(free_names(node.args[1]))
        return (is_unwieldy and is_huge) or is_respelled or is_a_power or _in_order(result) == _in_order(node)


def _heads(node: Node) -> set[str]:
    return {part.text for part in node.walk() if part.op == "call"}


def _is_written_out(node: Node) -> bool:
    return is_decimal(node) or is_degrees(node) or (node.op == "neg" and node.args[0].op == "number")


def is_decimal(node: Node) -> bool:
    size = node.args[0] if node.op == "neg" else node
    return size.op == "div" and bool(size.text)


def _marked(node: Node) -> Node:
    value = rational_value(node) if node.op == "div" else None
    if value is not None and value.denominator > 1 and node.args[1].text.rstrip("0") == "1":
        return decimal(value) or node
    return node._replace(args=tuple(map(_marked, node.args)))


def _in_order(node: Node) -> Node:
    """So that the order of terms, and where a sign stands, make no difference."""
    if node.op == "div" and node.args[0].op == "neg":
        return _in_order(neg(Node("div", (node.args[0].args[0], node.args[1]))))
    if node.op == "mul" and node.args[0].op == "neg":
        return _in_order(neg(Node("mul", (node.args[0].args[0], *node.args[1:]))))
    if node == Node("call", (number(1),), "exp"):
        return name("E")
    args = [_in_order(arg) for arg in node.args]
    if node.op == "add" or (node.op == "mul" and all(arg.op != "number" for arg in args[1:])):
        args.sort()
    return node._replace(args=tuple(args))
