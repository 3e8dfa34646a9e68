"""A Zooniverse classification export: its rows, their annotations, and what volunteers drew or chose."""
