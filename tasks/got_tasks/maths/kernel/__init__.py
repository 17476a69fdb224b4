"""Goals, the evaluator and the moves. With `theories`, this is all that a formal proof trusts."""
