"""What is particular to sequences: their phrases, what "each term" refers to, and where a rule holds."""
