"""Recognising how people write a maze: which symbols of a table are wall, floor, start and goal."""
