"""The ways in which a question about terms turns out to have no answer."""

from got_tools.errors import CalculatorError, Undecided


class NoValue(CalculatorError):
    """It is certain that there is no value. The message says why, with formulas between backticks."""


class Undefined(NoValue):
    """Something that was needed divides by zero or leaves a function's domain."""


class NoLimit(Undefined):
    """A sequence, sum or product neither converges nor tends to an infinity."""


class Contradiction(NoValue):
    """No sequence satisfies all the givens."""


class OnlyComplex(Undecided):
    """No real terms satisfy the givens, but these do not say that the terms are real."""


class Circular(Undecided):
    """A term's definition needs the term itself."""
