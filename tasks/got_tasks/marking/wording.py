"""What the words around a formula say of it. Prose also supposes, tries, denies, rounds and counts modulo something."""

import re
from functools import cached_property

from got_tasks.marking.prose import Formula, words_of

_SENTENCE_END = re.compile(r"(?<=[a-z\d$)}\]][.?!])\s+(?=[A-Z])")
_DENIAL = re.compile(
    r"\b(?:false|untrue|contradict\w*|impossible|absurd|incorrect|wrong|error|mistake\w*|invalid|fails?|inconsisten\w*"
    r"|no (?:\w+ )?solutions?|extraneous|discard\w*|reject\w*|violat\w*|never|nonsense|typo"
    r"|(?:not|cannot|\w+n['’]t) (?:\w+ ){0,2}(?:true|hold|satisf\w*|work|possible|valid|correct|equal|match\w*"
    r"|solutions?|case|sense|right|be|consistent|met|meet|happen|roots?))\b|\bno\b(?! \w)|[✗❌]|\\neq?\b|≠|\?",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(
    r"\b(?:if|suppos\w*|assum\w*|whether|unless|would|claims?|says?|said|wrote|not|were|imagine|pretend)\b[^,:.]*$"
    r"|\b(?:needs?|want|require\w*|must|should|check\w*|test\w*|try\w*|verify\w*)\b[^,:.]{0,40}$",
    re.IGNORECASE,
)
_ROUNDED = re.compile(r"\b(?:round\w*|approx\w*|about|roughly|nearest|estimat\w*)\b", re.IGNORECASE)
_WHOLE = re.compile(r"\b(?:remainder|quotient|integer|whole|full|complete|floor|left over|R ?\d)", re.IGNORECASE)
_MODULAR = re.compile(r"mod(?:ulo|ular|ulus)?\b|congruen|\b(?:last|units?|ones) (?:\w+ )?digit|\bclock|\\equiv|≡", re.I)
_OTHER_ARITHMETIC = re.compile(
    r"\bbases?[- ](?:\$|\\\( ?)?(?!10\b)(?:\d+|[bnk]|two|three|four|five|six|seven|eight|nine)\b(?! ?(?:cm|and height))"
    r"|\b(?:binary|octal|hexadecimal|ternary|finite field|cryptarithm)|\\mathbb ?\{?[FZ]\}?[_/]"
    r"|\b(?:operation|operator|defined?)\b[^.]{0,60}(?:\*|\\times|×|\\cdot) ?(?:[a-z] ?=|\$|\\\)| by\b| as\b)",
    re.IGNORECASE,
)

_DERIVING = (
    r"implies|simplif\w+|solv\w+|expand\w*|rearrang\w+|factor\w*|divid\w+|multipl\w+|subtract\w*|add|adding|combin\w+"
    r"|distribut\w+|isolat\w+|squar\w+|rewrit\w+|reduces|becomes|gives|giving|yields|cross|mov\w+|collect\w*|cancel\w*"
    r"|clear\w*|complet\w+|so|thus|hence|therefore|means|leads|equivalently"
)
_FILLING = (
    r"we|us|get|have|obtain|find|can|this|that|which|it|the|to|for|by|from|of|on|both|sides?|each|like|terms?|now|next"
    r"|then|let's|and|an|as|is|be|in|into|out|equation|quadratic|expression|further|left|right|hand|one|all|through"
    r"|fractions?|denominators?|numerator|common|constants?|parentheses|inside|finally|first|form|standard|eliminate|rid"
    r"|inner|cubic|results?|value|step|entire|everything|zero|set|root|taking|take"
)
_DERIVATION = re.compile(rf"(?:(?:{_DERIVING}|{_FILLING})(?: |$))*")
_CONCLUDING = re.compile(r"\b(?:substitut|plug|simplif|expand|rearrang|solv|combin|adding|subtracting|multiplying)")
_CASE = re.compile(
    r"\b(?:let(?!'s)|if|suppos\w+|assum\w+|cases?|try\w*|when|set|setting|consider\w*|or|similarly|other|another|new"
    r"|choos\w+|tak\w+|check\w*|test\w*|example|instead|second|third|fourth|fifth|now for|denote|define"
    r"|for$|at$|with$)\b"
)
_RESHAPING = re.compile(r"\b(?:simplif|rearrang|rewrit|expand|factoring|common denominator|like terms|both sides)")
_BRINGING_IN = re.compile(
    r"\b(?:substitut|plug|using|since|given|know|equations|first equation|original|condition|these)"
)
# The formula that is worked on is then another one, or this one itself.
_POINTING = re.compile(
    r"(?:first|second|third|other|original|both|two) equations?|equations? \W*\d"
    r"|(?:solv\w+|the equation)[\s$\\(]*$",
    re.I,
)
_EVALUATING = re.compile(r"\b(?:calculat|evaluat|comput)", re.IGNORECASE)
_PUTTING_IN = re.compile(r"(?:substitut|plug)\w*(?: in)?[\s$\\(]*$", re.IGNORECASE)
_FOR_ALL = re.compile(
    r"(?i:for (?:all|every|any) )(?:[a-z]{3,} ){0,3}((?:[\s$`,]|\\[()]|and\b|[A-Za-z]\b)++)"
    r"(?![<>≥≤]|\\[lgn]e|such|with|sat)"
)
_IDENTITY = re.compile(r"\bidentity\W*$", re.IGNORECASE)
_REWRITING = re.compile(
    r"\b(?:expand\w*|expansion|factor\w*|simplif\w+|rewrit\w+|identity|complet\w+ the square"
    r"|like terms|partial fractions)\b",
    re.I,
)
_OPERATING = re.compile(r"\b(?:divid|multipl|subtract|add|squar|solv|root|clear|cross|out\b|isolat|set\b|tak)")
_PARTLY = re.compile(
    r"\b(?:numerator|denominator|inside|parentheses|first|each|left|right|term|quadratic|side|and|common factor)\b"
)
_A_PART = re.compile(r"\b(?:numerator|denominator|inside|inner|parenthes|each|left|right|side|part|term\b|separate)")
_LINKS_ONLY = re.compile(
    r"(?:[\s$`*,.:;{}&⇒]|=>"
    r"|\b(?:so|thus|hence|therefore|then|and|or|we (?:get|have|obtain)|which|this|gives|means)\b)*",
    re.IGNORECASE,
)
_WINDOW = 250


def is_asserted(before: str, after: str) -> bool:
    """Whether what stands between these is neither supposed, nor denied in its sentence or the next."""
    before = _SENTENCE_END.split(before[-_WINDOW:])[-1]
    after = " ".join(_SENTENCE_END.split(after[:_WINDOW])[:2])
    return not (_SUPPOSED.search(before) or _DENIAL.search(before) or _DENIAL.search(after))


class Wording:
    """The prose around one formula. `lead` is all since the formula before, and `sequel` is the next step."""

    def __init__(self, text: str, formula: Formula, lead: str, sequel: str) -> None:
        self._lead = lead[-4 * _WINDOW :]
        self.before = _SENTENCE_END.split(text[max(0, formula.start - _WINDOW) : formula.start])[-1]
        self._after = f"{text[formula.end : formula.end + _WINDOW]} {sequel[:_WINDOW]}"
        self._sentence = self.before + text[formula.start : formula.end] + _SENTENCE_END.split(self._after)[0]

    def is_asserted(self) -> bool:
        return is_asserted(self.before, self._after)

    @cached_property
    def is_denied(self) -> bool:
        return bool(_DENIAL.search(self._sentence))

    def follows_previous(self) -> bool | None:
        """Whether it is said to come from the formula before it alone. None if nothing stands between them."""
        words = words_of(self._lead)
        if _POINTING.search(self._lead):
            return False
        if not words:
            return False if re.search(r",|;|\\quad|\n\s*(?:-|\d+\.) ", self._lead) else None
        if re.fullmatch(r"[\s$\\)\]]*,[\s$\\)\]]*or(?: equivalently,?)?[\s$\\(\[]*", self._lead):
            return True
        if _RESHAPING.search(words_of(self.before[-len(self._lead) :])) and not _BRINGING_IN.search(words):
            return not self.opens_case
        return bool(_DERIVATION.fullmatch(words) and re.search(rf"\b(?:{_DERIVING})\b", words))

    def follows_earlier(self) -> bool:
        is_worked_out = _CONCLUDING.search(words_of(self.before[-len(self._lead) :])) or self.follows_previous()
        return bool(is_worked_out) and not self.opens_case and not words_of(self._lead).endswith("and")

    def is_definition(self) -> bool:
        return bool(re.search(r"\b(?:let|set|setting|define|denote|substitut\w+|using|since)$", words_of(self.before)))

    @cached_property
    def opens_case(self) -> bool:
        return bool(_CASE.search(words_of(self._lead)) or _PUTTING_IN.search(self._lead))

    def says_simplified(self) -> bool:
        return _is_rewriting(self._lead)

    def may_work_out(self) -> bool:
        """Whether nothing, or only talk of calculating, stands between it and the formula before."""
        is_evaluated = _EVALUATING.search(self._lead) and len(self._lead) < 80 and not re.search(r"\d", self._lead)
        return self.follows_previous() is None or (bool(is_evaluated) and not self.opens_case)

    def says_rewritten(self) -> bool:
        """Whether the whole of the expression before it is said to change its form."""
        words = words_of(self._lead)
        is_one_remark = len(words.split()) < 14 and not re.search(r"\$|\\\(", self._lead.strip("$ \n"))
        return (
            is_one_remark
            and bool(_REWRITING.search(words))
            and not _A_PART.search(words)
            and not _BRINGING_IN.search(words)
        )

    def gives_root(self) -> bool:
        if re.match(r"\W*is (?:a|the|one) (?:\w+ )?(?:root|solution)\b", self._after):
            return True
        return (
            bool(
                re.search(
                    r"\b(?:solv\w+|gives|yields|find|get|so|implies|roots?|solutions?)\b", words_of(self.before[-60:])
                )
            )
            and not self.opens_case
        )

    def is_rounded(self) -> bool:
        return bool(_ROUNDED.search(self._sentence))

    def drops_remainder(self) -> bool:
        return bool(_WHOLE.search(self.before + self._after[:_WINDOW]))

    def is_modular(self) -> bool:
        return bool(_MODULAR.search(self._sentence))

    def claims_identity(self, letters: frozenset[str]) -> bool:
        """Whether it is called an identity, or said to hold for all values of each of these letters."""
        named = "".join(found[1] for found in _FOR_ALL.finditer(self._sentence))
        return letters <= set(re.findall(r"(?<![A-Za-z\\])[A-Za-z]\b", named)) or bool(_IDENTITY.search(self.before))

    def says_reshaped(self) -> bool:
        """Whether it is said to be the relation before it in another form, with no other fact brought in."""
        words = words_of(self._lead)
        return bool(self.follows_previous()) and bool(
            _RESHAPING.search(words) or _OPERATING.search(words) or words == "implies"
        )

    def claims_rewriting(self) -> bool:
        return bool(_REWRITING.search(self.before)) and "equat" not in self.before


def _is_rewriting(between: str) -> bool:
    """Whether the words only say that a form is changed, and not the value."""
    words = words_of(between)
    is_bare = not re.search(r"\d", between) and _DERIVATION.fullmatch(words) and not _OPERATING.search(words)
    return bool(is_bare and _REWRITING.search(words))


def says_equal(before: str, between: str) -> bool:
    """Of two expressions: "A simplifies to B", or "we factor A as B"."""
    words, opening = words_of(between), words_of(before[-40:])
    if re.search(r"\b(?:of|by|from|than|times|plus|minus|and|with|to)$", opening) and "\\[" not in before[-4:]:
        return False
    if words in ("as", "to get", "into") and re.search(r"\b(?:factor|rewrit|writ|expand|simplif|express)\w*$", opening):
        return True
    return words in ("equals", "which equals", "is equal to") or (_is_rewriting(between) and not _PARTLY.search(words))


def only_links(prose: str) -> bool:
    """Whether the prose between a step's formulas says nothing of its own."""
    rest = re.sub(r"(?m)^\W*(?:Step )?\d+[.):]|\\[()\[\]\\]|\\(?:implies|Rightarrow|quad|text)", " ", prose)
    return bool(_LINKS_ONLY.fullmatch(rest))


def has_other_arithmetic(text: str) -> bool:
    """Whether its numerals or its signs may mean something else than usual."""
    return bool(_OTHER_ARITHMETIC.search(text))
