"""A saved result: opening it, and checking it again."""
