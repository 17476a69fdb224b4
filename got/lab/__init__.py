"""Experiments: plan them, run them into a folder, and report on the folder. It knows methods and tasks by protocol."""
