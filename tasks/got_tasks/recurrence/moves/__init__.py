"""The trusted kernel: one exact check for each move. It imports no rule, and only workers import its modules."""
