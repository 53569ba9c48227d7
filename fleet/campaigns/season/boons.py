"""What a system can give its holder beside requisition."""

from typing import NamedTuple


class Boon(NamedTuple):
    name: str
    effect: str


LISTENING_POST = "listening_post"
BOONS = {
    "shipyard": Boon("Shipyard", "Ships cost a quarter less to replace or buy."),
    "hospital": Boon("Hospital", "The wounded miss one battle fewer."),
    "academy": Boon("Academy", "Pilots earn 1 more experience in each battle."),
    LISTENING_POST: Boon("Listening post", "Attacks reach two lanes away."),
}
"""The careers fold gives the first three their effects, and `war` gives the last."""


FLEET_BOONS = {key: boon for key, boon in BOONS.items() if key != LISTENING_POST}
"""These need no map, so an operation can give them as rewards."""
