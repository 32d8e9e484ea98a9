"""Chromium, and the servers and helpers that tests of pages share. conftest.py has the `browser` fixture."""

import io
import re
import shutil
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESK = {"viewport": {"width": 1100, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 375}}
MANUAL = (Path(__file__).parents[2] / "docs/embedding.md").read_text("utf-8")


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    found = filter(None, map(shutil.which, ("google-chrome", "chromium")))
    program = next((path for path in found if not path.startswith("/snap")), None)
    if program is None:
        pytest.skip("neither Chrome nor Chromium is installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@contextmanager
def opened(browser, address, before=None, **settings):
    """Also checks that the page fetches nothing from elsewhere, and that no script fails.

    `address` may be a path. `before` is a script to run first. `page.asked` lists the requests.
    """
    address = address.as_uri() if isinstance(address, Path) else address
    with browser.new_context(**DESK | settings) as context:
        context.set_default_timeout(20_000)
        page, errors = context.new_page(), []
        page.asked = []
        page.on("request", lambda request: page.asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: errors.append(dialog))
        if before:
            page.add_init_script(before)
        page.goto(address)
        yield page
    home = "file:" if address.startswith("file:") else "/".join(address.split("/")[:3])
    assert [url for url in page.asked if not url.startswith((home, "blob:", "data:"))] == []
    assert errors == []


class Server(ThreadingHTTPServer):
    """Its attributes say how videos are served, and can be changed while it runs."""

    ranges = False  # Python's own server answers no range requests
    share = 1.0  # of each video, after which the connection breaks
    admits_it = False  # that the file is so short, as if its upload had broken

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.root = f"http://127.0.0.1:{self.server_port}/"
        self.flowing = threading.Event()
        self.flowing.set()


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        path, server = Path(self.translate_path(self.path)), self.server
        if path.suffix != ".mp4" or not path.is_file():
            return super().do_GET()
        server.flowing.wait(30)
        whole = path.read_bytes()
        sent = whole[: int(len(whole) * server.share)]
        size = len(sent if server.admits_it else whole)
        asked = server.ranges and re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))
        start, end = (int(asked[1]), min(int(asked[2] or size) + 1, size)) if asked else (0, size)
        if start >= len(sent):
            return self.send_error(503)
        self.send_response(206 if asked else 200)
        if asked:
            self.send_header("Accept-Ranges", "bytes")
            self.send_header("Content-Range", f"bytes {start}-{end - 1}/{size}")
        self.send_header("Content-Type", "video/mp4")
        self.send_header("Content-Length", str(end - start))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(sent[start:end])
        return None

    def log_message(self, *_):
        pass


@contextmanager
def served(folder, **settings):
    with Server(folder) as server:
        vars(server).update(settings)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.flowing.set()
            server.shutdown()


def flick(page, points):
    """A finger's drag, with times that make it a quick one however slow the machine is."""
    touch, start = page.context.new_cdp_session(page), time.time()
    events = [("Start", points[:1]), *(("Move", [point]) for point in points[1:]), ("End", [])]
    for at, (kind, fingers) in enumerate(events):
        event = {"type": f"touch{kind}", "touchPoints": fingers, "timestamp": start + at / 100}
        touch.send("Input.dispatchTouchEvent", event)


def pasted(path):
    return re.search("<!-- treereel:start -->.*<!-- treereel:end -->", path.read_text("utf-8"), re.S)[0]


def framed(address):
    """The manual's frame."""
    return re.search("<iframe.*?</iframe>", MANUAL, re.S)[0].replace("figures/cuts.html", address)


def course_page(path, content):
    """Text above and below the content, and the margins of a common theme."""
    head = "<!doctype html><meta charset=utf-8><meta name=viewport content='width=device-width'>"
    text = "<p style='height: 900px'>Text</p>"
    path.write_text(f"{head}<body style='margin: 0 16px'>{text}{content}{text}", "utf-8")
    return path


def pixels(picture, size=(320, 180)):
    """From the bytes of a PNG, or an array."""
    image = Image.open(io.BytesIO(picture)) if isinstance(picture, bytes) else Image.fromarray(picture)
    return np.asarray(image.convert("RGB").resize(size, Image.Resampling.BOX), float)
