"""What must be so of a season after every act."""

from collections import Counter

from django.db import transaction
from django.db.models import Q
from django_tasks_db.models import DBTaskResult

from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import Career, Fixture, LineUps, Result, Scoresheet, Standing
from fleet.campaigns.recompute import recompute
from fleet.campaigns.season.log import Supply
from fleet.campaigns.season.standings import Score, fold
from fleet.play.matches.models import Match
from tests.fleet.campaigns.any_season.season import LONG_WAY, State

RESULT_IN = {
    State.REPORTED: ["pending"],
    State.DISPUTED: ["disputed"],
    State.SETTLED: ["confirmed"],
}
STATES_WITH = {
    "waiting": (State.OPEN, State.AT_TABLE),
    "playing": (State.IN_BROWSER,),
    "finished": (State.SETTLED,),
}


def each_state_agrees_with_its_result_match_and_ticks(s):
    campaign = s.campaign
    live = list(Result.objects.exclude(status="void"))
    matches = {match.fixture_id: match for match in Match.objects.with_players()}
    sheets = Scoresheet.objects.values_list("fixture", "marks")
    ticked = {pk for pk, marks in sheets if any(mark["value"] for mark in marks.values())}
    pinned = set(LineUps.objects.values_list("fixture", flat=True))
    waiting = DBTaskResult.objects.filter(status="READY", task_path__endswith="fight_queued")
    queued = {task.args_kwargs["args"][0] for task in waiting}
    for game in campaign.fixtures.select_related("a", "b"):
        results = [result for result in live if result.fixture_id == game.pk]
        sits_out = game.b is None and campaign.format == "league"
        expected = [] if sits_out else RESULT_IN.get(game.state, [])
        assert [result.status for result in results] == expected
        if match := matches.get(game.pk):
            assert game.state in STATES_WITH[match.status]
            assert all(result.in_browser for result in results)
        if match and not match.is_finished:
            flyers = [player.user_id for player in match.sides.values()]
            assert flyers == [game.a.user_id, game.b.user_id]
        assert match or game.state != State.IN_BROWSER
        assert game.pk in queued or game.state != State.WITH_ENGINE
        if game.state in (State.OPEN, State.AT_TABLE):
            assert (game.pk in ticked) == (game.state == State.AT_TABLE)
        if game.state in (State.AT_TABLE, State.IN_BROWSER):
            assert game.pk in pinned
        if game.is_unreported:
            assert game.a.is_active
            assert game.b.is_active
            assert not campaign.finished


def the_standings_are_a_fresh_fold(s):
    campaign, kept = s.campaign, s.cached()
    counted = campaign.results.filter(status="confirmed").select_related("fixture")
    counted = list(counted.order_by("place"))
    assert all(s.places.setdefault(result.pk, result.place) == result.place for result in counted)
    scores = [Score(r.a_id, r.b_id, r.winner_id, r.fixture.knockout) for r in counted]
    assert not any(score.knockout and score.b and not score.winner for score in scores)
    lines = fold(list(campaign.entries.values_list("pk", flat=True)), scores)
    ranked = campaign.format_rules.rank(campaign, lines)
    assert [(row["entry_id"], row["rating"], row["points"]) for row in kept[0]] == [
        (line.entry, line.rating.value, line.points) for line in ranked
    ]
    assert [line.entry for line in ranked[: len(campaign.seeds)]] == _placings(campaign, counted)
    if campaign.format == "sector":
        _check_the_map(s, campaign)
    elif campaign.format == "operation":
        _check_the_stories(s, campaign, counted)
    else:
        _check_funds(s, campaign, counted)
    with transaction.atomic():
        Standing.objects.all().delete(), Career.objects.all().delete()
        recompute(s.campaign)
        assert (s.cached(), s.campaign.finished) == (kept, campaign.finished)
        transaction.set_rollback(True)


def _placings(campaign, counted):
    """Order the seeds without the bracket: by the round in which each lost, the latest first."""
    lost_in = {
        entry: result.fixture.round
        for result in counted
        if result.fixture.knockout
        for entry in (result.fixture.a_id, result.fixture.b_id)
        if entry != result.winner_id
    }
    return sorted(campaign.seeds, key=lambda entry: -lost_in.get(entry, 10**6))


