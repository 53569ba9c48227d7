"""Bodies sent with chunked encoding, which Django would take to be empty.

`readyroom serve` measures every body before this. It is for hosts who run another WSGI server.
"""

import sys
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from fleet.hosting.limits import body_limit, route_of

BLOCK_BYTES = 64 * 1024


def with_measured_bodies(application: WSGIApplication) -> WSGIApplication:
    """Reads a body of no stated length first, and hands it on with one."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        has_body = environ["REQUEST_METHOD"] in ("POST", "PUT", "PATCH")
        if not has_body or environ.get("CONTENT_LENGTH"):
            return application(environ, start_response)
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            limit = body_limit(route_of(environ["PATH_INFO"]))
            while body.tell() <= limit and (block := environ["wsgi.input"].read(BLOCK_BYTES)):
                body.write(block)
            # The rest of a body that is too long stays unread, and the gate refuses its length.
            length = body.tell() if body.tell() <= limit else sys.maxsize
            body.seek(0)
            environ.update({"wsgi.input": body, "CONTENT_LENGTH": str(length)})
            return application(environ, start_response)

    return measured
