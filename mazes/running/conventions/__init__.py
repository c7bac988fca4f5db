"""Learning how a solver that was not written for our Maze wants to be called, and calling it."""
