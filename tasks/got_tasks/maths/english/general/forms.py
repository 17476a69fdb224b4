"""Remarks on the form of the answer, and on notation."""

from got_tasks.maths.english.general.meanings import equal, require, solutions_in
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, ZERO, Nodes, is_variable, make
from got_tools.notation import Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words


def _form(tree: Node) -> Nodes:
    return (Node("form", (tree,)),)


# The form of the answer. An exact value meets most.
define(
    "FORM",
    dict.fromkeys(
        [
            "(as|to) (a|an) (simplified|reduced)? (common|improper|single|simple)? fraction (in (lowest|simplest"
            "|reduced|simplified) terms|form)?",
            "(as|to) (a|an) (integer | whole number | exact value | decimal | mixed number | single number |"
            " complex number)",
            "in|to (simplest|simplified|reduced|exact|closed|decimal|fractional|rectangular|standard) (radical"
            "|fractional)? form | in|to lowest|simplest terms",
            "(in|using) interval notation | as an interval | exactly | completely | as much as possible",
            "as a list ,? separated by commas | as a union of intervals | without using? a calculator | in your head",
            "as|to a terminating decimal | as a positive integer | (as? measured)? in radians"
            " | to a base 10|ten integer",
            "in square? units | in simplest|simplified|reduced fraction form",
            "as a simplified? polynomial (with (the degrees of)? the? terms in (order by)? decreasing"
            "|descending order|degree)?",
            "(in|to | as a) base 10|ten (integer|number)? | with a rational denominator | in terms of PI",
        ],
        (),
    ),
)
add("PI", "FORMULA", lambda node: () if node == name("pi") else None)
add(
    "FORM",
    "in the form EXPR (,? where NAMES are (both|all)? real? numbers|constants|integers (and ~NOTATION)? | !(,? where))",
    lambda form, _: () if _is_standard(form) else None,
)
add("FORM", "(in terms of | as an expression of|in) NAMES", lambda names: (Node("letters", names),))
add("FORM", "(as? measured)? in degrees", lambda: (Node("degrees"),))
add("FORM", "as a percent|percentage", lambda: _form(make("mul", number(100), IT)))
add("BASE", "base NUMBER", lambda base: base if base > 1 else None)
add("BASE", "binary", lambda: 2)
add(
    "FORM",
    "(in|to|into | as a) BASE (number|integer|numeral)?",
    lambda base: _form(call("digits", IT, number(base))) if base != 10 else None,
)
add(
    "VALUE",
    "the BASE representation|equivalent of VALUE",
    lambda base, value: call("digits", value, number(base)) if base != 10 else value,
)
define(
    "PLACES",
    {
        "integer | whole number": ZERO,
        "tenth|tenths": ONE,
        "hundredth|hundredths": TWO,
        "thousandth|thousandths": number(3),
    },
)
add("ROUNDED", "to the nearest PLACES")
add("ROUNDED", "to NUMBER decimal place|places", number)
add("ROUNDING_FORM", "(as a decimal)? (rounded|correct)? ROUNDED", lambda places: _form(call("round", IT, places)))
add("FORM", "ROUNDING_FORM")
add("RESIDUES", "(between|from ZERO_ and|to | in the range from ZERO_ to) TERM ~INCLUSIVELY?", lambda _, last: last)
add("FORM", "as a residue modulo TERM", lambda modulus: (Node("residue", (modulus,)),))
add("FORM", "as a|an residue|integer RESIDUES", lambda last: (Node("residue", (_after(last),)),))
add("FORM", "as a|an|the ordered pair|triple|triplet|quadruple", lambda: (Node("ordered"),))
add(
    "FORM",
    "(as a|an|the ordered? pair|triple|triplet|quadruple ,? | in the form) TUPLE",
    lambda names: (Node("ordered", names.args),),
)
add("FORM", "in the form EXPR", lambda form: () if form.op == "div" and all(map(is_variable, form.args)) else None)


def _after(last: Node) -> Node:
    return last if (value := integer_value(last)) is None else number(value + 1)


def with_residue(items: Nodes) -> Nodes:
    """To solve a congruence "as a residue" is to ask for the solutions below the modulus."""
    moduli = {item.args[0] for item in items if item.op == "residue"}
    solved = [roots.formula for roots in solutions_in(*items) if "solved" in roots.marks]
    if len(moduli) != 1 or len(solved) != 1 or len(free_names(solved[0])) != 1:
        return items
    x = name(min(free_names(solved[0])))
    return (*(item for item in items if item.op != "residue"), make(">=", x, ZERO), make("<", x, *moduli))


