"""One notation for plain, SymPy, LaTeX and Unicode mathematics. docs/language.md describes it."""

from got_tools.notation.functions import FUNCTIONS as FUNCTIONS, TABLE as TABLE, Function as Function
from got_tools.notation.numbers import integer_value as integer_value, number as number
from got_tools.notation.parser import parse as parse, parse_all as parse_all
from got_tools.notation.printer import show as show, show_all as show_all
from got_tools.notation.tree import (
    MIRRORED as MIRRORED,
    ORDERINGS as ORDERINGS,
    RELATIONS as RELATIONS,
    Node as Node,
    call as call,
    conjuncts as conjuncts,
    is_call as is_call,
    is_term as is_term,
    is_total as is_total,
    name as name,
)
from got_tools.notation.typesetter import typeset as typeset
from got_tools.notation.vocabulary import CONSTANTS as CONSTANTS, SETS as SETS
