"""Puts the meanings of a problem's phrases together into one goal."""

from collections.abc import Iterator
from itertools import takewhile

from got.errors import Unread
from got_tasks.polynomial.goals import Goal, Solutions, conjuncts, free_names, is_call, member_of, outermost
from got_tasks.polynomial.reader.degrees import leading, side
from got_tasks.polynomial.reader.givens import Claims
from got_tasks.polynomial.reader.mentions import MEMBER, UNSTATED, Mention, mention_of, over
from got_tasks.polynomial.reader.notations import plain
from got_tasks.polynomial.reader.references import resolved
from got_tasks.polynomial.reader.sets import Meant, equation_of, is_over_reals, solutions_where, unknown_of
from got_tasks.polynomial.reader.surds import in_surd_form
from got_tasks.prose import IT, about, in_lowest_terms
from got_tasks.prose.trees import ZERO, Nodes, joined, make
from got_tools.notation import Node, call, name, show

_MOST_NAMED = 4


def assembled(parts: Nodes, *, has_subscripts: bool) -> Goal:
    parts = plain(_with_clauses_apart(parts), has_subscripts=has_subscripts)
    commands = [part for part in parts if part.op == "command"]
    forms = [form for part in parts if part.op == "format" for form in part.args]
    statements = tuple(c for part in parts if part.op not in ("command", "format") for c in conjuncts(part))
    if not commands and statements and all(statement.op != "said" for statement in statements):
        # A bare equation asks to be solved.
        commands = [Node("command", (over("all", Mention(frozenset({"solution"}))),), "find")]
    if len(commands) != 1:
        raise Unread("The text must ask one question.", 0.8)
    if any(part.op == "format" for part in takewhile(lambda part: part.op != "command", parts)):
        raise Unread("The form of the answer is described before anything is asked.", 0.5)
    [question] = commands[0].args
    if commands[0].text == "factor":
        if statements or forms:
            raise Unread("A polynomial to factor takes no conditions.", 0.8)
        return Goal((), "factor", question)
    statements, question = resolved(statements, question, forms)
    goal = _Assembly(statements, question, forms).goal()
    # "5 is a root" may leave one equation in the letter asked for, which must read as it would if typed so.
    return _Assembly(goal.givens, goal.question, []).goal() if goal.question.op == "name" else goal


def _with_clauses_apart(parts: Nodes) -> Nodes:
    """In "the values of k such that ...", the clause is a statement of the problem like any other."""
    clauses: list[Node] = []

    def stripped(node: Node) -> Node:
        node = node._replace(args=tuple(map(stripped, node.args))) if node.args else node
        if node.op != "mention":
            return node
        clauses.extend(mention_of(node).clauses)
        return mention_of(node)._replace(clauses=()).node()

    rest = tuple(map(stripped, parts))
    # "There is a unique positive x such that ..." also makes x positive from then on.
    for mention in (mention_of(part.args[0]) for part in rest if part.op == "said"):
        if "value" in mention.marks:
            clauses += [condition.replace({MEMBER: mention.variable}) for condition in mention.conditions]
    return tuple(dict.fromkeys((*rest, *clauses)))


def _open_names(node: Node) -> frozenset[str]:
    """The names outside any mention of solutions."""
    if any(part.op == "mention" for part in node.walk()):
        return frozenset() if node.op == "mention" else frozenset().union(*map(_open_names, node.args))
    return free_names(node)


