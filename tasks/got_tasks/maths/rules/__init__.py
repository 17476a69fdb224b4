"""Everything that searches, one folder a subject. Nothing here is trusted."""
