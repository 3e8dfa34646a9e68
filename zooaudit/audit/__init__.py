"""The use cases. Each command is a function here that returns what it found."""
