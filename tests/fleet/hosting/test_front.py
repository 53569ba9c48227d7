"""The front, around small stand-ins for the site, with callers that the tests script."""

import asyncio
import errno
import threading
from io import BytesIO

import pytest
from django.db import connections
from django.urls import reverse

from fleet.accounts.models import issue_token
from fleet.hosting.front import bodies, turns
from fleet.hosting.front.application import Front
from fleet.hosting.front.callers import known_caller
from fleet.hosting.front.protocols import PIECE_BYTES, Reply, environ_of
from fleet.hosting.limits import MEGABYTE

PDF = "/api/v1/fleets/abcdefghjkmn/cards/"
PICTURE_FORM = reverse("designs:edit", args=["abcdefghjkmn"])
ARCHIVE_FORM = reverse("exchange:account")
HANG = object()


def scope_of(path, method="GET", address="192.0.2.1", headers=()):
    fields = [(name.lower().encode(), str(value).encode()) for name, value in headers]
    line = {"method": method, "path": path, "query_string": b"", "http_version": "1.1"}
    ends = {"client": (address, 1), "server": ("localhost", 80), "scheme": "http"}
    return {**line, **ends, "headers": fields}


class Call:
    """One request under way. `done` gives its status."""

    def __init__(self, front, path, *pieces, reads=True, **scope):
        self.incoming, self.sent, self.reads = asyncio.Queue(), [], reads
        for piece in pieces:
            if piece is not HANG:
                self.incoming.put_nowait({"type": "http.request", "body": piece, "more_body": True})
        if HANG not in pieces:
            self.incoming.put_nowait({"type": "http.request"})
        scope = scope_of(path, "POST" if pieces else "GET", **scope)
        self.done = asyncio.create_task(self._run(front, scope))

    async def _run(self, front, scope):
        await front(scope, self.incoming.get, self._take)
        return self.sent[0]["status"]

    async def _take(self, message):
        self.sent.append(message)
        if "body" in message and not self.reads:
            await asyncio.Future()

    def leave(self):
        self.incoming.put_nowait({"type": "http.disconnect"})

    @property
    def body(self):
        return b"".join(message["body"] for message in self.sent[1:])


def measuring(environ, start_response):
    start_response("200 OK", [])
    assert len(environ["wsgi.input"].read()) == int(environ["CONTENT_LENGTH"])
    return [environ["CONTENT_LENGTH"].encode()]


class Held:
    """A site whose requests marked `Hold` last until they are let go."""

    def __init__(self):
        self.begun, self.go = 0, threading.Event()

    def __call__(self, environ, start_response):
        if "HTTP_HOLD" in environ:
            self.begun += 1
            assert self.go.wait(30)
        return measuring(environ, start_response)


@pytest.fixture
def with_users(transactional_db, monkeypatch):
    """The front's threads end with each test, and must not leave connections open."""

    def then_closing(request):
        try:
            return known_caller(request)
        finally:
            connections.close_all()

    monkeypatch.setattr("fleet.hosting.front.application.known_caller", then_closing)


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario(), 30))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


async def statuses(calls):
    return set(await asyncio.gather(*(call.done for call in calls)))


def test_hanging_uploads_hold_no_thread_and_then_time_out(monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 0.3)

    @run
    async def _():
        front = Front(measuring)
        hanging = [Call(front, PICTURE_FORM, b"half", HANG) for _ in range(50)]
        assert await Call(front, "/").done == 200
        assert await statuses(hanging) == {408}
        assert b"stopped before its end" in hanging[0].body


def test_an_upload_that_only_drips_times_out_too(monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 0.1)

    @run
    async def _():
        call = Call(Front(measuring), PICTURE_FORM, HANG)
        while not call.done.done():
            call.incoming.put_nowait({"type": "http.request", "body": b".", "more_body": True})
            await asyncio.sleep(0.01)
        assert await call.done == 408


def test_a_body_that_is_broken_off_never_reaches_the_site():
    @run
    async def _():
        front = Front(None)
        (left := Call(front, "/", b"half", HANG)).leave()
        short = Call(front, "/", b"half", headers=[("Content-Length", 8)])
        assert await statuses([left, short]) == {400}


def test_a_content_type_that_django_cannot_parse_is_a_400():
    @run
    async def _():
        headers = [("Content-Type", "text/csv; name*=nonsense'en'%ff")]
        assert await Call(Front(None), "/", headers=headers).done == 400


def test_limits_go_by_route_whether_or_not_a_length_is_stated(
    settings, visit, owner, with_users, monkeypatch
):
    monkeypatch.setattr(bodies, "DISCARD_PAUSE_SECONDS", 0.01)
    settings.MAX_BODY_BYTES = MEGABYTE
    session = [("Cookie", f"sessionid={visit(owner).cookies['sessionid'].value}")]
    pieces = [bytes(MEGABYTE)] * 2

    @run
    async def _():
        front = Front(measuring)
        archive = Call(front, ARCHIVE_FORM, *pieces, headers=session)
        assert (await archive.done, int(archive.body)) == (200, 2 * MEGABYTE)
        assert await Call(front, PICTURE_FORM, *pieces, headers=session).done == 400
        unread = Call(front, PICTURE_FORM, HANG, headers=[("Content-Length", MEGABYTE + 1)])
        visitors = Call(front, ARCHIVE_FORM, HANG, headers=[("Content-Length", MEGABYTE + 1)])
        assert await statuses([unread, visitors]) == {400}
        assert b"over 1 MB" in unread.body
        assert b"sign in first" in visitors.body


