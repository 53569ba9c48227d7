"""All that players, organisers and the clock can do to a season.

An act returns its last reply, or a `Done` if it knows how to undo itself.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Max, Q
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from fleet.campaigns.fixtures.line_ups import muster
from fleet.campaigns.fixtures.ticks import tag_of
from fleet.campaigns.models import Fixture, Result
from fleet.play.matches.models import Match
from tests.conftest import PASSWORD
from tests.fleet.campaigns.any_season.season import Form, NothingToDo, State
from tests.fleet.campaigns.measured import measure
from tests.tasks import run_tasks

ACTS = []
"""Each act is listed as many times as its weight."""
OUTCOMES = ("a", "b", "draw", "a-absent", "b-absent", "both-absent", "open")


class Done(NamedTuple):
    reply: object
    undo: Callable | None


def act(weight):
    def listed(function):
        ACTS.extend([function] * weight)
        return function

    return listed


def last_round(s):
    campaign = s.campaign
    return len(campaign.round_places) or campaign.fixtures.aggregate(n=Max("round"))["n"] or 0


# Arranging games.


def challenge(s):
    challenger = s.entry(status="active", user__isnull=False)
    return s.call(challenger.user, f"{s.route}/fixtures", {"opponent": s.entry(status="active").pk})


def attack(s):
    attacker = s.entry(status="active", user__isnull=False).user
    targets = s.call(attacker, f"{s.route}/map", method="get").json()["targets"]
    return s.submit(attacker, "campaigns:attack", s.one_of(targets))


def start_round(s):
    number = last_round(s) + 1
    reply = s.call(s.organiser, f"{s.route}/rounds", {"number": number})
    return Done(reply, lambda: s.call(s.organiser, f"{s.route}/rounds/{number}", method="delete"))


@act(6)
def arrange(s):
    campaign = s.campaign
    if campaign.format == "ladder":
        return challenge(s)
    if campaign.format == "operation":
        game = s.game(*Fixture.UNREPORTED)
        reply = s.ask(s.teller_of(game), "campaigns:give_up", game.pk)
        return Done(reply, reopening(s, game))
    if campaign.round_places and s.chance(0.75):
        return attack(s)
    return start_round(s)


@act(2)
def undo_round(s):
    if places := s.campaign.round_places:
        return s.ask(s.organiser, "campaigns:undo_start", s.pk, places[-1])
    game = s.one_of(s.campaign.fixtures.filter(round=(number := last_round(s))))
    return s.ask(s.organiser, "campaigns:undo_round", s.pk, number, game=game.pk)


def reopening(s, game):
    return lambda: s.call(s.organiser, f"fixtures/{game.pk}/reopen")


@act(1)
def call_off(s):
    game = s.game(*Fixture.UNREPORTED)
    reply = s.ask(s.teller_of(game), "campaigns:call_off", game.pk)
    return Done(reply, reopening(s, game) if game.is_unreported else None)


@act(2)
def reopen(s):
    return reopening(s, s.one_of(s.campaign.fixtures.all()))()


def settle_all(s, only=None):
    """Every fixture that is not settled can be, with one tap."""
    unsettled = s.campaign.fixtures.filter(state__in=Fixture.UNSETTLED)
    if only:
        unsettled = unsettled.filter(pk__in=[game.pk for game in only])
    while game := unsettled.first():
        if game.state == State.IN_BROWSER and game.side_of(s.organiser):
            # An organiser is only a player in their own match.
            s.submit(s.organiser, "matches:resign", game.match.pk)
            assert not unsettled.filter(pk=game.pk).exists()
            continue
        winner = s.one_of("ab")
        s.ask(
            s.organiser, "campaigns:outcome", game.pk, outcome=winner, spared=game.pk, insist=True
        )
        if unsettled.filter(pk=game.pk).exists():
            # An organiser's own game waits for their opponent's word.
            (opponent,) = {entry.user for entry in game.sides.values()} - {s.organiser}
            assert game.side_of(s.organiser)
            waiting = game.results.exclude(status="void").get()
            user = s.organiser if waiting.reporter == opponent else opponent
            reply = s.call(user, f"results/{waiting.pk}/confirm")
            assert reply.ok, reply.text


@act(2)
def cut(s):
    if not s.campaign.top_cut:
        raise NothingToDo
    settle_all(s)
    s.before = s.facts()
    reply = s.call(s.organiser, f"{s.route}/cut", {"size": s.one_of([2, 4, 4])})
    is_new = reply.status_code == 201
    return Done(reply, is_new and (lambda: s.call(s.organiser, f"{s.route}/cut", method="delete")))


@act(1)
def finish(s):
    """A finished season is usually reopened at once, or little else could happen in it."""
    if s.campaign.finished:
        return s.submit(s.organiser, "campaigns:finish", s.pk, reopen="1")
    reply = s.ask(s.organiser, "campaigns:finish", s.pk)
    return Done(reply, lambda: s.submit(s.organiser, "campaigns:finish", s.pk, reopen="1"))


# Playing in the browser.


@act(6)
def offer_or_accept(s):
    game = s.game(State.OPEN, State.AT_TABLE)
    reply = s.submit(s.player_of(game), "matches:fixture", game.pk)
    if reply.ok and s.chance(0.5):
        for entry in game.sides.values():
            reply = s.submit(entry.user, "matches:fixture", game.pk) if entry.user else reply
    return reply


def at_a_match(s, *statuses):
    match = s.one_of(Match.objects.filter(status__in=statuses).order_by("created"))
    return s.one_of(player.user for player in match.sides.values() if player.user), match


@act(2)
def accept(s):
    user, match = at_a_match(s, "waiting")
    return s.submit(user, "matches:accept", match.pk)


@act(2)
def call_off_match(s):
    user, match = at_a_match(s, "waiting", "playing")
    reply = s.submit(user, "matches:call_off", match.pk)
    assert Match.objects.get(pk=match.pk).is_finished == match.is_waiting
    return reply


@act(2)
def resign(s):
    user, match = at_a_match(s, "playing")
    return s.submit(user, "matches:resign", match.pk)


@act(1)
def fly_to_the_end(s):
    _, match = at_a_match(s, "playing")
    users = [player.user for player in match.sides.values() if player.user]
    return s.one_of([s.call(user, f"matches/{match.pk}/finish") for user in users])


# Playing at the table.


@act(6)
def tick(s):
    game = s.game(*Fixture.UNSETTLED)
    user, address = s.teller_of(game), reverse("campaigns:ticks", args=[game.pk])
    if not (sheet := s.get(user, address)).ok:
        return sheet
    marks, ships = sheet.json()["marks"], muster(game)
    side, entry = s.one_of(game.sides.items())
    names = [
        f"{tag_of(entry.pk, ship)}.{what}" for ship in ships[side] for what in ("lost", "kills")
    ]
    name = s.one_of([f"score.{entry.pk}", *names, *marks])
    mark = marks.get(name, {"value": 0, "version": 0})
    change = {"value": int(not mark["value"]), "label": name, "seen": mark["version"]}
    sent = {"phone": user.username, "changes": {name: change | {"order": s.statuses.total()}}}
    return s.post(user, address, sent, content_type="application/json")


def pair_to_report(s):
    """A game's address, with who may report it. A ladder's game needs no arranging."""
    if s.campaign.format == "ladder" and s.chance(0.5):
        game = Fixture(a=s.entry(status="active"), b=s.entry(status="active"))
        return game, {"a": game.a_id, "b": game.b_id}
    game = s.game(*Fixture.UNSETTLED)
    return game, {"a": game.a_id, "b": game.b_id} | ({"fixture": game.pk} if s.chance(0.7) else {})


def opened(s, user, game, query):
    reply = s.get(user, reverse("campaigns:report", args=[s.pk], query=query))
    if reply.ok and (another := reply.context.get("another")) and s.chance(0.6):
        reply = s.get(user, another)
    if not reply.ok or "key" not in (form := Form(user, reply)).data:
        raise NothingToDo
    if "winner" not in form.data or s.chance(0.2):
        form.data["winner"] = s.one_of([game.a_id, game.b_id, "draw"])
    return form


def send(s, form):
    """However often a form is sent, it makes no second result while its first one stands."""
    live = Result.objects.exclude(status="void")
    before, has_result = live.count(), live.filter(pk=form.result).exists()
    reply = s.post(form.user, form.action, form.data)
    if reply.status_code == 200 and s.chance(0.7):
        again = Form(form.user, reply)
        reply = s.post(form.user, again.action, again.data)
    if reply.status_code == 302 and "/results/" in reply.url:
        form.result = reply.url.split("/")[-2]
    assert live.count() <= before + (not has_result)
    return reply


@act(4)
def report_by_form(s):
    """The form stays open in its tab, whether or not it is sent now."""
    game, query = pair_to_report(s)
    s.forms.append(form := opened(s, s.teller_of(game), game, query))
    if fates := [name for name in form.data if name.endswith("-fate")]:
        form.data[s.one_of(fates)] = s.one_of(["destroyed", "survived"])
    return send(s, form) if s.chance(0.6) else None


@act(3)
def send_an_old_form(s):
    return send(s, s.one_of(s.forms[-4:]))


@act(2)
def both_report(s):
    """Two forms that were both opened before either was sent are about one game."""
    game, query = pair_to_report(s)
    forms = [opened(s, entry.user or s.organiser, game, query) for entry in game.sides.values()]
    if forms[0].action != forms[1].action:
        raise NothingToDo
    live = Result.objects.exclude(status="void")
    before, replies = live.count(), [send(s, form) for form in forms]
    assert live.count() <= before + 1
    return replies[0] if replies[0].ok else replies[1]


@act(4)
def report_by_api(s):
    game, told = pair_to_report(s)
    user, existed = s.teller_of(game), game.results.filter(status__in=Result.WAITING).exists()
    told |= {"winner": s.one_of([game.a_id, game.b_id, None]), "another": s.chance(0.3)}
    if lost := muster(game)["a"][:1] if not game._state.adding else None:
        told["ships"] = [{"entry": game.a_id, "ship": lost[0].ship, "fate": "destroyed"}]
    told["key"] = str(s.statuses.total())
    reply = s.call(user, f"{s.route}/results", told)
    if reply.status_code != 201:
        return reply
    result = reply.json()
    assert s.call(user, f"{s.route}/results", told).json() == result
    was_to_play = game.pk == result["fixture"] and game.is_unreported and not existed
    can_withdraw = was_to_play and result["status"] == "pending"
    return Done(reply, can_withdraw and (lambda: s.call(user, f"results/{result['id']}/withdraw")))


@act(2)
def add_a_note(s):
    """A note never ends a dispute."""
    result = s.result("pending", "disputed")
    game = result.fixture
    told = {"a": game.a_id, "b": game.b_id, "fixture": game.pk, "winner": result.winner_id}
    reply = s.call(s.player_of(game), f"{s.route}/results", told | {"notes": "A close one."})
    if result.status == "disputed" and not game.side_of(s.organiser):
        assert Result.objects.get(pk=result.pk).status == "disputed"
    return reply


@act(4)
def confirm(s):
    result = s.result("pending", "disputed")
    return s.submit(s.teller_of(result.fixture), "campaigns:confirm", result.pk)


@act(3)
def dispute(s):
    result = s.result("pending")
    others = {entry.user for entry in result.fixture.sides.values()} - {result.reporter, None}
    user = s.one_of(sorted(others, key=str))
    return s.submit(user, "campaigns:dispute", result.pk, reason="It was not so.")


@act(1)
def withdraw(s):
    result = s.result("pending", "disputed")
    return s.submit(result.reporter or s.organiser, "campaigns:withdraw", result.pk)


# An organiser's rulings.


@act(4)
def tap(s):
    game, outcome = s.game(*Fixture.UNSETTLED, State.SETTLED), s.one_of(OUTCOMES)
    reply = s.ask(s.organiser, "campaigns:outcome", game.pk, outcome=outcome, spared=game.pk)
    return Done(reply, reopening(s, game) if game.is_unreported else None)


@act(1)
def no_show(s):
    game = s.game(*Fixture.UNREPORTED)
    absent = s.dice.sample([game.a_id, game.b_id], s.dice.randint(1, 2))
    reply = s.call(s.organiser, f"fixtures/{game.pk}/forfeit", {"absent": absent})
    return Done(reply, reopening(s, game) if game.is_unreported else None)


def ruling(s, result, winner):
    told = {"winner": winner, "reason": "A slip of the pen."}
    return lambda: s.call(s.organiser, f"results/{result.pk}/correct", told)


@act(3)
def void(s):
    """Other games stay as they were fought."""
    result, fought = s.result("confirmed"), list(Result.objects.values_list("pk", "sorties"))
    reply = s.ask(s.organiser, "campaigns:void", result.pk, reason="Wrong table.")
    now = list(Result.objects.values_list("pk", "sorties"))
    assert all(game in now for game in fought)
    if result.status != "confirmed":
        return reply
    if result.kind == "bye":
        return Done(reply, reopening(s, result.fixture))
    return Done(reply, result.b_id and ruling(s, result, result.winner_id))


@act(2)
def correct(s):
    result = s.result("confirmed", "void", "disputed")
    reply = ruling(s, result, s.one_of([result.a_id, result.b_id, None]))()
    return Done(reply, result.status == "confirmed" and ruling(s, result, result.winner_id))


# The engine and the clock.


@act(2)
def commit(s):
    game = s.game(*Fixture.UNREPORTED)
    users = [entry.user for entry in game.sides.values() if entry.user and s.chance(0.8)]
    return s.one_of([s.call(user, f"fixtures/{game.pk}/commit") for user in users])


@act(2)
def have_the_engine_play(s):
    if s.chance(0.3):
        game = s.game(*Fixture.UNREPORTED)
        return s.ask(s.teller_of(game), "campaigns:resolve", game.pk)
    return s.ask(s.organiser, "campaigns:resolve_all", s.pk, number=last_round(s) or "")


@act(1)
def let_deadlines_pass(s):
    past = timezone.now() - timedelta(days=2)
    Fixture.objects.exclude(deadline=None).update(deadline=past)
    Match.objects.update(updated=past)
    DBTaskResult.objects.update(run_after=past)


@act(4)
def work_the_queue(s):
    if not DBTaskResult.objects.ready().exists():
        raise NothingToDo
    run_tasks()
    assert not Fixture.objects.filter(state=State.WITH_ENGINE).exists()
    s.statuses["tasks"] += 1


# Coming and going.


@act(2)
def remove(s):
    entry = s.entry(status="active")
    reply = s.ask(s.organiser, "campaigns:drop", entry.pk)
    return Done(reply, lambda: s.submit(s.organiser, "campaigns:rejoin", entry.pk))


@act(1)
def drop_out(s):
    entry = s.entry(status="active", user__isnull=False)
    return s.ask(entry.user, "campaigns:drop", entry.pk)


@act(4)
def come_back(s):
    entry = s.entry(status__in=("dropped", "removed"))
    may_return = entry.status == "dropped" and entry.user
    return s.submit(entry.user if may_return else s.organiser, "campaigns:rejoin", entry.pk)


@act(1)
def enter_a_late_guest(s):
    reply = s.call(s.organiser, f"{s.route}/entries", {"guest": f"Late {s.statuses.total()}"})
    return Done(reply, lambda: s.submit(s.organiser, "campaigns:strike_off", reply.json()["id"]))


@act(3)
def claim(s):
    guest = s.entry(user=None, computer=False, claim__gt="")
    reply = s.post(s.one_of(s.cast.outsiders), guest.claim_url)
    undo = reply.status_code == 302 and (lambda: unclaim(s, guest, insist=True))
    return Done(reply, undo)


def unclaim(s, entry, insist=False):
    return s.ask(s.organiser, "campaigns:renew_link", entry.pk, insist=insist)


@act(1)
def undo_a_claim(s):
    return unclaim(s, s.entry(user__isnull=False, guest__gt=""))


@act(1)
def close_an_account(s):
    """It is rare, since there is no coming back."""
    if not s.chance(0.3):
        raise NothingToDo
    user = s.one_of(e.user for e in s.campaign.entries.all() if e.user not in (None, s.organiser))
    s.forms = [form for form in s.forms if form.user != user]
    s.is_noted = False  # The names of former players are taken out of a finished season unsaid.
    return s.submit(user, "accounts:delete", password=PASSWORD)


# Between games.


@act(4)
def purchase(s):
    entry = s.entry(status="active", user__isnull=False, pins__isnull=False)
    squadron, route = s.squadrons()[entry.pk], f"entries/{entry.pk}"
    shelf = {"ship": s.one_of(["", squadron.pinned.berths[-1].ship])}
    offers = s.call(entry.user, f"{route}/offers", shelf, "get").json().get("results", ())
    offer = s.one_of(offer for offer in offers if not offer["obstacle"])
    made, again = (s.call(entry.user, f"{route}/purchases", {"offer": offer["id"]}) for _ in "12")
    assert (made.status_code, again.status_code, again.json()) == (201, 200, made.json())
    funds = squadron.record.requisition
    assert s.squadrons()[entry.pk].record.requisition == funds - offer["cost"] >= min(funds, 0)
    receipt = f"{route}/purchases/{made.json()['id']}"
    games = Fixture.objects.filter(Q(a=entry) | Q(b=entry), state__in=Fixture.UNDER_WAY)
    if games.exists():
        assert s.call(entry.user, receipt, method="delete").status_code == 400
        return made
    return Done(made, lambda: s.call(entry.user, receipt, method="delete"))


def _line_ups_under_way():
    games = Fixture.objects.filter(state__in=(*Fixture.UNDER_WAY, *Fixture.UNCONFIRMED))
    return {game.pk: muster(game) for game in games}


def _funds(s):
    return {pk: squadron.record.requisition for pk, squadron in s.squadrons().items()}


@act(3)
def finish_measuring(s):
    before = _line_ups_under_way(), _funds(s)
    measure(s.one_of([1, 1.4, 2.5]))
    assert (_line_ups_under_way(), _funds(s)) == before


@act(2)
def rule_on_a_surcharge(s):
    entry, before = s.entry(status="active"), (_line_ups_under_way(), _funds(s))
    ruling = {"percent": s.one_of([None, 0, 30, 120]), "reason": "Seen at the table"}
    reply = s.call(s.organiser, f"entries/{entry.pk}/surcharge", ruling)
    assert (_line_ups_under_way(), _funds(s)) == before
    return reply


@act(1)
def choose_reserves(s):
    entry = s.entry(status="active", surcharge__gt=0)
    ships = [flyer.key for flyer in s.squadrons()[entry.pk].ships]
    ships.remove(s.one_of(ships))
    return s.call(entry.user or s.organiser, f"entries/{entry.pk}/reserves", {"ships": ships})


@act(1)
def choose_replacement(s):
    entry = s.entry(status="active", user__isnull=False)
    choice = {"automatic": s.chance(0.3)}
    return s.call(entry.user, f"entries/{entry.pk}/requisition", choice, "put")


@act(4)
def look_around(s):
    campaign = s.campaign
    names = ("detail", "fixtures", "organise", "latest_round", "honours", "trail")
    game = s.one_of(campaign.fixtures.all())
    addresses = [
        *(reverse(f"campaigns:{name}", args=[s.pk]) for name in names),
        *(part.get_absolute_url() for part in (game, game.a, *game.results.all())),
        *(match.get_absolute_url() for match in Match.objects.order_by("-created")[:2]),
        reverse("cards:fixture_table", args=[game.pk]),
        reverse("battles:list"),
    ]
    return s.get(s.teller_of(game), s.one_of(addresses))
