"""Text to trees."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from importlib.resources import files
from importlib.util import cache_from_source
from itertools import pairwise
from typing import Any, cast
from zlib import crc32

from lark import Lark, Token, UnexpectedToken, __version__ as lark_version
from lark.lexer import Lexer

from got_tools.errors import LimitError, NotationError
from got_tools.limits import MAX_NESTING
from got_tools.notation import normaliser
from got_tools.notation.builder import Builder
from got_tools.notation.scanner import quoted, scan
from got_tools.notation.tree import Node
from got_tools.notation.vocabulary import POSITIVE_SETS

# One pair of brackets usually holds a sum of products. Trees this deep are still safe to recurse on.
_MAX_DEPTH = 2 * MAX_NESTING + 10
_LONGEST_CACHED = 5_000


def parse(text: str, functions: Collection[str] | None = None) -> Node:
    """One expression or statement.

    `f(` is a call if f is built in or among `functions`; without `functions`, if f never stands
    bare in the text. Raises NotationError or LimitError.
    """
    first, *rest = parse_all(text, functions)
    if rest:
        raise NotationError(f"{quoted(text)} holds several statements where one was expected.")
    return first


def parse_all(text: str, functions: Collection[str] | None = None) -> tuple[Node, ...]:
    """Statements separated by semicolons."""
    parser = _parse if len(text) > _LONGEST_CACHED else _cached_parse
    return parser(text, None if functions is None else frozenset(functions))


def _parse(text: str, functions: frozenset[str] | None) -> tuple[Node, ...]:
    tokens = normaliser.Normaliser(scan(text, functions or ()), functions).tokens()
    if not tokens:
        raise NotationError("The formula is empty.")
    for (kind, left), (next_kind, right) in pairwise(tokens):
        if kind == next_kind == "NUMBER":
            raise NotationError(f"An operator is missing in {quoted(f'{left} {right}')}.")
    parser = _statement if len(text) > _LONGEST_CACHED else _cached_statement
    ends = [place for place, (kind, _) in enumerate(tokens) if kind == "_SEMICOLON"]
    ends += [len(tokens)] * (tokens[-1][0] != "_SEMICOLON")
    statements = []
    for before, end in pairwise([-1, *ends]):
        try:
            statements.append(parser(tuple(tokens[before + 1 : end])))
        except UnexpectedToken as error:
            stray = error.token or ";" * (end < len(tokens))
            fault = f"has {quoted(stray)} out of place" if stray else "ends too soon"
            raise NotationError(f"The formula {quoted(text)} {fault}.") from None
    return tuple(statements)


def _statement(tokens: tuple[normaliser.Token, ...]) -> Node:
    statement = cast("Node", _grammar().parse(cast("str", tokens)))
    _check(statement)
    return statement


_cached_parse = lru_cache(maxsize=4096)(_parse)
_cached_statement = lru_cache(maxsize=1024)(_statement)  # The goals of one search share most of their givens.


def _check(statement: Node) -> None:
    """Go level by level, since the tree is not yet known to be shallow enough for recursion."""
    level = [statement]
    for _ in range(_MAX_DEPTH):
        for node in level:
            if node.op == "≡":
                raise NotationError("A congruence needs its modulus, as in a ≡ b (mod 7).")
            if node.text == "[]" or node.text in POSITIVE_SETS:
                raise NotationError('An interval or a set of positive numbers can only follow "in".')
        level = [arg for node in level for arg in node.args]
        if not level:
            return
    raise LimitError(normaliser.TOO_DEEP)


class _Tokens(Lexer):
    """Hands lark the tokens that the normaliser made."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        return (Token(kind, text) for kind, text in tokens)


@cache
def _grammar() -> Lark:
    """Its tables take a tenth of a cold start to build, so they are kept beside this module's bytecode."""
    source = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    build = partial(Lark, source, parser="lalr", lexer=_Tokens, transformer=Builder())
    kept = f"{cache_from_source(__file__)}.{crc32((source + lark_version).encode()):x}.lark"
    if os.path.exists(kept):
        return build(cache=kept)
    if sys.dont_write_bytecode:
        return build()
    grammar = build(cache=(unfinished := f"{kept}.{os.urandom(8).hex()}"))
    with suppress(OSError):  # The folder may be read-only.
        os.replace(unfinished, kept)
    return grammar
