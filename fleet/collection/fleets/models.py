from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from msgspec.structs import replace

from battles.art import silhouette_of
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.file import ArmyReader
from battles.engine.core.army_lists.limits import breaches
from battles.engine.core.army_lists.lists import Listing
from battles.engine.core.army_lists.refits import NO_REFIT, Refit
from battles.engine.core.legality import Appraisal, appraise
from battles.engine.core.ruleset import RuleSet
from battles.ownership import SharedQuerySet, new_id
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.totals import totals_of
from fleet.collection.fleets.versions import FIRST_VERSION, FormerPrice, flown_under, former_price
from fleet.collection.pilots.models import Pilot, Status
from fleet.collection.things import Copyable, showing

if TYPE_CHECKING:
    from battles.ownership import Visitor


class FleetQuerySet(SharedQuerySet["Fleet"]):
    def whole(self) -> Self:
        """Load each fleet with its ships, designs and crews, in a fixed number of queries."""
        ships = models.Prefetch("ships", Ship.objects.crewed())
        return self.select_related("faction", "owner").prefetch_related("edition", ships)


class ShipQuerySet(models.QuerySet["Ship"]):
    def crewed(self) -> Self:
        """Load each ship with its design and its crew."""
        seats = models.Prefetch("seats", Seat.objects.select_related("pilot"), "seated")
        return self.select_related("design").prefetch_related(seats)


class SeatQuerySet(models.QuerySet["Seat"]):
    def revise_fleets(self, rules: RuleSet) -> None:
        """Count an edit in each fleet that has one of these seats, as `Fleet.revise` does."""
        fleets = Fleet.objects.filter(pk__in=self.values("fleet"))
        fleets.update(revision=models.F("revision") + 1, edited_under=rules.version)


class Fleet(Copyable):
    """A fleet holds only its owner's faction, designs and pilots, so no one else can change it.

    One that is built from a list has no faction of its own: it flies what its edition says.
    """

    faction = models.ForeignKey(Faction, models.RESTRICT, null=True, blank=True)
    edition = models.ForeignKey(
        Edition, models.PROTECT, null=True, blank=True, editable=False, related_name="fleets"
    )
    edition_key = models.CharField(max_length=22, blank=True, editable=False)
    """The key of the link by which its owner sees the edition's faction, if they need one."""
    points_limit = models.PositiveIntegerField(null=True, blank=True)
    doctrine = models.JSONField(default=dict, blank=True)
    edited_under = models.CharField(max_length=10, default=FIRST_VERSION, editable=False)
    """The newest version of the rules when it was made or last edited."""
    was_measured = models.BooleanField(default=False, db_default=False, editable=False)
    """Only the page of a fleet that has been sent to be measured looks for a measurement."""

    objects: ClassVar[FleetQuerySet] = FleetQuerySet.as_manager()  # type: ignore[assignment]

    loaded_ships: "list[Ship] | None" = None
    """`loading.with_ships` leaves its ships here."""

    class Meta:
        ordering = ["-created"]
        indexes = [
            models.Index(fields=["owner", "-created"]),
            models.Index(fields=["visibility", "-created"]),
        ]

    def get_absolute_url(self) -> str:
        return reverse("fleets:detail", args=[self.pk])

    def revise(self, user: "Visitor", revision: int | None = None, **changes: Any) -> Self:
        return super().revise(user, revision, edited_under=self.rules.version, **changes)

    @property
    def book_url(self) -> str:
        """Where its owner reads its edition, by the link through which they came to it."""
        query = {"key": self.edition_key} if self.edition_key else None
        return reverse("army_lists:edition", args=[self.edition_id], query=query)

    @property
    def crewed_ships(self) -> Iterable["Ship"]:
        return self.ships.all() if self.loaded_ships is None else self.loaded_ships

    @property
    def flag(self) -> engine.Faction:
        """The faction that it flies for."""
        if self.edition:
            return self.edition.army.faction
        return self.faction.snapshot() if self.faction else engine.NO_FACTION

    def snapshot(self) -> engine.Fleet:
        return engine.Fleet(
            game=self.game,
            name=self.name,
            faction=self.flag,
            points_limit=self.points_limit,
            doctrine=engine.Doctrine(**self.doctrine),
            ships=tuple(ship.snapshot() for ship in self.crewed_ships),
        )

    def snapshot_under(self, rules: RuleSet) -> engine.Fleet:
        return flown_under(rules, self.snapshot())

    @cached_property
    def appraisal(self) -> Appraisal:
        return self.appraisal_under(self.rules)

    @cached_property
    def totals(self) -> Appraisal:
        """The appraisal without the lines of each bill, which is quicker to work out."""
        return self.appraisal_under(self.rules, itemised=False)

    @cached_property
    def former_price(self) -> FormerPrice | None:
        """What it cost before the rules changed its price, until its owner edits it."""
        if self.edited_under == self.rules.version:
            return None
        return former_price(self.snapshot(), self.edited_under, self.totals.points)

    def appraisal_under(self, rules: RuleSet, *, itemised: bool = True) -> Appraisal:
        """The engine's appraisal, with how it breaks its list and who on the roster is unfit."""
        content = self.snapshot_under(rules)
        appraisal = appraise(rules, content) if itemised else totals_of(rules, content)
        size = appraisal.points if self.points_limit is None else self.points_limit
        army = flown_under(rules, self.edition.army) if self.edition else None
        broken = tuple(breaches(army, rules, content, size)) if army else ()
        unfit = tuple(
            f"Ship {number} ({ship.design}): {pilot} is {pilot.status} and cannot fly."
            for number, ship in enumerate(self.crewed_ships, 1)
            for pilot in ship.crew.values()
            if pilot.status != Status.ACTIVE
        )
        return replace(appraisal, problems=appraisal.problems + broken + unfit)

    @property
    def colours(self) -> list[str]:
        return list((self.faction if self.faction and not self.edition else self.flag).colours)

    @property
    def emblem(self) -> str:
        return self.flag.emblem

    @property
    def silhouettes(self) -> list[str]:
        """Those of its first few ships, to picture it in a list."""
        leading = list(self.crewed_ships)[:5]
        return [silhouette_of((s.listing or s).design, self.rules) for s in leading]

    @property
    def summary(self) -> str:
        ships = len(self.totals.bills)
        size = f"{ships} ship{'' if ships == 1 else 's'}, {self.totals.points} points"
        return f"A fleet for {self.rules.name}: {size}."


