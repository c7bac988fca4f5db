"""Turns state into rows of styled text, or into pictures. Nothing here touches a terminal."""
