"""Dice, coins, choices and arrangements, where the wording is formulaic."""

from got_tasks.maths.english.general.groups import group
from got_tasks.maths.english.general.meanings import WHOLE, ask, bound, equal, owned
from got_tasks.maths.kernel.syntax import conjunction
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, ZERO, Nodes, about, make
from got_tools.notation import Node, call, integer_value, is_call, name, number

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_ROLL = name("#roll")
_SIDES = {name("#heads"): ONE, name("#tails"): ZERO}


def _chance(event: Nodes, space: Node) -> Nodes:
    return ask(call("probability", conjunction(event), make("in", _ROLL, space)))


add("CHANCE", "(what is | find|compute|determine|calculate) the probability|chance")
add("HOW_OFTEN", "NUMBER times")
define("HOW_OFTEN", {"once": 1, "twice": 2})
add("SIDES", "NUMBER sided|faced")
words("FAIR", "fair|standard|ordinary|regular|,")
add("DIE", "~FAIR* SIDES? ~FAIR* dice|die", lambda sides: sides or 6)
words("ROLLED", "is|are (to be)? rolled|tossed|thrown simultaneously?")
words("WE_ROLL", "we|i|you roll|toss|throw")
add("DICE", "NUMBER ,? DIE ~ROLLED | ~WE_ROLL NUMBER DIE", lambda count, sides: (count, sides))
add("DICE", "a pair of DIE ~ROLLED | ~WE_ROLL a pair of DIE", lambda sides: (2, sides))
add("DICE", "a DIE ~ROLLED HOW_OFTEN? | ~WE_ROLL a DIE HOW_OFTEN?", lambda sides, count: (count or 1, sides))
words("FLIPPED", "is|are (to be)? simultaneously? flipped|tossed simultaneously?")
add("COINS", "NUMBER fair coins ~FLIPPED | (we|i|you flip|toss) NUMBER fair coins")
add("COINS", "a fair coin ~FLIPPED HOW_OFTEN | (we|i|you flip|toss) a fair coin HOW_OFTEN")

# An event speaks of the tuple of results, whose length a `size` must match.
words("WE_GET", "of rolling|getting|obtaining|flipping | that? we|i|you will? get|roll|obtain|flip")
words("SHOWS", "will? show|shows|be|is|are | will? come|comes|turn|turns up | will? land|lands on?")
add(
    "OF_THEM",
    "of (them | the (NUMBER? dice|rolls|flips|coins|tosses)) | dice|die|rolls|roll|flips|flip|coins|coin|tosses",
    lambda count=None: (make("size", number(count)),) if count else (),
)
add(
    "SHOWN",
    "(of (the|all) NUMBER? (numbers|rolls|dice|results|faces) (rolled|shown|showing|obtained)? (on the"
    " (two? dice | top faces))? | rolled)?",
    lambda count: (make("size", number(count)),) if count else (),
)
define("RESULT", {"heads|head": (equal(IT, name("#heads")),), "tails|tail": (equal(IT, name("#tails")),)})
define(
    "RESULT",
    {
        word: (equal(IT, number(face)),)
        for face, word in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), 1)
    },
)
add("RESULT", "(a|an | the number) NUMBER", lambda face: (equal(IT, number(face)),))
add(
    "RESULT", "(a|an)? KIND TRAIT?", lambda kind, trait: tuple(p for p in (*kind, *(trait or ())) if p != WHOLE) or None
)


def _so_often(op: str, count: int, result: Nodes, size: Nodes | None = None) -> Nodes:
    """How many of the results are so."""
    x = bound(*result)
    if len(result) == 1 and result[0].op == "=" and result[0].args[0] == IT:
        times = call("occurrences", result[0].args[1], _ROLL)
    else:
        test = conjunction(about(result, x))
        times = call("sum", call("cases", make("if", ONE, test), make("if", ZERO, name("True"))), make("in", x, _ROLL))
    return (make(op, times, number(count)), *(size or ()))