class Ship(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    fleet = models.ForeignKey(Fleet, models.CASCADE, related_name="ships")
    design = models.ForeignKey(Design, models.RESTRICT, related_name="ships")
    position = models.PositiveIntegerField()
    listing_id = models.CharField(max_length=12, blank=True)
    """Which ship of its fleet's edition it is, if it is one."""
    refit = models.JSONField(default=dict, blank=True)

    objects = ShipQuerySet.as_manager()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"{self.design} in {self.fleet}"

    @cached_property
    def seated(self) -> list["Seat"]:
        """The seats that have a pilot. `crewed` fills this in for all ships at once."""
        return list(self.seats.select_related("pilot"))

    @cached_property
    def pilots(self) -> dict[str, Pilot]:
        """The roster's pilots by seat."""
        return {seat.role: seat.pilot for seat in self.seated}

    @property
    def crew(self) -> dict[str, Pilot]:
        """The ship's pilots by seat, in the game's order of seats, as its fleet flies them."""
        pilots, seats = self.pilots, self.design.rules.seats
        return {seat.key: self._as_flown(pilots[seat.key]) for seat in seats if seat.key in pilots}

    def _as_flown(self, pilot: Pilot) -> Pilot:
        edition = self.fleet.edition if pilot.ace else None
        ace = edition.army.ace_known_as(pilot.ace) if edition else None
        return showing(pilot, Pilot.columns(ace.pilot)) if ace else pilot

    @property
    def listing(self) -> Listing | None:
        edition = self.fleet.edition if self.listing_id else None
        return edition.listings.get(self.listing_id) if edition else None

    @property
    def standard(self) -> engine.Design:
        """The design before any refit. A listed ship has its edition's, whatever its row says."""
        return listing.design if (listing := self.listing) else self.design.snapshot()

    @property
    def changes(self) -> Refit:
        return ArmyReader(self.fleet.rules).refit(self.refit) if self.refit else NO_REFIT

    @property
    def fitted(self) -> engine.Design:
        """The design as the ship flies it, with its refit."""
        if not self.refit:
            return self.standard
        return self.changes.applied_to(self.fleet.rules, self.standard)

    def snapshot(self) -> engine.Ship:
        crew = {role: pilot.snapshot() for role, pilot in self.crew.items()}
        return engine.Ship(design=self.fitted, crew=crew)


class Seat(models.Model):
    # The fleet is repeated here so that the database itself keeps each pilot to one seat in it.
    fleet = models.ForeignKey(Fleet, models.CASCADE, related_name="seats", db_index=False)
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="seats", db_index=False)
    role = models.CharField(max_length=20)
    pilot = models.ForeignKey(Pilot, models.CASCADE, related_name="seats")

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ship", "role"], name="one_pilot_a_seat"),
            models.UniqueConstraint(fields=["fleet", "pilot"], name="one_seat_a_pilot"),
        ]

    def __str__(self) -> str:
        return f"{self.pilot}, {self.role} of {self.ship}"
