"""Ways of writing that must be undone before a problem has a goal: functions, ellipses, subscripts and `i`."""

from got.errors import Unread
from got_tasks.polynomial.goals import free_names, is_call, substituted, with_plain_names
from got_tasks.polynomial.reader.ellipses import without_dots
from got_tasks.polynomial.reader.mentions import MEMBER, Source, mention_of, over, said, source_of
from got_tasks.prose import imaginary_unit, inline_functions
from got_tasks.prose.trees import DOTS, ONE, Nodes, is_term, is_variable, joined, make, terms_in
from got_tools.notation import Node, call, integer_value, number, show

_MOST_UNROLLED = 6


def plain(parts: Nodes, *, has_subscripts: bool) -> Nodes:
    parts = _with_long_lists(parts)
    parts = tuple(map(_unrolled, _inlined(tuple(map(without_dots, parts)))))
    if has_subscripts:
        parts = tuple(map(with_plain_names, parts))
    if terms := terms_in(*parts):
        raise Unread(f"{show(terms[0])} is not defined.", 0.3)
    parts = tuple(map(_with_real_roots, parts))
    return parts if frozenset().union(*map(free_names, parts)) == {"i"} else imaginary_unit(parts)


def _is_definition(node: Node) -> bool:
    if node.op != "=" or not is_term(head := node.args[0]) or len(head.args) != 1 or not is_variable(head.args[0]):
        return False
    return head.args[0].text in free_names(node.args[1]) and head.text not in (t.text for t in terms_in(node.args[1]))


def _inlined(parts: Nodes) -> Nodes:
    """A function may be defined where it is first used, as in "the roots of p(x) = x^2 - 2", and named without (x)."""
    stated = [part for part in parts if _is_definition(part)]
    heads = {part.args[0].text: part.args[0] for part in reversed(stated)}
    # In "f(x) = 6/x; find x with f(x) = x" the second is an equation, since `_with_clauses_apart` puts it last.
    is_asked = any(node.op == "mention" and "value" in node.text for part in parts for node in part.walk())
    if len({part.args[0] for part in stated}) < len(stated) and not (
        is_asked and len(stated) == 2 and stated[1] == parts[-1]
    ):
        raise Unread("A function is defined twice.", 0.5)
    nodes = [node for part in parts for node in part.walk()]
    sources = [
        node.args[0] for node in nodes if node.op == "topic" or (node.op == "mention" and "value" not in node.text)
    ]
    changes, definitions = {}, []
    for source in map(source_of, dict.fromkeys(sources)):
        if _is_definition(source.formula) and (head := source.formula.args[0]).text not in heads:
            heads[head.text] = head
            definitions.append(source.formula)
            changes[source.node()] = source._replace(formula=head, variable=head.args[0]).node()
    for source in map(source_of, sources):
        if source.formula.op == "name" and source.formula.text in heads:
            head = heads[source.formula.text]
            changes[source.node()] = source._replace(formula=head, variable=head.args[0]).node()
    parts = (*definitions, *(part.replace(changes) for part in parts))
    if len(heads) == 1 and all(source_of(source).formula.op == "unstated" for source in sources) and sources:
        [head] = heads.values()
        is_only = all(
            part.op != "=" or _is_definition(part) or head.args[0].text not in free_names(part) for part in parts
        )
        parts += (make("topic", Source(head, head.args[0]).node()),) if is_only else ()
    return inline_functions(parts)


def _with_long_lists(parts: Nodes) -> Nodes:
    """Writes `r_1, r_2, ..., r_n` out or, if n is large, turns each sum over them into one over the roots."""
    for part in parts:
        if part.op != "said" or DOTS not in (members := part.args[1:]):
            continue
        mention, family, count = mention_of(part.args[0]), members[0].text, _length(members)
        if count <= _MOST_UNROLLED:
            listed = said(part.text, mention, *(call(family, number(k)) for k in range(1, count + 1)))
            return _with_long_lists(tuple(listed if other == part else other for other in parts))
        if mention.how_many not in (None, count) or not mention.marks & {"definite", "has"}:
            raise Unread(f"It is not clear that the {count} letters name all the solutions.", 1.0)
        mention = mention._replace(how_many=count, marks=mention.marks - {"solution"} | {"root"})
        rest = (_summed(without_dots(other), family, mention.node(), count) for other in parts if other != part)
        return (said("exist", mention), *rest)
    return parts


def _length(members: Nodes) -> int:
    gap = members.index(DOTS)
    indices = [integer_value(m.args[0]) if is_call(m, members[0].text) else None for m in members if m != DOTS]
    last = indices[-1] if indices else None
    if last is None or indices != [*range(1, gap + 1), *range(last - len(indices) + gap + 1, last + 1)]:
        raise Unread("The list does not show what its dots stand for.", 1.0)
    return last


def _summed(node: Node, family: str, mention: Node, count: int) -> Node:
    if is_call(node, "sum", "product") and len(node.args) == 4 and node.args[2:] == (ONE, number(count)):
        term = node.args[0].replace({call(family, node.args[1]): MEMBER})
        if node.args[1].text not in free_names(term):
            return over(node.text, mention_of(mention), term)
    return node._replace(args=tuple(_summed(arg, family, mention, count) for arg in node.args))


def _unrolled(node: Node) -> Node:
    """Writes out a short sum over subscripted letters."""
    node = node._replace(args=tuple(map(_unrolled, node.args))) if node.args else node
    if is_call(node, "sum", "product") and len(node.args) == 4 and terms_in(node):
        low, high = map(integer_value, node.args[2:])
        if low is not None and high is not None and 0 <= high - low < _MOST_UNROLLED:
            terms = (substituted(node.args[0], {node.args[1].text: number(k)}) for k in range(low, high + 1))
            return joined("add" if node.text == "sum" else "mul", terms)
    return node


def _with_real_roots(node: Node) -> Node:
    """In a problem, (-8)^(1/3) is -2."""
    node = node._replace(args=tuple(map(_with_real_roots, node.args))) if node.args else node
    if node.op == "pow" and node.args[0].op != "number" and not free_names(node):
        exponent = node.args[1].args[0] if node.args[1].op == "neg" else node.args[1]
        if exponent.op == "div" and (degree := integer_value(exponent.args[1])) and degree % 2:
            top = exponent.args[0] if exponent == node.args[1] else make("neg", exponent.args[0])
            return make("pow", call("root", node.args[0], exponent.args[1]), top)
    return node
