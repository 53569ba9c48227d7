"""What the playing screen is sent. All of it comes from one side's `Sight`."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.urls import reverse
from django.utils.http import urlencode

from battles.engine.core.fleet import OPPONENT, Side
from battles.engine.core.matches.progress import Sight, report_so_far
from battles.engine.core.matches.prompts import Lesson, Prompt
from battles.engine.core.matches.questions import OPENING
from battles.presentation import replay_input
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person
from fleet.play.matches.playing import takeable
from fleet.play.matches.replaying import Position

ROUTES = ("view", "answer", "preview", "hint", "take_back", "report")


def screen(
    position: Position, person: Person, holding: str | None = None, key: str = ""
) -> dict[str, Any]:
    """`holding` is the side that a hot seat's screen last showed, and `key` a spectator's."""
    match, progress = position.match, position.progress
    side = position.side_for(person, holding)
    sight, curtain = progress.seen_by(side), None
    if side and match.hot_seat and side != holding and _has_secrets(sight):
        curtain = {"side": side, "text": f"Pass the device to {match.sides[side].fleet_name}."}
        side, sight = None, progress.seen_by(None)
    undone = takeable(position, person, side) if side else []
    headline = _headline(position, sight)
    query = f"?{urlencode({'key': key})}" if key else ""
    return {
        "revision": match.revision,
        "status": "finished" if progress.over else "playing",
        "side": side,
        "title": "Finished" if progress.over else headline,
        "headline": headline,
        "yours": bool(sight.questions),
        "replay": replay_input(report_so_far(progress.setup, sight)),
        "round": progress.round,
        "standing": msgspec.to_builtins(progress.standing()),
        "curtain": curtain,
        "hand": [{"name": card.name, "text": card.text} for card in sight.hand],
        "lessons": [_linked(match, lesson) for lesson in _lessons(position, sight)],
        "decisions": [_linked(match, q.describe(n)) for n, q in sight.questions.items()],
        "take_back": undone[0] if undone else None,
        "hints": match.hints,
        "rematch": _rematch_offer(match, person),
        "urls": {name: reverse(f"matches:{name}", args=[match.pk]) + query for name in ROUTES},
    }


def _rematch_offer(match: Match, person: Person) -> str | None:
    """The words of the other player's offer: empty until they make one, and None if nobody can."""
    if not (match.is_finished and match.opponent == Match.Opponent.INVITE):
        return None
    if not (sides := match.sides_of(person)):
        return None
    offered = match.rematch and match.rematch.is_waiting and sides[0] in match.rematch.turn
    other = match.sides[OPPONENT[sides[0]]]
    return f"A rematch is on offer from {other}." if offered else ""


def _has_secrets(sight: Sight) -> bool:
    return bool(sight.hand) or any(question.secret for question in sight.questions.values())


def _headline(position: Position, sight: Sight) -> str:
    match, waiting = position.match, position.progress.waiting_on
    if not waiting:
        end = sight.events[-1]
        winner: Side | None = end["winner"]
        verdict = f"{match.sides[winner].fleet_name} wins." if winner else "A draw."
        return f"{verdict} {end['reason']}"
    if match.hot_seat:
        moving = next((asked.decision.side for asked in sight.questions.values()), waiting[0])
        return f"{match.sides[moving].fleet_name} to move"
    if sight.questions:
        return "Your turn"
    return "Waiting for " + " and ".join(str(match.sides[side]) for side in waiting)


def rule_url(match: Match, rule: str) -> str:
    return f"{reverse('battles:rulebook', args=[match.game])}?rules={match.rules_version}#{rule}"


def _linked(match: Match, about: Prompt | Lesson) -> dict[str, Any]:
    return {**msgspec.to_builtins(about), "rule_url": rule_url(match, about.rule)}


def _lessons(position: Position, sight: Sight) -> Iterator[Lesson]:
    """Those for what has happened, or is being asked, for the first time since the last move.
    Once play has begun the latest leads, since it is about the question in hand."""
    if not position.match.guided or position.progress.over:
        return
    own = [step for step in position.progress.answered if step.number in position.by_hand]
    since = own[-1].events if own else 0
    events = [event["type"] for event in sight.events]
    old = {*events[:since], *(step.question.kind for step in own)}
    new = dict.fromkeys([*events[since:], *(asked.kind for asked in sight.questions.values())])
    lessons = position.progress.controls.lessons
    topics = reversed(new) if own else [OPENING, *new]
    yield from (lessons[topic] for topic in topics if topic in lessons and topic not in old)
