"""Random seasons: whatever is done and undone, what is shown is the fold of what was told."""

import contextlib
from collections import Counter
from random import Random

import pytest
from django.db import transaction
from django.http import Http404

from battles.engine.core.errors import BadInput
from fleet.campaigns.careers.requisition import spending
from fleet.campaigns.entries import guests, joining
from fleet.campaigns.fixtures import arranging
from fleet.campaigns.models import Career, Fixture, Standing
from fleet.campaigns.organising import running
from fleet.campaigns.recompute import fold_bracket, squadrons
from fleet.campaigns.results import reporting
from fleet.campaigns.results.forfeits import forfeit, reopen
from fleet.campaigns.results.grid import OUTCOMES, set_outcome
from fleet.campaigns.rounds import undoing
from fleet.campaigns.season.standings import Score, table
from tests.fleet.campaigns.club import Club
from tests.fleet.campaigns.requisition.buying import offers

ACTS = {}


def act(weight):
    """An act gives back a function that undoes it, if it has one."""
    return lambda function: ACTS.setdefault(function, weight) and function


class Season:
    def __init__(self, club, dice, claimant):
        self.club, self.dice, self.claimant = club, dice, claimant
        self.boss = {"user": club.organiser}
        self.places = {}

    @property
    def campaign(self):
        return self.club.refreshed()

    def one_of(self, things):
        if not (things := list(things)):
            raise BadInput("There is nothing to do this to.")
        return self.dice.choice(things)

    def game(self, *statuses):
        games = self.campaign.fixtures.exclude(b=None)
        if not games.filter(status="open"):
            pair(self)
            self.before = self.state()
        return self.one_of(games.filter(status__in=statuses))

    def result(self, *statuses):
        return self.one_of(self.campaign.results.filter(status__in=statuses).order_by("created"))

    def balances(self):
        found = squadrons(self.campaign, self.campaign.entries.all())
        return {pk: (s.record.requisition, s.record.wrecks, s.pinned) for pk, s in found.items()}

    def player(self):
        players = self.campaign.entries.filter(status="active", pins__isnull=False)
        return self.one_of(players.exclude(user=None))

    def state(self):
        live = self.campaign.results.exclude(status="void")
        return (
            self.club.table(),
            self.club.careers(),
            self.balances(),
            list(self.campaign.fixtures.values_list("pk", "status")),
            set(live.values_list("fixture", "winner", "kind", "status")),
            list(self.campaign.entries.values_list("pk", "user", "status")),
            (self.campaign.seeds, self.campaign.finished),
        )


@act(3)
def pair(s):
    if not s.campaign.format_rules.has_rounds:
        playing = s.campaign.entries.filter(status="active")
        challenger = s.one_of(playing.exclude(user=None))
        s.club.challenge(challenger, s.one_of(playing.exclude(pk=challenger.pk)))
        return None
    number = arranging.last_round(s.campaign) + 1
    s.club.pair(number)
    return lambda: undoing.undo_round(**s.boss, campaign=s.campaign, number=number)


@act(1)
def undo_round(s):
    undoing.undo_round(**s.boss, campaign=s.campaign, number=arranging.last_round(s.campaign))


@act(3)
def report(s):
    game = s.game("open")
    teller = s.one_of(entry for entry in game.sides.values() if entry.user)
    other = game.b if teller == game.a else game.a
    squadron = s.club.squadron(teller)
    ships = {(teller.pk, squadron.ready[0].key): ("destroyed", 0)} if squadron else {}
    result = s.club.report(teller, other, s.dice.choice([teller, other, None]), ships=ships)
    return lambda: reporting.withdraw(user=teller.user, result=result)


@act(3)
def confirm(s):
    reporting.confirm(**s.boss, result=s.result("pending"))


@act(4)
def tap(s):
    game = s.game("open", "reported", "settled")
    set_outcome(**s.boss, fixture=game, outcome=s.dice.choice(OUTCOMES))
    return (lambda: reopen(**s.boss, fixture=game)) if game.is_open else None


