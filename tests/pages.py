"""Reads a web page's data as its script does, for tests that have no browser."""

import json
import re
import zlib
from base64 import b64decode


def film_in(page):
    return json.loads(zlib.decompress(b64decode(re.search(r'id="data"[^>]*>([^<]*)', page)[1])))


def states(film):
    """The slots at each step. It is the same dict each time, and has the parts by name too."""
    slots, numbers, highest = {}, iter(film["numbers"]), 0
    for changed in film["steps"]:
        for slot, number in zip(changed, numbers, strict=False):
            number = highest - number if number < 0 else number
            slots[slot], highest = film["values"][number], max(highest, number)
        slots.update({name: slots.get(at) for at, name in enumerate(film["parts"])})
        yield slots
