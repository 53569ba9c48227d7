"""An entry's pinned fleet as its campaign has left it, and what it can bring to a fixture."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from battles.art import silhouette_of
from battles.engine.core.army_lists.refits import in_declared_order
from battles.engine.core.declarations import Trait
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import MAX_NAME, Doctrine, Fleet, Pilot, Ship, Side
from battles.engine.core.legality import appraise, pilot_problems
from battles.engine.core.missions.mission import Mission
from battles.engine.core.play import prepare
from battles.engine.core.report import Report
from battles.engine.core.ruleset import RuleSet, Setup
from fleet.campaigns.season.callsigns import callsign
from fleet.campaigns.season.careers import Record
from fleet.campaigns.season.log import Berth, Pinned, Sortie, Surcharge
from fleet.campaigns.season.reserves import left_out


class Flyer(Struct, frozen=True):
    """A ship with the crew and the price that it would fly with today."""

    key: str
    ship: Ship
    points: int
    crew: tuple[str, ...] = ()
    hired: bool = False
    silhouette: str = ""
    stand_ins: tuple[str, ...] = ()

    @property
    def names(self) -> str:
        return " and ".join(pilot.name for pilot in self.ship.crew.values())

    def sortie(self) -> Sortie:
        return Sortie(
            ship=self.key,
            design=self.ship.design.name,
            silhouette=self.silhouette,
            names=self.names,
            points=self.points,
            crew=self.crew,
            stand_ins=self.stand_ins,
            hired=self.hired,
        )


class Squadron:
    def __init__(
        self,
        rules: RuleSet,
        record: Record,
        picks: Mapping[str, Sequence[str]],
        chosen_reserves: Collection[str] = (),
    ) -> None:
        self.rules, self.record, self.picks = rules, record, picks
        self.chosen_reserves, self.surcharge = chosen_reserves, record.surcharge
        self.pinned: Pinned = record.pinned
        self._berths = self.pinned.ships.values()

    def paying(self, surcharge: Surcharge) -> "Squadron":
        """Give the squadron as it would be under another surcharge."""
        record = copy(self.record)
        record.surcharge = surcharge
        return Squadron(self.rules, record, self.picks, self.chosen_reserves)

    def pilot(self, key: str) -> Pilot:
        """With their promotions and talents. A pick that a void has unearned lies dormant."""
        career = self.record.careers[key]
        pilot = career.pilot
        for _ in range(career.level):
            pilot = self.rules.promote(pilot)
        for talent in self.picks.get(key, ()):
            if self._can_learn(key, pilot, talent):
                pilot = self._taught(pilot, talent)
        return pilot

    def talents_on_offer(self, key: str) -> list[Trait]:
        return list(self._offers(key))

    def may_pick(self, key: str) -> bool:
        return any(self._offers(key))

    def _offers(self, key: str) -> Iterator[Trait]:
        if self.record.careers[key].fell_in:
            return
        pilot = self.pilot(key)
        for talent in self.rules.talents:
            if not talent.hindrance and self._can_learn(key, pilot, talent.key):
                yield talent

    def _can_learn(self, key: str, pilot: Pilot, talent: str) -> bool:
        career = self.record.careers[key]
        return (
            len(pilot.traits) - len(career.pilot.traits) < career.level
            and len(pilot.traits) < self.rules.max_talents(pilot)
            and talent not in pilot.traits
            and not any(pilot_problems(self.rules, self._taught(pilot, talent)))
        )

    def _taught(self, pilot: Pilot, talent: str) -> Pilot:
        return replace(pilot, traits=in_declared_order(self.rules, (*pilot.traits, talent)))

    def _stand_in(self, pilot: Pilot, name: str) -> Pilot:
        """Of the game's default rank, or of the absent pilot's if that is lower."""
        rules = self.rules
        skill = next(r.key for r in rules.ranks if r.key in (rules.default_rank, pilot.skill))
        return Pilot(name=name[:MAX_NAME].strip(), skill=skill, stats=defaults(rules.crew_fields))

    @cached_property
    def stand_in_names(self) -> dict[str, str]:
        """By the pilot whom each flies for. It is the same stand-in every time."""
        taken, names = [career.pilot.name for career in self.record.careers.values()], {}
        for key in self.record.careers:
            names[key] = callsign(self.rules, self.pinned.fleet.faction, key, taken)
            taken.append(names[key])
        return names

    def stand_in(self, key: str, title: str = "") -> Pilot:
        """Whoever takes this pilot's seat when they cannot."""
        return self._stand_in(self.record.careers[key].pilot, self.stand_in_names[key] + title)

    def points_of(self, ship: Ship) -> int:
        """At the pinned prices, before any surcharge."""
        tariff = {**self.rules.tariff, **self.pinned.tariff}
        return self.rules.points(ship, self.pinned.fleet.faction, tariff)

    def _price(self, berth: Berth, entered: Ship, ship: Ship) -> int:
        """The pinned price, what the change of crew is worth by the tariff, and any surcharge."""
        change = 0 if ship == entered else self.points_of(ship) - self.points_of(entered)
        return self.surcharge.on(max(1, berth.points + change))

    def _flyer(self, berth: Berth, entered: Ship, absent: Collection[str] = ()) -> Flyer:
        seats = {seat: berth.crew[seat] for seat in entered.crew}
        crew = {
            seat: self.stand_in(key, " (stand-in)") if key in absent else self.pilot(key)
            for seat, key in seats.items()
        }
        ship = replace(entered, crew=crew)
        aboard = tuple(key for key in seats.values() if key not in absent)
        points, shape = self._price(berth, entered, ship), silhouette_of(ship.design, self.rules)
        away = tuple(key for key in seats.values() if key in absent)
        return Flyer(berth.ship, ship, points, aboard, silhouette=shape, stand_ins=away)

    @cached_property
    def ships(self) -> list[Flyer]:
        """Wrecks too. The wounded and the dead give their seats to stand-ins."""
        absent = {key for key, career in self.record.careers.items() if career.status != "fit"}
        return [self._flyer(berth, entered, absent) for berth, entered in self._berths]

    @property
    def intact(self) -> list[Flyer]:
        return [flyer for flyer in self.ships if flyer.key not in self.record.wrecks]

    @property
    def ready(self) -> list[Flyer]:
        return [flyer for flyer in self.intact if flyer.key not in self.reserves]

    @property
    def allowance(self) -> int | None:
        """The points that a surcharged squadron may field, not counting its promotions.

        That is the limit and what it has bought, and never less than its price before surcharge.
        """
        limit, ceiling, points = self.surcharge.limit, self.surcharge.ceiling, self.pinned.points
        if limit is None or ceiling is None:
            return None
        bought = self.surcharge.on(max(0, points - self.record.entered_points))
        return max(points, min(limit + bought, ceiling))

    def charged(self, flyers: Iterable[Flyer]) -> dict[str, int]:
        """By key, what each of these ships takes of the allowance."""
        return {flyer.key: self.surcharge.on(self.record.prices[flyer.key]) for flyer in flyers}

    def excess(self, flyers: Iterable[Flyer]) -> int:
        """The points by which these ships would be over the allowance."""
        if (allowance := self.allowance) is None:
            return 0
        return max(0, sum(self.charged(flyers).values()) - allowance)

    @property
    def is_over_by_surcharge(self) -> bool:
        return bool(self.surcharge.percent and self.excess(self.ships))

    @cached_property
    def reserves(self) -> set[str]:
        """The keys of the ships that stay at home, because the surcharge leaves no room."""
        return self._left_out_of(self.intact)

    @property
    def home_when_whole(self) -> set[str]:
        """The keys of the ships that would stay at home if it had no wrecks."""
        return self._left_out_of(self.ships)

    def _left_out_of(self, flyers: Sequence[Flyer]) -> set[str]:
        if (allowance := self.allowance) is None:
            return set()
        home = left_out(self.charged(flyers), allowance, self.chosen_reserves)
        flying = sorted((f for f in flyers if f.key not in home), key=lambda f: -f.points)
        # A game may forbid a swarm of cheap ships, which leaving out a dear one can make.
        while home and len(flying) > 1 and not appraise(self.rules, self.fleet(flying)).legal:
            home.add(flying.pop().key)
        return home

    @property
    def strength(self) -> int:
        return sum(flyer.points for flyer in self.ready)

    @property
    def full_strength(self) -> int:
        """With every ship replaced and every pilot in their seat."""
        return sum(
            (self._flyer(berth, entered) if flyer.stand_ins else flyer).points
            for flyer, (berth, entered) in zip(self.ships, self._berths, strict=True)
        )

    @property
    def fallen(self) -> list[Pilot]:
        """The dead who still have a seat in the pinned fleet."""
        seated = (self.record.careers[k] for b in self.pinned.berths for k in b.crew.values())
        return [career.pilot for career in seated if career.fell_in]

    @property
    def growth(self) -> int:
        """The points by which purchases have taken its ready ships past the fleet it entered."""
        intact = sum(self.record.prices[flyer.key] for flyer in self.intact)
        grown = self.surcharge.on(max(0, intact - self.record.entered_points))
        return min(grown, self.strength)

    def bonus_against(self, other: "Squadron", odds: float = 1) -> int:
        """The underdog's points for hiring: the gap in strength, up to its own pinned points.

        Only half of the other's lead in growth is made up, or buying a ship would gain nothing.
        A mission's `odds` say how many points it should have for each of the other's.
        """
        due = round(other.strength * odds)
        gap = due - self.strength - max(0, other.growth - self.growth) // 2
        return max(0, min(gap, self.record.counts_for(self.pinned.points)))

    def hires(self, bonus: int) -> list[Flyer]:
        """Copies of its own ships with hired crews: each time, the dearest that still fits."""
        offers = [(self._price(b, ship, self._hired(ship, 1)), ship) for b, ship in self._berths]
        hired: list[Flyer] = []
        for points, ship in sorted(offers, key=lambda offer: -offer[0]):
            while points <= bonus:
                number = len(hired) + 1
                crewed, shape = self._hired(ship, number), silhouette_of(ship.design, self.rules)
                hire = Flyer(f"hired{number}", crewed, points, hired=True, silhouette=shape)
                if not appraise(self.rules, self.fleet([*self.ready, *hired, hire])).legal:
                    break
                hired.append(hire)
                bonus -= points
        return hired

    def _hired(self, ship: Ship, number: int) -> Ship:
        names = {seat.key: f"Hired {seat.name.lower()} {number}" for seat in self.rules.seats}
        return replace(ship, crew={s: self._stand_in(p, names[s]) for s, p in ship.crew.items()})

    def line_up(self, opponent: "Squadron | None", underdog: bool, odds: float = 1) -> "Force":
        """Every ship that may fly against this opponent. The side with the odds hires for them.

        So does one that faces a single ship whose surcharge is too much for the limit.
        """
        if opponent and (underdog or opponent.excess(opponent.ready)):
            bonus = self.bonus_against(opponent, odds)
        else:
            bonus = max(0, round(self.strength * (odds - 1)))
        flyers = self.ready + (self.hires(bonus) if bonus else [])
        return Force(self.fleet(flyers), flyers, bonus, self.surcharge.percent, len(self.reserves))

    def fleet(self, flyers: Sequence[Flyer]) -> Fleet:
        ships = tuple(flyer.ship for flyer in flyers)
        return replace(self.pinned.fleet, ships=ships, points_limit=None)


