"""Works a term out from the inside. Each kind of term has its ways, and the evaluator confirms every form they give."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import rational_value
from got_tasks.maths.telling.patterns import formula, match, parsed
from got_tasks.maths.telling.shapes import has, is_decimal, is_degrees, is_number
from got_tasks.maths.telling.trees import belongs, decimal, equation, neg
from got_tasks.maths.telling.words import TOO_LONG, chain, f, sentence, worded
from got_tasks.maths.telling.working.values import UNKNOWN, Values, require
from got_tasks.maths.theories.values import equal
from got_tools.notation import RELATIONS, Node, is_call, is_term, name, number, show
from got_tools.notation.binders import KEEP_THEIR_VARIABLE, bound_names, free_names, substitute

Way = Callable[["Working", Node], Iterable[Node]]
#: Tried on a term as it stands, and then once its parts are worked out. A way that does not apply gives no form.
OUTER: dict[str, list[Way]] = {}
INNER: dict[str, list[Way]] = {}

_SPACES = ("between", "tuples", "subsets", "permutations", "multisets", "cartesian", "matrix", "roots", "CRootOf")
# The evaluator spells these by one another, which a reader does not need.
_RESPELLED = {"log", "sin", "cos", "tan", "cot", "asin", "acos", "atan", "exp"}
_MOST_DIGITS = 24
_MOST_FORMS = 9
_MOST_TERMS = 400
_P = ParamSpec("_P")
_T = TypeVar("_T")
_log = logging.getLogger("got.rules")


def way(table: dict[str, list[Way]], *heads: str) -> Callable[[Way], Way]:
    def enter(function: Way) -> Way:
        for head in heads:
            table.setdefault(head, []).append(function)
        return function

    return enter


def law(table: dict[str, list[Way]], pattern: str, result: str, idea: str = "", remark: str = "") -> None:
    """A way that is one formula."""

    @way(table, _head(parsed(pattern)))
    def by_a_law(w: Working, node: Node) -> Iterator[Node]:
        if letters := match(pattern, node):
            w.note(worded(remark, letters), idea)
            yield from w.forms(formula(result, **letters))


def tentative(function: Callable[Concatenate["Working", _P], _T]) -> Callable[Concatenate["Working", _P], _T | None]:
    """If it comes to nothing, or the evaluator cannot go on, the sheet is left as it was."""

    @wraps(function)
    def attempt(w: "Working", /, *args: _P.args, **options: _P.kwargs) -> _T | None:
        notes, ideas, apart = len(w.notes), len(w.ideas), dict(w.worked_apart)
        with suppress(*UNKNOWN):
            if found := function(w, *args, **options):
                return found
        del w.notes[notes:], w.ideas[ideas:]
        w.worked_apart = apart
        return None

    return attempt


class Working(Values):
    def __init__(self, goal: Goal, *, decimals: bool = False) -> None:
        super().__init__(goal)
        self.decimals = decimals  # Whether the problem is written in them.
        self.notes: list[str] = []  # The sentences so far, which are said before a chain of forms.
        self.ideas: list[str] = []  # For hints.
        self.known = goal  # All that holds, where the sheet itself assumes less.
        self.named: dict[str, Node] = {}
        self.explained: set[Node] = set()  # The terms whose values the notes account for.
        self.worked_apart: dict[Node, Node] = {}
        self._left = _MOST_TERMS

    # Sheets that write on the same page

    def under(self, goal: Goal) -> "Working":
        sheet = Working(goal, decimals=self.decimals)
        sheet.notes, sheet.ideas = self.notes, self.ideas
        return sheet

    def with_letter(self, x: Node, domain: str = "reals") -> "Working":
        return self.under(self.goal.assuming(belongs(x, domain)))

    def in_letters(self) -> "Working":
        """It knows nothing of the unknowns but their kinds, so that it takes nothing for granted."""
        goal = self.goal
        kept = [g for g in goal.givens if g not in goal.conditions or (g.op == "in" and g.args[1].text != "roots")]
        named = {text for given in kept if given.op == "in" for text in free_names(given.args[0])}
        kept += [equation(name(text), value) for text, value in goal.definitions.items()]
        kept += [belongs(name(text), "complexes") for text in goal.domains if text not in named]
        sheet = self.under(setting(kept))
        sheet.known = goal
        return sheet

    # Notes

    def note(self, text: str, idea: str = "") -> bool:
        """It is true, so that a reason may end with it."""
        if text and not text.startswith(TOO_LONG) and (text := sentence(text)) not in self.notes:
            follows_a_table = self.notes and "\t" in self.notes[-1].rpartition("\n")[2]
            self.notes += [*["Next:"] * bool(follows_a_table and "\t" in text.partition("\n")[0]), text]
        self.hint(idea)
        return True

    def hint(self, idea: str) -> None:
        if idea:
            self.ideas.append(idea)

    def first(self, reasons: Iterable[Callable[..., object]], *args: object) -> bool:
        """Notes the first of the reasons that applies."""
        return any(tentative(reason)(self, *args) for reason in reasons)

    def apart(self, node: Node, *, briefly: bool = False) -> Node:
        """Works it out on a line of its own."""
        if node not in self.worked_apart:
            notes, forms = len(self.notes), self.forms(node)
            self.worked_apart[node] = forms[-1]
            if briefly and len(forms) > 3:
                del self.notes[notes:]
                opened = next((form for form in forms[1:] if form.text not in (node.text, "cases")), forms[-1])
                forms = [node, opened, forms[-1]]
            is_said = len(forms) == 2 and any(
                text.startswith(f"{f(node)} = ") and text.endswith(f" = {f(forms[1])}.") for text in self.notes
            )
            if len(forms) > 1 and not is_said:
                self.note(chain(forms))
        return self.worked_apart[node]

    def identity(self, *forms: Node) -> str:
        """A chain that is not of this sheet's own making, once the evaluator has confirmed it."""
        require(all(self._agrees(forms[0], form) for form in forms[1:]))
        return chain(forms)

    # Forms

    def filled(self, node: Node) -> Node:
        """With the values of the names that are known, and its decimals marked."""
        node = node.replace({part: Node("pow", part.args) for part in node.walk() if is_call(part, "power")})
        return substitute(_marked(node) if self.decimals else node, self.named)

    def forms(self, node: Node) -> list[Node]:
        """From the term itself to its value."""
        self._left -= 1
        if not node.args or node.op in (*RELATIONS, "and", "or", "not", "for", "if") or _is_written_out(node):
            return [node]
        if node in self.worked_apart:
            return [node, self.worked_apart[node]]
        forms = [node]
        with suppress(*UNKNOWN):
            if node.op in ("mul", "div", "add") and _in_order(self.result(node)) == _in_order(node):
                return forms
            found = self._by(OUTER, node)
            if not found:
                forms += self._of_parts(node)
                found = [] if self._is_final(forms[-1]) else self._by(INNER, forms[-1])
            forms += found
            if not self._is_final(forms[-1]):
                forms.append(self.result(node if has(forms[-1], "dots") else forms[-1]))
        forms = list(dict.fromkeys(reversed(forms)))[::-1] if forms[-1] != node else [node]
        return forms if len(forms) <= _MOST_FORMS else [*forms[:3], *forms[3:-3:2], *forms[-3:]]

    def _by(self, table: dict[str, list[Way]], node: Node) -> list[Node]:
        notes = len(self.notes)
        for function in table.get(_head(node), []) if self._left > 0 else ():
            if found := self._confirmed(function, node):
                self.explained.update([node] * (len(self.notes) > notes))
                return found
        return []

    @tentative
    def _confirmed(self, function: Way, node: Node) -> list[Node]:
        try:
            found = list(function(self, node))
            return found if all(self._agrees(node, form) for form in found) else []
        except Exception as error:  # A way is only a help to the reader: the value stands without it.
            if not isinstance(error, UNKNOWN):
                _log.debug("%s failed", function.__name__, exc_info=True)
            return []

    def _agrees(self, node: Node, form: Node) -> bool:
        return has(form, "dots") or form == node or equal(self.value(node), self.value(form)) is True

    def _of_parts(self, node: Node) -> Iterator[Node]:
        if not bound_names(node) and not is_call(node, *KEEP_THEIR_VARIABLE):
            yield from (node._replace(args=args) for args in side_by_side(map(self._of_part, node.args))[1:])

    def _of_part(self, part: Node) -> list[Node]:
        """A function with much working would crowd the line."""
        forms = self.forms(part)
        if len(forms) > 3 and part.op == "call" and not is_call(part, "sqrt", "root", "abs", "matrix"):
            self.worked_apart[part] = forms[-1]
            self.note(chain(forms))
            return [part, forms[-1]]
        return forms

    def _is_final(self, node: Node) -> bool:
        if has(node, "dots"):
            return False
        if is_call(node, *_SPACES) or node.op in ("tuple", "set") or _is_written_out(node):
            return True
        result = self.result(node)
        before, after = len(show(node)), len(show(result))
        had, now = ({part.text for part in each.walk() if part.op == "call"} for each in (node, result))
        is_huge = after > max(_MOST_DIGITS, 4 * before) and node.op != "div" and (is_number(result) or after > 200)
        is_respelled = had & _RESPELLED and now & _RESPELLED and had <= {*_RESPELLED, "sqrt"}
        is_a_power = node.op == "pow" and free_names(node.args[1])
        is_no_plainer = after >= before and bool(is_respelled or is_a_power)
        return "cases" in now or is_huge or is_no_plainer or _in_order(result) == _in_order(node)


