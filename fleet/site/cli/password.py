import sys

import click

from fleet.site.cli._site import current_site, note


def ask_for_password(username: str) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password: str = click.prompt(
        f"New password for {username}", hide_input=True, confirmation_prompt=True, err=True
    )
    return password


@click.command()
@click.argument("username")
def command(username: str) -> None:
    """Set a user's password, typed twice or piped in."""
    with current_site():
        from fleet.accounts.services import find_user, set_password

        user = find_user(username)
        set_password(user=user, password=ask_for_password(user.username))
        note(f"{user.username} has a new password, and is signed out everywhere.")
