"""Rewrite the pieces of a formula into the grammar's tokens.

Whatever depends on context is settled here: LaTeX's arguments, bars, braces, subscripts, and
whether `f(` is a call. What is left is LALR(1).
"""

from collections.abc import Collection, Iterator
from itertools import pairwise

from got_tools.errors import LimitError, NotationError
from got_tools.limits import MAX_NESTING
from got_tools.notation.functions import BINDING, FUNCTIONS
from got_tools.notation.scanner import quoted
from got_tools.notation.vocabulary import COMMANDS, IN_TERMS_OF, KEYWORDS, PREFIX_FUNCTIONS, REWRITTEN, SETS

Token = tuple[str, str]

TOO_DEEP = f"The formula is nested more than {MAX_NESTING} deep, which is the limit."
_KINDS = {
    **dict.fromkeys(["=", "!=", "<", "<=", ">", ">=", "in", "∉", "≡", "∣", "∤"], "RELATION"),
    **dict.fromkeys(["+", "-"], "SIGN"),
    **dict.fromkeys(["*", "/", "%"], "TIMES"),
    **dict.fromkeys(COMMANDS, "COMMAND"),
    **{word: f"_{word.upper()}" for word in KEYWORDS - {"in"}},
    IN_TERMS_OF: "_TERMS",
    "(": "_OPEN",
    ")": "_CLOSE",
    r"\{": "_OPEN_SET",
    r"\}": "_CLOSE_SET",
    ",": "_COMMA",
    ":": "_COLON",
    ";": "_SEMICOLON",
    "^": "_POWER",
    "!": "BANG",
    "°": "DEGREES",
    "...": "DOTS",
    "→": "_COMMA",
    "mod": "_MOD",
}
_CLOSERS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", "⌊": "⌋", "⌈": "⌉", "|": "|"}
_BRACKET_FUNCTIONS = {"⌊": "floor", "⌈": "ceil", "|": "abs"}
_TUPLE = ("FUNCTION", "()")
# An "in" after which a pair is two members, and no interval.
_AMONG = ("RELATION", "among")
_ROOTS = {"√": "", "∛": "3", "∜": "4"}
_ENDS_OPERAND = frozenset({"NUMBER", "NAME", "_CLOSE", "_CLOSE_SET", "BANG", "DEGREES", "DOTS"})
_BESIDE_A_SET = frozenset({"", "=", "!=", "(", ")", ",", ";", ":", IN_TERMS_OF, *KEYWORDS, *COMMANDS})


def _mark(piece: str) -> Token:
    return _KINDS[piece], piece


def _bracketed(tokens: list[Token]) -> list[Token]:
    return [_mark("("), *tokens, _mark(")")]


def _call(function: str, *arguments: list[Token]) -> list[Token]:
    listed = [token for argument in arguments for token in (_mark(","), *argument)]
    return [("FUNCTION", function), *_bracketed(listed[1:])]


def _fraction(top: list[Token], bottom: list[Token]) -> list[Token]:
    return _bracketed([*_bracketed(top), _mark("/"), *_bracketed(bottom)])


def _is_name(piece: str) -> bool:
    return piece.startswith("Symbol(") or (piece.isascii() and piece.isalpha() and piece not in _KINDS)


def _is_number(piece: str) -> bool:
    return piece.isascii() and piece[-1:].isdigit()


def _is_whole_number(tokens: list[Token]) -> bool:
    return [kind for kind, _ in tokens] == ["NUMBER"]


