"""Rules for any subject."""
