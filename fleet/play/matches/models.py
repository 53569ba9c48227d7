from functools import cached_property, lru_cache
from secrets import randbelow
from typing import Any, ClassVar, Self

import msgspec
from django.db import models
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from battles.banners import Banner, banner_of
from battles.engine.core.dice import MAX_SEED
from battles.engine.core.fleet import MAX_NAME, SIDES, Fleet, Side
from battles.engine.core.matches.prompts import counted
from battles.engine.core.missions.file import mission_from
from battles.engine.core.missions.mission import Mission
from battles.engine.core.own_traits.file import unplayed_in
from battles.engine.core.own_traits.holding import left_out
from battles.engine.core.play import prepare
from battles.engine.core.ruleset import RuleSet, Setup
from battles.engine.registry import find_game, read_fleet
from battles.models import Battle
from battles.ownership import is_id, new_id
from fleet.accounts.models import User
from fleet.campaigns.models import Fixture
from fleet.play.matches.people import Person


def new_seed() -> int:
    """All 53 bits, since a short seed could be worked out from the dice."""
    return randbelow(MAX_SEED + 1)


class MatchQuerySet(models.QuerySet["Match"]):
    def played_by(self, person: Person) -> Self:
        return self.filter(pk__in=Player.objects.filter(seats_of(person)).values("match"))

    def unfinished(self) -> Self:
        return self.exclude(status=Match.Status.FINISHED)

    def with_players(self) -> Self:
        return self.prefetch_related(
            models.Prefetch("players", Player.objects.select_related("user"))
        )

    def find(self, pk: object) -> "Match":
        if is_id(pk) and (match := self.filter(pk=pk).order_by().first()):
            return match
        raise Http404("There is no such battle.")


def seats_of(person: Person) -> Q:
    if person.user:
        return Q(user=person.user)
    return Q(visitor=person.visitor) if person.visitor else Q(pk__in=[])


class Match(models.Model):
    """A setup, a seed and answers. `turn` and `winner` repeat what those give, for lists."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"

    class Opponent(models.TextChoices):
        COMPUTER = "computer", "The computer"
        INVITE = "invite", "A friend, by link"
        HOTSEAT = "hotseat", "A friend, on this device"

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    game = models.CharField(max_length=20)
    rules_version = models.CharField(max_length=10)
    scenario = models.CharField(max_length=40)
    mission_file = models.TextField(blank=True, help_text="Its own copy, unless it is built in.")
    options = models.JSONField(default=dict, blank=True)
    seed = models.BigIntegerField(default=new_seed, editable=False)
    opponent = models.CharField(max_length=8, choices=Opponent)
    guided = models.BooleanField(default=False)
    fixture = models.OneToOneField(Fixture, models.SET_NULL, null=True, blank=True)
    invite = models.CharField(max_length=22, blank=True, editable=False)
    watch_key = models.CharField(max_length=22, blank=True, editable=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    turn = models.CharField(max_length=2, blank=True, help_text="The sides that it waits for.")
    resigned = models.CharField(max_length=1, blank=True)
    broken = models.BooleanField(default=False, help_text="It ended because it would not replay.")
    winner = models.CharField(max_length=1, blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    created = models.DateTimeField(default=timezone.now, editable=False)
    updated = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[MatchQuerySet] = MatchQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["-updated"]
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        a, b = (player.fleet_name or "an open seat" for player in self.sides.values())
        return f"{a} against {b}"

    def get_absolute_url(self) -> str:
        return reverse("matches:play", args=[self.pk])

    @property
    def rules(self) -> RuleSet:
        return find_game(self.game, self.rules_version)

    @cached_property
    def mission(self) -> Mission | None:
        return _mission_in(self.rules, self.mission_file)

    @property
    def scenario_name(self) -> str:
        return self.mission.name if self.mission else self.rules.scenario_name(self.scenario)

    @cached_property
    def sides(self) -> dict[Side, "Player"]:
        players = {player.side: player for player in self.players.all()}
        return {side: players[side] for side in SIDES}

    @property
    def banners(self) -> list[Banner]:
        return [player.banner for player in self.sides.values()]

    @property
    def open_side(self) -> Side:
        """The side that an invitation offers: the one whose player has yet to agree."""
        return "b" if self.sides["a"].ready else "a"

    def sides_of(self, person: Person) -> list[Side]:
        """None for a spectator, and both in a hot seat."""
        return [side for side, player in self.sides.items() if player.belongs_to(person)]

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def begun(self) -> bool:
        """False while it waits for a player, and for good if it is called off then."""
        return all(player.ready for player in self.sides.values())

    @property
    def replays(self) -> bool:
        return self.begun and not self.broken

    @property
    def lost_its_fixture(self) -> bool:
        """Whether a campaign's ships are flying, with no fixture left for them to settle."""
        return bool(self.sides["a"].flyers) and not (self.fixture_id or self.is_finished)

    def leave_fixture(self) -> None:
        """An offer lapses, and a match that has begun is a friendly. The campaign is held."""
        if self.is_waiting:
            self.status, self.turn = self.Status.FINISHED, ""
        self.fixture = None
        Match.objects.filter(pk=self.pk).update(
            fixture=None, status=self.status, turn=self.turn, revision=models.F("revision") + 1
        )

    @property
    def hot_seat(self) -> bool:
        return self.opponent == self.Opponent.HOTSEAT

    @property
    def hints(self) -> bool:
        return all(player.hints for player in self.sides.values())

    @property
    def verdict(self) -> str:
        if not self.begun:
            return "Called off"
        won = [player for player in self.sides.values() if player.side == self.winner]
        return f"{won[0].fleet_name} won" if won else "A draw"

    @property
    def battle_id(self) -> str | None:
        """Each user keeps the report as their own, to share or delete. This is the first."""
        return next((p.battle_id for p in self.sides.values() if p.battle_id), None)

    @property
    def invite_url(self) -> str:
        return f"{reverse('matches:join', args=[self.pk])}?invite={self.invite}"

    @property
    def watch_url(self) -> str:
        return f"{self.get_absolute_url()}?key={self.watch_key}"

    @property
    def left_out(self) -> str:
        """What it says of plain-text rules in the fleets that have joined it."""
        files = [player.fleet_file for player in self.sides.values() if player.fleet]
        return left_out(unplayed_in({"fleets": files}))

    @property
    def setup(self) -> Setup:
        a, b = self.sides.values()
        terms = msgspec.json.encode([self.scenario, self.options, a.points, b.points])
        return _prepared(self.rules, a.fleet, b.fleet, self.mission_file, terms)


