"""What models are told about the game. It is short, since a hand takes many calls."""

GUIDE = """\
The goal `T from a b c` is to make T from those numbers, each used once, with + - * /. Fractions are allowed.
A step is the last operation. Each side is one of the numbers, or a smaller goal in brackets.
For `10 from 1 2 3 7`: `2 * [5 from 1 3 7]` or `[14 from 2 7] - [4 from 1 3]`. For `4 from 3 7`: `7 - 3`.
If nothing works, the step is `exhaust`."""

REPLY_FORMAT = "STEP: <step>"

CALCULATOR = "evaluate 8/(3 - 1/3)"

NOTATION = """\
Making a target from 2 to 5 whole numbers, each used exactly once, with + - * / and brackets:
Make 10 from 1 2 3 7"""
