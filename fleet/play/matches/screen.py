"""What the playing screen is sent. All of it comes from one side's `Sight`."""

import re
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from django.urls import reverse
from django.utils.http import urlencode
from msgspec.structs import replace

from battles.engine.core.direction import isolated
from battles.engine.core.fleet import OPPONENT, Side
from battles.engine.core.matches.progress import Sight, report_so_far
from battles.engine.core.matches.prompts import Lesson, Prompt
from battles.engine.core.matches.questions import OPENING
from battles.engine.core.report import Report
from battles.engine.core.story import Beat, Story
from battles.presentation import table_input
from battles.summary import summarise
from fleet.play.matches.cards import cards
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person
from fleet.play.matches.playing import takeable
from fleet.play.matches.replaying import Position

ROUTES = ("view", "answer", "preview", "hint", "take_back", "report")


def first_screen(position: Position, person: Person, key: str = "") -> dict[str, Any]:
    """Add what never changes, which only the page itself carries: the board, ships and cards."""
    setup = position.progress.setup
    view = screen(position, person, key=key)
    view["table"] = table_input(report_so_far(setup, position.progress.seen_by(None)))
    plain: dict[str, Any] = msgspec.to_builtins({**view, "cards": cards(setup)})
    return plain


def screen(
    position: Position, person: Person, holding: str | None = None, key: str = "", told: str = ""
) -> dict[str, Any]:
    """`holding` is the side that a hot seat's screen last showed, `key` is a spectator's, and
    `told` is the mark that came with the beats that the screen already has."""
    match, progress = position.match, position.progress
    side = position.side_for(person, holding)
    sight, curtain = progress.seen_by(side), None
    if side and match.hot_seat and side != holding and _has_secrets(sight):
        curtain = {"side": side, "text": f"Pass the device to {match.sides[side].fleet_name}."}
        side, sight = None, progress.seen_by(None)
    undone = takeable(position, person, side) if side else []
    report = _report(position, sight, side)
    story = progress.setup.rules.tell(report)
    headline = story.beats[-1].text if progress.over else isolated(_headline(position, sight))
    query = f"?{urlencode({'key': key})}" if key else ""
    return {
        "revision": match.revision,
        "status": "finished" if progress.over else "playing",
        "side": side,
        "title": "Finished" if progress.over else headline,
        "headline": headline,
        "yours": bool(sight.questions),
        "replay": _untold(story.beats, told),
        "round": progress.round,
        "standing": progress.standing(),
        "ending": _ending(match, person, report, story) if progress.over else None,
        "notice": _takeover(match, person),
        "curtain": curtain,
        "hand": [{"name": card.name, "text": card.text} for card in sight.hand],
        "lessons": [_linked(match, lesson) for lesson in _lessons(position, sight)],
        "decisions": [
            _linked(match, question.describe(number, previewed=place == 0))
            for place, (number, question) in enumerate(sight.questions.items())
        ],
        "take_back": undone[0] if undone else None,
        "hints": match.hints,
        "rematch": _rematch_offer(match, person),
        "urls": {name: reverse(f"matches:{name}", args=[match.pk]) + query for name in ROUTES},
    }


def _report(position: Position, sight: Sight, side: Side | None) -> Report:
    """The log keeps its secrets even at the end, so that it need not all be sent again."""
    progress = position.progress
    if not progress.over:
        return report_so_far(progress.setup, sight)
    events = [progress.controls.conceal(event, side) for event in sight.events]
    return replace(position.report(), events=events)


def _mark(beats: Sequence[Beat]) -> str:
    return f"{len(beats)}-{zlib.crc32(msgspec.json.encode(beats))}"


def _untold(beats: Sequence[Beat], told: str) -> dict[str, Any]:
    """Give the beats that the screen lacks. It gets them all if its own are no longer the same,
    as after a take-back or when a secret has been shown."""
    count = re.match(r"[0-9]{1,9}", told)
    start = int(count[0]) if count and _mark(beats[: int(count[0])]) == told else 0
    return {"start": start, "beats": beats[start:], "mark": _mark(beats)}


def _ending(match: Match, person: Person, report: Report, story: Story) -> dict[str, Any]:
    summary, winner, sides = summarise(report, story), report.outcome.winner, match.sides_of(person)
    has_own_result = winner is not None and len(sides) == 1
    return {
        "title": ("Victory" if winner in sides else "Defeat")
        if has_own_result
        else summary.verdict,
        "winner": winner,
        "why": f"{summary.verdict}. {summary.why}" if has_own_result else summary.why,
        "best": summary.best and summary.best.id,
        "citation": summary.citation,
    }


def _takeover(match: Match, person: Person) -> str:
    """Say so if the computer has the controls of a fleet that a person began with."""
    taken = [player for player in match.sides.values() if player.is_person and player.commander]
    if not taken:
        return ""
    own = any(player.belongs_to(person) for player in taken)
    notice = f"The computer took over {'your fleet' if own else taken[0].fleet_name}."
    overdue = " It does that when asked, or when a move is overdue after the deadline."
    return notice + overdue if match.sides["a"].flyers else notice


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
