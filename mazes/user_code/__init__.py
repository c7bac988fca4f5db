"""Running a user's Python file in a child process: loading it, limiting it, and its output."""
