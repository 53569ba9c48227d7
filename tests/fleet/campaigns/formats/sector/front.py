"""A club that plays a sector, with a short way to say what it does."""

from fleet.campaigns import recompute
from fleet.campaigns.formats.sector import attacks, mapping, players
from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import Fixture
from fleet.campaigns.results import reporting
from fleet.campaigns.results.telling import Telling
from tests.fleet.campaigns.club import Club


class Front(Club):
    def __init__(self, organiser, players=2, seed=1, rivals=0, start=True, **settings):
        super().__init__(organiser, "sector", players, **settings)
        self.rivals = [self.add_rival() for _ in range(rivals)]
        if self.entries:
            mapping.redraw(user=organiser, campaign=self.campaign, seed=seed)
        if start:
            self.next_round()

    @property
    def war(self):
        return sector_of(self.refreshed()).war

    def add_rival(self):
        return players.add_rival(user=self.organiser, campaign=self.campaign)

    def next_round(self):
        self.pair(self.war.round + 1)

    def system(self, number):
        return self.campaign.systems.get(number=number)

    def home(self, entry):
        return self.campaign.systems.get(home_of=entry)

    def holder(self, number):
        return self.war.holders.get(number)

    def attack(self, entry, number=None):
        number = self.war.targets(entry.pk)[0] if number is None else number
        user, system = entry.user or self.organiser, self.system(number).pk
        return attacks.attack(user=user, campaign=self.campaign, system=system, entry=entry.pk)[0]

    def settle(self, fixture, winner="a", ships=None):
        """As the organiser, so that it counts at once."""
        fixture = Fixture.objects.get(pk=fixture.pk)
        telling = Telling(winner and fixture.sides[winner].pk, ships or {})
        game = {"a": fixture.a_id, "b": fixture.b_id, "fixture_id": fixture.pk}
        return reporting.report(
            user=self.organiser, campaign=self.campaign, telling=telling, **game
        )[0]

    def take(self, entry, number=None):
        return self.settle(self.attack(entry, number))

    def march(self, entry, number):
        """Take a system in each round, by the shortest way, until that one is in reach."""
        while number not in (war := self.war).reach(entry.pk):
            near = {number}
            while not (steps := near.intersection(war.targets(entry.pk))):
                near |= {n for s in near for n in war.stars[s].lanes if n not in war.homes}
            self.take(entry, min(steps))
            self.next_round()

    def record(self, entry):
        return recompute.squadrons(self.refreshed(), [entry])[entry.pk].record