class Normaliser:
    def __init__(self, pieces: list[str], functions: Collection[str] | None) -> None:
        self._pieces = _without_idle_braces(pieces)
        self._at = 0
        self._depth = 0
        self._functions = functions
        self._bare = {piece for piece, after in pairwise([*self._pieces, ""]) if after not in ("(", "_")}
        self._iterated = {"f", "g", "h"} - _plainly_indexed(self._pieces)
        braced_script = any(mark in ("_", "^") and after == "{" for mark, after in pairwise(pieces))
        is_formal = not braced_script and not COMMANDS.isdisjoint(pieces)
        self._latex = any((piece == "_" and not is_formal) or piece.startswith("\\") for piece in pieces)
        self._beside_a_set = _BESIDE_A_SET if braced_script else _BESIDE_A_SET | {"{", "}"}

    def tokens(self) -> list[Token]:
        return self._until("")

    def _peek(self, ahead: int = 0) -> str:
        place = self._at + ahead
        return self._pieces[place] if 0 <= place < len(self._pieces) else ""

    def _take(self) -> str:
        self._at += 1
        return self._peek(-1)

    def _skip(self, piece: str) -> bool:
        found = self._peek() == piece
        self._at += found
        return found

    def _until(self, closer: str) -> list[Token]:
        """The tokens up to a closing bracket, which is consumed."""
        tokens: list[Token] = []
        while True:
            piece = self._take()
            after_operand = bool(tokens) and tokens[-1][0] in _ENDS_OPERAND
            # In |2|x| - 1| the second bar opens.
            if piece == closer and (piece != "|" or (after_operand and not self._is_coefficient(tokens))):
                return tokens
            if not piece:
                raise NotationError(f"A closing {quoted(closer)} is missing.")
            if piece in (r"\over", r"\choose"):
                rest = self._nested(closer)
                return _fraction(tokens, rest) if piece == r"\over" else _call("binomial", tokens, rest)
            if piece == "|" and after_operand and "|" not in self._pieces[self._at :]:
                piece = "∣"
            if piece == "∣" and closer in ("}", r"\}") and _mark(":") not in tokens:
                piece = ":"
            item = [_mark(piece)] if piece == "mod" and after_operand else self._item(piece)
            if item[:1] == [_TUPLE] and tokens[-1:] == [_mark("in")]:
                tokens[-1] = _AMONG
            tokens += item

    def _is_coefficient(self, tokens: list[Token]) -> bool:
        return tokens[-1][0] == "NUMBER" and _is_name(self._peek()) and "|" in self._pieces[self._at :]

    def _nested(self, closer: str) -> list[Token]:
        self._descend()
        tokens = self._until(closer)
        self._depth -= 1
        return tokens

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise LimitError(TOO_DEEP)

    def _item(self, piece: str) -> list[Token]:
        if _is_number(piece):
            return [("NUMBER", piece)]
        if piece in _CLOSERS:
            return self._brackets(piece)
        if piece == "^" and self._skip("{"):
            return [_mark("^"), *_bracketed(self._nested("}"))]
        if piece in FUNCTIONS or piece in REWRITTEN:
            return self._built_in(piece)
        if piece in _KINDS:
            return [_mark(piece)]
        if _is_name(piece):
            return self._name(piece[7:-1].strip(" '\"") if piece.startswith("Symbol(") else piece)
        return self._command(piece)

    def _brackets(self, opener: str) -> list[Token]:
        before = self._peek(-2)
        inner = self._nested(_CLOSERS[opener])
        if opener in _BRACKET_FUNCTIONS:
            return _call(_BRACKET_FUNCTIONS[opener], inner)
        if opener == r"\{" or (opener == "{" and self._is_set(before, inner)):
            members = inner[:-1] if len(inner) > 1 and inner[-1] == _mark(",") else inner
            return [_mark(r"\{"), *members, _mark(r"\}")]
        if opener == "(" and before in BINDING:
            return _bracketed(_with_binder(inner))
        if opener == "(" and inner[-1:] == [_mark(",")]:
            return [_TUPLE, *_bracketed(inner[:-1])]
        if opener == "[" and before == "in":
            return _call("[]", inner)
        return _bracketed(inner)

    def _is_set(self, before: str, inner: list[Token]) -> bool:
        """Bare braces are a set in plain text, and only group in LaTeX."""
        if any(inner[place][0] in ("_COMMA", "_COLON") for place in _outermost(inner)):
            return True
        if r"\over" in self._pieces or r"\choose" in self._pieces:
            return False
        if not inner or before == "in" or before == self._peek() == "":
            return True
        return not self._latex and before in self._beside_a_set and self._peek() in self._beside_a_set

    def _argument(self, *, one_digit: bool = False) -> list[Token]:
        """What a LaTeX command or a script applies to: a group, or else one piece."""
        piece = self._take()
        if piece in ("{", "("):
            return self._nested(_CLOSERS[piece])
        if one_digit and piece.isdigit() and len(piece) > 1:
            self._at -= 1
            self._pieces[self._at], piece = piece[1:], piece[0]
        if _is_name(piece) and piece not in FUNCTIONS:
            return [("NAME", piece)]
        if not piece or piece in _KINDS:
            raise NotationError(f"An argument is missing after {quoted(self._peek(-2))}.")
        self._descend()
        tokens = self._item(piece)
        self._depth -= 1
        return tokens

    def _scripts(self) -> tuple[list[Token], list[Token]]:
        """The subscript and the superscript, in either order. One that is absent is empty."""
        scripts: dict[str, list[Token]] = {}
        while self._peek() in ("_", "^") and self._peek() not in scripts:
            mark = self._take()
            scripts[mark] = self._argument() or _bracketed([])
        return scripts.get("_", []), scripts.get("^", [])

    def _name(self, text: str) -> list[Token]:
        if self._peek() == "^" and self._subscript_follows_power():
            index, power = self._scripts()
            return [*_call(text, index), _mark("^"), *_bracketed(power)]
        if self._skip("_"):
            if text in SETS:
                raise NotationError("A set of numbers with an index is not in the notation.")
            index = self._argument()
            takes_more = text in (self._iterated if self._functions is None else self._functions)
            if takes_more and self._skip("("):
                return _call(text, index, self._nested(")"))
            return _call(text, index)
        return [("FUNCTION" if self._peek() == "(" and self._is_function(text) else "NAME", text)]

    def _subscript_follows_power(self) -> bool:
        if self._peek(1) == "{":
            return self._peek(3) == "}" and self._peek(4) == "_"
        return _is_number(self._peek(1)) and self._peek(2) == "_"

    def _is_function(self, text: str) -> bool:
        if text in ("pi", "I"):
            return False
        if self._functions is not None:
            return text in self._functions
        return text not in self._bare or (self._peek(1).isdigit() and self._peek(2) == ")")

    def _built_in(self, function: str) -> list[Token]:
        if function == "sqrt" and self._peek() != "(":
            return self._root("")
        if function not in PREFIX_FUNCTIONS and function not in ("sec", "csc"):
            return [("FUNCTION", function)]
        base, power = self._scripts()
        if self._peek() == "{" and self._peek(1) == "(":
            function_kind = "PREFIX"
        else:
            function_kind = "SCRIPTED" if self._peek() in ("(", "[") else "PREFIX"
        return [(function_kind, function), *_bracketed(base), *_bracketed(power)]

    def _command(self, piece: str) -> list[Token]:
        if piece in _ROOTS:
            return self._root(_ROOTS[piece])
        if piece == r"\frac":
            return self._frac()
        if piece == r"\binom":
            return _call("binomial", self._argument(one_digit=True), self._argument(one_digit=True))
        if piece in ("∑", "∏", r"\lim"):
            below, above = self._scripts()
            function = {"∑": "sum", "∏": "product"}.get(piece, "limit")
            return [("BIG", function), *_bracketed(below), *_bracketed(above)]
        if piece == r"\pmod":
            return [("_MODULO", "mod"), *_bracketed(self._argument())]
        if piece == r"\boxed":
            return _bracketed(self._argument())
        if piece == r"\overline" and self._peek(self._peek() == "{") in ("z", "w", "omega"):
            return _call("conjugate", self._argument())
        if piece == "∅":
            return [_mark(r"\{"), _mark(r"\}")]
        if piece in _CLOSERS.values():
            raise NotationError(f"{quoted(piece)} closes no bracket.")
        raise NotationError(f"{quoted(piece)} is not in the notation.")

    def _root(self, degree: str) -> list[Token]:
        index = self._nested("]") if self._skip("[") else [("NUMBER", degree)] if degree else []
        radicand = self._name(self._take()) if self._peek(1) == "_" and _is_name(self._peek()) else self._argument()
        return _call("root", radicand, index) if index else _call("sqrt", radicand)

    def _frac(self) -> list[Token]:
        after_number = _is_number(self._peek(-2)) and self._peek(-3) not in ("^", "_")
        top, bottom = self._argument(one_digit=True), self._argument(one_digit=True)
        if after_number and _is_whole_number(top) and _is_whole_number(bottom):
            raise NotationError("A number before a fraction is ambiguous: write 2 + 1/2 or 2*(1/2).")
        return _fraction(top, bottom)


