"""Decide which statements each range or case governs.

In "a(1) = 1, and for n >= 2, RULE if n is even and RULE if n is odd" the range looks forward over
both rules and each case looks back over one. What cannot be placed with certainty is not read.
"""

from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from got.errors import Unread
from got_tasks.maths.english.sequences.items import (
    AND,
    CLOSE,
    COMMA,
    FOR,
    IF,
    OPEN,
    OTHERWISE,
    STOP,
    THEN,
    unclear,
)
from got_tasks.prose.trees import ZERO, Nodes, bound_variable, free_variables, joined, make, terms_in
from got_tools.notation import Node, conjuncts, is_call, is_term, name, show
from got_tools.notation.scanner import quoted


@dataclass
class Fact:
    """A statement or the question, with the conditions on its variables."""

    body: Node
    variables: list[Node]
    conditions: list[Node] = field(default_factory=list)
    # The kinds of scope that reached it, each with whether it came after it.
    scoped: set[tuple[str, bool]] = field(default_factory=set)


@dataclass
class _Scope:
    conditions: list[Node]
    opener: Node | None
    is_remark: bool = False

    @property
    def kind(self) -> str:
        splits = any(is_call(part, "mod", "square", "prime") for part in make("and", *self.conditions).walk())
        return "case" if splits or self.opener in (IF, OTHERWISE) else "range"

    def concerns(self, fact: Fact) -> bool:
        is_open = bool(fact.variables) and fact.body.op != "for"
        return is_open and (self.opener == OTHERWISE or bool({*free_variables(*self.conditions)} & {*fact.variables}))


_Entry = Fact | _Scope | Node


def index_variables(node: Node) -> list[Node]:
    """The free variables that choose a term, or say how many terms a sum has."""
    indices = _indices(node)
    return [variable for variable in free_variables(node) if variable in indices]


def _indices(node: Node) -> set[Node]:
    if is_term(node) or node.op in ("at", "nth"):
        return {*free_variables(*node.args[0 if is_term(node) else 1 :])}
    bound = bound_variable(node)
    is_of_terms = bound is not None and any(is_term(part) or part.op == "at" for part in node.walk())
    inside = {variable for arg in node.args for variable in _indices(arg) if variable != bound}
    return inside.union(free_variables(*node.args[2:]) if is_of_terms else ())


def scoped_facts(items: Nodes) -> list[Fact]:
    statements = [item for item in items if item.op != "mark"]
    in_givens = {variable for item in statements if item.op != "command" for variable in index_variables(item)}
    constants = _constants(items, in_givens)
    indices = {variable for item in statements for variable in index_variables(item)} - constants
    parameters = {
        variable
        for item in statements
        if terms_in(item) and item.op not in ("command", "for")
        for variable in free_variables(item)
        if variable not in index_variables(item)
    }
    indices -= parameters - in_givens
    if not terms_in(*items) and any(item.op == "command" and item.text == "show" for item in items):
        indices = {name("n")} - constants
    facts: list[Fact] = []
    for is_stop, sentence in groupby(_with_cases_joined(items), lambda item: item == STOP):
        if not is_stop:
            facts += _scoped_sentence(_entries(list(sentence), indices), parameters)
    return facts


def _with_cases_joined(items: Nodes) -> list[Node]:
    """Make one sentence of "If A, RULE. If B, RULE. Otherwise RULE."."""
    joined_up: list[Node] = []
    has_case = False
    for item, following, test in zip(items, (*items[1:], STOP), (*items[2:], STOP, STOP), strict=False):
        opens_case = following == IF and _is_test(test)
        if item == STOP and (following == OTHERWISE or (opens_case and has_case)):
            item = AND
        has_case = opens_case or (has_case and item != STOP)
        joined_up.append(item)
    return joined_up


def _constants(items: Nodes, of_rules: set[Node]) -> set[Node]:
    """The letters that are given a value, other than among the conditions of "if m > 0 and n = 0"."""
    constants, is_condition = set(), False
    for before, item in pairwise((STOP, *items)):
        is_valued = item.op == "=" and item.args[0].op == "name" and before not in (IF, FOR, OPEN)
        if is_valued and not (is_condition and item.args[0] in of_rules):
            constants.add(item.args[0])
        goes_on = item == AND or (item.op != "mark" and not terms_in(item))
        is_condition = item in (IF, FOR, OPEN) or (is_condition and goes_on)
    return constants