@act(2)
def void(s):
    fought = list(s.campaign.results.values_list("pk", "sorties"))
    s.club.void(result := s.result("confirmed"))
    assert all(game in s.campaign.results.values_list("pk", "sorties") for game in fought)
    if result.kind == "bye":
        return lambda: reopen(**s.boss, fixture=result.fixture)
    return (lambda: s.club.correct(result, result.winner)) if result.b_id else None


@act(2)
def correct(s):
    result = s.result("confirmed", "void")
    s.club.correct(result, s.dice.choice([result.a, result.b, None]))
    return (lambda: s.club.correct(result, result.winner)) if result.status != "void" else None


@act(1)
def no_show(s):
    game = s.game("open")
    forfeit(
        **s.boss, fixture=game, absent=s.dice.sample([game.a_id, game.b_id], s.dice.randint(1, 2))
    )
    return lambda: reopen(**s.boss, fixture=game)


@act(1)
def call_off(s):
    arranging.call_off(**s.boss, fixture=(game := s.game("open")))
    return lambda: reopen(**s.boss, fixture=game)


@act(1)
def open_again(s):
    reopen(**s.boss, fixture=s.one_of(s.campaign.fixtures.all()))


@act(2)
def remove(s):
    joining.drop(**s.boss, entry=(entry := s.one_of(s.campaign.entries.filter(status="active"))))
    return lambda: joining.rejoin(**s.boss, entry=entry)


@act(1)
def drop_out(s):
    entry = s.one_of(s.campaign.entries.filter(status="active").exclude(user=None))
    joining.drop(user=entry.user, entry=entry)


@act(2)
def come_back(s):
    entry = s.one_of(s.campaign.entries.exclude(status="active"))
    joining.rejoin(user=entry.user if entry.status == "dropped" else s.club.organiser, entry=entry)


@act(1)
def late_guest(s):
    (guest,) = s.club.guests(f"Late {s.dice.random()}")
    return lambda: guests.strike_off(**s.boss, entry=guest)


@act(1)
def claim(s):
    guest = s.one_of(s.campaign.entries.filter(user=None))
    guests.claim(user=s.claimant, entry=guest, secret=guest.claim)
    return lambda: guests.renew_link(**s.boss, entry=guest)


@act(2)
def cut(s):
    settle(s)
    s.before = s.state()
    if undoing.cut(**s.boss, campaign=s.campaign, size=s.dice.choice([2, 4, 4])):
        return lambda: undoing.undo_cut(**s.boss, campaign=s.campaign)
    return None


@act(1)
def finish(s):
    def set_to(finished):
        running.set_finished(**s.boss, campaign=s.campaign, finished=finished)

    set_to(True)
    return lambda: set_to(False)


@act(5)
def purchase(s):
    entry = s.player()
    ship = s.dice.choice(["", "", s.club.squadron(entry).pinned.berths[-1].ship])
    offer = s.one_of(offer for offer in offers(entry, ship=ship) if not offer.obstacle)
    theirs, funds = {"user": entry.user, "entry": entry}, s.balances()[entry.pk][0]
    made, _ = spending.buy(**theirs, offer=offer.id)
    assert spending.buy(**theirs, offer=offer.id) == (made, False)
    assert s.balances()[entry.pk][0] == funds - offer.bought.cost >= min(funds, 0)
    return lambda: spending.take_back(**theirs, purchase=made.pk)


@act(1)
def choose_replacement(s):
    entry = s.player()
    spending.set_replacement(user=entry.user, entry=entry, automatic=s.dice.random() < 0.3)


def settle(s):
    """Every fixture that is not settled can be, with one tap."""
    for game in s.campaign.fixtures.filter(state__in=Fixture.UNSETTLED):
        set_outcome(**s.boss, fixture=game, outcome=s.dice.choice("ab"))
    assert not s.campaign.fixtures.filter(state__in=Fixture.UNSETTLED).exists()