def _outermost(tokens: list[Token]) -> Iterator[int]:
    """The places of the tokens that stand in no brackets."""
    depth = 0
    for place, (kind, _) in enumerate(tokens):
        depth += kind.startswith("_OPEN") - kind.startswith("_CLOSE")
        if depth == 0:
            yield place


def _with_binder(arguments: list[Token]) -> list[Token]:
    commas, marked = 0, list(arguments)
    for place in _outermost(arguments):
        commas += arguments[place] == _mark(",")
        if commas == 1 and arguments[place] == _mark("in"):
            marked[place] = _AMONG
    return marked


def _without_idle_braces(pieces: list[str]) -> list[str]:
    """Equation editors write `{a}_{n}` for `a_{n}`."""
    kept: list[str] = []
    for piece in pieces:
        if piece == "_" and len(kept) >= 3 and kept[-3] == "{" and kept[-1] == "}" and _is_name(kept[-2]):
            kept[-3:] = [kept[-2]]
        kept.append(piece)
    return kept


def _plainly_indexed(pieces: list[str]) -> set[str]:
    """The letters that somewhere have a short index and no argument, which tells f_n(1 + f_n) from f_n(x)."""
    padded = [*pieces, "", "", ""]
    return {
        letter
        for place, letter in enumerate(pieces)
        if padded[place + 1] == "_" and padded[place + 2] not in ("{", "(") and padded[place + 3] != "("
    }
