"""Derivations, prompts and answers, for people and models. Nothing here is trusted."""
