"""Working out which of a script's variables is its maze, and which hold cells of that maze."""
