"""From a text to a problem that a method can work on: a built-in reader, a model's translation, or prose."""
