"""The trusted kernel: what each move needs in order to hold. Only workers import its modules.

`scope` decides conditions on constants, `ring` decides what follows from equations, and the
moves in `solving`, `values`, `symmetric`, `cases` and `factoring` are short arguments from those two.
"""
