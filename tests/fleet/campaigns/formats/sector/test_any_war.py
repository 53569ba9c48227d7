"""Random wars: whatever is done and undone, the map and every balance are folds over the log."""

import contextlib
from collections import Counter
from functools import partial
from random import Random

import pytest
from django.db import transaction
from django.http import Http404

from battles.engine.core.errors import BadInput
from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.careers.requisition.offers import Shop
from fleet.campaigns.fixtures import fighting
from fleet.campaigns.formats.sector import attacks
from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import Career, Fixture, Standing
from fleet.campaigns.organising import running
from fleet.campaigns.season.log import Supply
from tests.fleet.campaigns import test_any_season as any_season
from tests.fleet.campaigns.formats.sector.front import Front
from tests.fleet.campaigns.test_fixtures import at_once

CORE = 0


def attack(s):
    entry = s.one_of(sector_of(s.campaign).still_to_attack)
    if entry.user:
        s.club.attack(entry, s.one_of(s.club.war.targets(entry.pk)))


def win(s):
    s.club.settle(s.one_of(s.campaign.fixtures.filter(status="open")))


def fight(s):
    game = s.one_of(s.campaign.fixtures.filter(status="open"))
    for entry in game.sides.values():
        if entry.user:
            fighting.commit(user=entry.user, fixture=game)


def offers_to(front, entry):
    shop = Shop(entry, front.squadron(entry))
    return [offer for offer in shop.offers() if not offer.obstacle]


def buy(s):
    entry = s.one_of(s.campaign.entries.exclude(user=None))
    spending.buy(user=entry.user, entry=entry, offer=s.one_of(offers_to(s.club, entry)).id)


SHARED = "pair undo_round void correct no_show call_off open_again remove come_back late_guest"
ACTS = {attack: 9, win: 5, fight: 1, buy: 2} | {getattr(any_season, a): 1 for a in SHARED.split()}
ACTS |= {any_season.pair: 3, any_season.void: 2}


def holders_before(campaign, number):
    """Worked out apart from the fold, straight from the results."""
    holders = {s: s.home_of_id for s in campaign.systems.exclude(home_of=None) if s.since <= number}
    counted = campaign.results.filter(status="confirmed", fixture__round__lt=number)
    for result in counted.select_related("fixture__system").order_by("fixture__round"):
        if result.winner_id == result.fixture.a_id:
            holders[result.fixture.system] = result.winner_id
    return holders


def check(s):
    campaign, war, kept = s.campaign, s.club.war, (s.club.table(), s.club.careers())
    now = holders_before(campaign, war.round + 1)
    assert war.holders == {system.number: entry for system, entry in now.items()}
    assert all(system.home_of_id in (None, entry) for system, entry in now.items())
    live = campaign.fixtures.exclude(status="cancelled")
    for once in ("a", "system"):
        assert set(Counter(live.values_list("round", once)).values()) <= {1}
    rounds = [holders_before(campaign, number) for number in range(1, war.round + 1)]
    for entry in campaign.entries.exclude(user=None):
        record = s.club.record(entry)
        paid = [t.earned for t in record.statement if isinstance(t.event, Supply)]
        assert paid == [sum(s.income for s, e in held.items() if e == entry.pk) for held in rounds]
        assert record.requisition == sum(t.earned - t.spent for t in record.statement)
    Standing.objects.all().delete(), Career.objects.all().delete()
    running.rebuild(campaign)
    assert (s.club.table(), s.club.careers(), s.campaign.finished) == (*kept, campaign.finished)


def test_after_any_attacks_purchases_and_voids_all_is_a_fresh_fold(organiser, stranger):
    front, done = Front(organiser, players=2, rivals=1, winning_share=30), Counter()
    for seed in range(2):
        with transaction.atomic():
            season = any_season.Season(front, dice := Random(seed), stranger)
            for step, act in enumerate(dice.choices(list(ACTS), list(ACTS.values()), k=50), 1):
                with contextlib.suppress(BadInput, Http404):
                    act(season)
                    done[act.__name__] += 1
                if step % 10 == 0:
                    check(season)
            transaction.set_rollback(True)
    assert {"attack", "win", "buy", "void"} <= done.keys()


def test_spending_what_a_voided_win_brought_becomes_a_debt(organiser):
    front = Front(organiser, players=1)
    result = front.take(ann := front.entries[0])
    front.next_round()
    offer = max(offers_to(front, ann), key=lambda offer: offer.bought.cost)
    spending.buy(user=ann.user, entry=ann, offer=offer.id)
    ships = len(front.squadron(ann).ships)
    front.void(result)
    assert front.record(ann).requisition == 2 * front.home(ann).income - offer.bought.cost < 0
    assert len(front.squadron(ann).ships) == ships


@pytest.mark.django_db(transaction=True)
def test_simultaneous_attacks_act_once(organiser):
    front = Front(organiser)
    for entry in front.entries:
        front.march(entry, CORE)
    core, number = front.system(CORE).pk, front.war.round

    def strike(entry, system):
        with contextlib.suppress(BadInput):
            return attacks.attack(user=entry.user, campaign=front.campaign, system=system)[0]

    made = at_once(*(partial(strike, entry, core) for entry in front.entries * 2))
    (fixture,) = Fixture.objects.filter(round=number)
    assert Counter(made) == {fixture: 2, None: 2}
    (other,) = (entry for entry in front.entries if entry != fixture.a)
    targets = [front.system(target).pk for target in front.war.targets(other.pk)]
    made = at_once(*(partial(strike, other, target) for target in targets))
    assert len(targets) > len(list(filter(None, made))) == 1
