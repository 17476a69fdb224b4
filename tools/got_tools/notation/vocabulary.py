"""The names that the notation knows, and their other spellings."""

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega Delta Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθκλμνξπρστφχψωΔΩ", strict=True))

TRUTHS = frozenset({"True", "False"})
CONSTANTS = frozenset({"pi", "oo", "I", "E", *TRUTHS})
SETS = frozenset({"integers", "rationals", "reals", "complexes", "naturals"})
POSITIVE_SETS = {"positiveintegers": "integers", "positiverationals": "rationals", "positivereals": "reals"}
KEYWORDS = frozenset({"and", "or", "not", "for", "if", "in"})
COMMANDS = frozenset({"find", "show", "factor", "solve", "simplify", "expand"})
IN_TERMS_OF = "in terms of"

# These may stand before their argument without brackets, as in `sin 2x`.
PREFIX_FUNCTIONS = frozenset(
    {"sin", "cos", "tan", "cot", "asin", "acos", "atan", "acot", "log", "lg", "ln", "exp", "re", "im"}
)
# These are functions wherever they stand. The table's other names are English words too, and count only before "(".
RESERVED_FUNCTIONS = PREFIX_FUNCTIONS | frozenset(
    "sqrt abs floor ceil factorial conjugate numerator denominator digitsum prime square values simple the root surd "  # noqa: SIM905
    "binomial mod limit CRootOf roots round least greatest count sum product gcd lcm min max cases coefficient".split()
)

# Functions that are rewritten into those of the table as they are parsed, and how many arguments they take.
REWRITTEN = {"cbrt": 1, "Rational": 2, "Eq": 2, "Ne": 2, "sec": 1, "csc": 1, "ln": 1, "lg": 1}

# Other spellings of a word, with or without LaTeX's backslash.
WORDS = {
    **{word.capitalize(): word for word in ("abs", "mod", "sum", "product", "min", "max", "re", "im", *SETS)},
    **{f"arc{word}": f"a{word}" for word in ("sin", "cos", "tan", "cot")},
    **{letter: word for word, letter in GREEK.items()},
    "ceiling": "ceil",
    "RootOf": "CRootOf",
    "ComplexRootOf": "CRootOf",
    "real_root": "root",
    "infinity": "oo",
    "infty": "oo",
    "inf": "oo",
    "lamda": "lambda",
    "varphi": "phi",
    "ϕ": "phi",
    "varepsilon": "epsilon",
    "vartheta": "theta",
}


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {spelling: symbol for symbol, spellings in table.items() for spelling in spellings.split()}


SYMBOLS = _spellings(
    {
        "-": "− – ‐ ‑",
        "*": r"× · ⋅ ∙ ∗ • \cdot \times \ast \bullet",
        "/": r"÷ ∕ ⁄ \div",
        "^": "**",
        "=": "== :=",
        "!=": r"≠ \ne \neq",
        "<": r"\lt",
        ">": r"\gt",
        "<=": r"≤ ⩽ ≦ \le \leq \leqslant \leqq",
        ">=": r"≥ ⩾ ≧ \ge \geq \geqslant \geqq",
        "≡": r"\equiv",
        "∣": r"\mid",
        "∤": r"\nmid",
        "∉": r"\notin",
        "→": r"-> \to \rightarrow \longrightarrow",
        "...": r"… ⋯ \dots \ldots \cdots \dotsb \dotsc \dotsm",
        "|": r"\vert \lvert \rvert",
        "⌊": r"\lfloor",
        "⌋": r"\rfloor",
        "⌈": r"\lceil",
        "⌉": r"\rceil",
        "[": r"\lbrack",
        "]": r"\rbrack",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        "√": r"\sqrt",
        "∑": r"Σ \sum",
        "∏": r"Π \prod",
        "∅": r"\emptyset \varnothing EmptySet",
        r"\frac": r"\dfrac \tfrac \cfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\overline": r"\bar",
        r"\lim": "lim",
        "mod": r"\bmod",
        "oo": "∞",
        "in": "∈",
        "and": r"∧ \land \wedge",
        "or": r"∨ \lor \vee",
        "not": r"¬ \neg \lnot",
    }
)
