"""Exact evaluation of terms, and of expressions in them, from the givens. Only workers import this.

Whatever is worked out here is forced: every sequence that satisfies the givens has that value. That some
sequence does satisfy them, for every n, is for the moves to check.
"""

from got_tasks.recurrence.terms.errors import Contradiction as Contradiction, NoValue as NoValue, Undefined as Undefined
from got_tasks.recurrence.terms.sequences import Terms as Terms
from got_tasks.recurrence.terms.unknowns import solved as solved
