"""Punctuation, and the words that only hand over to a statement. None of them may change what it says."""

from got_tasks.maths.english.sequences.items import (
    AND,
    CLOSE,
    COMMA,
    IF,
    OPEN,
    OTHERWISE,
    RESTRICTING,
    STOP,
    THEN,
    THEREAFTER,
)
from got_tasks.prose import Lexicon
from got_tasks.prose.trees import Nodes, free_variables, is_variable
from got_tools.notation import Node, is_term

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

add("ITEM", "GLUE|SCOPE")
add("ITEM", "(in | for | about | regarding)? DECLARATION")
define(
    "ITEM",
    {
        ".": (STOP,),
        ",|;": (COMMA,),
        "and|while|but": (AND,),
        "if|when|whenever": (IF,),
        "then": (THEN,),
        "otherwise|else | if not": (OTHERWISE,),
        r"\(": (OPEN,),
        r"\)": (CLOSE,),
        "is|are|be? such that | so that | for|in which | satisfying|verifying | with | that|which": (RESTRICTING,),
        "thereafter|subsequently | after that | from then on": (THEREAFTER,),
        "(the values of)? (the remaining|other | the? subsequent|later) terms are SPECIFIED": (THEREAFTER,),
        "each|every later|subsequent term satisfies": (THEREAFTER,),
    },
)

words(
    "GLUE",
    ": | let | let us | put | suppose|assume|assuming|supposing | given | known | where | here",
    "there is|exists | letting|setting|putting|taking",
    "we? (consider | define | set | denote) | we always? (have | take | know) | knowing | note | recall",
    "(it is | it's | we are | you are) known|given|told",
    "so | that is | namely | also | now | furthermore | moreover | in addition | additionally | together|along with",
    "in general | as usual | finally | in other words | in particular",
    "in the complex plane",
    "as follows | in such a way | in the following way|manner | the following",
    "by | via | using | through | according to | subject to | by means of",
    "is|are|be? RECURSIVELY? SPECIFIED RECURSIVELY? (as | to be)? | RECURSIVELY as?",
    "(it | they | its|whose terms)? satisfy|satisfies|obey|obeys|fulfill|fulfills|meets",
    "it? has|have|having (its terms?)? | it? always? holds|hold true? | is|are true|valid|satisfied",
    "start|starts|starting|begin|begins|beginning with|from",
    "the|a|this|these? following? RULE_WORD | the following two|three conditions|properties|relations|rules",
    "each|every term satisfies | (two | three | the) sequences are SPECIFIED",
    "we? define SUBJECT RECURSIVELY? (by | as follows | :)",
    "(the numbers)? SUBJECT (satisfy|satisfies | is|be|are RECURSIVELY? SPECIFIED | is such that)",
)
words("RECURSIVELY", "recursively|inductively|recurrently")
words(
    "SPECIFIED",
    "defined|given|determined|specified|described|chosen|related",
    "generated|formed|constructed|obtained|calculated|computed|created",
)
words(
    "RULE_WORD",
    "(system of)? linear? recurrence|recurrences|recursive|recursion|recurrent "
    "relation|relations|formula|equation|rule|definition?",
    "relation|relations|relationship|rule|rules|equation|equations|formula|formulas|equality|identity|system",
    "initial|starting? condition|conditions|values | initial|starting value|term|terms | property|properties",
)


@phrase("SUBJECT", "EXPR (,|and EXPR)?")
def _named_in_general(*symbols: Node | None) -> Nodes | None:
    """The `f` or `a_n` of "a_n is defined by", which says nothing yet."""
    named = [symbol for symbol in symbols if symbol]
    return () if all(is_variable(each) or (is_term(each) and free_variables(each)) for each in named) else None
