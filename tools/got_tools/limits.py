"""The calculator's limits. Passing one gives a quick refusal that names it."""

MAX_NESTING = 100
MAX_DIGITS = 100_000
MAX_LISTED_DEGREE = 200
MAX_FACTORED_DEGREE = 3_000
MAX_DEGREE = 10_000
CALL_SECONDS = 10.0
CALL_BYTES = 2 * 1024**3
