"""Dice, coins, choices and arrangements, where the wording is formulaic."""

from got_tasks.maths.english.general.meanings import ask, equal
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import ONE, ZERO, Nodes, about, make
from got_tools.notation import Node, call, name, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_ROLL = name("#roll")


def _chance(event: Nodes, space: Node) -> Nodes:
    return ask(call("probability", conjunction(event), make("in", _ROLL, space)))


add("CHANCE", "(what is | find|compute|determine|calculate) the probability|chance")
add("HOW_OFTEN", "NUMBER times")
define("HOW_OFTEN", {"twice": 2})
add("SIDES", "NUMBER sided")
add("DIE", "(fair|standard|ordinary|regular|,)* SIDES? dice|die", lambda sides: sides or 6)
add("ROLLED", "is|are rolled|tossed|thrown")
add("DICE", "NUMBER DIE ~ROLLED | (we|i|you roll|toss) NUMBER DIE", lambda count, sides: (count, sides))
add("DICE", "a pair of DIE ~ROLLED", lambda sides: (2, sides))
add("DICE", "a DIE ~ROLLED HOW_OFTEN", lambda sides, count: (count, sides))
add(
    "SHOWN",
    "(of (the|all) (two|three|four)? (numbers|rolls|dice|results|faces) (rolled|shown|showing|obtained)? (on the"
    " two? dice)? | rolled)?",
)
add(
    "OF_DICE",
    "that (the|their) TOTAL ~SHOWN (VERBS | will be PROPERTIES)",
    lambda total, said: about(said, call(total, _ROLL)) if total in ("sum", "product") else None,
)
add(
    "OF_DICE",
    "of (rolling|getting|obtaining) a sum|total of NUMBER",
    lambda total: (equal(call("sum", _ROLL), number(total)),),
)
add(
    "OF_DICE",
    "that HOW_MANY NUMBER (of the dice)? show|shows (a|an) NUMBER",
    lambda op, count, face: (make(op, call("occurrences", number(face), _ROLL), number(count)),),
)


@phrase("QUESTION", "(when|if)? DICE .|, ~CHANCE OF_DICE")
def _dice(dice: tuple[int, int], event: Nodes) -> Nodes:
    return _chance(event, call("tuples", call("between", ONE, number(dice[1])), number(dice[0])))


add("FLIPPED", "is|are flipped|tossed (simultaneously)?")
add("COINS", "NUMBER fair coins ~FLIPPED | (we|i|you flip|toss) NUMBER fair coins")
add("COINS", "a fair coin ~FLIPPED HOW_OFTEN | (we|i|you flip|toss) a fair coin HOW_OFTEN")
define("FACE", {"heads|head": ONE, "tails|tail": ZERO})
add(
    "OF_COINS",
    "(of (getting|obtaining|flipping) | that (we|i|you) get) HOW_MANY NUMBER FACE",
    lambda op, count, face: (make(op, call("occurrences", face, _ROLL), number(count)),),
)
add(
    "OF_COINS",
    "that HOW_MANY NUMBER (of (them | the flips|coins|tosses) | flips|coins)? (come up | are | show | land) FACE",
    lambda op, count, face: (make(op, call("occurrences", face, _ROLL), number(count)),),
)
add(
    "QUESTION",
    "(when|if)? COINS .|, ~CHANCE OF_COINS",
    lambda count, event: _chance(event, call("tuples", Node("set", (ZERO, ONE)), number(count))),
)


@phrase(
    "QUESTION",
    "~CHANCE that a randomly selected|chosen GROUP VERBS",
    "(when|if)? (a|an) GROUP is (chosen|selected at random | randomly chosen|selected) .|, ~CHANCE that (it | the"
    " number|integer (chosen|selected)?) VERBS",
)
def _random_number(space: Node, said: Nodes) -> Nodes | None:
    return _chance(about(said, _ROLL), space) if space.op != "where_" else None


add(
    "WAYS",
    "(in? how many (distinct|different)? ways (are there to | can one|you|we|i) | (find|determine|compute | what"
    " is) the number of (distinct|different)? ways to)",
)
add(
    "ARRANGED",
    "FORMULA",
    lambda node: node if node.op == "tuple" and all(part.op == "number" for part in node.args) else None,
)
add(
    "QUESTION",
    "~WAYS arrange|rearrange the letters of|in the word ARRANGED",
    lambda letters: ask(call("count", call("permutations", letters))),
)
add(
    "QUESTION",
    "how many (distinct|different)? arrangements|permutations of the letters of|in the word ARRANGED are there",
    lambda letters: ask(call("count", call("permutations", letters))),
)
add("THINGS", "people|students|members|books|players|objects|items|cards|marbles")
add(
    "QUESTION",
    "~WAYS choose|select|pick (a committee|team|group of)? NUMBER ~THINGS? (from | out of) (a group|set|class|club"
    " of)? NUMBER (distinct|different)? ~THINGS",
    lambda k, n: ask(call("count", call("subsets", call("between", ONE, number(n)), number(k)))),
)
add(
    "QUESTION",
    "~WAYS arrange NUMBER (distinct|different ~THINGS | people|students) (in a row|line | on a shelf)",
    lambda n: ask(call("count", call("permutations", call("between", ONE, number(n))))),
)
