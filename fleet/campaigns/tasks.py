"""Background work, one fixture at a time. A task that is run again finds nothing left to do."""

from django.http import Http404
from django_tasks import task

from battles.bulk import one_of_many
from battles.engine.core.errors import BadInput
from fleet.campaigns.fighting import fight_fixture
from fleet.campaigns.models import Fixture
from fleet.campaigns.permissions import hold_part, note


def _held(fixture_id: str) -> Fixture | None:
    """None if the campaign has been deleted since the task was queued."""
    try:
        return hold_part(Fixture.objects.get(pk=fixture_id))
    except (Fixture.DoesNotExist, Http404):
        return None


def fight_if_able(fixture: Fixture) -> None:
    try:
        fight_fixture(fixture)
    except BadInput as error:
        note(fixture, None, "The engine could not play {a} against {b}.", error.text, news=True)


@task()
def fight_queued(fixture_id: str) -> None:
    with one_of_many():
        if (fixture := _held(fixture_id)) and fixture.queued:
            fixture.queued = False
            fixture.save(update_fields=["queued"])
            fight_if_able(fixture)


@task()
def meet_deadline(fixture_id: str) -> None:
    with one_of_many():
        fixture = _held(fixture_id)
        if fixture is None or fixture.deadline_met or not fixture.is_overdue:
            return
        fixture.deadline_met = True
        fixture.save(update_fields=["deadline_met"])
        note(fixture, None, "The deadline passed for {a} against {b}.", news=True)
        if fixture.campaign.auto_resolve and not (fixture.fought or fixture.in_browser):
            fight_if_able(fixture)
