"""Texts that parse as algebra and may say something else: units, labels, lost exponents and loose roots."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from got_tasks.prose.layout import stretches
from got_tasks.prose.respelling import respelled
from got_tasks.prose.trees import is_variable
from got_tools.notation import Node
from got_tools.notation.scanner import quoted

_GAP = r"(?:\s|~|\\[,;: ])"
_USUAL_PRODUCT = re.compile("[abc]+|[xyz]+|pq|mn|uv|mx|iz")
_BEFORE_ARGUMENT = re.compile(r"(?<![A-Za-z\\0-9])[a-z]{2,4}(?=\}?\s*(?:\\left)?\(|[} ]+(?:\w\b|[0-9\\])|[A-Z])")
_UNIT_LETTERS = frozenset("mgshlpLNJWVAKCF")
_UNITS = re.compile("[kcmd][mgl]|lb|ft|hr")
_LABEL = r"\((?:[0-9]+(?:\.[0-9]+)?|[a-i])\)"
_LABEL_BEFORE = rf"(?:^|(?<=[a-z]{{2}}\s)|(?<=[:.]\s)){_LABEL}(?: +[\w(]|[a-z])"
_LEADER = rf"(?:[0-9)}}]|\b[x-z]|_[a-z]){_GAP}+|(?:…|--|\.\.|dots){_GAP}*"
_TWO_SENSES = {
    rf"{_LABEL_BEFORE}|(?:{_LEADER}){_LABEL}(?=\s*(?:[$.,\n]|$|[a-z]{{2}}))": "may hold a label: drop it, or write *",
    r"\^\{[0-9]\}√": "may be a power or a root's index: write root(x, 3) or x^3*sqrt(x)",
    r"[0-9] (?:Ω|μ[a-zA-Z]\b)": "may be a unit: leave it out, or write the product with *",
    r"[0-9]\^\{?[oO]\b": "may be a degree sign: write °",
    r"\b[ACP]_\{?[0-9n]+\}?\^\{?[0-9k]+": "may count selections: write binomial(n, k), or (C_n)^k for a power",
    r"\+-": "may mean plus or minus: state each equation, or write + (-1)",
    r"\^-?1/[0-9]|\b([a-z])\^[0-9]+\1\b": "does not show where the exponent ends: use brackets",
    r"\\(?:mathbf|boldsymbol|bm|textbf)\s*\{?\s*[a-hj-z]\b\}?": "may be a vector, and those are not understood",
}


def slips(text: str, nodes: list[Node], unknowns: set[str]) -> Iterator[str]:
    """A message for each. `nodes` are all the parts of the trees as the text wrote them."""
    text = respelled(text)
    yield from _of_words(nodes, unknowns, undelimited(text), text)
    yield from _of_functions(nodes, text)
    yield from found_in(text, _TWO_SENSES)
    yield from _of_exponents(nodes, undelimited(text))


def found_in(text: str, advice_by_pattern: dict[str, str]) -> Iterator[str]:
    for pattern, advice in advice_by_pattern.items():
        if found := re.search(pattern, text):
            yield f"{quoted(found[0])} {advice}."


@lru_cache(maxsize=2)
def undelimited(text: str) -> str:
    """What stands outside LaTeX's delimiters, where nobody has seen the formulas typeset."""
    return " ; ".join(stretch.text for stretch in stretches(text) if not stretch.is_math)


def _runs(nodes: list[Node]) -> Iterator[str]:
    """The letters that stand side by side in products, as `cm` does in 49 cm^2."""
    for product in (node for node in nodes if node.op == "mul"):
        bases = (factor.args[0] if factor.op == "pow" else factor for factor in product.args)
        for are_letters, run in groupby(bases, lambda base: is_variable(base) and len(base.text) == 1):
            if are_letters:
                yield "".join(letter.text for letter in run)


def _of_words(nodes: list[Node], unknowns: set[str], plain: str, text: str) -> Iterator[str]:
    """Letters side by side are a product only if the problem uses them in some other way too."""
    uses, runs = Counter(node.text for node in nodes if is_variable(node)), Counter(_runs(nodes))
    in_capitals = Counter("".join(run * count for run, count in runs.items() if len(run) > 1 and run.isupper()))
    for run, count in runs.items():
        word = rf"(?<![A-Za-z\\]){run}(?![A-Za-z])"
        if len(run) > 1 and run.isupper() and re.search(word, text) and any(uses[c] == in_capitals[c] for c in run):
            yield f"{run} may be a segment or one name. Use single letters, or write {'*'.join(run)}."
        strangers = [letter for letter in run if uses[letter] == count * run.count(letter)]
        if not strangers or unknowns & set(run) or _USUAL_PRODUCT.fullmatch(run):
            continue
        set_apart = re.findall(rf"[0-9)}}](?:{_GAP}|\$|\\(?:text|mathrm|mbox) ?\{{)+{word}", text)
        is_unit = len(set_apart) >= count and (len(run) > 1 or run in _UNIT_LETTERS)
        is_unit = is_unit or bool(_UNITS.fullmatch(run) and re.search(f"[0-9]{word}", text))
        is_word = len(run) > 1 and re.search(word if len(strangers) == len(run) else f"[0-9]{word}", plain)
        if is_unit or is_word:
            yield f'"{run}" may be a unit or a word. Leave it out, or write the product with *.'


def _of_functions(nodes: list[Node], text: str) -> Iterator[str]:
    """Letters that only ever stand together before an argument, as in tr(A) and cis x, name a function."""
    runs, uses = list(_runs(nodes)), Counter(node.text for node in nodes if is_variable(node))
    words = [word for word in _BEFORE_ARGUMENT.findall(text) if any(word in run for run in runs)]
    in_words = Counter("".join(words))
    for word in words:
        if not _USUAL_PRODUCT.fullmatch(word) and all(uses[letter] <= in_words[letter] for letter in word):
            yield f'"{word}" may be a function that is not known here. If it is a product, write {"*".join(word)}.'


def _of_exponents(nodes: list[Node], plain: str) -> Iterator[str]:
    """Text copied from a page has (x + 1)2 for a square."""
    for before, after in (pair for node in nodes if node.op == "mul" for pair in pairwise(node.args)):
        end = rf"{before.text}\s+" if before.op == "name" else r"\)\s*"
        if after.op == "number" and (found := re.search(rf"{end}{after.text}(?![0-9])", plain)):
            yield f"{quoted(found[0])} may have lost an exponent: write ^{after.text} or *{after.text}."
    for found in re.finditer(r"\b([0-9]{1,9})\^-?([0-9])/([2-9])\b", plain):
        base, top, bottom = map(int, found.groups())
        if top % bottom and round(base ** (1 / bottom)) ** bottom == base:
            yield f"{quoted(found[0])} does not show where the exponent ends: use brackets."
