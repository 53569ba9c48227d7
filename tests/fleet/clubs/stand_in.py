"""A chat service on loopback, which holds messages to Discord's or Slack's documented limits."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


def as_discord(body):
    if not 0 < len(body.get("content", "").encode("utf-16-le")) // 2 <= 2000:
        return 400, {}, '{"code": 50035, "message": "Invalid Form Body"}'
    return 204, {}, ""


def as_slack(body):
    if not (text := body.get("text")):
        return 400, {}, "no_text"
    if len(text) > 4000 or re.search(r"[<>]|&(?!amp;|lt;|gt;)", text):
        return 400, {}, "invalid_payload"
    return 200, {}, "ok"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        service.paths.append(self.path)
        service.awake.wait(20)
        status, headers, text = service.troubles.pop(0) if service.troubles else service.judge(body)
        if status < 300:
            service.heard.append(body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


class Service(ThreadingHTTPServer):
    """It gives the answers in `troubles` first, and none at all until it is `awake`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.judge, self.troubles, self.heard, self.paths = as_discord, [], [], []
        self.origin, self.awake = f"http://127.0.0.1:{self.server_port}", Event()
        self.awake.set()
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
