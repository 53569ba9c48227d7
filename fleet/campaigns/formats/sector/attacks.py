"""Declaring an attack, which makes an ordinary fixture."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns import notices
from fleet.campaigns.fixtures import life, line_ups, missions
from fleet.campaigns.fixtures.deadlines import set_deadline
from fleet.campaigns.formats.sector.mapping import garrison_name, require_sector
from fleet.campaigns.formats.sector.state import Sector, sector_of
from fleet.campaigns.models import Campaign, Entry, Fixture, System
from fleet.campaigns.permissions import hold, note, playing_entry, require_running


@transaction.atomic
def attack(
    *, user: User, campaign: Campaign, system: str, entry: str | None = None
) -> tuple[Fixture, bool]:
    """Give the fixture, and whether it is new. An organiser names the `entry` of a guest."""
    campaign = hold(campaign.pk)
    attacker = _attacker(user, campaign, entry)
    require_sector(campaign)
    sector = sector_of(campaign)
    theirs = campaign.fixtures.filter(a=attacker, round=sector.war.round)
    made = theirs.exclude(state=Fixture.State.CANCELLED).first()
    if made and made.system_id == system:
        return made, False
    require_running(campaign)
    if made:
        raise BadInput(f"{attacker} has already attacked {made.system} in this round.")
    fixture = declare(sector, attacker, _target(sector, attacker, system), user)
    campaign.format_rules.review(campaign)
    return fixture, True


def _attacker(user: User, campaign: Campaign, entry_id: str | None) -> Entry:
    entry = playing_entry(campaign, "entry", entry_id) if entry_id else campaign.entry_of(user)
    if entry is None or not entry.is_active or not entry.is_managed_by(user):
        raise PermissionDenied("Only a player can attack, or an organiser for a guest.")
    return entry


def _target(sector: Sector, attacker: Entry, system: str) -> int:
    if not sector.war.round:
        raise BadInput("The first round has not started.")
    if attacker.pk not in sector.war.holders.values():
        until = "in this last round" if sector.is_last_round else "until the next round starts"
        raise BadInput(f"{attacker} has no home {until}.")
    if system not in sector.ids:
        raise BadInput("there is no such system in this sector.", field="system")
    number = sector.ids.index(system)
    if refusal := sector.war.refusal(attacker.pk, number):
        raise BadInput(f"{sector.war.stars[number].name} {refusal}", field="system")
    return number


def declare(sector: Sector, attacker: Entry, number: int, user: User | None) -> Fixture:
    campaign, holder = sector.campaign, sector.war.defender_of(number)
    system = campaign.systems.get(number=number)
    fixture = life.begin(
        campaign,
        round=sector.war.round,
        a=attacker,
        b=sector.players[holder] if holder else _garrison_of(system),
        system=system,
        **missions.columns_for(campaign, system.scenario),
    )
    set_deadline(fixture, campaign.days)
    if not all(entry.computer for entry in fixture.sides.values()):
        line_ups.pin(fixture)
    text = f"{{a}} attacks {system.pattern}" + (", which {b} holds." if holder else ".")
    note(fixture, user, text, news=holder is not None)
    notices.challenged(fixture, by=attacker)
    return fixture


def _garrison_of(system: System) -> Entry:
    """It has its system's id, which is how reports and the API name it."""
    if system.garrison is None:
        name = garrison_name(system.name)
        system.garrison = system.campaign.entries.create(
            pk=system.pk, guest=name, name=name, computer=True, status=Entry.Status.GARRISON
        )
        system.save(update_fields=["garrison"])
    return system.garrison


def garrison_facing(campaign: Campaign, entry: str, fixture: str | None) -> str:
    """Find the garrison in that fixture, or else in this entry's latest attack on one."""
    attacks = campaign.fixtures.filter(a=entry, b__status=Entry.Status.GARRISON)
    live = attacks.exclude(state=Fixture.State.CANCELLED)
    found = (live.filter(pk=fixture) if fixture else live).values_list("b", flat=True).last()
    if found is None:
        raise BadInput("this can be null only when `a` has attacked a garrison.", field="b")
    return str(found)


def clashes(fixture: Fixture) -> bool:
    """Say whether another attack of its round has taken the place of this cancelled one."""
    others = fixture.campaign.fixtures.filter(round=fixture.round).exclude(pk=fixture.pk)
    live = others.exclude(state=Fixture.State.CANCELLED)
    return live.filter(a=fixture.a).exists() or live.filter(system=fixture.system).exists()
