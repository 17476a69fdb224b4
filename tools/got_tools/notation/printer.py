"""Trees to the formal notation, with just the brackets that make `parse` return the same tree."""

from collections.abc import Iterable
from enum import IntEnum

from got_tools.notation.tree import RELATIONS, Node
from got_tools.notation.vocabulary import CONSTANTS, GREEK, SETS

_SPELLED_NAMES = frozenset({*CONSTANTS, *GREEK, *SETS})


class Level(IntEnum):
    """How tightly a node binds."""

    STATEMENT = 0
    OR = 1
    AND = 2
    NOT = 3
    RELATION = 4
    SUM = 5
    SIGNED = 6
    PRODUCT = 7
    POWER = 8
    ATOM = 9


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


def show(node: Node) -> str:
    return show_all([node])


def show_all(nodes: Iterable[Node]) -> str:
    statements = list(nodes)
    printer = _Formal(_bare_names(statements))
    return "; ".join(map(printer.write, statements))


def _bare_names(level: list[Node]) -> set[str]:
    names: set[str] = set()
    while level:
        names.update(node.text for node in level if node.op == "name")
        level = [arg for node in level for arg in node.args]
    return names


class Printer:
    """The layout that all styles share. A style overrides the parts that it spells differently."""

    def write(self, node: Node, at_least: int = Level.STATEMENT) -> str:
        text = self._unbracketed(node)
        return text if self.level(node) >= at_least else self.brackets(text)

    def _unbracketed(self, node: Node) -> str:
        match node.op:
            case "number":
                return node.text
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
                return self.brackets(self.listed(node.args))
            case "set" | "where":
                return self.braces((", " if node.op == "set" else " : ").join(map(self.write, node.args)))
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
        return ", ".join(map(self.write, nodes))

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
    def __init__(self, bare_names: set[str]) -> None:
        self._bare_names = bare_names

    def name(self, text: str) -> str:
        return f"Symbol('{text}')" if text.isalpha() and len(text) > 1 and text not in _SPELLED_NAMES else text

    def call(self, node: Node) -> str:
        # Beside a bare x, x(n) would be read as a product.
        mark = "_" if node.text in self._bare_names or node.text == "I" else ""
        return f"{node.text}{mark}({self.listed(node.args)})"
