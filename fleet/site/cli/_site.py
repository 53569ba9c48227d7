"""What the commands that use the database share."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from django.conf import settings

from fleet.hosting import databases
from fleet.hosting.outages import details, outage
from fleet.site.cli import start_django


def note(message: str) -> None:
    click.echo(message, err=True)


def database_name() -> str:
    return databases.describe(settings.DATABASES["default"])


def remember_database() -> None:
    databases.remember(settings.DATA, settings.DATABASES["default"])


@contextmanager
def site_as_it_is() -> Iterator[None]:
    """Start Django, and turn a lost database or a full disk into one line and exit status 1."""
    try:
        start_django()
        yield
    except Exception as error:
        if cause := outage(error):
            raise click.ClickException(f"{cause} ({details(error)})") from None
        raise


@contextmanager
def current_site(*, refresh_stock: bool = False) -> Iterator[None]:
    """The same, with the database first created or upgraded if it needs to be."""
    with site_as_it_is():
        from fleet.hosting.upgrades import one_at_a_time, upgrade

        with one_at_a_time():
            if copy := upgrade(with_stock=refresh_stock):
                note(f"Upgraded the database. It was first copied to {copy}")
        remember_database()
        yield
