"""Firefox and WebKit as Debian ships them, behind the few WebDriver commands that the tests need.

Playwright drives only its own builds of these, and Debian has no geckodriver, so Firefox is spoken to in
Marionette, its own form of the same commands.
"""

import base64
import io
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest
from PIL import ImageGrab

PATIENCE = 30  # seconds
KEYS = {"ArrowLeft": "\ue012", "ArrowRight": "\ue014", "Home": "\ue011", "End": "\ue010", "Escape": "\ue00c"}
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


def eventually(probe, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, f"never happened: {what}"
        time.sleep(0.05)
    return found


class Driver:
    """`send` takes a command's name in Marionette, its path in WebDriver, and its parameters."""

    def __init__(self, send):
        self._send = send

    def go(self, address):
        self._send("Navigate", "url", {"url": address})

    def run(self, expression):
        return self._send("ExecuteScript", "execute/sync", {"script": f"return {expression}", "args": []})

    def wait(self, expression):
        return eventually(lambda: self.run(expression), expression)

    def press(self, key):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        self._send("PerformActions", "actions", {"actions": [{"type": "key", "id": "k", "actions": strokes}]})

    def drag(self, start, *onward):
        """With one point, a click."""
        first, *moves = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, *onward))
        actions = [first, {"type": "pointerDown", "button": 0}, *moves, {"type": "pointerUp", "button": 0}]
        self._send(
            "PerformActions", "actions", {"actions": [{"type": "pointer", "id": "p", "actions": actions}]}
        )

    def resize(self, width, height):
        self._send("SetWindowRect", "window/rect", {"width": width, "height": height})

    def screenshot(self):
        return base64.b64decode(self._send("TakeScreenshot", "screenshot", None))


class OnScreen(Driver):
    """WebKit's own screenshot never comes while compositing is off, so this reads the screen."""

    def __init__(self, send, display):
        super().__init__(send)
        self._display = display

    def screenshot(self):
        left, bottom, width, height = self.run("[screenX, screenY + outerHeight, innerWidth, innerHeight]")
        file = io.BytesIO()
        ImageGrab.grab((left, bottom - height, left + width, bottom), xdisplay=self._display).save(
            file, "png"
        )
        return file.getvalue()


@contextmanager
def firefox(folder):
    preferences = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("".join(preferences), "utf-8")
    options = "--headless", "--marionette", "--no-remote", "--profile", folder
    with _running([_program("firefox-esr", "firefox"), *options], HOME=folder):
        note = folder / "MarionetteActivePort"
        port = eventually(lambda: note.exists() and note.read_text("utf-8"), "Firefox starts")
        with (
            socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as link,
            link.makefile("rb") as stream,
        ):

            def receive():
                return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

            def send(name, _, parameters):
                message = json.dumps([0, 0, f"WebDriver:{name}", parameters or {"full": False}]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                *_, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("NewSession", None, {"capabilities": {}})
            yield Driver(send)


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def call(path, parameters, method=None):
        link = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        link.request(
            method or ("GET" if parameters is None else "POST"), path, parameters and json.dumps(parameters)
        )
        response = link.getresponse()
        value = json.load(response)["value"]
        link.close()
        assert response.status == 200, value
        return value

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    screen = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1000x24"]
    with _running(screen, output=subprocess.PIPE) as server:
        settings = {"DISPLAY": f":{int(server.stdout.readline())}", "HOME": folder, "NO_AT_BRIDGE": 1}
        # There is no graphics card, and imitating one takes most of the time.
        with _running(
            [_program("WebKitWebDriver"), f"--port={port}"], WEBKIT_DISABLE_COMPOSITING_MODE=1, **settings
        ):
            eventually(listens, "WebKit's driver starts")
            session = "/session/" + call("/session", {"capabilities": {}})["sessionId"]
            yield OnScreen(
                lambda _, path, parameters: call(f"{session}/{path}", parameters), settings["DISPLAY"]
            )


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def _running(command, output=subprocess.DEVNULL, **settings):
    environment = os.environ | {name: str(value) for name, value in settings.items()}
    with subprocess.Popen(
        command, stdout=output, stderr=subprocess.DEVNULL, env=environment, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)
