"""Each player always has one fixture: that of the chapter which their story has reached."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.fixtures import life, missions, settling
from fleet.campaigns.fixtures.reopening import end_or_go_on
from fleet.campaigns.formats.operation.plan.parts import Chapter
from fleet.campaigns.formats.operation.state import journeys_of, player_in
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.permissions import hold_part, note
from fleet.campaigns.recompute import recompute


def review(campaign: Campaign) -> None:
    """Make the fixtures follow the log. This is part of every recompute.

    The season ends with the last player's story, unless others may still enter.
    """
    journeys = journeys_of(campaign)
    players = campaign.entries.filter(status=Entry.Status.ACTIVE)
    due = {entry: journeys[entry.pk].chapter for entry in players}
    is_told = bool(due) and not any(due.values()) and not campaign.takes_entries
    end_or_go_on(campaign, "The story is told" if is_told else "")
    if campaign.finished:
        return
    unsettled = campaign.fixtures.filter(state__in=Fixture.UNSETTLED).select_related("a", "b")
    # Of two fixtures for one chapter, the one that has got further is kept.
    for fixture in sorted(unsettled, key=lambda each: -Fixture.UNSETTLED.index(each.state)):
        chapter = due.get(player := player_in(fixture))
        if chapter and chapter.key == fixture.chapter:
            del due[player]
        elif fixture.is_unreported:
            life.move(fixture, Fixture.State.CANCELLED)
    for entry, chapter in due.items():
        if chapter:
            _begin(campaign, entry, chapter)


def _begin(campaign: Campaign, player: Entry, chapter: Chapter) -> None:
    name = chapter.enemy.name
    enemy, _ = campaign.entries.get_or_create(
        status=Entry.Status.GARRISON, computer=True, guest=name, name=name
    )
    key = chapter.mission
    if not isinstance(key, str):
        key = missions.keep(campaign, f"chapter:{chapter.key}", key).key
    a, b = (player, enemy) if chapter.side == "a" else (enemy, player)
    life.begin(campaign, chapter=chapter.key, a=a, b=b, **missions.columns_for(campaign, key))


def obstacle_to_reopening(fixture: Fixture) -> str:
    """One with a result can always be reopened, since voiding that rewinds the story to it."""
    player, campaign = player_in(fixture), fixture.campaign
    journey = journeys_of(campaign)[player.pk]
    results = fixture.results.values_list("pk", flat=True)
    if any(step.outcome.result in results for step in journey.steps):
        return ""
    if journey.scene.key != fixture.chapter:
        return f"The story of {player} is at another chapter."
    others = campaign.fixtures.filter(a=fixture.a_id, b=fixture.b_id).exclude(pk=fixture.pk)
    if others.filter(chapter=fixture.chapter, state__in=Fixture.UNSETTLED).exists():
        return f"{player} already has this chapter to fly."
    return ""


@transaction.atomic
def give_up(*, user: User, fixture: Fixture) -> None:
    """Lose a chapter without flying it, so that a fleet which cannot fly it is never stuck."""
    fixture = hold_part(fixture)
    if not fixture.chapter:
        raise BadInput("Only a chapter of an operation can be given up.")
    if not (player := player_in(fixture)).is_managed_by(user):
        raise PermissionDenied("Only its player can give a chapter up.")
    if not fixture.is_unreported:
        raise BadInput("This chapter is no longer to fly.")
    if fixture.state == Fixture.State.IN_BROWSER:
        # Giving up would spare the ships that the battle has already cost.
        raise BadInput("This chapter is being flown in the browser. Resign that battle instead.")
    enemy = next(entry for entry in fixture.sides.values() if entry != player)
    note(player, user, "{a} gave up a chapter.", news=True)
    settling.award(fixture, enemy, Result.Kind.WALKOVER)
    recompute(fixture.campaign, [player])
