"""The built-in tasks. The engine finds them through the entry-point group `got.tasks`."""
