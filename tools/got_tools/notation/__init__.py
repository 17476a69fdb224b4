"""One notation for plain, SymPy, LaTeX and Unicode mathematics. docs/notation.md describes it."""

from got_tools.notation.numbers import integer_value, number
from got_tools.notation.parser import parse, parse_all
from got_tools.notation.printer import show, show_all
from got_tools.notation.tree import RELATIONS, Node, call, name
from got_tools.notation.typesetter import typeset
from got_tools.notation.vocabulary import CONSTANTS, FUNCTIONS, SETS

__all__ = [
    "CONSTANTS",
    "FUNCTIONS",
    "RELATIONS",
    "SETS",
    "Node",
    "call",
    "integer_value",
    "name",
    "number",
    "parse",
    "parse_all",
    "show",
    "show_all",
    "typeset",
]