def play_out(s):
    running.set_finished(**s.boss, campaign=s.campaign, finished=False)
    for game in s.campaign.fixtures.filter(knockout=True, status="cancelled"):
        reopen(**s.boss, fixture=game)
    settle(s)
    while (bracket := fold_bracket(s.campaign)) and not bracket.is_over:
        s.club.pair(arranging.last_round(s.campaign) + 1)
        settle(s)


def fresh_placings(campaign, counted):
    """Worked out apart from the bracket: by the round in which each seed lost, the latest first."""
    lost_in = {
        entry: result.fixture.round
        for result in counted
        if result.fixture.knockout
        for entry in (result.fixture.a_id, result.fixture.b_id)
        if entry != result.winner_id
    }
    return sorted(campaign.seeds, key=lambda entry: -lost_in.get(entry, 10**6))


def check_funds(s, counted):
    """Worked out apart from the fold: the income of what counts, less all that was paid for."""
    for pk, squadron in squadrons(s.campaign, s.campaign.entries.all()).items():
        record, worth = squadron.record, squadron.record.entered.points
        games = [result for result in counted if result.b_id and pk in (result.a_id, result.b_id)]
        income = sum(worth * {pk: 60, None: 50}.get(game.winner_id, 40) // 100 for game in games)
        made = s.campaign.purchases.filter(entry=pk, taken_back=False).exclude(offer="")
        goods = [purchase.event for purchase in made if purchase.ship]
        repairs = [line.spent for line in record.statement if line.event not in goods]
        assert record.requisition == income - sum(each.cost for each in goods) - sum(repairs)
        assert {each.target for each in goods} <= set(record.prices)


def check(s):
    campaign, kept = s.campaign, (s.club.table(), s.club.careers())
    counted = list(
        campaign.results.filter(status="confirmed").select_related("fixture").order_by("place")
    )
    assert all(s.places.setdefault(result.pk, result.place) == result.place for result in counted)
    check_funds(s, counted)
    settled = campaign.fixtures.filter(status="settled").exclude(b=None)
    assert {r.fixture for r in counted if r.fixture.b_id} == set(settled)
    scores = [Score(r.a_id, r.b_id, r.winner_id, r.fixture.knockout) for r in counted]
    assert not any(score.knockout and score.b and not score.winner for score in scores)
    everyone = list(campaign.entries.values_list("pk", flat=True))
    fresh = table(campaign.format, everyone, scores, fresh_placings(campaign, counted))
    assert [(row["entry"], row["rating"], row["points"]) for row in kept[0]] == [
        (line.entry, line.rating.value, line.points) for line in fresh
    ]
    Standing.objects.all().delete(), Career.objects.all().delete()
    running.rebuild(campaign)
    assert (s.club.table(), s.club.careers()) == kept


def run(s, steps, done):
    for function in s.dice.choices(list(ACTS), list(ACTS.values()), k=steps):
        undo, s.before, notes = None, s.state(), s.campaign.notes.count()
        with contextlib.suppress(BadInput, Http404):
            undo = function(s)
            done[function.__name__] += 1
        assert s.campaign.notes.count() > notes or s.state() == s.before, function.__name__
        if undo and (function is finish or s.dice.random() < 0.4):
            undo()
            assert s.state() == s.before, function.__name__
            done["undone"] += 1
        if s.dice.random() < 0.2:
            check(s)
    play_out(s)
    check(s)


@pytest.mark.parametrize(("form", "seasons"), [("ladder", 1), ("swiss", 3), ("league", 1)])
def test_after_any_acts_and_undoings_all_is_a_fresh_fold_and_can_be_played_out(
    organiser, stranger, form, seasons
):
    club, done = Club(organiser, form, players=3, permadeath=True), Counter()
    club.guests("Ada", "Bo")
    for game in club.pair(1) if form != "ladder" else [club.challenge(*club.entries[:2])]:
        if game.b:
            set_outcome(user=organiser, fixture=game, outcome="a")
    for seed in range(seasons):
        with transaction.atomic():
            run(Season(club, Random(seed), stranger), 35, done)
            transaction.set_rollback(True)
    assert done["undone"] >= 2
    assert len(done) >= 8
    assert done["purchase"]
