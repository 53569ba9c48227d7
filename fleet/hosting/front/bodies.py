"""Reading a request's body to its end, within bounds of time, size and room on the disk."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings

from fleet.hosting.front.callers import Caller
from fleet.hosting.front.protocols import Message, Receive
from fleet.hosting.limits import MEGABYTE, too_large

IN_MEMORY_BYTES = 64 * 1024
PATIENCE_SECONDS: float = 30
"""For the next piece of a body, or for a reader to take the next piece of a reply."""
SLOWEST_BYTES_A_SECOND = 1000
DISCARD_SECONDS: float = 120
"""How long the rest of a refused body may take to arrive."""
DISCARD_PAUSE_SECONDS: float = 5
USERS_ROOM, WHOLE_ROOM = 300 * MEGABYTE, 1024 * MEGABYTE


class Refused(Exception):
    def __init__(self, status: int, reason: str, retry_after: int | None = None) -> None:
        self.status, self.reason, self.retry_after = status, reason, retry_after


class CallerLeft(Refused):
    def __init__(self) -> None:
        super().__init__(400, "The request was broken off.")


class Incoming:
    """A request's `receive`, which remembers whether the whole body has come."""

    def __init__(self, receive: Receive) -> None:
        self._receive, self._has_ended = receive, False

    async def __call__(self) -> Message:
        message = await self._receive()
        self._has_ended = not message.get("more_body")
        return message

    async def discard_the_rest(self) -> None:
        """Firefox and nginx would see a reset, not our reply, if we closed while they send."""
        with suppress(TimeoutError):
            async with asyncio.timeout(DISCARD_SECONDS):
                while not self._has_ended:
                    await asyncio.wait_for(self(), DISCARD_PAUSE_SECONDS)


async def pieces(receive: Receive, limit: int) -> AsyncIterator[bytes]:
    started, size = time.monotonic(), 0
    while True:
        behind = time.monotonic() - started - size / SLOWEST_BYTES_A_SECOND
        try:
            async with asyncio.timeout(PATIENCE_SECONDS - max(0, behind)):
                message = await receive()
        except TimeoutError:
            raise Refused(408, "The upload stopped before its end. Send it again.") from None
        if message["type"] != "http.request":
            raise CallerLeft
        piece = message.get("body", b"")
        if (size := size + len(piece)) > limit:
            raise Refused(400, too_large(limit))
        yield piece
        if not message.get("more_body"):
            return


class Room:
    """The disk that bodies take up, from their first byte until they are answered."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def check(self, caller: Caller, size: int) -> None:
        most = settings.MAX_BODY_BYTES
        if not caller.signed_in and size > most:
            raise Refused(400, f"{too_large(most)} To send an archive, sign in first.")
        if self._taken[caller.name] + size > (USERS_ROOM if caller.signed_in else most):
            raise Refused(429, "You are sending too much at once. Let other uploads finish.", 30)
        if self._taken.total() + size > WHOLE_ROOM:
            raise Refused(503, "Too many uploads are under way. Try again shortly.", 30)

    @asynccontextmanager
    async def stored(self, caller: Caller, body: AsyncIterator[bytes]) -> AsyncIterator[IO[bytes]]:
        """The whole body, in a file that lasts as long as the block."""
        taken = 0
        try:
            with SpooledTemporaryFile(IN_MEMORY_BYTES) as file:
                async for piece in body:
                    if (size := file.tell() + len(piece)) > IN_MEMORY_BYTES:
                        self.check(caller, size - taken)
                        self._taken[caller.name] += size - taken
                        taken = size
                    file.write(piece)
                yield file
        finally:
            if taken:
                self._taken -= Counter({caller.name: taken})
