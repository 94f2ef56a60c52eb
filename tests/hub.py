"""A model hub on the loopback address, which fails as it is told to."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from engines.models.pins import File, Pin


def pin_of(files, revision="a" * 40):
    """As on the hub, a small file goes by git's digest."""

    def digest(data):
        is_small = len(data) < 1000
        sha1 = hashlib.sha1(b"blob %d\0%b" % (len(data), data))
        return (sha1 if is_small else hashlib.sha256(data)).hexdigest()

    return Pin(revision, {name: File(len(data), digest(data)) for name, data in files.items()})


class Hub(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = dict(files)
        self.requests = []  # each as the file's name and the first byte wanted
        self.paths, self.tokens = [], []
        self.cuts = []  # each ends one answer that reaches this place in its file
        self.hold_at = None  # where an answer stops until `released`
        self.released = threading.Event()
        self.ignores_range = self.redirects = False


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.partition("/resolve/")[2].partition("/")[2]
        hub.paths.append(self.path)
        hub.tokens.append(self.headers["Authorization"])
        if name not in hub.files:
            return self.send_error(404)
        if hub.redirects and not self.path.startswith("/cdn"):
            self.send_response(302)
            self.send_header("Location", f"/cdn{self.path}")
            return self.end_headers()
        data, start = hub.files[name], int(self.headers.get("Range", "bytes=0-")[6:-1])
        hub.requests.append((name, start))
        start, end = 0 if hub.ignores_range else start, len(data)
        if hub.cuts and start <= hub.cuts[0] < end:
            end = hub.cuts.pop(0)
        self.send_response(206 if start else 200)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        with suppress(ConnectionError):
            if hub.hold_at and start <= hub.hold_at < end:
                self.wfile.write(data[start : hub.hold_at])
                start = hub.hold_at
                hub.released.wait(60)
            self.wfile.write(data[start:end])
        return None

    def log_message(self, *_):
        pass


@contextmanager
def serving(files, monkeypatch):
    """Models are then fetched from here, into an empty cache under `PARLOUR_HOME`."""
    with Hub(files) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("HF_HOME", "HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("engines.files.fetching.PAUSES", (0, 0))
        monkeypatch.setattr("engines.models.downloads.POLL_SECONDS", 0.01)
        try:
            yield hub
        finally:
            hub.released.set()
            hub.shutdown()