class Force(Struct, frozen=True):
    """What one side brings to a game."""

    fleet: Fleet
    flyers: Sequence[Flyer]
    bonus: int = 0
    """The points with which its hired ships were paid for."""
    surcharge: int = 0
    """The percentage that its ships' points include."""
    reserves: int = 0
    """How many ships that surcharge keeps at home."""

    @property
    def strength(self) -> int:
        return sum(flyer.points for flyer in self.flyers if not flyer.hired)

    @property
    def hired(self) -> int:
        """How many ships its bonus paid for, which may be none."""
        return sum(flyer.hired for flyer in self.flyers)

    def committed(self, benched: Collection[str], doctrine: Doctrine | None) -> "Force":
        """Without the benched ships, and under this doctrine or else its own."""
        flyers = [flyer for flyer in self.flyers if flyer.key not in benched]
        ships, doctrine = tuple(flyer.ship for flyer in flyers), doctrine or self.fleet.doctrine
        return replace(
            self, fleet=replace(self.fleet, ships=ships, doctrine=doctrine), flyers=flyers
        )

    def sorties(self, report: Report, side: Side) -> tuple[Sortie, ...]:
        """Fates and kills are the report's own, so careers cannot disagree with it."""
        return tuple(
            replace(flyer.sortie(), fate=record.fate, kills=record.kills)
            for flyer, record in zip(self.flyers, report.fleet_ships(side), strict=True)
        )


def deploy(
    rules: RuleSet,
    a: Force,
    b: Force,
    scenario: str | None,
    options: Mapping[str, object] | None = None,
    mission: Mission | None = None,
) -> Setup:
    a_points, b_points = ([flyer.points for flyer in force.flyers] for force in (a, b))
    pinned: dict[Side, list[int]] = {"a": a_points, "b": b_points}
    return prepare(rules, a.fleet, b.fleet, scenario, options, pinned, mission)
