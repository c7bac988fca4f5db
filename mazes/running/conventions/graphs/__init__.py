"""Learning how a function takes its graph, which problem it solves, and how it answers."""
