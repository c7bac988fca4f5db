"""Saving a run as a GIF or a web page. A `Film` is the run, and `gif` and `page` write one."""