def _entries(sentence: list[Node], indices: set[Node]) -> list[_Entry]:
    """Gather each run of conditions, with the word that opens it, into one scope."""
    entries: list[_Entry] = []
    for place, item in enumerate(sentence):
        if item == OTHERWISE:
            entries.append(_Scope([], OTHERWISE))
        elif item.op == "mark":
            entries.append(item)
        elif _is_about_index(item, indices) or _is_case(sentence, place, entries):
            _add_condition(item, entries)
        elif item.op == "every" or (item.op == "some" and item.args[0] in indices):
            raise unclear(f'"For {item.op} {show(item.args[0])}" is not understood here.')
        elif item.op != "some":
            letters = free_variables(item) if item.op == "command" and not terms_in(item) else index_variables(item)
            entries.append(Fact(item, [letter for letter in letters if letter in indices]))
    return entries


def _is_about_index(item: Node, indices: set[Node]) -> bool:
    is_plain = item.op not in ("command", "for", "some") and not terms_in(item)
    return is_plain and bool({*free_variables(item)} & indices)


def _is_test(item: Node) -> bool:
    """Whether a statement about terms could choose between rules, rather than be one."""
    if item.op in ("mark", "command", "for") or not index_variables(item):
        return False
    return item.op != "=" or (is_call(item.args[0], "mod") and not terms_in(item.args[1])) or _pins(item)


def _pins(equation: Node) -> bool:
    return is_term(equation.args[0]) and not free_variables(equation.args[1]) and not terms_in(equation.args[1])


def _is_case(sentence: list[Node], place: int, entries: list[_Entry]) -> bool:
    item = sentence[place]
    if not _is_test(item):
        return False
    earlier = [entry for entry in entries if entry not in (COMMA, AND)]
    if earlier and isinstance(earlier[-1], _Scope) and earlier[-1].opener == IF:
        return item.op != "=" and entries[-1] != COMMA
    later = [other for other in sentence[place + 1 :] if other != COMMA]
    splits = sentence.count(IF) + sentence.count(OTHERWISE) > 1 or THEN in later[:1]
    follows_rule = any(isinstance(entry, Fact) and entry.variables and entry.body.op == "=" for entry in earlier[-2:])
    leads_to_rule = any(other.op == "=" and index_variables(other) for other in later[:2])
    return entries[-1:] == [IF] and (follows_rule or (splits and leads_to_rule)) and later[:1] != [FOR]


def _add_condition(condition: Node, entries: list[_Entry]) -> None:
    joiners = 0
    while joiners < len(entries) and entries[-1 - joiners] in (COMMA, AND):
        joiners += 1
    last = entries[-1 - joiners] if joiners < len(entries) else None
    if isinstance(last, _Scope) and last.opener != OTHERWISE:
        del entries[len(entries) - joiners :]
        last.conditions.append(condition)
        return
    opener = entries.pop() if entries[-1:] in ([IF], [FOR]) else None
    is_remark = entries[-1:] == [OPEN]
    entries.append(_Scope([condition], opener if isinstance(opener, Node) else None, is_remark))


def _scoped_sentence(entries: list[_Entry], parameters: set[Node]) -> list[Fact]:
    _check_suppositions(entries)
    extra: list[Fact] = []
    cases: list[_Scope] = []
    for place, entry in enumerate(entries):
        if isinstance(entry, _Scope):
            if entry.opener == OTHERWISE:
                entry.conditions = [make("not", joined("and", case.conditions)) for case in cases]
            if entry.kind == "case":
                cases.append(entry)
            if not entry.conditions or not _attach(entry, entries[:place][::-1], entries[place + 1 :]):
                extra += _as_givens(entry, parameters)
        elif entry == FOR and not any(
            isinstance(other, Fact) and not other.variables for other in entries[place + 1 : place + 2]
        ):
            raise unclear('What follows "for" is not understood as a range.')
    _check_supposed_tests(entries)
    return [*extra, *(entry for entry in entries if isinstance(entry, Fact))]


def _check_suppositions(entries: list[_Entry]) -> None:
    """An "if" that opens no case supposes something for the question. It must not branch or conclude."""
    asks = any(isinstance(entry, Fact) and entry.body.op == "command" for entry in entries)
    concludes = THEN in entries and any(isinstance(entry, Fact) for entry in entries[entries.index(THEN) :])
    branches = any(isinstance(entry, _Scope) and entry.opener == OTHERWISE for entry in entries)
    if IF in entries and (entries.count(IF) > 1 or (not asks and (concludes or branches))):
        raise unclear('This "if" is not understood: cases must depend on the index or on the terms beside it.')


