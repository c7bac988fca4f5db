"""Reading and writing graph files. `choosing.py` tells a graph from a maze."""
