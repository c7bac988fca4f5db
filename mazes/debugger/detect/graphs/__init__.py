"""Finding the graph of a run, and the variables that hold its vertices and edges."""
