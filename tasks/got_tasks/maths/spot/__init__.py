"""The spot check: a second opinion on a final answer, which shares no code with the kernel.

It can only veto, and only on certain evidence: exact numbers, or balls that do not meet. Whatever it
does not understand, or cannot finish within its steps, it passes over.
"""

from got_tasks.maths.spot.check import veto as veto
