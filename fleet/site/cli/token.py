import click

from fleet.site.cli._site import current_site


@click.command()
@click.argument("username")
def command(username: str) -> None:
    """Print a new API token, creating the user if need be."""
    with current_site():
        from fleet.accounts.models import issue_token
        from fleet.accounts.services import find_or_create_user

        user = find_or_create_user(username=username)
        click.echo(issue_token(user=user, label="From the command line"))
