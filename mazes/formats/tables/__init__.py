"""Find a maze's table of symbols in a text, or in the data of another program."""
