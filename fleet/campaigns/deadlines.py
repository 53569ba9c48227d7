from datetime import timedelta

from django.utils import timezone

from fleet.campaigns.models import Fixture
from fleet.campaigns.tasks import meet_deadline


def set_deadline(fixture: Fixture, days: int) -> None:
    """Save the fixture, and have a worker look at it when its time is up."""
    fixture.deadline, fixture.deadline_met = timezone.now() + timedelta(days=days), False
    fixture.save()
    meet_deadline.using(run_after=fixture.deadline).enqueue(fixture.pk)
