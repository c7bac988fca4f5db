"""Guess what the symbols of a maze mean: which are wall, floor, start and goal."""
