"""What "the equation", "these roots" and "the other root" refer to."""

from got.errors import Unread
from got_tasks.maths.english.equations.degrees import degree_of
from got_tasks.maths.english.equations.goals import free_names
from got_tasks.maths.english.equations.mentions import (
    MEMBER,
    ROOTS,
    UNSTATED,
    Mention,
    Source,
    mention_of,
    mentions_in,
    said,
    source_of,
)
from got_tasks.maths.english.equations.sets import equation_of, unknown_of
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import Nodes, fresh_variable, joined, make, member
from got_tools.notation import Node, call

_MOST_OTHERS = 4


def resolved(statements: Nodes, question: Node, forms: list[Node]) -> tuple[Nodes, Node]:
    """Every mention gets its own source. A restatement among the forms must say nothing new."""
    *rest, question = _with_those(_with_sources((*statements, question)))
    statements = tuple(rest)
    _require_plain_complex(mentions_in(*statements, question))
    for form in forms:
        if form.op == "said":
            question = _restated(mention_of(form.args[0]), question)
    return _without_abbreviations(*_with_others(*_with_parts(statements, question)))


def _require_plain_complex(mentions: list[Mention]) -> None:
    """Beside real roots, or counted short of the degree, "complex" roots may mean those that are not real."""
    roots = [mention for mention in mentions if not mention.marks & {"value", "those"}]
    for mention in (root for root in roots if member(MEMBER, "complexes") in root.conditions):
        is_contrasted = any(member(MEMBER, "reals") in other.conditions for other in roots if other != mention)
        is_few = mention.how_many and mention.how_many < (_degree(mention) or 0)
        if is_contrasted or (is_few and not mention.marks & {"distinct", "other"}):
            raise Doubt('It is not clear whether "complex" means "nonreal" here.', 1.0)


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
        described = [topic for topic in topics if topic.coefficients and topic.formula.op != "="]
        parts = (*(said("exist", ROOTS._replace(source=topic)) for topic in described), *parts)
        topics = [topic for topic in topics if topic not in described]
        if any(topic.formula.op != "=" or topic.coefficients or topic.degree for topic in topics):
            raise Unread("Nothing is asked about the solutions of the equation.", 0.8)
        return (*(topic.formula for topic in topics), *parts)
    if not stated:
        equations = [part for part in parts if part.op == "="]
        stated, parts = [Source(equation) for equation in equations], tuple(p for p in parts if p not in equations)
    is_shared = any(part.op == "said" and part.text == "some" for part in parts)  # Two equations were named.
    if len({source.formula for source in stated}) != 1 or is_shared:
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
    if "value" in mention.marks:
        return None
    return degree_of(equation_of(mention.source.formula), unknown_of(mention, frozenset()))


def _with_those(parts: Nodes) -> Nodes:
    """The question comes last. A statement may point to it, as in "find the roots, given that they are real"."""
    stated, asked = ([m for m in mentions_in(*some) if "those" not in m.marks] for some in (parts[:-1], parts[-1:]))
    # After "it has two real roots", "the roots" may be those two or all four.
    bare = {mention.source for mention in asked if not mention.conditions and "value" not in mention.marks}
    if any(m.source in bare and m.conditions and m.how_many and m.how_many != _degree(m) for m in stated):
        raise Doubt("It is not clear whether all the solutions are meant, or those just described.", 1.0)
    pointers = (mention for mention in mentions_in(*parts) if "those" in mention.marks)
    changes = {pointer.node(): _pointed_at(pointer, stated or asked, parts).node() for pointer in pointers}
    return tuple(part.replace(changes) for part in parts)


def _pointed_at(pointer: Mention, earlier: list[Mention], parts: Nodes) -> Mention:
    if any("value" in other.marks for other in earlier) and not pointer.marks & {"root", "solution"}:
        # After "two values of k for which it has a double root", only the values are several.
        earlier = [other for other in earlier if "value" in other.marks or (other.how_many or 0) > 1]
    if len({(other.source, other.variable, other.conditions) for other in earlier}) != 1:
        raise Unread('It is not clear what "these" or "their" refers to.', 1.0)
    [meant, *_] = earlier
    if pointer.variable not in (UNSTATED, meant.variable):
        raise Unread(f'It is not clear what "those values" of {pointer.variable.text} are.', 1.0)
    is_every_root = meant.how_many is not None and meant.how_many == _degree(meant)
    # "Two of the roots are a and b" speaks of some only. Counting or adding them speaks of all.
    uses = {node.text for part in parts for node in part.walk() if meant.node() in node.args[:1]}
    is_all = is_every_root or "definite" in meant.marks or uses & {"count", "sum", "product"}
    if not (is_all or (meant.how_many and "exist" in uses)) or pointer.how_many not in (None, meant.how_many):
        raise Unread('It is not clear how many "these" are.', 1.0)
    marks = pointer.marks & {"distinct"} | ({"repeated"} if is_every_root and "distinct" not in meant.marks else set())
    return meant.narrowed(pointer.conditions).marked(*marks)._replace(how_many=None)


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
        is_named = uses <= {"sum", "product"} or is_all
        is_last = (uses, missing) == ({"the"}, 1) and "distinct" not in mention.marks
        if is_last or (is_plain and 0 < missing <= _MOST_OTHERS and is_named):
            # One of them may equal a known root, so they are named rather than told apart by value.
            others: Nodes = ()
            for _ in range(missing):
                others += (fresh_variable(*statements, question, *others, letters="rsuvwgh"),)
            whole = ROOTS._replace(source=mention.source)
            tests = (condition.replace({MEMBER: others[0]}) for condition in mention.conditions)
            statements = (*statements, said("are", whole, *known, *others), *tests)
            question = _of_named(question, mention, others)
        elif uses & {"sum", "product", "size", "count", "distance"}:
            raise Doubt("It is not clear whether a repeated root is among the other roots.", 1.0)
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
