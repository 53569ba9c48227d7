from functools import cached_property

from battles.engine.core.fleet import Pilot, Ship
from fleet.campaigns.season.callsigns import callsign
from fleet.campaigns.season.squadron import Squadron


class Buyer(Squadron):
    @cached_property
    def stand_in_names(self) -> dict[str, str]:
        """By the pilot whom each flies for. It is the same stand-in every time."""
        taken, names = [career.pilot.name for career in self.record.careers.values()], {}
        for key in self.record.careers:
            names[key] = callsign(self.rules, key, taken)
            taken.append(names[key])
        return names

    def stand_in(self, key: str, title: str = "") -> Pilot:
        """Whoever takes this pilot's seat when they cannot."""
        return self._stand_in(self.record.careers[key].pilot, self.stand_in_names[key] + title)

    def points_of(self, ship: Ship) -> int:
        """At the pinned prices."""
        tariff = {**self.rules.tariff, **self.pinned.tariff}
        return self.rules.tally(ship, self.pinned.fleet.faction, tariff).bill().points