add("EVENT", "~WE_GET HOW_MANY NUMBER RESULT", _so_often)
add("EVENT", "that? HOW_MANY NUMBER OF_THEM? ~SHOWS RESULT", lambda op, n, size, result: _so_often(op, n, result, size))
add(
    "EVENT",
    "~WE_GET RESULT (in|on HOW_MANY NUMBER OF_THEM | HOW_MANY HOW_OFTEN)",
    lambda result, op, count, size: _so_often(op, count, result, size),
)
add(
    "EVENT",
    "that? (the|their) TOTAL SHOWN (VERBS | will be PROPERTIES)",
    lambda total, size, said: (*about(said, call(total, _ROLL)), *size) if total in ("sum", "product") else None,
)
add("EVENT", "~WE_GET a sum|total of NUMBER", lambda total: (equal(call("sum", _ROLL), number(total)),))
add(
    "EVENT",
    "that? the (number rolled | result) VERBS",
    lambda said: (*about(said, call("sum", _ROLL)), make("size", ONE)),
)
add("EVENT", "~WE_GET RESULT", lambda result: _so_often("=", 1, result, (make("size", ONE),)))
_ALIKE = (equal(call("count", call("members", _ROLL)), ONE),)
define("EVENT", {"that? (they | all? the dice|coins) all? show the same number|face": _ALIKE})


def _trials(count: int, event: Nodes, faces: Node) -> Nodes | None:
    if any(part.op == "size" and part.args[0] != number(count) for part in event):
        return None
    return _chance(tuple(part for part in event if part.op != "size"), call("tuples", faces, number(count)))


@phrase("QUESTION", "(when|if)? DICE .|, ~CHANCE EVENT")
def _dice(dice: tuple[int, int], event: Nodes) -> Nodes | None:
    is_of_coins = any(part in _SIDES for each in event for part in each.walk())
    faces = [integer_value(part.args[0]) or 0 for each in event for part in each.walk() if is_call(part, "occurrences")]
    is_of_a_total = max(faces, default=0) > dice[1]  # "Rolling a 7"
    return None if is_of_coins or is_of_a_total else _trials(dice[0], event, call("between", ONE, number(dice[1])))


@phrase("QUESTION", "(when|if)? COINS .|, ~CHANCE EVENT")
def _coins(count: int, event: Nodes) -> Nodes | None:
    is_of_coins = event == _ALIKE or any(part in _SIDES for each in event for part in each.walk())
    return (
        _trials(count, tuple(part.replace(_SIDES) for part in event), make("set", ZERO, ONE)) if is_of_coins else None
    )


words("AT_RANDOM", "is (chosen|selected|picked at random | randomly chosen|selected|picked)")
add("DRAWN", "a|an GROUP ~AT_RANDOM")
add(
    "DRAWN",
    "a|an number|integer ~AT_RANDOM from (the set)? SET",
    lambda members: members if members.op == "set" else None,
)
add("DRAWN", "a|an KIND ~AT_RANDOM TRAIT", lambda kind, trait: group(kind, None, trait))


@phrase(
    "QUESTION",
    "~CHANCE that a|an (randomly selected|chosen)? GROUP VERBS",
    "(when|if)? DRAWN .|, ~CHANCE that (it | the number|integer (chosen|selected)?) VERBS",
)
def _random_number(space: Node, said: Nodes) -> Nodes | None:
    return _chance(about(owned(said), _ROLL), space) if space.op != "where_" else None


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
    "how many possible? (distinct|different)? arrangements|permutations (of the letters of|in the word ARRANGED are"
    " there | are there of the letters of|in the word ARRANGED)",
    lambda letters: ask(call("count", call("permutations", letters))),
)
words("THINGS", "people|students|members|books|players|objects|items|cards|marbles|candidates")
add(
    "QUESTION",
    "(~WAYS choose|select|pick CHOSEN | in? how many different? ways can CHOSEN be chosen|selected) (from | out of)"
    " (a group|set|class|club|team|shelf of)? NUMBER (distinct|different)? ~THINGS (,? if ~UNORDERED)?",
    lambda k, n: ask(call("count", call("subsets", call("between", ONE, number(n)), number(k)))),
)
add(
    "QUESTION",
    "~WAYS arrange NUMBER (distinct|different ~THINGS | people|students) (in a row|line | on a shelf)",
    lambda n: ask(call("count", call("permutations", call("between", ONE, number(n))))),
)
add("CHOSEN", "(a committee|team|group of)? NUMBER (~THINGS | captains)? | a NUMBER person|member committee|team")
words("UNORDERED", "the? order (in which the ~THINGS are selected|chosen | of selection)? does not matter")
