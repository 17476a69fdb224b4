"""Proofs for every n: identities, signs and definedness. Only workers import its modules, and the moves trust them.

An index is always a symbol that ranges over 0, 1, 2, ..., and what is known of any other symbol (that it is
real, positive or nonzero) is declared when it is made. Expressions come from `evaluation`, which has proved
them defined. So an expression is real unless it holds `I` or a symbol that is not.
"""
