"""The kinds of thing that can be checked. Each says what its mazes are, and how to call it."""
