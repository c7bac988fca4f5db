"""The laboratory, without its screens: races, comparisons, editing and lessons."""
