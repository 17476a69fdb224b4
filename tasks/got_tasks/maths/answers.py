"""A claim in the syntax of a result's `answer`, which SymPy reads back as the same value."""

from got_tasks.maths.kernel.syntax import NUMBER_SETS, is_total
from got_tools.notation import MIRRORED, ORDERINGS, Node, conjuncts, is_call, name, number
from got_tools.notation.levels import Level
from got_tools.notation.printer import Printer
from got_tools.notation.vocabulary import GREEK

_FUNCTIONS = {
    "abs": "Abs",
    "ceil": "ceiling",
    "mod": "Mod",
    "min": "Min",
    "max": "Max",
    "power": "Pow",
    "csqrt": "sqrt",
}
_RELATIONS = {"=": "Eq", "!=": "Ne", "and": "And", "or": "Or", "not": "Not"}
_RESERVED = frozenset({"S", "N", "O", "Q", "C", "beta", "gamma", "zeta", "lambda"})


def answer_text(claim: Node) -> str:
    return _SymPy().write(claim)


def interval_of(condition: Node, x: Node) -> tuple[Node, Node, tuple[bool, bool]] | None:
    """Its two ends and whether each belongs, if the condition is at most one bound on each side of x."""
    links = conjuncts(condition)
    ends = {
        (link.op if link.args[0] == x else MIRRORED[link.op]): link.args[link.args[0] == x]
        for link in links
        if link.op in ORDERINGS
    }
    if len({op[0] for op in ends}) != len(links):
        return None
    low, high = ends.get(">", ends.get(">=", Node("neg", (name("oo"),)))), ends.get("<", ends.get("<=", name("oo")))
    return low, high, (">=" in ends, "<=" in ends)


def _is_positive(node: Node) -> bool:
    return is_total(node) and not any(part.op in ("neg", "name") for part in node.walk())


class _SymPy(Printer):
    def write(self, node: Node, at_least: int = Level.STATEMENT) -> str:
        if node.op in _RELATIONS:
            return f"{_RELATIONS[node.op]}({self.listed(node.args)})"
        if is_call(node, "root") and _is_positive(node.args[0]):
            node = Node("pow", (node.args[0], Node("div", (number(1), node.args[1]))))
        if node.op == "where":
            return self._region(node.args[1], *node.args[0].args)
        return super().write(node, at_least)

    def name(self, text: str) -> str:
        if text in NUMBER_SETS:
            return text.capitalize()
        is_word = len(text) > 1 and text.isalpha() and text not in (*GREEK, "oo", "True", "False")
        return f"Symbol('{text}')" if text in _RESERVED or is_word else text

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.write(base, Level.ATOM)}**{self.write(exponent, Level.ATOM)}"

    def call(self, node: Node) -> str:
        args = node.args
        if is_call(node, "sum", "product") and len(args) == 4:
            return f"{node.text.capitalize()}({self.write(args[0])}, ({self.listed(args[1:])}))"
        if node.text == "matrix":
            return f"Matrix([{', '.join(f'[{self.listed(row.args)}]' for row in args)}])"
        if node.text == "cases":
            return f"Piecewise({', '.join(f'({self.listed(case.args)})' for case in args)})"
        if node.text == "divides":
            return f"Eq(Mod({self.listed(args[::-1])}), 0)"
        if node.text == "root":  # SymPy's own root of a negative number is complex.
            return f"real_root({self.listed(args)})"
        return f"{_FUNCTIONS.get(node.text, node.text)}({self.listed(args)})"

    def _region(self, condition: Node, unknown: Node, domain: Node) -> str:
        links = conjuncts(condition)
        if all(link.op == "!=" for link in links):
            excluded = self.listed(link.args[link.args[0] == unknown] for link in links)
            return f"Complement({self.write(domain)}, {{{excluded}}})"
        region = self._reals(condition, unknown)
        return region if domain.text in ("reals", "complexes") else f"Intersection({region}, {self.write(domain)})"

    def _reals(self, condition: Node, unknown: Node) -> str:
        if condition.op == "or":
            return f"Union({', '.join(self._reals(part, unknown) for part in condition.args)})"
        links = conjuncts(condition)
        if interval := interval_of(condition, unknown):
            low, high, closed = interval
            kind = {(True, True): "", (True, False): ".Ropen", (False, True): ".Lopen", (False, False): ".open"}
            return f"Interval{kind[closed]}({self.listed((low, high))})"
        if len(links) > 1:
            return f"Intersection({', '.join(self._reals(link, unknown) for link in links)})"
        point = f"{{{self.write(condition.args[condition.args[0] == unknown])}}}"
        return point if condition.op == "=" else f"Complement(Reals, {point})"
