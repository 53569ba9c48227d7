"""Stores a ladder's squadrons. In a release: `python -m tests.releases.requisition VERSION`."""

import json
import sys
from pathlib import Path

from tests.benchmarks.site import scratch_site

FOLDER = Path(__file__).parent / "squadrons"


def play():
    """Wounds, deaths, promotions, wrecks that wait, a debt, a void and a refit."""
    from fleet.accounts.models import User
    from fleet.campaigns.entries import joining
    from fleet.collection.fleets.services import import_fleet
    from tests.fleet.campaigns.club import EAGLES, Club

    club = Club(User.objects.create_user("organiser"), players=3, permadeath=True, free_refits=True)
    a, b, c = club.entries

    def wipe_out(loser, winner):
        lost = {(loser.pk, flyer.key): ("destroyed", 0) for flyer in club.squadron(loser).ready}
        return club.play(winner, loser, winner, ships=lost)

    wipe_out(c, a)
    fleet = import_fleet(user=c.user, content=EAGLES.stock.fleets[1])
    joining.refit(user=c.user, entry=c, fleet=fleet)
    fought = [club.fight(club.challenge(a, b)) for _ in range(4)]
    club.void(fought[0])
    wipe_out(c, b)


def figures():
    from fleet.campaigns.entries.joining import squadron_of
    from fleet.campaigns.models import Entry

    def of(squadron):
        record = squadron.record
        return {
            "requisition": record.requisition,
            "wrecks": record.wrecks,
            "ships": [[f.key, f.ship.design.name, f.points, f.crew] for f in squadron.ships],
            "careers": {k: [c.experience, c.kills, c.status] for k, c in record.careers.items()},
            "accounts": {k: [a.earned, a.spent, a.replaced] for k, a in record.accounts.items()},
        }

    return json.dumps({entry.pk: of(squadron_of(entry)) for entry in Entry.objects.all()})


def main(version):
    FOLDER.mkdir(exist_ok=True)
    with scratch_site():
        from fleet.hosting.backups.saving import back_up

        play()
        (FOLDER / f"{version}.json").write_text(figures(), "utf-8")
        back_up(FOLDER / f"{version}.zip")


if __name__ == "__main__":
    main(*sys.argv[1:])
