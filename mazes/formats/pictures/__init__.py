"""Read a maze from a picture: from pixels, or from the lines and shapes of an SVG."""
