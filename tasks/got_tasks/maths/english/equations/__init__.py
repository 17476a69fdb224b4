"""From a problem as printed, or in the formal notation, to its goal.

`nouns`, `clauses`, `identities`, `polynomials` and `questions` are the lexicon. `assembly` resolves what they mean,
with `sets` and `givens`.
"""

import re
from contextlib import suppress
from functools import lru_cache

from got.errors import Unread
from got_tasks.maths.english.equations import clauses, identities, nouns, polynomials, questions
from got_tasks.maths.english.equations.assembly import assembled
from got_tasks.maths.english.equations.domains import SAYS_COMPLEX, letters_left_open
from got_tasks.maths.english.equations.doubts import require_plain_algebra
from got_tasks.maths.english.equations.goals import WORDS, Goal
from got_tasks.maths.english.equations.moduli import in_real_parts
from got_tasks.maths.english.equations.notations import require_constants
from got_tasks.maths.english.equations.validation import require_relevant_givens, validated
from got_tasks.maths.english.reading import Reading
from got_tasks.prose import SHARED, Lexicon
from got_tasks.prose.trees import Nodes, member
from got_tools.errors import CalculatorError, LimitError
from got_tools.notation import is_call, name, parse_all
from got_tools.notation.binders import free_names

_LEXICON = Lexicon(SHARED, nouns.LEXICON, clauses.LEXICON, identities.LEXICON, polynomials.LEXICON, questions.LEXICON)
_DEFINITION = re.compile(r"(?:^|;)\s*[A-Za-z]\(\w+\)\s*=")


def read(text: str) -> Reading:
    goal, parts = _read(text)
    letters = sorted(letters_left_open(parts, goal, text, is_false=True))
    # The form that the text gives a number, as in (a + sqrt(b))/c, may be one that the reader cannot match.
    is_supplied = bool(parts) and any(is_call(node, "surd") for node in goal.question.walk())
    if not letters:
        return Reading(goal.text(), is_supplied)
    real = {member(name(letter), "complexes"): member(name(letter), "reals") for letter in letters}
    givens = [*(member(name(letter), "reals") for letter in letters if letter in goal.unknowns), *goal.givens]
    rival = Goal(tuple(given.replace(real) for given in givens), goal.verb, goal.question.replace(real))
    changed = {*rival.givens} - {*goal.givens}
    if rival.question == goal.question and not any(map(free_names, changed)) and "values" not in goal.text():
        return Reading(goal.text(), is_supplied)  # Such a given is true or false, and leads to no other answer.
    doubt = f"whether {' and '.join(letters)} may be complex, or must be real"
    return Reading(goal.text(), is_supplied, rivals=((doubt, rival.text()),))


@lru_cache(maxsize=64)
def _read(text: str) -> tuple[Goal, Nodes]:
    """The goal and, if the text is prose, what its phrases mean."""
    meanings: dict[Goal, Nodes] = {}

    def finish(parts: Nodes) -> Goal:
        require_constants(parts)
        goal = validated(in_real_parts(assembled(parts, text), is_complex=bool(SAYS_COMPLEX.search(text))))
        require_plain_algebra(parts, goal, text)
        require_relevant_givens(goal)
        meanings.setdefault(goal, parts)
        return goal

    if not (parts := _formal(text)):
        goal = _LEXICON.read(text, "PROBLEM", finish)
        return goal, meanings[goal]
    try:
        goal = validated(assembled(parts, text))
        if goal.text() != text:
            require_plain_algebra(parts, goal, text)
        return goal, ()
    except CalculatorError as error:
        raise Unread(str(error), 1.0, final=isinstance(error, LimitError)) from None


def _formal(text: str) -> Nodes:
    """The statements, if the text is in the formal notation."""
    if ";" in text or text.lstrip().startswith(("find ", "factor ")):
        with suppress(CalculatorError):
            parts = parse_all(text, None if _DEFINITION.search(text) else WORDS)
            if parts[-1].op == "command" and parts[-1].text in ("find", "factor") and "=" not in parts[-1].args[0].op:
                return parts
    return ()
