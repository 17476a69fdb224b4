"""The calculator as a model's tool: one line of text in, one line out."""

from got_tools import workers
from got_tools.errors import CalculatorError

GUIDE = (
    "evaluate 2^10/3 | evaluate x^3 - x at x = 5/2 | simplify (n^2 - 1)/(n + 1) | expand (x + 1)^3"
    " | shift a(n + 1) = n*a(n) by -1"
)
_LONGEST_REPLY = 2000
#: Only a worker loads it. It is with the kernel, so that a tool and a proof mean the same by each function.
OPERATIONS = "got_tasks.maths.calculator"


def answer(request: str, *, solvers: bool, watch: workers.Watch | None = None) -> str:
    """Without `solvers`, nothing that would find a step for the model is on offer."""
    verb, _, rest = request.strip().strip("`").partition(" ")
    verb = verb.lower()
    call: tuple[object, ...]
    formula, at, values = rest.partition(" at ")
    shifted, by, distance = rest.rpartition(" by ")
    if not solvers and "CRootOf" in rest:  # The calculator would write out the root that it stands for.
        return "Not available: CRootOf"
    if verb in ("evaluate", "substitute", "simplify", "expand") and at:
        call = ("substitute", formula, values, solvers)
    elif verb == "evaluate":
        call = (verb, rest, solvers)
    elif verb == "shift" and by:
        call = ("shift_index", shifted, distance)
    elif verb in ("simplify", "expand") or (solvers and verb in ("factor", "roots")):
        call = (verb, rest)
    else:
        return f"Not available. Requests look like: {GUIDE}"
    try:
        reply: str = workers.call(f"{OPERATIONS}:{call[0]}", *call[1:], watch=watch)
    except CalculatorError as error:
        return f"Error: {error}"
    return reply if len(reply) <= _LONGEST_REPLY else f"Error: the result has {len(reply):,} characters"
