"""Drives Firefox by WebDriver BiDi. Playwright drives only a build of its own."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count
from threading import Thread

from websockets.sync.client import connect


class Firefox:
    """One tab, with as much of Playwright's `Page` as it takes to measure things."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._tab = {"context": self._call("browsingContext.create", type="tab")["context"]}

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(timeout=60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, address):
        self._call("browsingContext.navigate", url=address, wait="complete", **self._tab)

    def set_viewport_size(self, size):
        self._call("browsingContext.setViewport", viewport=size, **self._tab)

    def evaluate(self, function, argument=None):
        call = f"Promise.resolve(({function})({json.dumps(argument)})).then(JSON.stringify)"
        done = self._call("script.evaluate", expression=call, target=self._tab, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"].get("value", "null"))


@contextmanager
def started(program, profile):
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # it stays offline
    command = [program, "--headless", "--profile", str(profile), "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            addresses = (re.search(r"listening on (ws://\S+)", line) for line in process.stderr)
            address = next(filter(None, addresses))[1]
            Thread(target=process.stderr.read, daemon=True).start()  # or a full pipe would stop it
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
