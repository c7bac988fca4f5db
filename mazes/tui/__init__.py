"""The screens. Only `terminal` imports curses; every other module works without one."""
