"""The phrases around the statements: the setting, who is there, who speaks, and the question.

Groups say what a phrase tells: `count` and `listed` (who is there), `asked`, `speaker`, and the statement as
`quoted`, `reported` or `given`; `that` marks indirect speech.
A phrase without them only repeats the rules of the game.
"""

import re

from got_tasks.knights.reader.clauses import LIST_SEPARATOR, NUMBER

# Words that may be capitalised and are nobody's name.
_NOT_NAMES = (
    "he|she|it|we|you|they|one|each|all|both|none|neither|either|everyone|everybody|someone|somebody|anyone|anybody"
    "|nobody|another|other|others|who|what|which|the|this|that|then|and|but|or|not|if|so|now|next|also|finally|first"
    "|second|third|note|nb|ps|hint|clue|given|givens|fact|facts|rule|rules|known|assume|assumption|suppose|condition"
    "|constraint|premise|info|background|context|answer|solution|question|problem|puzzle|example|statement|statements"
    "|claim|true|false|prove|show|goal|task|narrator|exactly|only|at|of|there|is|are|me|us"
)
_CAPITALISED = rf"(?!(?:{_NOT_NAMES})\b)(?-i:[A-ZÀ-ÖØ-Þ][^\W_]{{0,29}})"
NAME = rf"{_CAPITALISED}(?![\w'-])"

_NAMES = rf"{NAME}(?:(?:{LIST_SEPARATOR}){NAME}){{1,30}}"
_FOLK = r"(?:people|persons|inhabitants|islanders|natives|characters|residents|locals)"
_BOTH = r"knights (?:and|or) knaves"
_ISLAND = r"(?:an?|the|this) (?:very special |special |certain |remote |fictional )?island"
_SAYS = (
    r"(?:then |also )?(?:says|said|claims|claimed|states|stated|asserts|asserted|declares|declared|remarks|remarked"
    r"|replies|replied|responds|adds|added|noted|commented|mentioned|expressed|announces|tells you|told you"
    r"|was heard saying|makes the (?:following )?statement)"
)
_QUOTED = r"""(?:"(?P<quoted>[^"]+)"|'(?P<quoted_singly>(?:[^'\n]|(?<=\w)'(?=\w))+)'(?!\w))"""
_TO_THE_END = rf"""[^.;!?"\n]+?(?=[.;!\n]|$|(?:,|,? and|,? while|,? but) {NAME} {_SAYS}\b)"""
_IS_WHAT = r"(?:is (?:a|the) (?:knight|knave)|are (?:the )?(?:knights|knaves)|is lying|(?:is telling|tells) the truth)"
_WHO = (
    rf"who {_IS_WHAT}(?:,? and who (?:{_IS_WHAT}|a knave|is not))?"
    r"|who is (?:what|who|which)|which is which|what (?:each(?: one| person| of them)? is|they are)|what are they"
    r"|what is each(?: one| person| of them)?|(?:the|their) (?:roles|identities|types)"
    rf"|the (?:role|identity|type) of each(?: character| person| one)?|what (?:are )?(?P<asked>{_NAMES})(?: are)?"
)

_SETTING = (
    r"#+ instructions? #+|(?:solve )?(?:this |the )?knights and knaves(?: puzzle)?",
    rf"(?:assume that )?there (?:exist|are) (?:only )?two (?:types|kinds) of {_FOLK}[:,] {_BOTH}",
    rf"(?:you are )?on {_ISLAND}(?: of {_BOTH})?(?: where)?",
    rf"{_ISLAND} (?:is inhabited (?:only )?by|has (?:only )?two (?:types|kinds) of {_FOLK}[:,]) {_BOTH}",
    r"(?:everyone|(?:every|each)(?: inhabitant| person| islander| of them| of whom)?) "
    r"is (?:either )?a knight(?:,? who always tells the truth,?)? or a knave(?:,? who always lies)?",
    r"knights,? (?:who )?(?:always |only )?(?:tell|speak) the truth|a knight always tells the truth",
    r"knaves,? (?:who )?(?:always |only )?(?:lie|tell lies)|a knave always lies",
    r"based on (?:their|the following|these) statements",
    r"first, explain your reasoning|let's think step by step",
    r"end your answer by clearly stating the identity of each character in the following format:"
    rf"(?:\s*{NAME}: knight/knave)+(?:\s*\.\.\.)?",
    r"and|while|whereas|but|so|then|finally|[.,:;?!]|[-*•](?= )|\d{1,2}[.)](?= )",
)
_COMPANY = (
    rf"you are given the statements from (?P<count>{NUMBER}) characters",
    rf"(?:(?:you|we|I) (?:meet|met|encounter|come across)|there are) "
    rf"(?:(?P<count>{NUMBER}) (?:of the )?{_FOLK}(?:[:,]? (?:named |called )?(?P<listed>{_NAMES}))?)",
    rf"(?:you|we|I) (?:meet|met|encounter|come across) (?P<listed>{_NAMES})",
    rf"(?P<listed>{_NAMES}) are (?:each )?(?:either )?(?:knights or knaves|a knight or a knave)",
    rf"(?P<speaker>{NAME}) (?:says nothing|said nothing|(?:is|stays|remains) silent)",
)
_SPEECH = (
    rf"(?P<speaker>{NAME})(?: {_SAYS}(?:[,:]| that)?|:) ?{_QUOTED}",
    rf"(?:according to|in a statement by|as|in) (?P<speaker>{_CAPITALISED})(?: put it|'s words)?[,:] {_QUOTED}",
    rf"{_QUOTED},? (?:- |{_SAYS} )(?P<speaker>{NAME})(?=[.\n]|$)",
    rf"{_QUOTED},? (?P<speaker>{NAME}) {_SAYS}(?=[.\n]|$)",
    rf"(?P<speaker>{NAME})(?: {_SAYS}[,:]|:) (?!')(?P<quoted>{_TO_THE_END})",
    rf"(?P<speaker>{NAME}) {_SAYS}(?P<that> that)? (?!'|nothing)(?P<reported>{_TO_THE_END})",
    rf'given "(?P<given>[^"]+)"|(?:given(?: that|:)|(?:you|we) know that|it is known that) (?P<known>{_TO_THE_END})',
)
_QUESTION = rf"(?:(?:can you )?(?:infer|determine|find|decide|tell|work out|figure out|identify) )?(?:{_WHO})"

PHRASES = [re.compile(rf"(?:{p})(?!(?<=\w)\w)", re.IGNORECASE) for p in (*_SETTING, *_COMPANY, *_SPEECH, _QUESTION)]
