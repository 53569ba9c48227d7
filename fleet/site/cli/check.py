import click

from fleet.site.cli._site import site_as_it_is


@click.command()
@click.option("--deploy", is_flag=True, help="Also check what a public server needs.")
def command(deploy: bool) -> None:
    """Check the settings and the database. Exit 1 on any warning."""
    with site_as_it_is():
        from django.core.management import CommandError, call_command

        from fleet.hosting.schema import applied_migrations, refuse_newer

        refuse_newer(applied_migrations(), "The database")
        try:
            call_command("check", deploy=deploy, databases=["default"], fail_level="WARNING")
        except CommandError as error:
            raise click.ClickException(str(error)) from None
