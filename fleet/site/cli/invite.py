from datetime import timedelta

import click

from fleet.site.cli._site import current_site, note


@click.command(context_settings={"show_default": True})
@click.option(
    "--places", type=click.IntRange(1, 10_000), default=1, help="Sign-ups that it allows."
)
@click.option("--days", type=click.IntRange(1, 3650), default=14, help="How long it lasts.")
def command(places: int, days: int) -> None:
    """Print a sign-up link for an invite-only site."""
    with current_site():
        from django.conf import settings
        from django.utils import timezone

        from fleet.accounts.models import Invitation

        expires = timezone.now() + timedelta(days=days)
        invitation = Invitation.objects.create(places=places, expires=expires)
        click.echo(settings.SITE_URL + invitation.get_absolute_url())
        if not settings.SITE_URL:
            note("Put the site's address in front of that, or set READYROOM_URL.")
        if settings.SIGN_UP != "invite":
            note("Invitations count only where the site runs with READYROOM_SIGNUP=invite.")
