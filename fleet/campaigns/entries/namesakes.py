"""No two players of a campaign go by names that read alike, in any script."""

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import MAX_NAME
from fleet.accounts.models import User
from fleet.accounts.names import readings
from fleet.campaigns.models import Campaign, Entry
from fleet.campaigns.permissions import note

MARK = " (guest)"


class GuestOfThatName(BadInput):
    """A user who is entering may be one of the guests, and only they can say."""

    def __init__(self, guest: Entry) -> None:
        super().__init__(
            f"A guest called {guest} has already been entered. If that is you, ask an organiser "
            "for that guest’s claim link, and its record becomes yours."
        )


class Names:
    """A campaign's entries by name. Someone who has claimed an entry goes by both their names."""

    def __init__(self, campaign: Campaign) -> None:
        self._entries: dict[str, Entry] = {}
        for entry in campaign.entries.select_related("user"):
            self.add(entry)

    def add(self, entry: Entry) -> None:
        for name in filter(None, {str(entry), entry.guest}):
            self._entries |= dict.fromkeys(readings(name), entry)

    def find(self, name: str) -> Entry | None:
        return next(filter(None, map(self._entries.get, sorted(readings(name)))), None)


def guests_named_like(user: User, campaign: Campaign) -> list[Entry]:
    guests = campaign.entries.filter(user=None, computer=False).exclude(guest="")
    return [guest for guest in guests if readings(guest.guest) & readings(user.username)]


def tell_apart(user: User, campaign: Campaign) -> None:
    """Mark each guest who shares a name with this player, so that pages show which is which."""
    for guest in guests_named_like(user, campaign):
        guest.guest = guest.guest[: MAX_NAME - len(MARK)] + MARK
        guest.save(update_fields=["guest"])
        note(guest, user, "{actor} is not {a}, who has the same name.")
