"""Heuristics that pick a move and its arguments, one family a file. Nothing here is trusted."""
