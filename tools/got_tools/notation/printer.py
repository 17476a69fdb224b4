"""Trees to the formal notation, with just the brackets that make `parse` return the same tree."""

from collections.abc import Iterable, Set
from functools import lru_cache

from got_tools.notation.functions import FUNCTIONS
from got_tools.notation.levels import Level
from got_tools.notation.tree import RELATIONS, Node
from got_tools.notation.vocabulary import CONSTANTS, GREEK, SETS

_SPELLED_NAMES = frozenset({*CONSTANTS, *GREEK, *SETS})


_LEVELS = {
    **dict.fromkeys(["command", "for", "if"], Level.STATEMENT),
    **dict.fromkeys(RELATIONS, Level.RELATION),
    "or": Level.OR,
    "and": Level.AND,
    "not": Level.NOT,
    "add": Level.SUM,
    "neg": Level.SIGNED,
    "mul": Level.PRODUCT,
    "div": Level.PRODUCT,
    "pow": Level.POWER,
}


@lru_cache(maxsize=1024)
def show(node: Node) -> str:
    return show_all([node])


def show_all(nodes: Iterable[Node]) -> str:
    statements = list(nodes)
    names = _bare_names(statements)
    text = "; ".join(map(_Formal(names).write, statements))
    if "_" in text and "{" in text and all(node.op != "command" for node in statements):
        # Beside a subscript and with no question, the text passes for LaTeX, where {x} only groups.
        return "; ".join(map(_Formal(names, lone_member=",").write, statements))
    return text


def _bare_names(level: list[Node]) -> set[str]:
    names: set[str] = set()
    while level:
        names.update(node.text for node in level if node.op == "name")
        level = [arg for node in level for arg in node.args]
    return names


class Printer:
    """The layout that all styles share. A style overrides the parts that it spells differently."""

    def write(self, node: Node, at_least: int = Level.STATEMENT) -> str:
        if node.op == "number":
            return node.text
        text = self._unbracketed(node)
        return text if self.level(node) >= at_least else self.brackets(text)

    def _unbracketed(self, node: Node) -> str:
        match node.op:
            case "name":
                return self.name(node.text)
            case "call":
                return self.call(node)
            case "add":
                return self.write(node.args[0], Level.SIGNED) + "".join(map(self._later_term, node.args[1:]))
            case "neg":
                return "-" + self.write(node.args[0], Level.PRODUCT)
            case "mul":
                return self.product(node.args)
            case "div":
                return self.quotient(*node.args)
            case "pow":
                return self.power(*node.args)
            case "tuple":
                return self.brackets(self.listed(node.args) + "," * (len(node.args) < 2))
            case "set":
                return self.set(node.args)
            case "where":
                return self.braces(" : ".join(map(self.member, node.args)))
            case "in":
                return self.membership(*node.args)
            case "command" if len(node.args) > 1:
                asked = f"{self.symbol(node.text)} {self.write(node.args[0])}"
                return f"{asked} {self.symbol('in terms of')} {self.listed(node.args[1:])}"
            case "dots":
                return self.symbol("...")
            case "command" | "not":
                return f"{self.symbol(node.text or node.op)} {self.write(node.args[0], self.level(node))}"
        return f" {self.symbol(node.op)} ".join([self.write(arg, self.level(node) + 1) for arg in node.args])

    def _later_term(self, term: Node) -> str:
        sign, size = (" - ", term.args[0]) if term.op == "neg" else (" + ", term)
        return sign + self.write(size, Level.PRODUCT)

    def level(self, node: Node) -> int:
        return _LEVELS.get(node.op, Level.ATOM)

    def listed(self, nodes: Iterable[Node]) -> str:
        return ", ".join(map(self.member, nodes))

    def member(self, node: Node) -> str:
        return self.write(node, Level.OR if node.op == "for" else Level.STATEMENT)

    def set(self, members: tuple[Node, ...]) -> str:
        return self.braces(self.listed(members))

    def membership(self, member: Node, where: Node) -> str:
        return f"{self.write(member, Level.SUM)} {self.symbol('in')} {self.write(where, Level.SUM)}"

    def symbol(self, text: str) -> str:
        return text

    def brackets(self, text: str) -> str:
        return f"({text})"

    def braces(self, text: str) -> str:
        return f"{{{text}}}"

    def name(self, text: str) -> str:
        return text

    def call(self, node: Node) -> str:
        return f"{node.text}({self.listed(node.args)})"

    def factors(self, nodes: tuple[Node, ...]) -> list[str]:
        return [self.write(node, Level.POWER) for node in nodes]

    def product(self, nodes: tuple[Node, ...]) -> str:
        return "*".join(self.factors(nodes))

    def quotient(self, top: Node, bottom: Node) -> str:
        return f"{self.write(top, Level.PRODUCT)}/{self.write(bottom, Level.POWER)}"

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.write(base, Level.ATOM)}^{self.write(exponent, Level.ATOM)}"


class _Formal(Printer):
    def __init__(self, bare_names: Set[str], lone_member: str = "") -> None:
        self._bare_names = bare_names
        self._lone_member = lone_member

    def name(self, text: str) -> str:
        return f"Symbol('{text}')" if text.isalpha() and len(text) > 1 and text not in _SPELLED_NAMES else text

    def set(self, members: tuple[Node, ...]) -> str:
        return self.braces(self.listed(members) + self._lone_member * (len(members) == 1))

    def membership(self, member: Node, where: Node) -> str:
        # Without the last comma, `x in (1, 2)` is an interval.
        text = super().membership(member, where)
        return f"{text[:-1]},)" if where.op == "tuple" and len(where.args) == 2 else text

    def call(self, node: Node) -> str:
        # Beside a bare x, x(n) would be read as a product.
        mark = "_" if node.text not in FUNCTIONS and (node.text in self._bare_names or node.text == "I") else ""
        return f"{node.text}{mark}({self.listed(node.args)})"
