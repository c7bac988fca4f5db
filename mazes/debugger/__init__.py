"""Record a user's file in a child process, play it both ways, and find its maze.

`recorder/` runs in the child and sends events, `trace/` keeps and replays them, and `detect/` finds
the maze in them. The other files work out what to show from those.
"""
