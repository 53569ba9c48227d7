"""Reads a sector from its campaign's log. Nothing here writes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef
from django.template.defaultfilters import pluralize

from fleet.campaigns.formats.sector.rules.starmap import Star
from fleet.campaigns.formats.sector.rules.war import Attack, Bloc, Home, War
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.season.standings import Line


@dataclass(frozen=True)
class Sector:
    campaign: Campaign
    war: War
    ids: Sequence[str]
    """These are the systems' ids, by number."""
    players: Mapping[str, Entry]
    """Everyone who has been admitted, in the order in which they entered."""

    @cached_property
    def blocs(self) -> list[Bloc]:
        return self.war.blocs(self.war.round, self.campaign.winning_share)

    @cached_property
    def still_to_attack(self) -> list[Entry]:
        playing = (entry for entry in self.players.values() if entry.is_active)
        return [entry for entry in playing if self.war.is_still_to_attack(entry.pk)]

    @property
    def rivals_to_move(self) -> list[Entry]:
        """The computer rivals whose turn has come, because every person has had first pick."""
        waiting = [] if self.campaign.finished else self.still_to_attack
        return waiting if all(entry.computer for entry in waiting) else []

    @property
    def next_round(self) -> int:
        return self.war.round + 1

    @property
    def homes_drawn(self) -> int:
        return sum(star.is_start for star in self.war.stars)

    @property
    def to_win(self) -> int | None:
        """How many systems end the season at once."""
        share = self.campaign.winning_share
        return None if share is None else self.war.to_win(share)

    @property
    def unsettled(self) -> int:
        return sum(attack.pending for attack in self.war.attacks)

    @property
    def is_last_round(self) -> bool:
        return self.war.round >= self.campaign.season_rounds

    @property
    def is_won(self) -> bool:
        return any(bloc.has_share for bloc in self.blocs)

    @property
    def is_played_out(self) -> bool:
        return self.is_last_round and not self.unsettled and not self.still_to_attack

    @property
    def leaders(self) -> list[Bloc]:
        playing = [bloc for bloc in self.blocs if bloc.is_playing]
        return [bloc for bloc in playing if bloc.standing == playing[0].standing]

    @property
    def ranks(self) -> dict[str, int]:
        """Give each entry's rank, from 1. A team shares one, as do those who are level."""
        return {
            entry: 1 + sum(other.standing > bloc.standing for other in self.blocs)
            for bloc in self.blocs
            for entry in bloc.members
        }

    def name_of(self, bloc: Bloc) -> str:
        first = self.players[bloc.members[0]]
        return first.team or str(first)


def sector_of(campaign: Campaign) -> Sector:
    """Read the sector in three queries, whatever its size."""
    admitted = campaign.entries.exclude(status__in=(Entry.Status.WAITING, Entry.Status.GARRISON))
    players = {entry.pk: entry for entry in admitted.select_related("user")}
    rows = list(campaign.systems.values(*Star.__struct_fields__, "pk", "home_of", "since"))
    war = War(
        stars=[Star(**{name: row[name] for name in Star.__struct_fields__}) for row in rows],
        homes={r["number"]: Home(r["home_of"], r["since"]) for r in rows if r["home_of"]},
        round=len(campaign.round_places),
        attacks=list(_attacks(campaign)),
        teams={pk: entry.team for pk, entry in players.items()},
        absent={pk for pk, entry in players.items() if not entry.is_active},
        absences={pk: entry.absences for pk, entry in players.items() if entry.absences},
    )
    return Sector(campaign, war, [row["pk"] for row in rows], players)


def _attacks(campaign: Campaign) -> Iterator[Attack]:
    results = Result.objects.filter(fixture=OuterRef("pk"))
    fixtures = campaign.fixtures.exclude(state=Fixture.State.CANCELLED).annotate(
        won=Exists(results.filter(status=Result.Status.CONFIRMED, winner=OuterRef("a"))),
        replay=Exists(results.filter(status=Result.Status.VOID, place__isnull=False)),
    )
    rows = fixtures.order_by("round", "created").values_list(
        "system__number", "round", "a", "b", "won", "state", "replay"
    )
    for system, number, a, b, won, state, replay in rows:
        yield Attack(system, number or 0, a, b, won, state in Fixture.UNSETTLED, replay)


def in_order(sector: Sector, lines: Sequence[Line]) -> list[Line]:
    """The standings as the map ranks them, without the garrisons. Teams stay together.

    Their points become influence, and their tie-break the systems held.
    """
    by_entry = {line.entry: line for line in lines if line.entry in sector.players}
    influence, held = sector.war.influence(sector.war.round), Counter(sector.war.holders.values())
    for entry, line in by_entry.items():
        line.points, line.tiebreak = influence[entry], held[entry]
    place = {entry: place for place, entry in enumerate(by_entry)}
    blocs = sorted(sector.blocs, key=lambda bloc: min(place[entry] for entry in bloc.members))
    blocs.sort(key=lambda bloc: bloc.standing, reverse=True)
    ranked = [by_entry.pop(entry) for bloc in blocs for entry in bloc.members]
    return ranked + list(by_entry.values())


def honours(campaign: Campaign) -> list[tuple[str, str, str]]:
    """Each honour of the map: its title, who has it, and why."""
    if not campaign.round_places:
        return []
    sector = sector_of(campaign)
    attacks = [attack for attack in sector.war.attacks if not attack.pending]
    found = []
    if leaders := sector.leaders:
        title = f"Master{pluralize(leaders)} of the sector"
        held = f"{leaders[0].systems} of {len(sector.ids)} systems"
        names = ", ".join(map(sector.name_of, leaders))
        found.append((title, names, f"{leaders[0].influence} influence, and {held}"))
    for title, what, entries in (
        ("Conqueror", "Systems taken", [a.attacker for a in attacks if a.won]),
        ("Bulwark", "Attacks beaten off", [a.defender for a in attacks if not a.won]),
    ):
        counts = {pk: entries.count(pk) for pk in sector.players}
        if most := max(counts.values(), default=0):
            names = ", ".join(str(sector.players[pk]) for pk in counts if counts[pk] == most)
            found.append((title, names, f"{what}: {most}"))
    return found
