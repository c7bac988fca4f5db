"""The maze, its grids, and the tools that algorithms use: steps, frontiers, random numbers."""