class _Assembly:
    def __init__(self, statements: Nodes, question: Node, forms: list[Node]) -> None:
        self.statements, self.question, self.forms = statements, question, forms
        self.absorbed: set[Node] = set()  # Statements that became conditions of a set.
        self.added: list[Node] = []
        self.named: dict[Solutions, Nodes] = {}
        used = {node.text for part in (*statements, question) for node in part.walk()}
        words = (*"rsuvwdgh", *(f"r_{k}" for k in range(1, 100)))
        self.letters: Iterator[Node] = (name(word) for word in words if word not in used)

    def goal(self) -> Goal:
        self._inline_definitions()
        self._ask_for_values_of_a_letter()
        self.added += [given for node in self._mentions() for given in self._about_coefficients(mention_of(node))]
        valued = [mention for mention in map(mention_of, self._mentions()) if "value" in mention.marks]
        tests = [test.replace({MEMBER: mention.variable}) for mention in valued for test in mention.conditions]
        self.claims = Claims(self.letters, (*self.statements, *self.added, *tests))
        question = self._formal(self.question)
        givens = [(statement, self._givens(statement)) for statement in self.statements]
        kept = [given for statement, found in givens if statement not in self.absorbed for given in found]
        statements, question = in_lowest_terms(dict.fromkeys((*kept, *self.added)), question)
        statements, question = in_surd_form(statements, question, next(self.letters))
        for form in self.forms:
            question = form.replace({IT: question}) if form.op == "call" else question
        return Goal(
            tuple(sorted({*statements, *_real_under_radicals(statements, question)}, key=show)), "find", question
        )

    def _mentions(self) -> list[Node]:
        nodes = (node for part in (*self.statements, self.question) for node in part.walk())
        return list(dict.fromkeys(node for node in nodes if node.op == "mention"))

    def _inline_definitions(self) -> None:
        """ "Let s be the sum of the roots" only abbreviates."""
        for statement in self.statements:
            for letter, value in (statement.args, statement.args[::-1]) if statement.op == "=" else ():
                is_made = any(node.op == "over" for node in value.walk())
                listed = (s.args[1:] for s in self.statements if s.op == "said")
                is_made = is_made or any(
                    member in value.walk() for members in listed for member in members if free_names(member)
                )
                is_member = any(s.op == "said" and letter in s.args for s in self.statements)
                is_made = is_made and any(
                    letter in s.walk() for s in (*self.statements, self.question) if s != statement
                )
                if letter.op == "name" and is_made and not is_member and letter not in value.walk():
                    if any(letter in mention.walk() for mention in self._mentions()):
                        continue
                    self.statements = tuple(s.replace({letter: value}) for s in self.statements if s != statement)
                    self.question = self.question.replace({letter: value})
                    self._inline_definitions()
                    return

    def _ask_for_values_of_a_letter(self) -> None:
        """ "Find x", of one equation, asks for all its solutions."""
        asked = self.question
        if asked.op == "over" and asked.text == "the":
            mention = mention_of(asked.args[0])
            is_plain = mention.marks == {"value", "definite"} and not mention.conditions
            self.question = asked = mention.variable if is_plain else asked
        if (
            asked.op == "name"
            and self._conditions_on(asked)
            and not any(_picks_value(s, asked) for s in self.statements)
        ):
            self.question = over("all", Mention(frozenset({"value"}), variable=asked))

    def _conditions_on(self, x: Node) -> Nodes:
        """The statements about x, if they speak of it alone and so define a set."""
        about_x = tuple(s for s in self.statements if x.text in _open_names(s) and not _picks_value(s, x))
        others = frozenset().union(*map(free_names, about_x)) - {x.text}
        is_in_terms = others <= {word.text for form in self.forms if form.op == "in terms" for word in form.args}
        is_plain = not any(node.op == "mention" or any(outermost(node)) for s in about_x for node in s.walk())
        elsewhere = (mention_of(node).source.formula for node in self._mentions())
        is_alone = all(x.text not in free_names(formula) for formula in elsewhere)
        has_equation = any(statement.op == "=" for statement in about_x)
        return about_x if x.op == "name" and is_in_terms and is_plain and is_alone and has_equation else ()

    def _unknown(self, mention: Mention) -> Node:
        constants = frozenset().union(*map(_open_names, (*self.statements, self.question, *self.forms)))
        valued = (mention_of(node) for node in self._mentions())
        return unknown_of(mention, constants | {other.variable.text for other in valued if "value" in other.marks})

    def _about_coefficients(self, mention: Mention) -> Iterator[Node]:
        """What "cubic" and "with real coefficients" say."""
        formula, _, degree, kinds = mention.source
        if degree is None and not kinds:
            return
        x, polynomial = self._unknown(mention), side(equation_of(formula))
        found = leading(polynomial, x)
        if found is None or degree not in (None, found[0]):
            raise Unread(f"{show(formula)} is not written as a polynomial of the degree stated.", 1.0)
        if degree and free_names(found[1]):
            yield make("!=", found[1], ZERO)
        for word in sorted(free_names(polynomial) - {x.text}) if kinds else ():
            if not _is_whole_coefficient(polynomial, name(word), x):
                raise Unread(f"Say what kind of number {word} is.", 1.0)
            yield from about(kinds, name(word))

    def _meant(self, mention: Mention) -> Meant | None:
        """None if the values of a letter depend on more than one equation."""
        if "value" in mention.marks:
            x, conditions = mention.variable, self._conditions_on(mention.variable)
            if not conditions:
                return None
        else:
            x = self._unknown(mention)
            conditions = tuple(s for s in self.statements if x.text in _open_names(s) and not _is_about_solutions(s))
            conditions = (equation_of(mention.source.formula), *conditions)
        rest = (self.question, *(statement for statement in self.statements if statement not in conditions))
        if "value" not in mention.marks or not any(x.text in _open_names(part) for part in rest):
            self.absorbed.update(conditions)
        if any(x.text not in free_names(test.replace({MEMBER: x})) for test in mention.conditions):
            raise Unread("A condition on the solutions does not mention them.", 0.9)
        return Meant(solutions_where(x, (*conditions, *map(self._formal, mention.conditions))), mention.marks)

    def _values(self, mention: Mention) -> Node:
        """The conditions join the givens, which is right only if the problem speaks of no other such set."""
        valued = (mention_of(node) for node in self._mentions())
        if {(m.variable, m.conditions) for m in valued if "value" in m.marks} != {
            (mention.variable, mention.conditions)
        }:
            raise Unread("The values of two different things are spoken of.", 1.0)
        if any(_picks_value(statement, mention.variable) for statement in self.statements):
            raise Unread(f"{show(mention.variable)} stands for one value and for all of them.", 1.0)
        asked = mention.variable
        if asked == UNSTATED:
            asked = make("tuple", *map(name, sorted(frozenset().union(*map(free_names, self.statements)))))
        for subject in asked.args if asked.op == "tuple" else [asked]:
            self.added += [self._formal(condition).replace({MEMBER: subject}) for condition in mention.conditions]
        return call("values", asked)

    def _formal(self, node: Node) -> Node:
        if node.op != "over":
            return node._replace(args=tuple(map(self._formal, node.args))) if node.args else node
        mention, term, use = mention_of(node.args[0]), node.args[1], node.text
        if use in ("least", "greatest") and "value" not in mention.marks and term == MEMBER:
            mention = mention.narrowed((member_of(MEMBER, "reals"),))
        meant = self._meant(mention)
        if meant and use in ("sum", "product") and self._fixes_coefficients(node, meant):
            if meant.solutions not in self.named:
                self.named[meant.solutions], listing = self.claims.named(meant)
                self.added.append(listing)
            terms = (self._formal(term).replace({MEMBER: root}) for root in self.named[meant.solutions])
            return joined("add" if use == "sum" else "mul", terms)
        if meant is None and mention.how_many is not None:
            raise Unread("How many values there are cannot be checked here.", 1.0)
        collection = meant.collection(use) if meant else self._values(mention)
        if meant:
            self.added += self.claims.counted(meant, mention.how_many)
        if use == "all":
            return collection
        if term == MEMBER:
            return call("count" if use == "size" else use, collection)
        x = meant.solutions.unknown if meant else next(self.letters)
        return call(use, self._formal(term).replace({MEMBER: x}), make("in", x, collection))

    def _fixes_coefficients(self, total: Node, meant: Meant) -> bool:
        """ "The sum of the roots is 5" is an equation for an unknown coefficient, once the roots have names."""
        is_given = any(total in statement.walk() for statement in self.statements)
        is_small = meant.is_whole and 0 < (meant.degree or 0) <= _MOST_NAMED and not meant.marks & {"distinct", "value"}
        return is_given and is_small and bool(free_names(meant.solutions.node()))

    def _givens(self, statement: Node) -> Nodes:
        if statement.op != "said":
            return (self._formal(statement),)
        mention, values = mention_of(statement.args[0]), tuple(map(self._formal, statement.args[1:]))
        if meant := self._meant(mention):
            return self.claims.givens(statement.text, meant, values, mention.how_many)
        raise Unread("What is said of these values cannot be checked here.", 1.0)


