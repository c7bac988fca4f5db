"""The logic of races, comparisons, lessons and the editor. Their screens are in `tui`."""