@lru_cache(maxsize=64)
def _mission_in(rules: RuleSet, file: str) -> Mission | None:
    return mission_from(rules, msgspec.json.decode(file)) if file else None


@lru_cache(maxsize=64)
def _prepared(rules: RuleSet, a: str, b: str, mission_file: str, terms: bytes) -> Setup:
    """Reading and pricing two fleets costs more than replaying their battle."""
    scenario, options, a_points, b_points = msgspec.json.decode(terms)
    one, other = (read_fleet(msgspec.json.decode(file), rules.version) for file in (a, b))
    pinned: dict[Side, list[int]] = {"a": a_points, "b": b_points}
    mission = _mission_in(rules, mission_file)
    return prepare(rules, one, other, scenario, options, pinned if a_points else None, mission)


class Player(models.Model):
    """One side of a match: who flies it, and its fleet as it was when they sat down."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="players", db_index=False)
    side = models.CharField(max_length=1)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    visitor = models.CharField(max_length=32, blank=True, db_index=True, editable=False)
    commander = models.CharField(
        max_length=10, blank=True, help_text="The computer commander that has the controls, if any."
    )
    ready = models.BooleanField(default=True, help_text="Whether they have agreed to play.")
    fleet = models.TextField(blank=True, help_text="A fleet file.")
    fleet_name = models.CharField(max_length=MAX_NAME, blank=True)
    points = models.JSONField(default=list, blank=True, help_text="Prices that a campaign pinned.")
    crews = models.JSONField(
        default=list, blank=True, help_text="For each ship, the ids of its crew on the roster."
    )
    flyers = models.JSONField(default=list, blank=True, help_text="A fixture's ships.")
    standing_orders = models.JSONField(default=list, blank=True)
    hints = models.BooleanField(default=False, help_text="Whether they agree to hints.")
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "side"], name="one_player_a_side")]

    def __str__(self) -> str:
        if self.user:
            return self.user.username
        if self.visitor:
            return "a visitor"
        return "the computer" if self.commander else "a former member"

    @property
    def fleet_file(self) -> dict[str, Any]:
        return dict(msgspec.json.decode(self.fleet or "{}"))

    @cached_property
    def content(self) -> Fleet:
        return read_fleet(self.fleet_file, self.match.rules_version)

    @cached_property
    def prices(self) -> list[int]:
        rules, fleet = self.match.rules, self.content
        return self.points or [rules.points(ship, fleet.faction) for ship in fleet.ships]

    @property
    def banner(self) -> Banner:
        flown_by = str(self) if self.is_person or self.ready else "Whoever joins"
        if not self.fleet:
            return Banner(flown_by)
        return banner_of(self.match.rules, self.content, sum(self.prices), flown_by)

    @property
    def strength(self) -> str:
        return f"{counted(len(self.prices), 'ship')} and {sum(self.prices)} points"

    @property
    def is_person(self) -> bool:
        return bool(self.user_id or self.visitor)

    def belongs_to(self, person: Person) -> bool:
        if person.user:
            return self.user_id == person.user.pk
        return bool(person.visitor) and self.visitor == person.visitor


class Answer(models.Model):
    """One answer, whoever gave it. A number is answered once, so a repeat can do no harm."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="answers", db_index=False)
    number = models.PositiveIntegerField()
    value = models.TextField(help_text="JSON.")
    by_hand = models.BooleanField(help_text="False for the computer's, and for standing orders.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_answer_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.value}"
