"""The wordings of any subject, and their assembly into a problem."""
