"""Setting a match up, and getting both players to the table."""

import secrets
from collections.abc import Mapping
from copy import copy
from typing import Any

import msgspec
from django.db import transaction
from django.http import Http404
from django.utils.crypto import constant_time_compare
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.declarations import Matchup
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import fleet_json, read_values
from battles.engine.core.legality import appraise
from battles.engine.core.missions.file import write_mission
from battles.engine.core.missions.mission import Mission
from battles.engine.core.play import find_scenario
from battles.engine.core.report import Report
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from battles.ownership import hold_account
from battles.rematches import set_up_again
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.versions import flown_under
from fleet.play.matches.advancing import advance, held, touch
from fleet.play.matches.difficulty import DIFFICULTIES, reinforce
from fleet.play.matches.forces import commit_forces
from fleet.play.matches.models import Match, Player
from fleet.play.matches.people import Person
from fleet.play.simulated.fighting import AnyFleet

MOST_OPEN, MOST_OPEN_FOR_VISITORS = 50, 5
GUIDED_SHIPS = 2


def require_room(person: Person) -> None:
    """Also holds a user's row, so that requests made at once cannot all slip under the limit."""
    if person.user:
        hold_account(person.user.pk)
    most = MOST_OPEN if person.user else MOST_OPEN_FOR_VISITORS
    if Match.objects.played_by(person).unfinished().count() >= most:
        raise BadInput(
            f"You have {most} battles under way, which is the limit. Finish or resign one first."
        )


def field(player: Player, fleet: AnyFleet, rules: RuleSet, reinforced: bool = False) -> None:
    """Give a player a copy of a fleet, so that no later edit or deletion reaches the match."""
    written = fleet.snapshot() if isinstance(fleet, Fleet) else fleet
    content = flown_under(rules, written)
    if content.game != rules.key:
        raise BadInput(f"{content.name} is not a fleet for {rules.name}.", field="game")
    problems = appraise(rules, content).problems
    if isinstance(fleet, Fleet):
        by_the_newest_rules = appraise(fleet.rules, written).problems
        problems += tuple(p for p in fleet.appraisal.problems if p not in by_the_newest_rules)
        player.crews = [[pilot.pk for pilot in ship.crew.values()] for ship in fleet.ships.all()]
    if reinforced and not problems:
        content = reinforce(rules, content)
        problems = tuple(f"It cannot be reinforced. {p}" for p in appraise(rules, content).problems)
    if problems:
        raise BadInput(*(f"{content.name}: {problem}" for problem in problems))
    player.fleet, player.fleet_name = fleet_json(content), content.name


def seat(player: Player, person: Person) -> Player:
    player.user, player.visitor = person.user, person.visitor
    return player


def open_match(match: Match, a: Player, b: Player) -> Match:
    """Store a new match, and begin it if both players are ready."""
    match.save(force_insert=True)
    orders = () if match.guided else match.rules.controls.standing_orders
    for side, player in zip(engine.SIDES, (a, b), strict=True):
        player.match, player.side = match, side
        player.standing_orders = player.standing_orders or [o.key for o in orders if o.usual]
        player.save(force_insert=True)
    return begin_if_ready(match)


def begin_if_ready(match: Match) -> Match:
    if match.begun:
        if match.fixture:
            commit_forces(match, match.fixture)
        match.status = Match.Status.PLAYING
        advance(match)
    else:
        match.turn = "".join(s for s, p in match.sides.items() if p.is_person and not p.ready)
        touch(match)
    return match


def new_match(
    rules: RuleSet,
    scenario: str | None,
    options: Mapping[str, object] | None,
    mission: Mission | None = None,
    **columns: Any,
) -> Match:
    """Unsaved. Every option is spelt out, so that no later default can change the game."""
    chosen = find_scenario(rules, scenario, mission)
    if chosen.mission:
        columns["mission_file"] = msgspec.json.encode(write_mission(chosen.mission)).decode()
    offered = {option.key for option in chosen.options}
    usual = {key: value for key, value in rules.controls.options.items() if key in offered}
    values = read_values({**usual, **(options or {})}, chosen.options, "options")
    return Match(
        game=rules.key, rules_version=rules.version, scenario=chosen.key, options=values, **columns
    )


