"""Finding the line at which a search lost the best route.

`records.py` and `search.py` read from the trace what the search did. `walk.py` walks a best route
to the first link that it didn't use properly. `turn.py` and `decisions.py` look closely at that
moment, and `explaining.py` says what happened there.
"""
