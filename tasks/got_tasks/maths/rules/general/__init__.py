"""Rules for any subject."""

from got_tasks.maths.rules.general import examples as examples, statements as statements, tidying_goals as tidying_goals