def test_a_body_that_is_too_long_is_refused_only_once_it_has_all_come():
    @run
    async def _():
        stated = [("Content-Length", 5 * MEGABYTE)]
        call = Call(Front(None), "/api/v1/fleets/", bytes(MEGABYTE), HANG, headers=stated)
        await until(call.incoming.empty)
        assert not call.sent
        call.incoming.put_nowait({"type": "http.request", "body": bytes(4 * MEGABYTE)})
        assert (await call.done, b"over 4 MB" in call.body) == (400, True)


def test_a_reply_to_head_has_no_body():
    environ = {**environ_of(scope_of("/", "HEAD")), "CONTENT_LENGTH": "0"}
    reply = Reply(measuring, environ)
    assert (reply.start["status"], reply.piece["body"], reply.is_open) == (200, b"", False)


def test_hanging_uploads_have_only_so_much_room_and_give_it_back(settings, monkeypatch):
    settings.MAX_BODY_BYTES = MEGABYTE
    monkeypatch.setattr(bodies, "WHOLE_ROOM", 2 * MEGABYTE)
    most = bytes(MEGABYTE - 1)

    @run
    async def _():
        front = Front(measuring)
        hanging = [Call(front, PICTURE_FORM, most, HANG, address=f"192.0.2.{n}") for n in (1, 2)]
        await until(lambda: all(call.incoming.empty() for call in hanging))
        assert await Call(front, PICTURE_FORM, most).done == 429
        assert await Call(front, PICTURE_FORM, most, address="192.0.2.3").done == 503
        assert await Call(front, PICTURE_FORM, b"a small form").done == 200
        hanging[0].leave()
        await hanging[0].done
        assert await Call(front, PICTURE_FORM, most).done == 200


def test_a_full_disk_is_named(monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(bodies.SpooledTemporaryFile, "rollover", full)

    @run
    async def _():
        call = Call(Front(None), PICTURE_FORM, bytes(MEGABYTE))
        assert await call.done == 503
        assert b"disk is full" in call.body


def test_one_users_pdfs_wait_for_each_other_whatever_their_tokens(owner, fellow, with_users):
    def token(user):
        return ("Authorization", f"Token {issue_token(user=user, label='Bot')}")

    site, owners, fellows = Held(), [token(owner) for _ in range(6)], token(fellow)

    @run
    async def _():
        front = Front(site)
        dozen = [Call(front, PDF, headers=[each, ("Hold", 1)]) for each in owners * 2]
        await until(lambda: site.begun and all(call.incoming.empty() for call in dozen))
        assert await Call(front, PDF, headers=[fellows]).done == 200
        assert await Call(front, "/", headers=[owners[0]]).done == 200
        assert site.begun == 1
        site.go.set()
        assert await statuses(dozen) == {200}


def test_slow_pages_take_turns_too_and_a_backlog_has_an_end(monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", 8)
    site = Held()

    @run
    async def _():
        front = Front(site)
        *backlog, too_many = [Call(front, "/", headers=[("Hold", 1)]) for _ in range(9)]
        assert await too_many.done == 429
        assert await Call(front, "/", address="192.0.2.2").done == 200
        site.go.set()
        assert await statuses(backlog) == {200}


def test_a_pdf_is_not_made_for_someone_who_has_left():
    site = Held()

    @run
    async def _():
        front = Front(site)
        first = Call(front, PDF, headers=[("Hold", 1)])
        await until(lambda: site.begun)
        (second := Call(front, PDF, headers=[("Hold", 1)])).leave()
        await until(second.incoming.empty)
        site.go.set()
        assert (await first.done, await second.done, site.begun) == (200, 400, 1)


def test_slow_readers_hold_no_thread_and_one_piece_each(monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 0.3)
    content, files = bytes(range(256)) * 4096, []

    def downloads(environ, start_response):
        start_response("200 OK", [])
        files.append(file := BytesIO(content))
        return environ["wsgi.file_wrapper"](file, 4096)

    @run
    async def _():
        front = Front(downloads)
        slow = [Call(front, "/", reads=False) for _ in range(10)]
        quick = Call(front, "/")
        await statuses([quick, *slow])
        assert quick.body == content
        assert {len(call.body) for call in slow} == {PIECE_BYTES}
        assert all(file.closed for file in files)


@pytest.mark.parametrize(
    ("headers", "key", "value"),
    [
        ([("Cookie", "a=1"), ("Cookie", "b=2")], "HTTP_COOKIE", "a=1; b=2"),
        ([("X-Forwarded-For", "a"), ("X_Forwarded_For", "b")], "HTTP_X_FORWARDED_FOR", "a"),
        ([("Content-Type", "text/csv")], "CONTENT_TYPE", "text/csv"),
    ],
)
def test_headers_reach_the_site_as_wsgi_has_them(headers, key, value):
    assert environ_of(scope_of("/", headers=headers))[key] == value


def test_a_reply_that_fails_at_its_first_piece_is_closed():
    class Unreadable(BytesIO):
        def __next__(self):
            raise TimeoutError

    file = Unreadable()
    with pytest.raises(TimeoutError):
        Reply(lambda environ, start_response: file, {})
    assert file.closed