def side_by_side(chains: Iterable[list[Node]]) -> list[tuple[Node, ...]]:
    """The stages of several chains. One that has ended keeps its last form."""
    chains = list(chains)
    return [tuple(forms[min(k, len(forms) - 1)] for forms in chains) for k in range(max(map(len, chains)))]


def _head(node: Node) -> str:
    return "term" if is_term(node) else node.text if node.op == "call" else node.op


def _is_written_out(node: Node) -> bool:
    return is_decimal(node) or is_degrees(node) or (node.op == "neg" and node.args[0].op == "number")


def _marked(node: Node) -> Node:
    if node.op == "div" and node.args[1].text.rstrip("0") == "1" and (written := decimal(rational_value(node))):
        return written
    return node._replace(args=tuple(map(_marked, node.args)))


def _in_order(node: Node) -> Node:
    """So that the order of terms, and where a sign stands, make no difference."""
    if node.op in ("mul", "div") and node.args[0].op == "neg":
        return _in_order(neg(Node(node.op, (node.args[0].args[0], *node.args[1:]))))
    if node == Node("call", (number(1),), "exp"):
        return name("E")
    args = [_in_order(arg) for arg in node.args]
    if node.op == "add" or (node.op == "mul" and all(arg.op != "number" for arg in args[1:])):
        args.sort()
    return node._replace(args=tuple(args))
