"""What becomes of a user's clubs when their account is deleted."""

from django.dispatch import receiver

from fleet.accounts.models import User
from fleet.accounts.services import deleting_account
from fleet.clubs.members.models import Club


@receiver(deleting_account)
def hold_clubs(user: User, **kwargs: object) -> None:
    list(Club.objects.with_member(user).order_by("pk").select_for_update(no_key=True))


def hand_over_clubs(instance: User, **kwargs: object) -> None:
    """A club that loses its last organiser passes to its member of longest standing."""
    for club in Club.objects.run_by(instance):
        if heir := club.members.exclude(user=instance).order_by("-organises", "created").first():
            heir.organises = True
            heir.save(update_fields=["organises"])
        else:
            club.delete()
