"""Puts the meanings of a problem's phrases together into one goal."""

from collections.abc import Iterator
from itertools import takewhile

from got.errors import Unread
from got_tasks.maths.english.equations.degrees import is_rational_in, leading, side
from got_tasks.maths.english.equations.givens import Claims
from got_tasks.maths.english.equations.goals import (
    Goal,
    Solutions,
    all_of,
    equal,
    free_names,
    is_collection,
    outermost,
    solutions_of,
)
from got_tasks.maths.english.equations.mentions import CHOICES, MEMBER, UNSTATED, Mention, mention_of, mentions_in, over
from got_tasks.maths.english.equations.notations import plain
from got_tasks.maths.english.equations.polynomials import MEASURES, measured
from got_tasks.maths.english.equations.references import resolved
from got_tasks.maths.english.equations.sets import (
    Meant,
    domains_of_letters,
    equation_of,
    has_complex_numbers,
    is_real_letter,
    solutions_where,
    unknown_of,
)
from got_tasks.maths.english.equations.surds import in_surd_form
from got_tasks.prose import IT, about, in_lowest_terms
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.trees import ZERO, Nodes, joined, make, member, minus, provided
from got_tools.notation import Node, call, conjuncts, name, number, show

_MOST_NAMED = 4


def assembled(parts: Nodes, text: str) -> Goal:
    parts = plain(_with_clauses_apart(parts), text)
    commands = [part for part in parts if part.op == "command"]
    forms = [form for part in parts if part.op == "format" for form in part.args]
    statements = tuple(c for part in parts if part.op not in ("command", "format") for c in conjuncts(part))
    if not commands and statements and all(statement.op != "said" for statement in statements):
        # A bare equation asks to be solved.
        commands = [Node("command", (over("all", Mention(frozenset({"solution"}))),), "find")]
    if len(commands) != 1 or len(commands[0].args) != 1:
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
    described = {(mention.variable, mention.clauses) for mention in mentions_in(*parts) if mention.clauses}
    if len(dict(described)) < len(described):
        raise Unread("One letter stands for the solutions of two different problems.", 1.0)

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
        self.provisos: list[Node] = []  # What is said of all the values that the givens allow cannot be a given.
        self.named: dict[Solutions, Nodes] = {}
        used = {node.text for part in (*statements, question) for node in part.walk()}
        words = (*"rsuvwdgh", *(f"r_{k}" for k in range(1, 100)))
        self.letters: Iterator[Node] = (name(word) for word in words if word not in used)

    def goal(self) -> Goal:
        self._ask_for_values_of_a_letter()
        self.added += [given for mention in self._mentions() for given in self._about_coefficients(mention)]
        tests = [test.replace({MEMBER: m.variable}) for m in self._valued() for test in m.conditions]
        self.claims = Claims(self.letters, (*self.statements, *self.added, *tests))
        question = self._formal(self.question)
        givens = [(statement, self._givens(statement)) for statement in self.statements]
        kept = [given for statement, found in givens if statement not in self.absorbed for given in found]
        statements, question = in_lowest_terms(dict.fromkeys((*kept, *self.added)), question)
        statements, question = in_surd_form(statements, question, next(self.letters))
        statements, question = _rounded(statements, question, self.forms)
        domains = tuple(domains_of_letters(statements, question, are_roots=self._mentions() != self._valued()))
        if self.provisos:
            if is_collection(question):
                raise Unread("How many values there are is checked only where one number is asked for.", 1.0)
            question = provided(question, all_of(dict.fromkeys(self.provisos)))
        return Goal(tuple(sorted({*statements, *domains}, key=show)), "find", question)

    def _mentions(self) -> list[Mention]:
        return mentions_in(*self.statements, self.question)

    def _valued(self) -> list[Mention]:
        return [mention for mention in self._mentions() if "value" in mention.marks]

    def _ask_for_values_of_a_letter(self) -> None:
        """ "Find x", of one equation, asks for all its solutions."""
        asked = self.question
        if asked.op == "over" and asked.text == "the":
            mention = mention_of(asked.args[0])
            is_plain = mention.marks == {"value", "definite"} and not mention.conditions
            self.question = asked = mention.variable if is_plain else asked
        if asked.op == "name" and self._conditions_on(asked) and not self._is_picked(asked):
            self.question = over("all", Mention(frozenset({"value"}), variable=asked))

    def _is_picked(self, x: Node) -> bool:
        return any(_picks_value(statement, x) for statement in self.statements)

    def _conditions_on(self, x: Node) -> Nodes:
        """The statements about x, if they speak of it alone and so define a set."""
        about_x = tuple(s for s in self.statements if x.text in _open_names(s) and not _picks_value(s, x))
        others = frozenset().union(*map(free_names, about_x)) - {x.text}
        is_in_terms = others <= {word.text for form in self.forms if form.op == "in terms" for word in form.args}
        is_plain = not any(node.op == "mention" or any(outermost(node)) for s in about_x for node in s.walk())
        elsewhere = (mention.source.formula for mention in self._mentions())
        is_alone = all(x.text not in free_names(formula) for formula in elsewhere)
        has_equation = any(statement.op == "=" for statement in about_x)
        return about_x if x.op == "name" and is_in_terms and is_plain and is_alone and has_equation else ()

    def _unknown(self, mention: Mention) -> Node:
        constants = frozenset().union(*map(_open_names, (*self.statements, self.question, *self.forms)))
        return unknown_of(mention, constants | {other.variable.text for other in self._valued()})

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
        x = mention.variable if "value" in mention.marks else self._unknown(mention)
        about_x = tuple(s for s in self.statements if x.text in _open_names(s) and not mentions_in(s))
        rest = (self.question, *(statement for statement in self.statements if statement not in about_x))
        # If x also names one number, what is said of it is said of that number and not of every solution.
        is_named = any(x.text in _open_names(part) for part in rest)
        if "value" not in mention.marks:
            self._require_conditions(x, () if is_named else about_x)
            conditions = (equation_of(mention.source.formula), *(() if is_named else about_x))
        elif not (conditions := self._conditions_on(x)):
            return None
        if not is_named:
            self.absorbed.update(about_x)
        if any(x.text not in free_names(test.replace({MEMBER: x})) for test in mention.conditions):
            raise Unread("A condition on the solutions does not mention them.", 0.9)
        return Meant(solutions_where(x, (*conditions, *map(self._formal, mention.conditions))), mention.marks)

    def _require_conditions(self, x: Node, about_x: Nodes) -> None:
        """Statements about the unknown choose among solutions, unless they are another equation or belong to one."""
        if any(statement.op == "=" and is_rational_in(statement, x) for statement in about_x):
            raise Doubt(f"It is not clear whether {show(x)} must satisfy both equations.", 1.0)
        formulas = {mention.source.formula for mention in self._mentions()}
        if about_x and sum(x.text in free_names(formula) for formula in formulas) > 1:
            raise Unread(f"It is not clear which equation the condition on {show(x)} belongs to.", 1.0)

    def _values(self, mention: Mention) -> Node:
        """The conditions join the givens, which is right only if the problem speaks of no other such set."""
        if len({(other.variable, other.conditions) for other in self._valued()}) > 1:
            raise Unread("The values of two different things are spoken of.", 1.0)
        if "repeated" in mention.marks:
            raise Unread("Only a polynomial's roots have multiplicities.", 1.0)
        if self._is_picked(mention.variable):
            raise Unread(f"{show(mention.variable)} stands for one value and for all of them.", 1.0)
        asked = mention.variable
        if asked == UNSTATED:
            asked = make("tuple", *map(name, sorted(frozenset().union(*map(free_names, self.statements)))))
        for subject in asked.args if asked.op == "tuple" else [asked]:
            self.added += [self._formal(condition).replace({MEMBER: subject}) for condition in mention.conditions]
        if mention.how_many is not None:
            self.provisos.append(equal(call("count", call("values", asked)), number(mention.how_many)))
        return call("values", asked)

    def _formal(self, node: Node) -> Node:
        if node.op != "over":
            return node._replace(args=tuple(map(self._formal, node.args))) if node.args else node
        mention, term, use = mention_of(node.args[0]), node.args[1], node.text
        if use in MEASURES:
            return self._measured(use, mention, term)
        meant = self._meant(mention)
        if use in ("least", "greatest") and term == MEMBER:
            if meant:
                meant = self._meant(mention.narrowed((member(MEMBER, "reals"),)))
            elif mention.variable.op != "name":
                self._provide_real(free_names(mention.variable))
        if meant and mention.how_many and mention.how_many == meant.degree and "solution" in mention.marks:
            # "The two solutions" of a quadratic are its roots.
            meant = meant._replace(marks=meant.marks - {"solution"} | {"root"})
        if use == "distance":
            return self._distance(mention, meant)
        if meant and use in ("sum", "product") and self._fixes_coefficients(node, meant):
            if meant.solutions not in self.named:
                self.named[meant.solutions], listing = self.claims.named(meant)
                self.added.append(listing)
            terms = (self._formal(term).replace({MEMBER: root}) for root in self.named[meant.solutions])
            return joined("add" if use == "sum" else "mul", terms)
        collection = meant.collection(use) if meant else self._values(mention)
        if meant:
            self.added += self.claims.counted(meant, mention.how_many)
        if use == "all":
            return collection
        if term == MEMBER:
            return call("count" if use == "size" else use, collection)
        x = meant.solutions.unknown if meant else next(self.letters)
        return call(use, self._formal(term).replace({MEMBER: x}), make("in", x, collection))

    def _measured(self, use: str, mention: Mention, detail: Node) -> Node:
        x = self._unknown(mention)
        is_valued = any(x in other.variable.walk() for other in self._valued())
        parts = (part for part in (*self.statements, self.question) if (part.op, part.text) != ("said", "factor"))
        if is_valued or any(x.text in _open_names(part) for part in parts):
            raise Doubt(f"It is not clear whether {show(x)} is a number or the letter of a polynomial.", 1.0)
        givens, value = measured(use, mention.source.formula, x, detail, self.letters)
        self.added += givens
        return value

    def _provide_real(self, words: frozenset[str]) -> None:
        """ "The least value of x^2" may or may not allow an imaginary x, so it is answered only if there is none."""
        if self._mentions() == self._valued() and not has_complex_numbers(*self.statements, self.question):
            for x in (name(word) for word in sorted(words) if not is_real_letter(name(word), self.statements)):
                self.provisos.append(equal(call("sum", call("abs", call("im", x)), make("in", x, call("values", x)))))

    def _distance(self, mention: Mention, meant: Meant | None) -> Node:
        if meant is None:
            return minus(call("greatest", self._values(mention)), call("least", self._values(mention)))
        pair = next(self.letters), next(self.letters)
        self.added += self.claims.givens("are", meant._replace(marks=meant.marks | {"definite"}), pair, None)
        return call("abs", minus(*pair))

    def _fixes_coefficients(self, total: Node, meant: Meant) -> bool:
        """ "The sum of the roots is 5" is an equation for an unknown coefficient, once the roots have names."""
        is_given = any(total in statement.walk() for statement in self.statements)
        is_small = meant.is_whole and 0 < (meant.degree or 0) <= _MOST_NAMED and not meant.marks & {"distinct", "value"}
        return is_given and is_small and bool(free_names(meant.solutions.node()))

    def _implied(self, statement: Node) -> Nodes:
        """If "the least root is 3", then 3 is a root, which may fix an unknown coefficient."""
        match statement:
            case Node("=", (Node("over", (mention, term), use), value)) if use in CHOICES and term == MEMBER:
                meant = self._meant(mention_of(mention))
                if meant and free_names(meant.solutions.node()) and not (free_names(value) or mentions_in(value)):
                    return self.claims.among(meant, value)
        return ()

    def _givens(self, statement: Node) -> Nodes:
        if statement.op != "said":
            return (self._formal(statement), *self._implied(statement))
        mention, values = mention_of(statement.args[0]), tuple(map(self._formal, statement.args[1:]))
        if meant := self._meant(mention):
            return self.claims.givens(statement.text, meant, values, mention.how_many)
        if statement.text != "exist":
            raise Unread("What is said of these values cannot be checked here.", 1.0)
        self._values(mention)
        return ()


