"""The bytes of an army list file, which may be far larger than a fleet's."""

from battles.engine.core.army_lists.lists import MAX_LISTED
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import MAX_BYTES
from fleet.exchange.formats.decoding import decode_json, parse_json
from fleet.exchange.formats.zips import MB

MOST_LISTED_BYTES = 8 * MB
"""A list at every limit, with every name at its longest, is well within this."""
MOST_ZIPPED = MOST_LISTED_BYTES + MAX_LISTED * 4 * MB
"""A stored picture that does not compress at all takes a little over 3 MB."""


def army_json(data: bytes) -> object:
    if len(data) > MOST_LISTED_BYTES:
        raise BadInput(f"The file is too large; the limit is {MOST_LISTED_BYTES // MB} MB.")
    if len(data) <= MAX_BYTES:
        return decode_json(data)
    try:
        return parse_json(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadInput("A file of over 1 MB must be saved as UTF-8.") from None
