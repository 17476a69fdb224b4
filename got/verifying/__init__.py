"""The Checker for anybody's work: an answer, or a written solution."""
