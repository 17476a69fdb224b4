"""Limits. Finding one includes showing that there is one."""

from got_tasks.maths.english.sequences.items import HERE, THE, at, find
from got_tasks.maths.english.sequences.phrases.questions import about_new_sequence
from got_tasks.maths.english.sequences.scopes import index_variables
from got_tasks.prose import Lexicon
from got_tasks.prose.trees import INFINITY, Nodes, free_variables, is_variable, make
from got_tools.notation import Node, call, is_call

LEXICON = Lexicon()
add, phrase, words = LEXICON.add, LEXICON.phrase, LEXICON.words

# TENDS is the index that grows.
add("TENDS", "as|when NAME (tends|goes to | approaches) infinity")
add("TENDS", "as|when NAME (gets|becomes|grows very|arbitrarily? large | increases|grows without bound)")
add("TENDS", "as|when NAME (tends|goes to | approaches) EXPR", lambda index, to: index if to == INFINITY else None)
add("TENDS", "as|when FORMULA", lambda to: to.args[0] if to.op == "tuple" and to.args[1:] == (INFINITY,) else None)


@phrase("VALUE", "the (limit | limiting value) of VALUE (,? TENDS)?", "the? ratio? EXPR in the limit TENDS")
def _limit(value: Node, index: Node | None = None) -> Node | None:
    indices = [index] if index else index_variables(value)
    is_moving = {*indices} <= {*(index_variables(value) or free_variables(value))}
    return call("limit", value, *indices) if len(indices) == 1 and is_moving else None


@phrase("VALUE", "the limit of SEQUENCE (,? ~TENDS)?", "its|the limit")
def _limit_of_sequence(sequence: Node | None = None) -> Node:
    return call("limit", at(sequence or THE, HERE), HERE)


@phrase("TASK", "to? what value|number|limit does VALUE (approach | tend|converge to?) (,? TENDS)?")
def _approaches(value: Node, index: Node | None) -> Nodes | None:
    limit = _limit(value, index)
    return None if limit is None else (find(limit),)


@phrase(
    "TASK",
    "TENDS , (~ASK the limit of VALUE | what value|number does VALUE approach)",
    "TENDS , VALUE (approaches | tends|converges to) (what value|number?)?",
)
def _as_it_grows(index: Node, value: Node) -> Nodes | None:
    return _approaches(value, index)


words("WHETHER", "prove|show|assuming|given that | does | determine|decide whether|if")
words("CONVERGES", "converges|converge | is convergent | has|have a finite? limit")
words("FIND_IT", ",|.? and? ,? ((if so | if it does) ,?)? ASK (it | its limit|value | the|this|that limit)")


@phrase(
    "TASK",
    "~WHETHER (SEQUENCE | it) ~CONVERGES ~FIND_IT",
    "study|examine|investigate the convergence of SEQUENCE ~FIND_IT",
    "to? what value|number? does SEQUENCE converge to?",
)
def _converges(sequence: Node | None) -> Nodes:
    return (find(_limit_of_sequence(sequence)),)


@phrase("TASK", "~WHETHER VALUE exist|exists ~FIND_IT")
def _exists(limit: Node) -> Nodes | None:
    return (find(limit),) if is_call(limit, "limit") else None


@phrase(
    "TASK",
    "does the limit (exist for | of) INTRODUCTION DEFINITION exist? ~FIND_IT",
    "~WHETHER INTRODUCTION DEFINITION ~CONVERGES ~FIND_IT",
)
def _limit_of_new_sequence(introduction: Nodes, definition: Nodes) -> Nodes:
    return about_new_sequence(_limit_of_sequence(), introduction, definition)


@phrase(
    "TASK",
    "~WHETHER? VALUE converges (to a real|rational? number)? ,|.? and? ~ASK (it | its|this|that value|sum|number)",
)
def _converging_total(total: Node) -> Nodes | None:
    return (find(total),) if is_call(total, "sum", "product") else None


@phrase("ASSERTION", "(SEQUENCE | it) converges to (a|the|some (limit | real? number | value))? NAME")
def _converges_to(sequence: Node | None, letter: Node) -> Nodes | None:
    return (make("=", letter, _limit_of_sequence(sequence)),) if is_variable(letter) else None


add("VALUE", "the value|number|limit that VALUE (approaches | tends|converges to) TENDS", _limit)
words("CLOSING", r"(,? OR_SHOW_NONE | \( OR_SHOW_NONE \))")
words("OR_SHOW_NONE", "or prove|show that (it | the limit) does not exist", "if the limit exists")
