"""The working of a calculation: the forms between a term and its value, and the remarks that justify them."""

from got_tasks.maths.telling.working import (
    arithmetic as arithmetic,
    counting as counting,
    functions as functions,
    integers as integers,
    powers as powers,
    terms as terms,
    totals as totals,
    vectors as vectors,
)
from got_tasks.maths.telling.working.sheet import Working as Working
