"""The full-screen interface. Only `terminal` imports curses, so the rest works without one."""
