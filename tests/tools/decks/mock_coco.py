"""COCO's download server, on the loopback address, with faults to order."""

import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.tools.decks.deck_sources import caption, jpeg

ARCHIVE = "/annotations/annotations_trainval2017.zip"
LANDSCAPES, PORTRAITS = range(1, 56), range(56, 60)


def photo_path(number):
    return f"/val2017/{number:012}.jpg"


def _size(number):
    return (64, 48) if number in LANDSCAPES else (48, 64)


def _archive():
    numbers = [*LANDSCAPES, *PORTRAITS]
    captions = {
        "info": {"contributor": "COCO Consortium"},
        "licenses": [
            {"id": 0, "url": "http://creativecommons.org/licenses/by-nc/2.0/"},
            {"id": 1, "url": "http://creativecommons.org/licenses/by/2.0/"},
        ],
        "images": [
            {
                "id": n,
                "file_name": f"{n:012}.jpg",
                "width": _size(n)[0],
                "height": _size(n)[1],
                "license": n % 2,
                "flickr_url": f"http://flickr.example/{n}.jpg",
            }
            for n in numbers
        ],
        "annotations": [{"image_id": n, "caption": caption(n)} for n in numbers],
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("annotations/captions_val2017.json", json.dumps(captions))
    return file.getvalue()


class MockCoco(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {photo_path(n): jpeg(n, _size(n)) for n in [*LANDSCAPES, *PORTRAITS]}
        self.files[ARCHIVE] = _archive()
        self.requests = []  # each one's path, and the first byte that it asked for
        self.breaks_at = {}  # by path, the byte that no reply gets past
        self.most_at_once = None  # bytes in a reply
        self.failing = set()
        self.honours_range = True
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, self.path
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        server.requests.append((path, start))
        if path in server.failing or path not in server.files:
            return self.send_error(503 if path in server.failing else 404)
        content, start = server.files[path], start * server.honours_range
        if start >= len(content):
            return self.send_error(416)
        self.send_response(206 if start else 200)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        return self.wfile.write(content[start : server.breaks_at.get(path)][: server.most_at_once])

    def log_message(self, *_):
        pass
