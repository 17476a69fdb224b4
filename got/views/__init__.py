"""A result as people see it. Users' and models' text stays text in every view."""
