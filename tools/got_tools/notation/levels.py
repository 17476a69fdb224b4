"""Precedence, for printing."""


class Level:
    """How tightly a node binds. Plain integers, since looking up an enum's members is slow."""

    STATEMENT = 0
    OR = 1
    AND = 2
    NOT = 3
    RELATION = 4
    SUM = 5
    SIGNED = 6
    PRODUCT = 7
    POWER = 8
    ATOM = 9
