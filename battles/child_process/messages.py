"""What a parent and its child say to each other: a length, then that much MessagePack.

A child decodes files that anyone may have made, so its answers are only ever read as plain data.
"""

import os
from typing import IO, Any

import msgspec

HEAD_BYTES = 8
MAX_BYTES = 1 << 30


def send(stream: IO[bytes], message: object) -> None:
    """Write plain values. A path arrives as a string, and a set or a tuple as a list."""
    body = msgspec.msgpack.encode(message, enc_hook=os.fspath)
    stream.write(len(body).to_bytes(HEAD_BYTES))
    stream.write(body)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """Read one message. This raises `msgspec.DecodeError` if it is missing, cut or garbled."""
    if (length := int.from_bytes(stream.read(HEAD_BYTES))) > MAX_BYTES:
        raise msgspec.DecodeError("This is not the start of a message.")
    return msgspec.msgpack.decode(stream.read(length))
