"""Functions that a problem defines, which are written out wherever they are used."""

from got.errors import Unread
from got_tasks.maths.english.equations.goals import free_names
from got_tasks.maths.english.equations.mentions import UNSTATED, Source, mentions_in, source_of
from got_tasks.prose import inline_functions
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import Nodes, is_statement, is_variable, make, member, terms_in
from got_tools.notation import Node, is_term, show


def without_functions(parts: Nodes, subscripted: frozenset[str]) -> Nodes:
    """`subscripted` holds the letters that the text gives a subscript, since `a_k` and `a(k)` have one tree."""
    sources = [mention.source for mention in mentions_in(*parts) if "value" not in mention.marks]
    sources += [source_of(part.args[0]) for part in parts if part.op == "topic"]
    heads = _heads(parts)
    if (first := next((p.args[0] for p in parts if p.op == "=" and is_term(p.args[0])), None)) and (
        free_names(first) and first.args[0].args and first.text in heads and parts[0].args[:1] == (first,)
    ):
        raise Unread(f"{show(first)} is not the head of a plain definition.", 0.2)
    # A function may be defined where it is first used, as in "the roots of p(x) = x^2 - 2".
    first_uses = [s.formula for s in sources if _is_definition(s.formula) and s.formula.args[0].text not in heads]
    for mention in mentions_in(*parts):
        if "solution" in mention.marks and mention.source.formula in first_uses:
            raise Doubt(f"{show(mention.source.formula)} defines a function. Ask for its zeros, or add = 0.", 1.0)
    heads |= _heads(tuple(dict.fromkeys(first_uses)))
    for head in heads.values():
        if head.text in subscripted or head.args[0].text == "n":
            raise Unread(f"{show(head)} defines a sequence, not a function to solve with.", 0.2)
        _require_no_range(head, parts)

    changes = {source.node(): _applied(source, heads, source.formula in first_uses).node() for source in sources}
    parts = (*dict.fromkeys(first_uses), *(part.replace(changes) for part in parts))
    if len(heads) == 1 and sources and all(source.formula == UNSTATED for source in sources):
        # With no equation in sight, "its roots" are the function's.
        [head] = heads.values()
        if not any(p.op == "=" and not _is_definition(p) and head.args[0].text in free_names(p) for p in parts):
            parts += (make("topic", Source(head, head.args[0]).node()),)
    inlined = inline_functions(parts)
    if bare := sorted(heads.keys() & frozenset().union(*map(free_names, inlined))):
        raise Unread(f"The function {bare[0]} stands without an argument.", 0.9)
    return inlined


def _is_definition(node: Node) -> bool:
    if node.op != "=" or not is_term(head := node.args[0]) or len(head.args) != 1 or not is_variable(head.args[0]):
        return False
    return head.args[0].text in free_names(node.args[1]) and head.text not in (t.text for t in terms_in(node.args[1]))


def _heads(parts: Nodes) -> dict[str, Node]:
    """Each function's name, and its `f(x)`."""
    heads = [part.args[0] for part in parts if _is_definition(part)]
    # In "f(x) = 6/x; find x with f(x) = x" the second is an equation. A question's clauses come last.
    is_asked = bool(parts) and _is_definition(parts[-1]) and any("value" in m.marks for m in mentions_in(*parts))
    stated = heads[:-1] if is_asked else heads
    if len(set(stated)) < len(stated):
        raise Unread("A function is defined twice.", 0.5)
    return {head.text: head for head in reversed(heads)}


def _applied(source: Source, heads: dict[str, Node], is_definition: bool) -> Source:
    """The roots of `p`, or of `p(a)`, are the values of its argument."""
    left = source.formula.args[0] if source.formula.op == "=" else source.formula
    if is_definition or (source.formula.op == "name" and left.text in heads):
        return source._replace(formula=heads[left.text], variable=heads[left.text].args[0])
    if is_term(left) and is_variable(left.args[0]) and source.variable == UNSTATED:
        return source._replace(variable=left.args[0])
    return source


def _require_no_range(head: Node, parts: Nodes) -> None:
    """In "f(x) = 1/x for x > 0", the range would have to be moved to every other argument that f is given."""
    [x] = head.args
    applied = [term for term in terms_in(*parts) if term.text == head.text and term != head]
    is_in_x = all(free_names(term) <= {x.text} for term in applied)
    everywhere = (member(x, "complexes"), *([member(x, "reals")] if is_in_x else []))
    tests = (part for part in parts if is_statement(part) and part not in everywhere and not terms_in(part))
    # With several functions, it may be the range of one that the equation does not use.
    is_only_one = {term.text for term in terms_in(*parts)} == {head.text}
    if (applied or not is_only_one) and any(x.text in free_names(test) and not mentions_in(test) for test in tests):
        raise Unread(f"It is not clear whether the condition on {x.text} is the range of {head.text}.", 0.9)
