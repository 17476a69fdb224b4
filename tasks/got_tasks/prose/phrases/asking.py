"""Phrases that ask, and sentences about the form of the answer."""

from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ZERO, Nodes
from got_tools.notation import Node, call, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

add("ASK", "(please | try to)? (find|compute|determine|calculate|evaluate|give|obtain|derive|enter | work out)")
add("ASK", r"(find | determine) (, WITH_PROOF , | \( WITH_PROOF \) | WITH_PROOF)")
add("ASK", "what is|are | what's | what will be | how much is")
add("WITH_PROOF", "with proof|justification")
add("SUCH_THAT", "such|so that | for which | satisfying | that|which satisfy|satisfies | with the property that")

# An exact answer meets each of these.
define(
    "FORM",
    dict.fromkeys(
        [
            "as a (common | simplified | reduced)? fraction (in lowest|simplest terms|form)?",
            "as an (integer | exact value | improper fraction)",
            "as a decimal",
            "in (simplest radical? | closed | exponential | exact | simplified | reduced) form | in lowest terms",
            "exactly|explicitly",
            "WITH_PROOF",
            "(when written)? in (base 10|ten | decimal notation?)",
        ],
        (),
    ),
)
define("PLACES", {"integer | whole number": ZERO, "tenth": number(1), "hundredth": number(2), "thousandth": number(3)})
add("ROUNDING", "to the nearest PLACES")
add("ROUNDING", "to NUMBER decimal place|places", lambda places: number(places) if 0 <= places <= 100 else None)


@phrase("FORM", "(as a decimal)? (rounded | correct)? ROUNDING")
def _rounded(places: Node) -> Nodes:
    return (call("round", IT, places),)


add("FORMAT", "express|give|write|enter|leave|state|round your|the final? answer|result FORM")
add("FORMAT", "expressing|giving|writing (your|the answer|result | it) FORM")
add("FORMAT", "(expressed | written)? FORM")
add("FORMAT", "you may|can leave|express|give|write your|the answer FORM")
add("FORMAT", "simplify your answer (as much as possible)? | show your work")
add("FORMAT", "(justify|prove your answer|conclusion|result | prove it) (by|using mathematical? induction)?")
add("FORMAT", r"\( FORMAT .? \)")
