"""The working of a calculation: the forms between a term and its value, and the remarks that justify them."""

from got_tasks.maths.telling.working import arithmetic, counting, functions, polynomials, remainders, terms, vectors  # noqa: F401 - They enter ways.
from got_tasks.maths.telling.working.sheet import Working as Working, tentative as tentative
from got_tasks.maths.telling.working.values import UNKNOWN as UNKNOWN, require as require
