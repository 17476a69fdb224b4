"""Work for the calculator's processes that is meant to be too much."""


def allocate(size):
    return len(bytes(size))


def allocate_too_much(*arguments):
    return allocate(2**40)


def never_return():
    """One operation in C, which no signal handler can interrupt."""
    return sum(range(10**18))
