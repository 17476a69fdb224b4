"""The limits of the kernel. Passing one gives a refusal that names it."""

MAX_CASES = 5_000_000  # Members, terms and candidates that one evaluation runs through.
MAX_TERMS = 20_000  # Of a polynomial, multiplied out.
MAX_RECURSION = 100_000  # Values of a function that wait for one another.
MAX_BITS = 2_000_000  # Of the balls that tell a constant from zero.
MAX_SIGN_CASES = 1_500  # Combinations of signs that `rewrite` compares.
Z3_RESOURCES = 2_000_000  # In z3's own units, which do not depend on the machine.
Z3_DEGREE = 200  # Of one unknown, in what z3 is given.
BASIS_SIZE = 300  # Polynomials in a Gröbner basis.
BASIS_TERMS = 3000  # Of one of them.
BASIS_BITS = 20_000  # Of one coefficient.