@transaction.atomic
def start(
    *,
    person: Person,
    rules: RuleSet,
    a: AnyFleet | None,
    b: AnyFleet | None,
    opponent: str,
    commander: str = "standard",
    scenario: str | None = None,
    options: Mapping[str, object] | None = None,
    mission: Mission | None = None,
    guided: bool = False,
    side: engine.Side = "a",
) -> Match:
    """The person flies the fleet of their `side`. An invited friend may bring the other one."""
    require_room(person)
    match = new_match(rules, scenario, options, mission, opponent=opponent, guided=guided)
    first, second, difficulty = seat(Player(), person), Player(), DIFFICULTIES[commander]
    if (a if side == "a" else b) is None:
        raise BadInput("choose the fleet that you will fly.", field=side)
    if opponent == Match.Opponent.INVITE:
        match.invite, second.ready = secrets.token_urlsafe(16), False
    elif a is None or b is None:
        raise BadInput("choose a fleet for the other side.", field="b")
    elif opponent == Match.Opponent.HOTSEAT:
        seat(second, person)
    else:
        second.commander, first.hints, second.hints = difficulty.commander, True, True
    if side == "b":
        first, second = second, first
    for player, fleet in ((first, a), (second, b)):
        if fleet is not None:
            field(player, fleet, rules, reinforced=difficulty.reinforced and bool(player.commander))
    return open_match(match, first, second)


def start_matchup(
    *, person: Person, matchup: Matchup, opponent: str, commander: str, side: engine.Side = "a"
) -> Match:
    return start(
        person=person,
        rules=GAMES[matchup.game],
        a=matchup.a,
        b=matchup.b,
        opponent=opponent,
        commander=commander,
        scenario=matchup.scenario,
        options=matchup.options,
        side=side,
    )


def start_from_report(
    *, person: Person, report: Report, opponent: str, commander: str, side: engine.Side = "a"
) -> Match:
    """Its fleets and mission with fresh dice, as a friendly that no pilot's record counts."""
    setup = set_up_again(report)
    return start(
        person=person,
        rules=setup.rules,
        a=setup.fleets["a"],
        b=setup.fleets["b"],
        opponent=opponent,
        commander=commander,
        scenario=report.scenario,
        options=report.options,
        mission=setup.mission,
        side=side,
    )


def start_guided(*, person: Person, rules: RuleSet) -> Match:
    """A small game against the cadet, with a lesson as each rule comes up."""
    a, b = (replace(fleet, ships=fleet.ships[:GUIDED_SHIPS]) for fleet in rules.stock.fleets[:2])
    computer = Match.Opponent.COMPUTER
    return start(
        person=person, rules=rules, a=a, b=b, opponent=computer, commander="cadet", guided=True
    )


def find_invited(pk: str, invite: str) -> Match:
    match = Match.objects.with_players().find(pk)
    if not (match.invite and constant_time_compare(invite, match.invite)):
        raise Http404("There is no such invitation.")
    return match


@transaction.atomic
def join(*, person: Person, match: Match, fleet: AnyFleet | None = None) -> Match:
    """Take the open seat of a match from `find_invited`. Joining again changes nothing."""
    match = held(match)
    player = match.sides[match.open_side]
    if match.sides_of(person):
        if match.begun:
            return match
        raise BadInput("This is your own invitation. Send its link to a friend.")
    if not match.is_waiting:
        raise BadInput("This invitation has been taken up by someone else, or called off.")
    require_room(person)
    if fleet is not None and not player.fleet:
        field(player, fleet, match.rules)
    if not player.fleet:
        raise BadInput("choose the fleet that you will fly.", field="fleet")
    seat(player, person).ready = True
    player.save()
    return begin_if_ready(match)


@transaction.atomic
def accept(*, person: Person, match: Match) -> Match:
    """Agree to a match in which a seat is kept for this person."""
    match = held(match)
    for side in match.sides_of(person):
        if match.is_waiting and not match.sides[side].ready:
            match.sides[side].ready = True
            match.sides[side].save(update_fields=["ready"])
            return begin_if_ready(match)
    return match


@transaction.atomic
def rematch(*, person: Person, match: Match) -> Match:
    """The same fleets with fresh dice, as a friendly. Another person has to accept it, which
    asking for it too does."""
    match = held(match)
    if not (match.is_finished and match.begun and match.sides_of(person)):
        raise BadInput("A rematch is for the players of a finished battle.")
    if match.rematch and not match.rematch.is_finished:
        return accept(person=person, match=match.rematch)
    require_room(person)
    again = new_match(
        match.rules, match.scenario, match.options, match.mission, opponent=match.opponent
    )
    a, b = (_again(player, person) for player in match.sides.values())
    match.rematch = open_match(again, a, b)
    touch(match)
    return again


def _again(player: Player, asker: Person) -> Player:
    again = copy(player)
    again.pk, again.battle, again.flyers = None, None, []
    again.commander = "" if player.is_person else player.commander or "standard"
    again.ready = player.belongs_to(asker) or not player.is_person
    return again
