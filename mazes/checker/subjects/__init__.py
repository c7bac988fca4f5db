"""The kinds of algorithm that can be checked. Each has its own mazes, and way of being called."""
