"""A small operation, and a campaign that flies it."""

from msgspec.structs import replace

from battles.engine.core.fleetfile import write_fleet
from fleet.campaigns.fixtures.line_ups import line_ups_of
from fleet.campaigns.formats.operation import state
from fleet.campaigns.formats.operation.models import Operation
from fleet.campaigns.formats.operation.plan.parts import Chapter, Ending, Enemy, Plan, Sequel
from fleet.campaigns.models import Entry
from fleet.campaigns.results import reporting
from fleet.campaigns.results.telling import Telling
from tests.fleet.campaigns.club import EAGLES, Club

RELAY = {
    "format": "readyroom.mission",
    "version": 1,
    "game": "eagles",
    "name": "Hold the Relay",
    "rounds": 2,
    "a": {"briefing": "Keep the relay."},
    "zones": [{"key": "relay", "x": 18, "y": 18, "radius": 4}],
    "objectives": [{"side": "both", "kind": "hold", "zone": "relay", "points": 20}],
}
PIRATES = Enemy(name="Pirates", fleet=write_fleet(EAGLES.stock.fleets[1]))
AMBUSH = Chapter(
    key="ambush",
    title="The Ambush",
    text="They were waiting.",
    mission="dogfight",
    enemy=PIRATES,
    won=Sequel(next="chase", text="They ran.", requisition=20, boon="academy"),
    lost=Sequel(next="rescue", text="You ran."),
)
RESCUE = Chapter(
    key="rescue",
    title="The Rescue",
    mission=RELAY,
    side="b",
    enemy=replace(PIRATES, strength=50),
    won=Sequel(next="chase"),
    lost=Sequel(next="ruin"),
    drew=Sequel(next="rescue"),
)
CHASE = Chapter(
    key="chase",
    title="The Chase",
    mission="dogfight",
    enemy=PIRATES,
    won=Sequel(next="glory"),
    lost=Sequel(next="ruin"),
)
PLAN = Plan(
    game="eagles",
    name="Pirate Season",
    text="Once, in space.",
    chapters=(AMBUSH, RESCUE, CHASE),
    endings=(
        Ending(key="glory", title="Glory", text="Medals all round.", victory=True),
        Ending(key="ruin", title="Ruin", text="No medals."),
    ),
)


def write(user, plan=PLAN):
    return Operation.objects.create(owner=user, **Operation.columns(plan))


class Story(Club):
    def __init__(self, organiser, plan=PLAN, players=1, **settings):
        self.operation = write(organiser, plan)
        super().__init__(organiser, "operation", players, operation=self.operation.pk, **settings)

    def journey(self, entry):
        return state.journeys_of(self.campaign)[entry.pk]

    def fixture(self, entry):
        return state.fixture_to_fly(Entry.objects.get(pk=entry.pk), self.journey(entry))

    def forces(self, entry):
        return line_ups_of(self.fixture(entry))

    def fly(self, entry, verdict, ships=None):
        """Record the outcome of the entry's chapter, as played at the table."""
        fixture = self.fixture(entry)
        enemy = fixture.b if fixture.a == entry else fixture.a
        winner = {"won": entry.pk, "lost": enemy.pk}.get(verdict)
        return reporting.report(
            user=self.organiser,
            campaign=self.campaign,
            a=fixture.a_id,
            b=fixture.b_id,
            fixture_id=fixture.pk,
            telling=Telling(winner, ships or {}),
        )[0]

    def to_play(self):
        return list(self.campaign.fixtures.filter(state="open").values_list("chapter", flat=True))
