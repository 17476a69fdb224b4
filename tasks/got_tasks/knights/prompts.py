"""What models are told about the puzzle."""

RULES = (
    "Knights always tell the truth, and knaves always lie. `or` includes both, and `if P then Q` holds when P is false."
)

GUIDE = f"""\
{RULES}
The goal is a puzzle and `find the roles`, perhaps `if` some roles are supposed. A step stands on one line:
deductions such as `B is a knave from A`, each naming the speakers whose words force it (perhaps that same person),
and then one ending.
- `cases A`: splits on A's role. Each case comes back to you as a goal. This is the only way to suppose anything.
- `contradiction in B`: B's words cannot fit the roles known so far, so this goal has no solution.
- `solution`: everybody now has a role, and every statement fits.
If the roles are not determined, the whole step is two solutions: `examples A: knight, B: knave or A: knave, B: knight`.
Take `P says "Q is a knave"; Q says "P is a knight if and only if R is a knight"; \
R says "P is a knave and Q is a knight"`.
For `find the roles`: STEP: cases P
For `find the roles if P is a knight`: STEP: Q is a knave from P; R is a knave from Q; solution
For `find the roles if P is a knave`: STEP: Q is a knight from P; R is a knave from Q; contradiction in R"""

REPLY_FORMAT = "STEP: <the whole step, with `;` between its parts>"

NOTATION = """\
Who is a knight (always truthful) and who a knave (always lying), for 2 to 10 people with one-word names. \
Statements use `and`, `or` (inclusive), `if ... then`, `if and only if`, `not (...)`, brackets, and counts. \
A fact that nobody says is `given`:
Ann, Bob and Cy are knights or knaves; given "at least 1 of {Ann, Bob, Cy} is a knight"; \
Ann says "if Bob is a knave then (Ann is a knight and Cy is a knave)"; \
Bob says "exactly 2 of {Ann, Bob, Cy} are knaves\""""
