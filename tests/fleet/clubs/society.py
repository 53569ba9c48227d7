"""A club to test with."""

from datetime import timedelta

from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from fleet.clubs import running
from fleet.clubs.comments import writing
from fleet.clubs.comments.threads import thread_of
from fleet.clubs.nights import planning
from fleet.clubs.notices.mailing import token_of
from fleet.clubs.seasons import opening, shelf
from fleet.collection.pictures.uploads import reencode
from tests.fleet.campaigns.club import Club as Season
from tests.fleet.collection.army_lists.lists import stock_edition
from tests.fleet.collection.missions.samples import relay
from tests.forms import picture_file


def found(organiser, *members, **values):
    club = running.create_club(user=organiser, name="Tuesday Wings", **values)
    for user in members:
        running.join(user=user, club=club, invite=club.invite)
    return club


def season_in(club, organiser, *players, format="ladder", **settings):
    season = Season(organiser, format, players=0, club=club, **settings)
    for user in players:
        season.join(user)
    return season


def night_in(club, organiser, days=5, **values):
    starts = (timezone.now() + timedelta(days=days)).replace(second=0, microsecond=0)
    return planning.plan_night(user=organiser, club=club, starts=starts, place="The Hall", **values)


def unread(user):
    return list(user.notices.filter(read=False).order_by("pk").values_list("kind", flat=True))


def hurry(name):
    """Make the queued tasks of this name due now."""
    DBTaskResult.objects.filter(task_path__endswith=name).update(run_after=timezone.now())


def club_around(result, owner, fellow):
    """The ids of a club with one of everything, around this result's campaign."""
    organiser, thread = result.campaign.owner, thread_of(result.fixture)
    club = found(organiser, owner, fellow)
    opening.move_in(user=organiser, club=club, campaign=result.campaign)
    shelf.shelve(user=organiser, club=club, edition=(edition := stock_edition()))
    night = night_in(club, organiser, note="Bring dice.")
    planning.reply(user=owner, night=night, wants="eagles")
    photos = [reencode(picture_file())]
    account = writing.write_account(user=owner, thread=thread, text="We won.", photos=photos)
    return {
        "club": club.pk,
        "club_invite": club.invite,
        "calendar": club.member(owner).calendar_key,
        "shelved": edition.pk,
        "shelved_mission": shelf.shelve_mission(
            user=organiser, club=club, thing=relay(organiser)
        ).pk,
        "night": night.pk,
        "reported": result.fixture_id,
        "comment": writing.add_comment(user=owner, thread=thread, text="Good game.").pk,
        "photograph": account.photos.get().pk,
        "notice": str(owner.notices.first().pk),
        "unsubscribe": token_of(owner),
    }
