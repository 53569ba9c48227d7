import click

from fleet.site.cli._site import current_site, note
from fleet.site.cli.password import ask_for_password


@click.command()
@click.argument("username")
@click.option("--revoke", is_flag=True, help="Make them an ordinary player again.")
def command(username: str, revoke: bool) -> None:
    """Make a user an administrator, creating them if need be."""
    with current_site():
        from fleet.accounts import services

        if revoke:
            user = services.find_user(username)
        else:
            user = services.find_or_create_user(username=username)
            if not user.has_usable_password():
                services.set_password(user=user, password=ask_for_password(user.username))
        services.set_administrator(user=user, administrator=not revoke)
        note(f"{user.username} can {'no longer' if revoke else 'now'} use /admin/.")