def require_fitting(remarks: Nodes, question: Node) -> None:
    """A remark that only says how to write the answer must be true of what is asked for."""
    asked = question.args[0] if is_call(question, "values") else question
    for remark in remarks:
        if remark.op == "residue":
            is_residue = is_call(asked, "mod", "inverse") and asked.args[1] == remark.args[0]
            is_residue = is_residue or (is_call(asked, "cases") and remark.args[0] in asked.walk())
            require(is_residue, "The question asks for no remainder in that range.")
        require(remark.op != "ordered" or not is_call(asked, "the"), "The question asks for a number, and not a pair.")
        if remark.op == "ordered" and asked.op == "tuple" and {*asked.args} == {*remark.args}:
            require(asked.args == remark.args, "The question and the answer's form name the letters in two orders.")


def _is_standard(form: Node) -> bool:
    """a + bi and ax² + bx + c are how an answer is written anyway."""
    terms = form.args if form.op == "add" else ()
    return (
        bool(terms)
        and all(part.op in ("add", "mul", "pow", "name", "number") for part in form.walk())
        and all(
            term.op != "pow"
            and all(factor.op != "add" and (factor.op != "pow" or factor.args[0].op == "name") for factor in term.args)
            for term in terms
        )
    )


add(
    "REMARK",
    "(express|give|write|enter|leave|state|put|provide) (your|the) final? answer|answers|result|solution|solutions"
    " FORM (,? FORM)?",
    lambda first, second: (*first, *(second or ())),
)
add("REMARK", "round (your|the) final? answer|result|solution|solutions ROUNDING_FORM")
add("REMARK", "your answer should|must|will be of the form EXPR", lambda form: () if _is_standard(form) else None)
add(
    "REMARK",
    "(enter|list|give) (all? the | all such? | them | your)? possible? (solutions|values|answers|roots|integers)? ,?"
    " separated by commas",
)
add("REMARK", "simplify your answer (as much as possible)? | show your work | justify your answer")
add("REMARK", "give an answer RESIDUES", lambda last: (Node("residue", (_after(last),)),))
add("REMARK", "express|write it? FORM")
add("REMARK", "your answer should|must be (written|expressed)? FORM")
words(
    "REMARK", "do not use a calculator", "all functions are in radians", "rationalize the denominator (if necessary)?"
)
words(
    "REMARK",
    "write your answer using only integers and ~PI , without any absolute value signs",
)
add(
    "REMARK",
    "reminder :? (if ~LETTER is a positive integer , then | for a positive integer ~LETTER ,)? (the number|expression)?"
    " FACTORIAL (stands for | is) the product (~FORMULA | of the integers from 1 (up to \\( and including \\) | to)"
    " ~LETTER) (. for example , ~RELATION)?",
)
add("FACTORIAL", "FORMULA", lambda node: () if is_call(node, "factorial") else None)
add("ZERO_", "NUMBER", lambda value: () if value == 0 else None)
add("REMARK", "(note :?)? (as usual ,?)? (where|here|recall|note)? that? ,? NOTATION")
add(
    "NOTATION",
    "RELATION",
    lambda node: (
        ()
        if node in (equal(make("pow", name("i"), TWO), number(-1)), equal(name("i"), call("sqrt", number(-1))))
        else None
    ),
)
add(
    "NOTATION",
    "FLOOR (denotes|is|represents) the greatest|largest integer (that is)? (less than or equal to | not exceeding "
    "| not greater than) ~LETTER",
)
add("FLOOR", "FORMULA", lambda node: () if node.text == "floor" and node.args[0].op == "name" else None)
add("ASIDE", r"REMARK | \( REMARK .? \) | \( (~SUPPOSE | !(!(NAMES BE))) CLAUSES . \)")
words(
    "FORM",
    "explicitly | in exponential form | WITH_PROOF",
    "when written in base 10|ten | (when written)? in decimal notation?",
)
add("FORM", "expressed|written FORM")
add("REMARK", "expressing|giving|writing|leaving (your|the answer|answers|result | it) FORM")
add("REMARK", "you may|can leave|express|give|write your|the answer FORM")
words("REMARK", "(justify|prove your answer|conclusion|result | prove it) (by|using mathematical? induction)?")
add("LETTERED", "FORMULA", lambda node: node.text if node.text in ("A", "B", "10", "11") and not node.args else None)
add(
    "DIGIT_NAME",
    "LETTERED as|for LETTERED",
    lambda *pair: () if sorted(pair) in (["10", "A"], ["11", "B"]) else None,
)
add("REMARK", "represent|use|using DIGIT_NAME (and ~DIGIT_NAME)? ,? if necessary")
