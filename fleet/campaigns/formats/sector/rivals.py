"""The computer rivals' turn. It is taken in the task queue, one attack to a transaction."""

from random import Random

from battles.background import task
from battles.bulk import one_of_many
from fleet.campaigns.fixtures import engine_queue, tasks
from fleet.campaigns.formats.sector.attacks import declare
from fleet.campaigns.formats.sector.rules.computer import choose_target
from fleet.campaigns.formats.sector.state import Sector, sector_of
from fleet.campaigns.models import Campaign, Entry, Fixture
from fleet.campaigns.permissions import hold_if_there
from fleet.campaigns.recompute import squadron_of, write_careers


def summon(sector: Sector) -> None:
    """Have a worker move the next rival, if the rivals' turn has come."""
    if sector.rivals_to_move:
        move_next_rival.enqueue(sector.campaign.pk)


@task()
def move_next_rival(campaign_id: str) -> None:
    """A battle with no person in it is fought now, so that the next rival sees how it went."""
    with one_of_many():
        if not (campaign := hold_if_there(campaign_id)):
            return
        if not (rivals := (sector := sector_of(campaign)).rivals_to_move):
            return
        fixture = _attack(sector, _in_turn(sector, rivals)[0])
        # Counting a battle reviews the sector, and so summons the next rival.
        if not (fixture.sides["b"].computer and tasks.fight_if_able(fixture)):
            summon(sector_of(campaign))


def make_last_attacks(campaign: Campaign) -> None:
    """As a round ends, each rival that has yet to attack does. The battles follow in the queue."""
    sector, battles = sector_of(campaign), []
    for rival in _in_turn(sector, [entry for entry in sector.still_to_attack if entry.computer]):
        if rival in (sector := sector_of(campaign)).still_to_attack:
            battles.append(_attack(sector, rival))
    engine_queue.send(campaign, [battle for battle in battles if battle.sides["b"].computer])


def _dice(sector: Sector, rival: Entry) -> Random:
    return Random(f"{sector.campaign.map_seed}/{sector.war.round}/{rival}")


def _in_turn(sector: Sector, rivals: list[Entry]) -> list[Entry]:
    """Order the rivals by lot, which is drawn afresh for each round."""
    return sorted(rivals, key=lambda rival: _dice(sector, rival).random())


def _attack(sector: Sector, rival: Entry) -> Fixture:
    dice = _dice(sector, rival)
    dice.random()  # This roll gave the rival its turn.
    target = choose_target(sector.war, rival.pk, dice)
    assert target is not None, "a rival with no target is not still to attack"
    _pick_talents(rival, dice)
    return declare(sector, rival, target, None)


def _pick_talents(rival: Entry, dice: Random) -> None:
    pilots = list(rival.careers.filter(may_pick=True).values_list("pilot", flat=True))
    if pilots and (squadron := squadron_of(rival)):
        for pilot in pilots:
            talent = dice.choice(squadron.talents_on_offer(pilot))
            rival.picks.setdefault(pilot, []).append(talent.key)
        rival.save(update_fields=["picks"])
        write_careers(rival.campaign, [rival])