def _picks_value(statement: Node, x: Node) -> bool:
    """As in "let x be the largest number such that ..."."""
    if statement.op != "=" or statement.args[0] != x or statement.args[1].op != "over":
        return False
    mention = mention_of(statement.args[1].args[0])
    return "value" in mention.marks and mention.variable == x


def _is_about_solutions(statement: Node) -> bool:
    return any(node.op == "mention" for node in statement.walk())


def _is_whole_coefficient(polynomial: Node, letter: Node, x: Node) -> bool:
    """Whether the letter, up to its sign, is a coefficient."""
    terms = [term.args[0] if term.op == "neg" else term for term in polynomial.args]
    degrees = [(leading(term, x) or (None,))[0] for term in terms]
    alone = (term for term, degree in zip(terms, degrees, strict=True) if degrees.count(degree) == 1)
    return polynomial.op == "add" and any((leading(term, x) or (0, x))[1] == letter for term in alone)


def _real_under_radicals(statements: Nodes, question: Node) -> Iterator[Node]:
    """As with one equation, a letter under a radical or in an absolute value is real unless the problem is complex."""
    nodes = [node for statement in (*statements, question) for node in statement.walk()]
    is_complex = any(node in (name("I"), name("complexes")) or is_call(node, "re", "im", "conjugate") for node in nodes)
    for statement in statements:
        if statement.op == "=" and not any(outermost(statement)):
            letters = [x for x in map(name, free_names(statement)) if is_over_reals(statement, x)]
            if (
                is_complex
                and letters
                and any(is_call(node, "sqrt", "root") and free_names(node) for node in statement.walk())
            ):
                raise Unread("Equations with radicals are solved over the reals only.", 1.0)
            yield from () if is_complex else (member_of(x, "reals") for x in letters)
