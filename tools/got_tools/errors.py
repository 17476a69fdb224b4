"""What the calculator raises. Each message names its cause in one line."""


class CalculatorError(Exception):
    """The calculator gives no result. On its own that neither proves nor disproves anything."""


class NotationError(CalculatorError):
    """A text is not in the notation."""


class LimitError(CalculatorError):
    """An input or a calculation passed one of the limits."""


class Refuted(CalculatorError):
    """A check found that a step is false, or is no instance of its move."""


class Undecided(CalculatorError):
    """A check could neither prove nor refute a step."""
