"""What "the equation", "these roots" and "the other root" refer to."""

from got.errors import Unread
from got_tasks.polynomial.goals import free_names
from got_tasks.polynomial.reader.degrees import degree_of
from got_tasks.polynomial.reader.mentions import (
    MEMBER,
    UNSTATED,
    Mention,
    Source,
    mention_of,
    mentions_in,
    said,
    source_of,
)
from got_tasks.polynomial.reader.sets import equation_of, unknown_of
from got_tasks.prose.trees import Nodes, fresh_variable, joined, make, member
from got_tools.notation import Node, call

_MOST_OTHERS = 4


def resolved(statements: Nodes, question: Node, forms: list[Node]) -> tuple[Nodes, Node]:
    """Every mention gets its own source. A restatement among the forms must say nothing new."""
    *rest, question = _with_sources((*statements, question))
    statements = tuple(rest)
    question = _with_those(question, statements)
    for form in forms:
        if form.op == "said":
            question = _restated(mention_of(form.args[0]), question)
    return _without_abbreviations(*_with_others(*_with_parts(statements, question)))


def _without_abbreviations(statements: Nodes, question: Node) -> tuple[Nodes, Node]:
    """Writes out a letter that only abbreviates, as in "let s be the sum of the roots"."""
    named = {root for s in statements if s.op == "said" for root in s.args[1:] if free_names(root)}
    taken = named | {node for mention in mentions_in(*statements, question) for node in mention.node().walk()}
    for statement in statements:
        rest = tuple(other for other in statements if other != statement)
        for letter, value in (statement.args, statement.args[::-1]) if statement.op == "=" else ():
            is_free = letter.op == "name" and letter not in taken and letter not in value.walk()
            is_made = any(node.op == "over" or node in named for node in value.walk())
            if is_free and is_made and any(letter in part.walk() for part in (*rest, question)):
                *written, question = (part.replace({letter: value}) for part in (*rest, question))
                return _without_abbreviations(tuple(written), question)
    return statements, question


def _with_sources(parts: Nodes) -> Nodes:
    sources = dict.fromkeys(source_of(node) for part in parts for node in part.walk() if node.op == "source")
    stated = [source for source in sources if source.formula != UNSTATED]
    lacking = [m for m in mentions_in(*parts) if m.source.formula == UNSTATED and not m.marks & {"value", "those"}]
    # An equation that is only pointed at may be the subject of "the roots", or else is a given.
    topics = [source_of(part.args[0]) for part in parts if part.op == "topic"]
    parts = tuple(part for part in parts if part.op != "topic")
    if any(topic.formula == UNSTATED for topic in topics):
        raise Unread("It is not clear which equation is meant.", 0.8)
    if not lacking:
        if any(topic.formula.op != "=" or topic.coefficients or topic.degree for topic in topics):
            raise Unread("Nothing is asked about the solutions of the equation.", 0.8)
        return (*(topic.formula for topic in topics), *parts)
    if not stated:
        equations = [part for part in parts if part.op == "="]
        stated, parts = [Source(equation) for equation in equations], tuple(p for p in parts if p not in equations)
    if len({source.formula for source in stated}) != 1:
        raise Unread("It is not clear which equation is meant." if stated else "No equation is given.", 0.5)
    changes = {mention.node(): mention._replace(source=_merged(mention.source, *stated)).node() for mention in lacking}
    return tuple(part.replace(changes) for part in parts)


def _merged(pointer: Source, *stated: Source) -> Source:
    degrees = {source.degree for source in (pointer, *stated)} - {None}
    if len(degrees) > 1:
        raise Unread("It is not clear which equation is meant.", 1.0)
    kinds = tuple(dict.fromkeys(kind for source in stated for kind in source.coefficients))
    return stated[0]._replace(degree=next(iter(degrees), None), coefficients=kinds)


def _degree(mention: Mention) -> int | None:
    return degree_of(equation_of(mention.source.formula), unknown_of(mention, frozenset()))


def _with_those(question: Node, statements: Nodes) -> Node:
    earlier = mentions_in(*statements)
    for mention in mentions_in(question):
        if "those" in mention.marks:
            if any("value" in other.marks for other in earlier) and not mention.marks & {"root", "solution"}:
                # After "two values of k for which it has a double root", only the values are several.
                earlier = [other for other in earlier if "value" in other.marks or (other.how_many or 0) > 1]
            if len({(other.source, other.variable, other.conditions) for other in earlier}) != 1:
                raise Unread('It is not clear what "these" or "their" refers to.', 1.0)
            [meant, *_] = earlier
            if mention.variable not in (UNSTATED, meant.variable):
                raise Unread(f'It is not clear what "those values" of {mention.variable.text} are.', 1.0)
            if (meant.how_many is None and "definite" not in meant.marks) or mention.how_many not in (
                None,
                meant.how_many,
            ):
                raise Unread('It is not clear how many "these" are.', 1.0)
            narrowed = meant.narrowed(mention.conditions).marked(*mention.marks & {"distinct"})
            is_all = (
                "value" not in meant.marks
                and (meant.how_many or -1) == _degree(meant)
                and "distinct" not in meant.marks
            )
            narrowed = narrowed.marked("repeated") if is_all else narrowed
            question = question.replace({mention.node(): narrowed._replace(how_many=None).node()})
        elif not mention.conditions and "value" not in mention.marks:
            # After "it has two real roots", "the roots" may be those two or all four.
            counted = (
                other for other in earlier if other.conditions and other.how_many and other.source == mention.source
            )
            if any(other.how_many != _degree(other) for other in counted):
                raise Unread("It is not clear whether all the solutions are meant, or those just described.", 1.0)
    if any("those" in mention.marks for mention in earlier):
        raise Unread('It is not clear what "these" or "their" refers to.', 1.0)
    return question


