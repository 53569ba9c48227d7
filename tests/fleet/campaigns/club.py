"""A campaign and its players, with a short way to say each thing that they do."""

from datetime import timedelta

from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from msgspec.structs import replace

from battles.engine.registry import GAMES
from fleet.accounts.models import User
from fleet.campaigns import recompute
from fleet.campaigns.entries import joining
from fleet.campaigns.entries.guests import enter_guests
from fleet.campaigns.fixtures import arranging, fighting
from fleet.campaigns.models import Campaign, Career, Entry
from fleet.campaigns.organising import running
from fleet.campaigns.results import reporting, rulings
from fleet.campaigns.results.telling import Telling
from fleet.campaigns.rounds.starting import fixtures_of, pair_round
from fleet.campaigns.season.careers import rescue_die
from fleet.collection.fleets.services import import_fleet

EAGLES = GAMES["eagles"]


def homebrew(fleet):
    """The fleet with its first ship stripped of its weapons, and renamed."""
    first, *rest = fleet.ships
    design = replace(first.design, name="Hauler", weapons=())
    return replace(fleet, ships=(replace(first, design=design), *rest))


def seed_rolling(die, pilot):
    return next(seed for seed in range(1000) if rescue_die(seed, pilot) == die)


class Club:
    def __init__(self, organiser, format="ladder", players=2, rules=EAGLES, **settings):
        self.organiser, self.rules = organiser, rules
        self.campaign = running.create_campaign(
            user=organiser, game=rules.key, name="Winter League", format=format, **settings
        )
        self.entries = []
        for _ in range(players):
            self.join()

    def join(self, user=None, content=None):
        user = user or User.objects.create_user(f"player{User.objects.count()}")
        fleet = import_fleet(user=user, content=content or self.campaign.rules.stock.fleets[0])
        invite = self.campaign.invite
        entry, _ = joining.enter(user=user, campaign=self.campaign, fleet=fleet, invite=invite)
        self.entries.append(Entry.objects.get(pk=entry.pk))
        return self.entries[-1]

    def guests(self, *names, fleet=None):
        entered = enter_guests(
            user=self.organiser, campaign=self.campaign, names=names, fleet=fleet
        )
        self.entries += [entry for entry, new in entered if new]
        return [entry for entry, _ in entered]

    def report(self, a, b, winner, by=None, ships=None, **told):
        telling = Telling(winner and winner.pk, ships or {}, **told)
        return reporting.report(
            user=by or a.user, campaign=self.campaign, a=a.pk, b=b.pk, telling=telling
        )[0]

    def play(self, a, b, winner, **told):
        """A result that counts at once."""
        return self.report(a, b, winner, by=self.organiser, **told)

    def void(self, result):
        return rulings.void(user=self.organiser, result=result, reason="Wrong table")

    def correct(self, result, winner, ships=None):
        telling = Telling(winner and winner.pk, ships or {})
        return rulings.correct(user=self.organiser, result=result, telling=telling, reason="Typo")

    def challenge(self, a, b):
        return arranging.challenge(user=a.user, campaign=self.campaign, opponent=b.pk)[0]

    def fight(self, fixture):
        fighting.commit(user=fixture.a.user, fixture=fixture)
        return fighting.commit(user=fixture.b.user, fixture=fixture)

    def pair(self, number):
        pair_round(user=self.organiser, campaign=self.campaign, number=number)
        return list(fixtures_of(self.campaign, number))

    def let_deadlines_pass(self):
        past = timezone.now() - timedelta(minutes=1)
        self.campaign.fixtures.exclude(deadline=None).update(deadline=past)
        DBTaskResult.objects.update(run_after=past)

    def squadron(self, entry):
        return recompute.squadron_of(Entry.objects.get(pk=entry.pk))

    def first_ship(self, entry):
        """Its key in a report, and its pilot's id."""
        berth = self.squadron(entry).pinned.berths[0]
        return (entry.pk, berth.ship), berth.crew["pilot"]

    def table(self):
        return list(self.campaign.standings.values("entry", *recompute.FIGURES))

    def careers(self):
        columns = [field.name for field in Career._meta.fields if field.name != "id"]
        return list(self.campaign.pilots.order_by("entry", "pilot").values(*columns))

    def line(self, entry):
        return self.campaign.standings.get(entry=entry)

    def trail(self):
        return [str(note) for note in self.campaign.notes.order_by("created")]

    def refreshed(self):
        self.campaign = Campaign.objects.get(pk=self.campaign.pk)
        return self.campaign
