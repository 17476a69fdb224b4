"""A claim in the result's syntax. Only workers import this."""

from got_tools.notation import parse
from got_tools.symbolic import answer_text, to_sympy


def answer_syntax(claim: str) -> str:
    return answer_text(to_sympy(parse(claim)))
