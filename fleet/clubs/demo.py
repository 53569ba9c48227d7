"""A made-up club around the demo's campaigns, set up through the same functions as a real one."""

from datetime import datetime, time, timedelta
from itertools import cycle

from django.db import transaction
from django.utils import timezone

from fleet.campaigns.demo.season import PLAYERS, demo_user, install_demo
from fleet.campaigns.demo.sector import install_demo_sector
from fleet.clubs import running
from fleet.clubs.comments.threads import NightThread
from fleet.clubs.comments.writing import add_comment
from fleet.clubs.members.models import DEMO_ID, Club
from fleet.clubs.models import Repeat
from fleet.clubs.nights import planning
from fleet.clubs.seasons import opening, shelf
from fleet.collection.army_lists.models import Edition
from fleet.collection.factions.models import Faction
from fleet.collection.shelves import shelvable_kinds

ABOUT = "A made-up club, to show what one looks like. Its members and its hall do not exist."
THURSDAY = 3


@transaction.atomic
def install_demo_club() -> Club:
    if known := Club.objects.filter(pk=DEMO_ID).first():
        return known
    organiser = demo_user("Organiser")
    club = running.create_club(
        user=organiser, id=DEMO_ID, name="Thursday Squadron (made-up demo)", about=ABOUT
    )
    running.set_shared(user=organiser, club=club, shared=True)
    campaigns = [install_demo(), install_demo_sector()]
    for campaign in campaigns:
        opening.move_in(user=organiser, club=club, campaign=campaign)
    stock = Faction.objects.stock().filter(game=campaigns[0].game)
    for edition in Edition.objects.filter(faction__in=stock).newest():
        shelf.shelve(user=organiser, club=club, edition=edition)
    for kind in shelvable_kinds():
        if thing := kind.objects.stock().filter(game=campaigns[0].game).first():
            shelf.shelve_mission(user=organiser, club=club, thing=thing)
    today = timezone.localdate()
    day = today + timedelta(days=(THURSDAY - today.weekday()) % 7 or 7)
    night = planning.plan_night(
        user=organiser,
        club=club,
        starts=datetime.combine(day, time(19), club.zone),
        place="The room over the library",
        note="Four tables. Bring your own dice.",
        repeat=Repeat.WEEKLY,
    )
    for name, coming in zip(PLAYERS, cycle(("yes", "yes", "maybe", "yes", "no"))):
        running.join(user=(user := demo_user(name)), club=club, invite=club.invite)
        planning.reply(user=user, night=night, coming=coming, wants=campaigns[0].game)
    add_comment(user=user, thread=NightThread(night), text="I can bring a spare star mat.")
    return club
