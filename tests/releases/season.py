"""Stores a Swiss season in mid-round. In a release: `python -m tests.releases.season VERSION`."""

import json
import sys
from pathlib import Path

from tests.benchmarks.site import scratch_site

FOLDER = Path(__file__).parent / "seasons"


def play():
    """Table and engine games, byes, a void, a drop-out, and a report that waits."""
    from fleet.accounts.models import User
    from fleet.campaigns.entries import joining
    from fleet.campaigns.fixtures import arranging
    from tests.fleet.campaigns.club import Club

    club = Club(User.objects.create_user("organiser"), "swiss", players=7, permadeath=True)
    fought, won, drawn, _ = club.pair(1)
    club.fight(fought)
    club.play(won.a, won.b, won.b, ships={club.first_ship(won.a)[0]: ("destroyed", 1)})
    club.void(club.play(drawn.a, drawn.b, drawn.a))
    club.play(drawn.a, drawn.b, None)
    left, reported, called_off, _ = club.pair(2)
    joining.drop(user=left.a.user, entry=left.a)
    club.report(reported.a, reported.b, reported.a)
    arranging.call_off(user=club.organiser, fixture=called_off)
    return club


def main(version):
    FOLDER.mkdir(exist_ok=True)
    with scratch_site():
        from fleet.hosting.backups.saving import back_up

        club = play()
        kept = {"campaign": club.campaign.pk, "table": club.table(), "careers": club.careers()}
        back_up(FOLDER / f"{version}.zip")
    (FOLDER / f"{version}.json").write_text(json.dumps(kept), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
