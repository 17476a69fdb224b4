"""When sequences repeat: their rules are the same after p steps, and so is a stretch of terms that fixes the rest."""

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import expect
from got_tasks.maths.kernel.syntax import Clause, conjunction, disjunction, index_of, plus, relation
from got_tasks.maths.kernel.world import world_of
from got_tools.notation import Node, call, integer_value, is_call, is_term, name, number
from got_tools.notation.binders import bound_names, free_names, substitute

_INDEX = "n"
_MOST_SEQUENCES = 8


def whole_value(goal: Goal, node: Node) -> int:
    value, is_defined = world_of(goal).value(node) if not goal.needs(node) else (None, False)
    expect(type(value) is int and is_defined is True, "a whole number is needed")
    return int(value or 0)


class Period:
    """A sequence here is a term without its first argument: a() for a(n), and f(7) for f(n, 7)."""

    def __init__(self, goal: Goal, start: int, length: int, modulus: int | None) -> None:
        expect(length > 0 and (modulus is None or modulus > 0), "the period and the modulus are positive")
        self._goal, self._start, self.length, self._modulus = goal, start, length, modulus
        self._rules: dict[Node, list[Node]] = {}  # For each sequence, the conditions under which a rule gives term n.
        self._width = 0  # How far back the rules look.
        self._level: list[tuple[Node, Node]] = []  # A sequence, and another whose term of the same index it needs.

    def first_repeating(self, node: Node, index: str) -> int:
        """The index from which the formula repeats. It is refused unless its form shows that it does."""
        found: list[tuple[Node, int, int]] = []
        expect(self._repeats(node, index, found, exactly=True), "it does not depend on the repeating terms alone")
        for sequence, _, _ in found:
            self._follow(sequence)
        return max((-((offset - self._start) // slope) for _, slope, offset in found), default=self._start)

    def _repeats(self, node: Node, index: str, found: list[tuple[Node, int, int]], *, exactly: bool) -> bool:
        """Unless `exactly`, it is an integer whose remainder repeats. Notes each term a(slope*n + offset)."""
        if exactly and index not in free_names(node):
            return True
        place = index_of(node.args[0]) if is_term(node) and node.args else None
        if (
            place
            and place.name == index
            and place.slope > 0
            and place.slope.denominator == place.offset.denominator == 1
        ):
            found.append((node._replace(args=node.args[1:]), int(place.slope), int(place.offset)))
            return not any(map(free_names, node.args[1:])) and exactly == (self._modulus is None)
        if not exactly:
            if node == name(index):
                return self.length % (self._modulus or 1) == 0
            is_power = node.op == "pow" and node.args[1].op == "number"
            is_whole = is_power or node.op in ("number", "add", "mul", "neg")
            return is_whole and all(self._repeats(arg, index, found, exactly=False) for arg in node.args)
        if is_call(node, "mod", "divides") or (node.op == "pow" and integer_value(node.args[0]) == -1):
            value, divisor = node.args if node.text == "mod" else node.args[::-1]
            cycle, line = 2 if node.op == "pow" else integer_value(divisor), index_of(value)
            if cycle and line and line.name == index:
                return line.slope * self.length % cycle == 0
            if cycle and self._modulus and self._modulus % cycle == 0:
                return self._repeats(value, index, found, exactly=False)
        is_plain = node.op != "name" and index not in bound_names(node)
        return is_plain and all(self._repeats(arg, index, found, exactly=True) for arg in node.args)

    def _follow(self, sequence: Node) -> None:
        if sequence not in self._rules:
            expect(len(self._rules) < _MOST_SEQUENCES, "too many sequences depend on one another")
            self._rules[sequence] = []
            for clause in self._goal.clauses.get(sequence.text, []):
                self._read(sequence, clause)

    def _read(self, sequence: Node, clause: Clause) -> None:
        """A rule that is not the same after a period is left out. The others must then reach every index."""
        (index, slope, offset), *others = clause.indices
        if not index or slope != 1 or offset.denominator != 1 or len(others) != len(sequence.args):
            return
        if any(not other.name or other.slope != 1 or other.offset for other in others) or self._goal.needs(
            clause.given
        ):
            return
        pattern, domain = clause.binder.args
        domains = domain.args if is_call(domain, "cartesian") and pattern.op == "tuple" else (domain,)
        values = {other.name or "": arg for other, arg in zip(others, sequence.args, strict=True)}
        value, *conditions = (substitute(node, values) for node in (clause.value, *clause.conditions))
        moving = [c for c in conditions if c.op not in (">=", ">") or c.args[0] != name(index) or free_names(c.args[1])]
        found: list[tuple[Node, int, int]] = []
        repeats = self._repeats(value, index, found, exactly=self._modulus is None)
        repeats = repeats and all(self._repeats(condition, index, found, exactly=True) for condition in moving)
        is_earlier = all(step == 1 and place <= offset for _, step, place in found)
        if repeats and is_earlier and all(each.op == "name" for each in domains):
            in_range = conjunction([relation(substitute(pattern, values), "in", domain), *conditions])
            self._rules[sequence].append(substitute(in_range, {index: plus(name(_INDEX), -int(offset))}))
            for other, _, place in found:
                self._width = max(self._width, int(offset) - place)
                self._level += [(sequence, other)] * (place == offset)
                self._follow(other)

    def hypotheses(self) -> list[Node]:
        expect({a for a, _ in self._level}.isdisjoint(b for _, b in self._level), "a term depends on itself")
        wanted, first, n = [], self._start + self._width, name(_INDEX)
        for sequence, rules in self._rules.items():

            def term(index: Node, sequence: Node = sequence) -> Node:
                return sequence._replace(args=(index, *sequence.args))

            for index in range(self._start, first):
                pair = [term(number(index + self.length)), term(number(index))]
                wanted += [relation(each, "in", name("integers")) for each in pair if self._modulus]
                pair = [call("mod", each, number(self._modulus)) for each in pair] if self._modulus else pair
                wanted.append(Node("=", tuple(pair)))
            once = relation(n, "in", call("between", number(first), number(first + self.length - 1)))
            wanted.append(call("all", conjunction([call("defined", term(n)), disjunction(rules)]), once))
        return wanted
