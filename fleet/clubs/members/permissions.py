"""Every write to a club waits its turn, and checks who asks. A club is locked before a campaign."""

from django.core.exceptions import PermissionDenied

from fleet.accounts.models import User
from fleet.clubs.members.models import Club


def hold(club_id: str) -> Club:
    return Club.objects.select_for_update(no_key=True).find(club_id)


def hold_as_member(user: User, club_id: str) -> Club:
    """Membership is read after the lock is taken, since it may have ended during the wait."""
    return Club.objects.with_member(user).find(hold(club_id).pk)


def require_organiser(user: User, club: Club) -> None:
    if not club.is_run_by(user):
        raise PermissionDenied("Only an organiser of this club can do that.")


def hold_as_organiser(user: User, club_id: str) -> Club:
    require_organiser(user, club := hold_as_member(user, club_id))
    return club
