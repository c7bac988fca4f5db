"""Make a new maze from its options: generator, size, seed, loops, terrain, mask and ends."""
