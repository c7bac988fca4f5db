"""Record an algorithm's run as plain data, which can be played forwards and backwards."""
