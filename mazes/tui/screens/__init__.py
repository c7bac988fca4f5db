"""The screens, one in each file, and the helpers that they share."""
