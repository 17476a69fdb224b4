"""What models are told about the game. It is short, since a hand takes many calls."""

GUIDE = """\
`T from a b c` means: make T from these numbers, each used once, with + - * /. Fractions may occur.
A step is the last operation, on numbers or [smaller goals]: `2 * [5 from 1 3 7]`, `[14 from 2 7] - [4 from 1 3]`, \
`7 - 3`. If nothing works: `exhaust`."""

# Most calls are about two numbers.
PAIR_GUIDE = "Join the two numbers by + - * or /, as `7 - 3` makes 4 from 3 7."

REPLY_FORMAT = "STEP: <step>"

CALCULATOR = "evaluate 8/(3 - 1/3)"

NOTATION = """\
Making a target from 2 to 5 whole numbers, each used exactly once, with + - * / and brackets:
Make 10 from 1 2 3 7"""
