"""The one way in which a match changes: hold it, play on as far as it goes, and store that."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from django.utils import timezone

from battles.engine.core.errors import BadInput, IllegalAnswer
from battles.engine.core.fleet import Side
from battles.engine.core.matches.prompts import Json
from battles.engine.core.matches.questions import Question, same
from fleet.campaigns.models import Fixture
from fleet.campaigns.permissions import hold_if_there
from fleet.clubs.notices import inbox
from fleet.clubs.notices.models import Kind
from fleet.play.matches.autopilot import Autopilot
from fleet.play.matches.finishing import finish
from fleet.play.matches.models import Answer, Match
from fleet.play.matches.replaying import Position, replay


class OutOfTurn(BadInput):
    """A number that was answered otherwise, or is not the caller's to answer."""


def held(match: Match) -> Match:
    """The match as it now stands, locked until the transaction ends.

    A fixture's campaign is locked first, as everything else that writes to it does.
    """
    fixtures = Fixture.objects.filter(pk=match.fixture_id or "")
    if match.fixture_id and (campaign := fixtures.values_list("campaign", flat=True).first()):
        hold_if_there(campaign)
    return Match.objects.select_for_update().with_players().find(match.pk)


def advance(match: Match, given: Mapping[int, Json] = {}, sides: Sequence[Side] = ()) -> Position:
    """Take the answers `given` for these sides, then all that follow without anyone's choice."""
    autopilot, taken = Autopilot(match), set[int]()

    def answerer(number: int, question: Question[Any]) -> Json:
        if match.is_finished or match.resigned:
            return None
        if number not in given or question.decision.side not in sides:
            return autopilot.answer(number, question)
        taken.add(number)
        try:
            return question.accept(given[number])
        except IllegalAnswer as error:
            raise BadInput(str(error), field="answer") from None

    position = replay(match, answerer)
    for number in given.keys() - taken:
        _require_repeat(position, number, given[number], sides)
    if taken or not given:
        position.by_hand.update(taken)
        store(position)
    return position


def _require_repeat(position: Position, number: int, data: Json, sides: Sequence[Side]) -> None:
    for step in position.progress.answered:
        if step.number == number and step.side in sides:
            with suppress(IllegalAnswer):
                if same(step.question.write(step.question.read(data)), step.answer):
                    return
            raise OutOfTurn("That decision has already been answered differently.")
    raise OutOfTurn("That decision is not yours to answer now.")


def store(position: Position) -> None:
    """Its match is held, and has not changed since it was replayed."""
    match, progress = position.match, position.progress
    Answer.objects.bulk_create(
        Answer(
            match=match,
            number=step.number,
            value=msgspec.json.encode(step.answer).decode(),
            by_hand=step.number in position.by_hand,
        )
        for step in progress.answered
        if step.number not in position.stored
    )
    match.turn = "".join(progress.waiting_on)
    if progress.over and not match.is_finished:
        finish(position)
    touch(match)


def touch(match: Match) -> None:
    """Save a held match so that every open screen sees it, and tell whoever it waits for."""
    match.revision, match.updated = match.revision + 1, timezone.now()
    match.save()
    if match.opponent == Match.Opponent.INVITE:
        inbox.withdraw(subject=match.pk)
        waiting = [player.user_id for side, player in match.sides.items() if side in match.turn]
        facts = {"text": f"Your turn: {match}", "url": match.get_absolute_url()}
        inbox.tell(Kind.TURN, waiting, subject=match.pk, **facts)
