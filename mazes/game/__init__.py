"""The game, without its screens. Nothing here reads a clock: the time is an argument."""
