"""The calculator: one notation, and exact algebra in workers that can be killed."""
