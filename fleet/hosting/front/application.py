"""A request takes a thread only once its body is here and its caller's turn has come.

Until then, and while its reply is being read, it waits in the event loop, which costs nothing.
Django's own ASGI handler would give every request a new thread and database connection.
"""

import asyncio
from functools import partial
from http import HTTPStatus
from typing import IO
from wsgiref.types import WSGIApplication

from django.core.handlers.wsgi import WSGIRequest
from django.utils.http import parse_header_parameters

from fleet.hosting.front import bodies
from fleet.hosting.front.bodies import CallerLeft, Refused, Room
from fleet.hosting.front.callers import Caller, claimed_caller, known_caller
from fleet.hosting.front.protocols import Message, Receive, Reply, Send, environ_of, start_of
from fleet.hosting.front.turns import Turns
from fleet.hosting.limits import READING, body_limit, is_heavy, route_of, too_large
from fleet.hosting.outages import outage
from fleet.hosting.refusals import refuse


class Arrival:
    """What a request's head says of it."""

    def __init__(self, scope: Message) -> None:
        self.environ = environ_of(scope)
        # A copy, since Django alters it, and without the one header that it may fail to parse.
        self.head = WSGIRequest({**self.environ, "CONTENT_TYPE": ""})
        route, method = route_of(self.head.path_info), scope["method"]
        self.only_reads = method in READING
        self.is_heavy = is_heavy(route, method)
        self.limit = body_limit(route)
        stated = self.environ.get("CONTENT_LENGTH")  # The server has checked that it is a number.
        self.size = int(stated or 0)
        self.may_be_large = self.size > bodies.IN_MEMORY_BYTES or not (stated or self.only_reads)

    def check(self) -> None:
        if self.size > self.limit:
            raise Refused(400, too_large(self.limit))
        try:
            parse_header_parameters(self.environ.get("CONTENT_TYPE", ""))
        except (ValueError, LookupError):
            raise Refused(400, "The request’s Content-Type cannot be read.") from None


class Front:
    """An ASGI application that serves a WSGI one."""

    def __init__(self, site: WSGIApplication) -> None:
        self.site = site
        self.pages = Turns(threads=4, each=2)
        self.heavy_work = Turns(threads=2, each=1)
        self.room = Room()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        arrival, receive = Arrival(scope), bodies.Incoming(receive)
        try:
            caller = await self._admit(arrival)
            async with self.room.stored(caller, bodies.pieces(receive, arrival.limit)) as body:
                reply = await self._answer(arrival, caller, body, receive)
        except Refused as refusal:
            await _refuse(arrival, refusal, receive, send)
        except OSError as error:
            if not (cause := outage(error)):
                raise
            await _refuse(arrival, Refused(503, f"{cause} Try again shortly.", 10), receive, send)
        else:
            await self._send(caller, reply, send)

    async def _admit(self, arrival: Arrival) -> Caller:
        """Only a request that may cost much is worth a look into the database."""
        arrival.check()
        caller = claimed_caller(arrival.head)
        if arrival.is_heavy or arrival.may_be_large:
            caller = await self.pages.run(caller.name, partial(known_caller, arrival.head))
        if arrival.size > bodies.IN_MEMORY_BYTES:
            self.room.check(caller, arrival.size)
        return caller

    async def _answer(
        self, arrival: Arrival, caller: Caller, body: IO[bytes], receive: Receive
    ) -> Reply:
        if body.tell() < arrival.size:
            raise CallerLeft
        environ = {**arrival.environ, "CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
        body.seek(0)
        turns = self.heavy_work if arrival.is_heavy else self.pages
        if turns.is_full_for(caller.name):
            raise Refused(429, "Too many of your requests are waiting. Let those finish.", 10)
        if not (arrival.is_heavy and arrival.only_reads):
            return await turns.run(caller.name, partial(Reply, self.site, environ))

        # Whoever tires of waiting for a PDF no longer wants it.
        leaving = asyncio.ensure_future(receive())

        def if_still_wanted() -> Reply:
            if leaving.done():
                raise CallerLeft
            return Reply(self.site, environ)

        try:
            return await turns.run(caller.name, if_still_wanted)
        finally:
            leaving.cancel()

    async def _send(self, caller: Caller, reply: Reply, send: Send) -> None:
        try:
            await send(reply.start)
            while reply.is_open:
                async with asyncio.timeout(bodies.PATIENCE_SECONDS):
                    await send(reply.piece)
                await self.pages.run(caller.name, reply.read)
            await send(reply.piece)
        except TimeoutError:
            pass  # The server closes a connection whose reply is left unfinished.
        finally:
            if reply.is_open:
                await self.pages.run(caller.name, reply.close)


async def _refuse(arrival: Arrival, refusal: Refused, body: bodies.Incoming, send: Send) -> None:
    if refusal.status != HTTPStatus.REQUEST_TIMEOUT:
        await body.discard_the_rest()
    response = refuse(arrival.head, refusal.status, refusal.reason, refusal.retry_after)
    await send(start_of(response.status_code, response.items()))
    content = b"" if arrival.head.method == "HEAD" else response.content
    await send({"type": "http.response.body", "body": content})
