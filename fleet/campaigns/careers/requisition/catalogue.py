"""All that a squadron could be sold, and its price. `limits` says what it may have."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from math import ceil

from msgspec.structs import replace

from battles.engine.core.army_lists.lists import ArmyList, Listing
from battles.engine.core.army_lists.refits import in_declared_order, without
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import Design, Pilot, Ship
from fleet.campaigns.season.callsigns import callsign
from fleet.campaigns.season.log import BOUGHT, Berth, Bought
from fleet.campaigns.season.squadron import Squadron
from fleet.collection.army_lists.book import figures_of, mount_of

# Each is in percent of the ship's points: for a fee, with its new pilot aboard.
HIRING_FEE = 20
SIGNING_FEE = 10
TREATMENT = 15
"""For each game that the pilot would miss."""
LEAST_EXCHANGE = 10

Item = tuple[Bought, str]
"""A purchase, and a line that describes it."""
Crew = Mapping[str, tuple[str, Pilot]]
"""Each pilot with their id, by seat."""


class Catalogue:
    """`serial` is new for each of an entry's purchases, and gives recruits their names and ids."""

    def __init__(
        self, squadron: Squadron, designs: Sequence[Design], army: ArmyList | None, serial: str
    ) -> None:
        self.squadron, self.designs, self.army, self.serial = squadron, designs, army, serial
        self.rules, self.record = squadron.rules, squadron.record
        self.ships, self.surcharge = squadron.pinned.ships, squadron.surcharge

    def ships_for_sale(self) -> Iterator[Item]:
        key = BOUGHT + self._id("ship")[:6]
        for design in self.designs:
            berth, ship = self._crewed(key, design, {})
            points = self.squadron.points_of(ship)
            names = " and ".join(pilot.name for pilot in ship.crew.values())
            bought = Bought(
                kind="ship",
                label=f"Buy a new {design.name}",
                cost=self.record.yard_price(points),
                target=key,
                berth=replace(berth, points=points),
                ship=ship,
            )
            yield bought, f"{self._armament(design)} Flown by {names}."

    def repairs(self) -> Iterator[Item]:
        """What would put right the squadron's losses and wounds."""
        for key, (berth, ship) in self.ships.items():
            if key in self.record.wrecks:
                label, cost = f"Replace {self.name_of(key)}", self.record.yard_price(berth.points)
                yield Bought(kind="replacement", label=label, cost=cost, target=key), "It is lost."
            for seat in ship.crew:
                yield from self._for_absent(key, seat)

    def traits(self, key: str) -> Iterator[Item]:
        """Its list's options first."""
        design, name = self.ships[key][1].design, self.name_of(key)
        listed = listing.traits if (listing := self._listing(design)) else ()
        for ref in dict.fromkeys([*listed, *(trait.key for trait in self.rules.ship_traits)]):
            trait = self.rules.traits[ref]
            if ref not in design.traits and not trait.hindrance:
                traits = in_declared_order(self.rules, (*design.traits, ref))
                yield self._altered(key, f"Fit {trait.name} to {name}", trait.text, traits=traits)

    def weapons(self, key: str) -> Iterator[Item]:
        """One more, or a dearer one in place of one that it has."""
        design, name = self.ships[key][1].design, self.name_of(key)
        armoury = self.army.armoury if self.army else ()
        rack = [*armoury, *(weapon for each in self.designs for weapon in each.weapons)]
        for new in {repr(weapon): weapon for weapon in rack}.values():
            text = figures_of(mount_of(self.rules, new))
            weapons = (*design.weapons, new)
            yield self._altered(key, f"Add {new.name} to {name}", text, weapons=weapons)
            for old in {repr(w): w for w in design.weapons if w != new}.values():
                label = f"Swap {old.name} for {new.name} on {name}"
                swap = self._altered(key, label, text, weapons=tuple(without(weapons, [old])))
                if self._added(swap[0]) > 0:
                    yield swap

    def exchanges(self, key: str) -> Iterator[Item]:
        """Another design for the same crew."""
        for design in self.designs:
            if design != self.ships[key][1].design:
                label = f"Exchange {self.name_of(key)} for a new {design.name}"
                bought = self._changed(key, design, self._crew_of(key), label)
                cost = max(bought.cost, self._share(key, LEAST_EXCHANGE))
                worth = f"Points: {self.surcharge.on(self._added(bought)):+}.".replace("-", "−")
                yield replace(bought, cost=cost), f"{self._armament(design)} {worth}"

    def hires(self, key: str) -> Iterator[Item]:
        """For each seat: a recruit, a better one, the list's aces, and those who have no seat."""
        ship, rules = self.ships[key][1], self.rules
        seated = {pilot for berth, _ in self.ships.values() for pilot in berth.crew.values()}
        known = {career.pilot.name for career in self.record.careers.values()}
        aces = [ace.pilot for ace in self.army.aces if ace.name not in known] if self.army else []
        for seat, pilot in ship.crew.items():
            place = f"in place of {pilot.name}"
            recruit = self._recruit(ship.design, seat, [])
            better = replace(recruit, name=self._recruit(ship.design, seat, [recruit.name]).name)
            for new in (recruit, rules.promote(better), *aces):
                label = f"Hire {new.name} {place}"
                bought = self._seated(key, seat, self._id(seat), new, label, HIRING_FEE)
                yield bought, self._standing(new)
            for other, career in self.record.careers.items():
                if other not in seated and not career.fell_in:
                    label = f"Recall {career.pilot.name} {place}"
                    bought = self._seated(key, seat, other, career.pilot, label, 0)
                    yield bought, self._standing(self.squadron.pilot(other))

    def name_of(self, key: str) -> str:
        ship = self.ships[key][1]
        return f"{ship.crew['pilot'].name}’s {ship.design.name}"

    def _for_absent(self, key: str, seat: str) -> Iterator[Item]:
        absent = self.ships[key][0].crew[seat]
        career = self.record.careers[absent]
        name, games = career.pilot.name, career.games_to_miss
        if career.status == "wounded":
            cost = games * self._share(key, TREATMENT)
            bought = Bought(kind="treatment", label=f"Treat {name}", cost=cost, target=absent)
            yield bought, f"Wounded, and would miss {games} battle{'s' * (games != 1)}."
        flown = self.record.stand_ins.get(absent)
        if career.status != "fit" or flown:
            pilot, new = self.squadron.stand_in(absent), self._id(seat)
            label = f"Sign on {pilot.name} in place of {name}"
            bought = self._seated(key, seat, new, pilot, label, SIGNING_FEE)
            deeds = f"keeps {flown.experience} experience" if flown else "has yet to fly"
            yield replace(bought, signed=(new, absent)), f"{name}’s stand-in, who {deeds}."

    def _seated(self, key: str, seat: str, who: str, pilot: Pilot, label: str, rate: int) -> Bought:
        crew = {**self._crew_of(key), seat: (who, pilot)}
        bought = self._changed(key, self.ships[key][1].design, crew, label)
        points = self.surcharge.on(self.ships[key][0].points + self._added(bought))
        fee = ceil(points * rate / 100)
        return replace(bought, kind="hire", cost=bought.cost + fee, fee=fee)

    def _added(self, bought: Bought) -> int:
        """The points that it adds to its ship. It may take some away."""
        assert bought.berth
        return bought.berth.points - self.ships[bought.target][0].points

    def _altered(self, key: str, label: str, text: str, **changes: object) -> Item:
        design = replace(self.ships[key][1].design, **changes)
        bought = self._changed(key, design, self._crew_of(key), label)
        return replace(bought, cost=max(1, bought.cost)), text

    def _changed(self, key: str, design: Design, crew: Crew, label: str) -> Bought:
        """It costs the points that it adds."""
        (old_berth, old), (berth, ship) = self.ships[key], self._crewed(key, design, crew)
        added = self.squadron.points_of(ship) - self.squadron.points_of(old)
        berth = replace(berth, points=max(1, old_berth.points + added))
        cost = self.surcharge.on(max(0, added))
        return Bought(
            kind="improvement", label=label, cost=cost, target=key, berth=berth, ship=ship
        )

    def _crewed(self, key: str, design: Design, crew: Crew) -> tuple[Berth, Ship]:
        """With a recruit in each empty seat. The caller prices the berth."""
        ids, pilots = {}, dict[str, Pilot]()
        for seat in self.rules.seats_of(design):
            names = [pilot.name for pilot in pilots.values()]
            ids[seat], pilots[seat] = crew.get(seat) or (
                self._id(seat),
                self._recruit(design, seat, names),
            )
        return Berth(key, 0, ids), Ship(design=design, crew=pilots)

    def _crew_of(self, key: str) -> Crew:
        berth, ship = self.ships[key]
        return {seat: (berth.crew[seat], pilot) for seat, pilot in ship.crew.items()}

    def _recruit(self, design: Design, seat: str, shipmates: Sequence[str]) -> Pilot:
        taken = [
            *shipmates,
            *(career.pilot.name for career in self.record.careers.values()),
            *self.squadron.stand_in_names.values(),
            *(ace.name for ace in (self.army.aces if self.army else ())),
        ]
        name = callsign(self.rules, self.squadron.pinned.fleet.faction, self._id(seat), taken)
        rank = self.rules.default_rank
        if listing := self._listing(design):
            return listing.recruit(self.rules, name, rank)
        return Pilot(name=name, skill=rank, stats=defaults(self.rules.crew_fields))

    def _listing(self, design: Design) -> Listing | None:
        return self.army.listing(design.name) if self.army else None

    def _id(self, what: str) -> str:
        return sha256(f"{self.serial}/{what}".encode()).hexdigest()[:12]

    def _share(self, key: str, percent: int) -> int:
        return ceil(self.surcharge.on(self.ships[key][0].points) * percent / 100)

    def _armament(self, design: Design) -> str:
        traits = (self.rules.traits[trait].name for trait in design.traits)
        return (
            ", ".join([*(weapon.name for weapon in design.weapons), *traits] or ["Unarmed"]) + "."
        )

    def _standing(self, pilot: Pilot) -> str:
        talents = (self.rules.traits[talent].name for talent in pilot.traits)
        return ", ".join([self.rules.rank_of(pilot).name, *talents]) + "."
