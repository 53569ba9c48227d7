"""What a player can do in a match that is under way."""

import logging
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import Option, find_options
from battles.engine.core.fleet import OPPONENT, Side
from battles.engine.core.matches.prompts import Json, Offer
from battles.engine.core.matches.questions import Question
from battles.engine.core.play import commander_named
from fleet.campaigns.fixtures import reopening
from fleet.play.matches.advancing import OutOfTurn, advance, held, store, touch
from fleet.play.matches.autopilot import Autopilot
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person
from fleet.play.matches.replaying import Position, replay

logger = logging.getLogger(__name__)


def _sides(person: Person, match: Match) -> list[Side]:
    if not (sides := match.sides_of(person)):
        raise PermissionDenied("Only its players can do that.")
    return sides


def _acting_side(person: Person, match: Match) -> Side:
    """In a hot seat, the side that has to move."""
    sides = _sides(person, match)
    return next((side for side in sides if match.turn.startswith(side)), sides[0])


def _require_begun(match: Match) -> None:
    if not match.replays:
        raise OutOfTurn(
            "This battle is over." if match.is_finished else "This battle has not begun."
        )


def under_way(match: Match) -> Position:
    _require_begun(match)
    return replay(match)


@transaction.atomic
def answer(*, person: Person, match: Match, answers: Mapping[int, Json]) -> Position:
    """Give answers by their numbers, all or none. Giving the same again changes nothing."""
    match = held(match)
    sides = _sides(person, match)
    _require_begun(match)
    return advance(match, answers, sides)


def takeable(position: Position, person: Person, side: Side) -> list[int]:
    """The answers that a take-back would undo. In a hot seat, the last move may be the other
    side's, unless it is sealed."""
    progress, by_hand = position.progress, position.by_hand
    if position.match.sides[side].commander:
        return []
    undone = progress.can_take_back(side, by_hand)
    if undone or OPPONENT[side] not in position.match.sides_of(person):
        return undone
    sealed = any(question.sealed for question in progress.seen_by(side).questions.values())
    return [] if sealed else progress.can_take_back(OPPONENT[side], by_hand)


@transaction.atomic
def take_back(*, person: Person, match: Match, number: int) -> Position:
    """Undo the move with this number. Asking again, once it is undone, changes nothing."""
    match = held(match)
    sides = _sides(person, match)
    position = under_way(match)
    for side in sides:
        if number in position.progress.seen_by(side).questions:
            return position
        if (undone := takeable(position, person, side))[:1] == [number]:
            match.answers.filter(number__in=undone).delete()
            return advance(match)
    raise OutOfTurn("That move stands: a die has been rolled, a secret shown or a reply made.")


def questions_for(
    *, person: Person, match: Match, holding: str | None = None
) -> dict[int, Question[Any]]:
    """What a player has to answer, by number. `holding` is as for `Position.side_for`."""
    _sides(person, match)
    position = under_way(match)
    return position.progress.seen_by(position.side_for(person, holding)).questions


class Hint(NamedTuple):
    offer: Offer
    reason: str


def hints(*, person: Person, match: Match, holding: str | None = None) -> dict[int, Hint]:
    """What the standard commander would answer, by number. Its dice owe nothing to the seed."""
    if not match.hints:
        raise PermissionDenied("Hints are off between people, unless both agree to them.")
    if not (questions := questions_for(person=person, match=match, holding=holding)):
        raise OutOfTurn("There is nothing for you to answer now.")
    side = next(iter(questions.values())).decision.side
    commander = commander_named("standard", match.setup, side, Dice(0))
    given = {}
    for number, asked in questions.items():
        answer = commander.answer(asked.decision)
        reason = match.rules.controls.reason(commander, asked, answer)
        given[number] = Hint(asked.offer(answer), reason)
    return given


def finish_for_me(*, person: Person, match: Match) -> Position:
    """Hand the controls to the standard commander for good; in a hot seat, both sides'."""
    # A large battle takes too long to fly with the lock held, so it is flown first, on a copy.
    copy = Match.objects.with_players().find(match.pk)
    sides = _sides(person, copy)
    _require_begun(copy)
    if copy.is_finished:
        return replay(copy)
    for side in sides:
        copy.sides[side].commander = "standard"
    flown = replay(copy, Autopilot(copy).answer)
    with transaction.atomic():
        match = held(match)
        if match.revision != copy.revision:
            _require_begun(match)
            return replay(match) if match.is_finished else hand_over(match, sides)
        _give_controls(match, sides)
        store(position := replace(flown, match=match))
    return position


def _give_controls(match: Match, sides: Sequence[Side]) -> None:
    for side in sides:
        match.sides[side].commander = "standard"
        match.sides[side].save(update_fields=["commander"])


def hand_over(match: Match, sides: Sequence[Side]) -> Position:
    _give_controls(match, sides)
    return advance(match)


@transaction.atomic
def resign(*, person: Person, match: Match) -> Match:
    match = held(match)
    return concede(match, _acting_side(person, match))


@transaction.atomic
def call_off(*, person: Person, match: Match) -> Match:
    """Withdraw or decline a match. One that has begun meanwhile is left as it is."""
    match = held(match)
    side = _acting_side(person, match)
    return match if match.begun else concede(match, side)


def concede(match: Match, side: Side) -> Match:
    """A held match that has not begun is called off. Even one that will not replay can end."""
    if match.is_finished:
        return match
    if match.begun:
        match.resigned = side
        try:
            with transaction.atomic():
                return advance(match).match
        except (ValueError, LookupError):
            logger.exception("Match %s does not replay, so it ends with no report.", match.pk)
            match.winner, match.broken = OPPONENT[side], True
            if match.fixture:
                reopening.put_back(match.fixture)
    else:
        match.fixture = None
    match.status, match.turn = Match.Status.FINISHED, ""
    touch(match)
    return match


@transaction.atomic
def set_preferences(
    *,
    person: Person,
    match: Match,
    standing_orders: Sequence[str] | None = None,
    hints: bool | None = None,
    spectators: bool | None = None,
) -> Match:
    """Change those that are given. A new standing order applies at once."""
    match = held(match)
    if standing_orders is not None:
        standing_orders = _known_orders(match, standing_orders)
    changes = {"standing_orders": standing_orders, "hints": hints}
    for side in _sides(person, match):
        for name, value in changes.items():
            if value is not None:
                setattr(match.sides[side], name, value)
        match.sides[side].save()
    if spectators is not None:
        match.watch_key = (match.watch_key or secrets.token_urlsafe(16)) if spectators else ""
    if match.status == Match.Status.PLAYING:
        advance(match)
    else:
        touch(match)
    return match


def _known_orders(match: Match, keys: Sequence[str]) -> list[str]:
    orders = [Option(order.key, order.name) for order in match.rules.controls.standing_orders]
    try:
        return list(find_options(keys, orders, "standing order"))
    except BadInput as error:
        raise BadInput(str(error), field="standing_orders") from None
