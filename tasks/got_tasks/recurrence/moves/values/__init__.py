"""The moves that settle `GIVENS; find EXPRESSION`, and their exact checks. docs/sequence-questions.md lists them.

`outcome` is the place to start reading. Only workers import this package.
"""

from got_tasks.recurrence.moves.values.steps import answer as answer, check as check, conclude as conclude