def _restated(restated: Mention, question: Node) -> Node:
    asked = mentions_in(question)
    if restated == Mention(frozenset({"repeated"})):
        if len(asked) != 1:
            raise Unread("It is not clear what is counted with multiplicity.", 1.0)
        return question.replace({asked[0].node(): asked[0].marked("repeated").node()})
    conditions = {condition for mention in asked for condition in mention.conditions}
    is_same = set(restated.conditions) <= conditions and restated.how_many in (None, *(m.how_many for m in asked))
    if not is_same or restated.source.formula != UNSTATED or restated.clauses or question.op not in ("over", "name"):
        raise Unread("The instruction on the answer's form asks for something else than the question does.", 1.0)
    if question.op == "over" and question.text != "all":
        raise Unread("The question asks for one number, and the instruction for a list.", 1.0)
    return question


def _with_parts(statements: Nodes, question: Node) -> tuple[Nodes, Node]:
    """Once solutions are "written as a + bi", a condition on a or b is one on each solution."""
    for statement in statements:
        if statement.op == "said" and statement.text == "written":
            letters = statement.args[1:]
            parts = dict(zip(letters, (call("re", MEMBER), call("im", MEMBER)), strict=True))
            known = (statement, *(member(letter, "reals") for letter in letters))
            statements = (*(s for s in statements if s not in known), said("exist", mention_of(statement.args[0])))
            if any(node in parts for other in statements for node in other.walk()):
                raise Unread("The parts of a solution are understood only where they choose among solutions.", 1.0)
            question = question.replace(parts)
    return statements, question


def _with_others(statements: Nodes, question: Node) -> tuple[Nodes, Node]:
    if any("other" in mention.marks for mention in mentions_in(*statements)):
        raise Unread('"Other" is understood only in the question.', 1.0)
    for mention in mentions_in(question):
        if "other" not in mention.marks:
            continue
        listings = [s for s in statements if s.op == "said" and s.text == "are"]
        listings = [s for s in listings if mention_of(s.args[0]).source.formula == mention.source.formula]
        known = [member for listing in listings for member in listing.args[1:]]
        if not known:
            raise Unread('No solution is given for "other" to refer to.', 1.0)
        if any(mark.startswith("#") and mark != f"#{len(known) + 1}" for mark in mention.marks):
            raise Unread("It is not clear in what order the solutions are numbered.", 1.0)
        uses = {node.text for node in question.walk() if node.op == "over" and node.args[0] == mention.node()}
        missing = (_degree(mention) or 0) - len(known)
        is_plain = not mention.conditions and "distinct" not in mention.marks and mention.how_many in (None, missing)
        is_all = uses == {"all"} and mention.how_many == missing
        is_named = uses <= {"sum", "product"} or (uses, missing) == ({"the"}, 1) or is_all
        if is_plain and 0 < missing <= _MOST_OTHERS and is_named:
            # One of them may equal a known root, so they are named rather than told apart by value.
            others: Nodes = ()
            for _ in range(missing):
                others += (fresh_variable(*statements, question, *others, letters="rsuvwgh"),)
            whole = Mention(frozenset({"root", "plural", "definite"}), source=mention.source)
            statements, question = (
                (*statements, said("are", whole, *known, *others)),
                _of_named(question, mention, others),
            )
        elif uses & {"sum", "product", "size", "count", "distance"}:
            raise Unread("It is not clear whether a repeated root is among the other roots.", 1.0)
        else:
            rest = mention.narrowed(tuple(make("!=", MEMBER, member) for member in known))
            question = question.replace({mention.node(): rest.node()})
    return statements, question


def _of_named(node: Node, mention: Mention, roots: Nodes) -> Node:
    if node.op == "over" and node.args[0] == mention.node():
        if node.text == "all":
            return call("values", roots[0])  # The roots may be named in any order.
        return joined("mul" if node.text == "product" else "add", (node.args[1].replace({MEMBER: r}) for r in roots))
    return node._replace(args=tuple(_of_named(arg, mention, roots) for arg in node.args))
