"""A sector's ledger under a void, and its attacks when they come at once."""

import contextlib
from collections import Counter
from functools import partial

import pytest

from battles.engine.core.errors import BadInput
from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.careers.requisition.offers import Shop
from fleet.campaigns.formats.sector import attacks
from fleet.campaigns.models import Fixture
from tests.fleet.campaigns.formats.sector.front import Front
from tests.fleet.campaigns.test_fixtures import at_once

CORE = 0


def offers_to(front, entry):
    shop = Shop(entry, front.squadron(entry))
    return [offer for offer in shop.offers() if not offer.obstacle]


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
