"""The ten moves, one a file."""
