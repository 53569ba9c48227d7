"""Between ASGI, which the server speaks, and WSGI, which the site does."""

import sys
from collections.abc import Awaitable, Callable, Iterable, Mapping
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PIECE_BYTES = 256 * 1024


def environ_of(scope: Message) -> WSGIEnvironment:
    """Build a request's WSGI environment, which has no body yet."""
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": lambda file, *size: FileWrapper(file, PIECE_BYTES),
        "wsgi.input": BytesIO(),
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, raw in scope["headers"]:
        if b"_" in name:
            continue  # X_Forwarded_For would pass for the header that a proxy sets.
        key, value = name.decode("latin-1").upper().replace("-", "_"), raw.decode("latin-1")
        key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
        joint = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = f"{environ[key]}{joint}{value}" if key in environ else value
    return environ


def start_of(status: int, headers: Iterable[tuple[str, str]]) -> Message:
    fields = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": fields}


class Reply:
    """A WSGI application's answer, a piece at a time. Each method blocks, so call it in a thread.

    Most replies are one piece, and are closed by the thread that made them.
    """

    def __init__(self, application: WSGIApplication, environ: WSGIEnvironment) -> None:
        self._content = application(environ, self._start)
        # Django leaves it to the server to drop the body of a reply to HEAD, and HTTP/2 does not.
        self._blocks = iter(() if environ.get("REQUEST_METHOD") == "HEAD" else self._content)
        self.is_open = True
        try:
            self.read()
        except BaseException:
            self.close()
            raise

    def _start(self, status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        self.start = start_of(int(status[:3]), headers)

    def read(self) -> None:
        """Put the next message in `piece`."""
        blocks, size = [], 0
        for block in self._blocks:
            blocks.append(block)
            if (size := size + len(block)) >= PIECE_BYTES:
                break
        else:
            self.close()
        body = b"".join(blocks)
        self.piece = {"type": "http.response.body", "body": body, "more_body": self.is_open}

    def close(self) -> None:
        self.is_open = False
        if hasattr(self._content, "close"):
            self._content.close()
