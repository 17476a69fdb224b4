"""What models and people are told about goals and steps. Nothing here needs SymPy."""
