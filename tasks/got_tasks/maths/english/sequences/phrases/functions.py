"""Phrases that introduce a function, its domain or its iterates."""

from got_tasks.maths.english.sequences.items import FOR, STOP, domain
from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.trees import ONE, Nodes, free_variables, is_variable, make, plus
from got_tools.notation import SETS, Node, call, conjuncts, is_term, name

LEXICON = Lexicon()
add, phrase = LEXICON.add, LEXICON.phrase


@phrase("FUNCTION_NAME", "EXPR")
def _function_name(symbol: Node) -> Node | None:
    return name(symbol.text) if is_variable(symbol) or (is_term(symbol) and is_variable(symbol.args[0])) else None


@phrase("NUMBER_SET", "FORMULA")
def _number_set(formula: Node) -> Nodes | None:
    """A set by its symbol. `f: A -> B` arrives as "function f from x in A to x in B"."""
    if formula.op == "name":
        return (make("in", IT, formula),) if formula.text in SETS else None
    is_membership = conjuncts(formula)[0].op == "in" and free_variables(formula) == [name("x")]
    return conjuncts(formula.replace({name("x"): IT})) if is_membership else None


add("NUMBER_SET", "the|all? (set of all?)? KIND")
add("A_FUNCTION", "a|the? function? function FUNCTION_NAME")
add("A_FUNCTION", "FUNCTION_NAME be|is a|the function")
LEXICON.words("DECLARATION", "A_FUNCTION | a|the function")
add("DECLARATION", "a|the function defined? on|over NUMBER_SET", lambda inputs: (domain(name("f"), inputs),))
LEXICON.words("ON", "is? defined? on|for|over|from|taking|mapping")


@phrase("DECLARATION", "A_FUNCTION ~ON NUMBER_SET ~NAME? (to|into NUMBER_SET)? (be|is a|the function)?")
def _function_on(function: Node, inputs: Nodes, outputs: Nodes | None) -> Nodes:
    values = about(outputs or (), call(function.text, name("n")))
    scope = make("and", *about(inputs, name("n")))
    return domain(function, inputs), *(make("for", statement, scope) for statement in values)


@phrase(
    "ITEM",
    "EXPR ~MEANS the EXPR fold|th composition|iterate|iteration of FUNCTION_NAME (with itself)?",
    "EXPR ~MEANS (the function)? FUNCTION_NAME (applied|iterated | composed with itself) EXPR times",
)
def _iterates(iterate: Node, *parts: Node) -> Nodes | None:
    if not is_term(iterate) or len(iterate.args) != 2 or {*parts} != {name(iterate.text), iterate.args[0]}:
        return None
    function, (count, point) = iterate.text, iterate.args
    first = make("=", call(function, ONE, point), call(function, point))
    step = make("=", call(function, plus(count, 1), point), call(function, iterate))
    return STOP, first, STOP, step, FOR, make(">=", count, ONE), STOP