def _check_supposed_tests(entries: list[_Entry]) -> None:
    """In "find a(n) if a(n) > 20" the test picks some n. "If a(n) > 0, find a(n)" means every n."""
    questions = [entry for entry in entries if isinstance(entry, Fact) and entry.body.op == "command"]
    is_extreme = any("extreme" in part.text for question in questions for part in question.body.walk())
    for place, (opener, fact) in enumerate(pairwise(entries)):
        if opener == IF and isinstance(fact, Fact) and fact.variables and not fact.conditions and _is_test(fact.body):
            is_sign = fact.body.op == ">" and fact.body.args[1] == ZERO and not is_extreme
            is_for_all = is_sign and not any(question in entries[:place] for question in questions)
            if not is_for_all and questions and all(terms_in(question.body) for question in questions):
                raise for_one_or_all(fact)


def for_one_or_all(fact: Fact) -> Unread:
    return unclear(f"Say whether {quoted(show(fact.body))} holds for every {fact.variables[0].text} or for one.")


def _as_givens(scope: _Scope, parameters: set[Node]) -> list[Fact]:
    conditions = [condition for condition in scope.conditions if condition.op != "every"]
    if not conditions or not {*free_variables(*conditions)} <= parameters or terms_in(*conditions):
        said = quoted(show(joined("and", conditions))) if conditions else "a range"
        raise unclear(f"It is not clear which statement {said} belongs to.")
    return [Fact(condition, []) for condition in conditions]


def _attach(scope: _Scope, before: list[_Entry], after: list[_Entry]) -> bool:
    """`before` runs backward from the scope."""
    back, ahead = _reached(scope, before, looking_back=True), _reached(scope, after, looking_back=False)
    looks_back = bool(back) and (not ahead or _looks_back(scope, before, after))
    for fact in back if looks_back else ahead:
        fact.conditions += [part for condition in scope.conditions for part in conjuncts(condition)]
        fact.scoped.add((scope.kind, looks_back))
    return bool(back or ahead)


def _reached(scope: _Scope, entries: list[_Entry], *, looking_back: bool) -> list[Fact]:
    if scope.is_remark and not looking_back:
        return []
    if AND in takewhile(lambda entry: isinstance(entry, Node), entries[:2]) and not scope.is_remark:
        return []
    facts: list[Fact] = []
    for entry in entries:
        if isinstance(entry, _Scope) and entry.kind == scope.kind and facts:
            break
        if isinstance(entry, Fact):
            if not scope.concerns(entry):
                if looking_back or entry.body.op == "command":
                    break
                continue
            if looking_back and (scope.kind, True) in entry.scoped and facts:
                break
            if looking_back and (scope.kind, False) in entry.scoped and (facts or scope.kind == "case"):
                break
            if facts and (entry.body.op == "command" or facts[0].body.op == "command"):
                break
            if not (facts and looking_back and _stands_alone(entry.body)):
                facts.append(entry)
            if scope.is_remark and looking_back and scope.kind == "case":
                break
    return facts


def _stands_alone(statement: Node) -> bool:
    """A sign or a partial sum holds from the start, whatever range the rule beside it has."""
    return statement.op != "=" or (is_term(statement.args[0]) and is_call(statement.args[1], "sum", "product"))


def _looks_back(scope: _Scope, before: list[_Entry], after: list[_Entry]) -> bool:
    """There is a rule on either side."""
    if THEN in after[:2]:
        return False
    if isinstance(before[0], Fact | _Scope) or before[0] == CLOSE or scope.opener is None:
        return True
    # Between commas, it goes the way of the sentence's last scope: "RULE, if A, RULE, if B".
    rest = [
        entry for entry in after if isinstance(entry, _Scope) or (isinstance(entry, Fact) and scope.concerns(entry))
    ]
    if isinstance(rest[-1], _Scope) or (len(rest) == 1 and rest[-1].body.op == "command"):
        return True
    nearest = next(entry for entry in before if isinstance(entry, Fact))
    if (scope.kind, False) in nearest.scoped or _stands_alone(nearest.body):
        return False
    raise unclear(f"{quoted(show(joined('and', scope.conditions)))} could belong to the rule before it or after it.")