def _check_funds(s, campaign, counted):
    """Without the fold, a balance is the income of what counts, less all that was paid for."""
    purchases = list(campaign.purchases.filter(taken_back=False).exclude(offer=""))
    for pk, squadron in s.squadrons().items():
        record, worth = squadron.record, squadron.record.entered.points
        games = [result for result in counted if result.b_id and pk in (result.a_id, result.b_id)]
        rates = {game.place: {pk: 60, None: 50}.get(game.winner_id, 40) for game in games}
        log = campaign.entries.get(pk=pk).surcharges
        income = sum(_worth_at(place, worth, log) * rate // 100 for place, rate in rates.items())
        goods = [each.event for each in purchases if each.entry_id == pk and each.ship]
        repairs = [line.spent for line in record.statement if line.event not in goods]
        assert record.requisition == income - sum(each.cost for each in goods) - sum(repairs)
        assert {each.target for each in goods} <= set(record.prices)


def _worth_at(place, points, surcharges):
    """A game earns on the fleet's points with the surcharge of its day, up to the limit."""
    then = next((terms for since, terms in reversed(surcharges) if since < place), {})
    charged = int(points * (100 + then.get("percent", 0)) / 100 + 0.5)
    return min(charged, then.get("limit", charged))


def each_surcharge_is_paid(s):
    campaign, squadrons = s.campaign, s.squadrons()
    for entry in campaign.entries.filter(status="active", surcharge__isnull=False):
        squadron = squadrons[entry.pk]
        assert squadron.surcharge.percent == entry.surcharge
        assert len(squadron.ships) == len(squadron.pinned.berths)
        if entry.surcharge and campaign.ceiling and len(squadron.ready) > 1:
            assert sum(squadron.charged(squadron.ready).values()) <= campaign.ceiling


def _check_the_stories(s, campaign, counted):
    """Walk each player's links without the fold. Where they stop is the one chapter to fly."""
    squadrons = s.squadrons()
    for entry in campaign.entries.filter(computer=False):
        scene, rewards = LONG_WAY.chapters[0], 0
        for result in counted:
            if entry in result.fixture.sides.values() and result.fixture.chapter == scene.key:
                is_draw = result.winner_id is None and result.b_id
                sequel = scene.won if result.winner_id == entry.pk else scene.lost
                sequel = (is_draw and scene.drew) or sequel
                scene, rewards = LONG_WAY.scenes[sequel.next], rewards + bool(sequel.requisition)
        games = campaign.fixtures.filter(Q(a=entry) | Q(b=entry), state__in=Fixture.UNSETTLED)
        assert [game.chapter for game in games if game.is_unreported] in ([], [scene.key])
        if entry.is_active and not campaign.finished and scene in LONG_WAY.chapters:
            assert scene.key in [game.chapter for game in games]
        if squadron := squadrons.get(entry.pk):
            paid = [line for line in squadron.record.statement if isinstance(line.event, Supply)]
            assert len(paid) == rewards


def _holders_before(campaign, number):
    """Work out who held each system without the fold, straight from the results."""
    holders = {s: s.home_of_id for s in campaign.systems.exclude(home_of=None) if s.since <= number}
    counted = campaign.results.filter(status="confirmed", fixture__round__lt=number)
    for result in counted.select_related("fixture__system").order_by("fixture__round"):
        if result.winner_id == result.fixture.a_id:
            holders[result.fixture.system] = result.winner_id
    return holders


def _check_the_map(s, campaign):
    war = sector_of(campaign).war
    *rounds, now = (_holders_before(campaign, number) for number in range(1, war.round + 2))
    assert war.holders == {system.number: entry for system, entry in now.items()}
    assert all(system.home_of_id in (None, entry) for system, entry in now.items())
    live = campaign.fixtures.exclude(state=Fixture.State.CANCELLED)
    for once in ("a", "system"):
        assert set(Counter(live.values_list("round", once)).values()) <= {1}
    for pk, squadron in s.squadrons().items():
        record = squadron.record
        paid = [line.earned for line in record.statement if isinstance(line.event, Supply)]
        due = [sum(each.income for each, by in held.items() if by == pk) for held in rounds]
        assert paid == [
            income for income, held in zip(due, rounds, strict=True) if pk in held.values()
        ]
        assert record.requisition == sum(line.earned - line.spent for line in record.statement)