def _picks_value(statement: Node, x: Node) -> bool:
    """As in "let x be the largest number such that ..."."""
    if statement.op != "=" or statement.args[0] != x or statement.args[1].op != "over":
        return False
    mention = mention_of(statement.args[1].args[0])
    return "value" in mention.marks and mention.variable == x


def _rounded(statements: Nodes, question: Node, forms: list[Node]) -> tuple[Nodes, Node]:
    for form in (form for form in forms if form.op == "call"):
        if solutions := solutions_of(question):
            statements = (*statements, make("in", solutions.unknown, question))
            question = call("values", form.replace({IT: solutions.unknown}))
        elif is_collection(question) or question.op == "tuple":
            raise Unread("Only a number or the solutions of an equation can be rounded.", 1.0)
        else:
            question = form.replace({IT: question})
    return statements, question


def _is_whole_coefficient(polynomial: Node, letter: Node, x: Node) -> bool:
    """Whether the letter, up to its sign, is a coefficient."""
    terms = [term.args[0] if term.op == "neg" else term for term in polynomial.args]
    degrees = [(leading(term, x) or (None,))[0] for term in terms]
    alone = (term for term, degree in zip(terms, degrees, strict=True) if degrees.count(degree) == 1)
    return polynomial.op == "add" and any((leading(term, x) or (0, x))[1] == letter for term in alone)
